### Messages of the `tir` crate.
