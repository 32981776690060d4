//! One file for each pass. Its `run` is what the table calls.

pub mod algebra;
pub mod cheap_arithmetic;
pub mod clean_up;
pub mod constant_globals;
pub mod constants;
pub mod dead_code;
pub mod dead_globals;
pub mod dead_stores;
pub mod hoist;
pub mod inline;
pub mod known_closures;
pub mod promote_memory;
pub mod ranges;
pub mod redundant_loads;
pub mod rotate_loops;
pub mod scalar_replacement;
pub mod self_tail_calls;
pub mod ssa;
pub mod strength_reduction;
pub mod tail_calls;
pub mod thread_jumps;
pub mod unroll;
pub mod value_numbering;
pub mod version_loops;
