### Messages of the `runtime` crate.
