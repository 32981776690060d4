//! The built-in functions and the heap, shared by every engine.
//!
//! An engine with machine-level values keeps a [`Runtime`] and hands it each call of a
//! [`Builtin`]. An engine with values of its own needs only the [`Console`], [`text_of`] and
//! [`evaluate_mathematics`]. Outside Strata, programs link with [`C_SOURCE`] instead.

mod builtin;
mod call;
mod console;
mod format;
mod heap;
pub mod memory;
mod trap;

pub use builtin::{Builtin, Effect};
pub use call::{Runtime, evaluate_mathematics};
pub use console::{Console, NeedsInput};
pub use format::text_of;
pub use heap::{Contents, DEFAULT_HEAP_LIMIT, Heap, Object};
pub use memory::Memory;
pub use trap::{Interrupt, Trap};

/// The same functions in C, with a `main` that calls `minimbt_main`.
pub const C_SOURCE: &str = include_str!("runtime.c");

/// The symbol at which generated code starts.
pub const ENTRY_SYMBOL: &str = "minimbt_main";
