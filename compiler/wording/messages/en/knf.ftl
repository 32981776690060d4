### Messages of the `knf` crate.
