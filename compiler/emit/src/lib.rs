//! Translates TIR to other compilers' languages.
//!
//! The output links with the C runtime on any 64-bit little-endian target. Each operation gives
//! exactly what `strata_base::arithmetic` says, so none of it has undefined behaviour.

mod c;
mod llvm;
mod program;
mod writer;

pub use c::c;
pub use llvm::llvm;
pub use program::Program;
pub use writer::Part;
