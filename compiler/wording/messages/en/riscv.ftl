### Messages of the `riscv` crate.
