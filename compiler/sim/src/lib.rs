//! The RISC-V assembler and simulator.
//!
//! [`assemble`] turns text into a [`Program`] of real RV64IMFD machine code, and a [`Machine`]
//! runs that in slices. Neither knows the compiler, so they test the text that the user sees.

mod assembler;
pub mod isa;
mod machine;
mod program;

pub use assembler::{assemble, highlight};
pub use isa::Register;
pub use machine::{Machine, Status};
pub use program::{Program, TEXT_START};
