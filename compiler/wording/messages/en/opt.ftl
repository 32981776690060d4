### Messages of the `opt` crate.
