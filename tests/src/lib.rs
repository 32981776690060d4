//! What the tests of the whole pipeline share: programs to run, and ways to run them.

mod corpus;
mod differential;
pub mod generator;
mod native;
mod simulate;

pub use corpus::{Case, documented_programs, own_programs, root, suite_programs};
pub use differential::compare;
pub use native::{clang_assembly, run_on_host, run_under_qemu};
pub use simulate::{Outcome, checked, compile, levels, run, run_on};
