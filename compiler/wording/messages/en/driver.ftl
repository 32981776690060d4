### Messages of the `driver` crate.
