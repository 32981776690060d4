//! The RISC-V assembler and simulator.
