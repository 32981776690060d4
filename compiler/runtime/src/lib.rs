//! The built-in functions and the heap, shared by every engine.

mod builtin;

pub use builtin::{Builtin, Effect};
