### Messages of the `mir` crate.
