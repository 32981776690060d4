### Messages of the `syntax` crate.
