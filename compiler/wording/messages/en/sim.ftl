### Messages of the `sim` crate.
