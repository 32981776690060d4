### Messages of the `lower` crate.
