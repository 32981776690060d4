### Messages of the `hir` crate.
