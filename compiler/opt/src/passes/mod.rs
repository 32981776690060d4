//! One file for each pass. Its `run` is what the table calls.

pub mod clean_up;
pub mod constants;
pub mod dead_code;
pub mod dead_globals;
pub mod self_tail_calls;
pub mod ssa;
