//! Memory layout, and the lowering of closure-converted code to TIR.
//!
//! [`lower`] translates one function as plainly as it can, and leaves every improvement to a pass
//! that can be watched. So each variable lives in a stack slot, and no block has parameters.
//! [`entry_point`] builds the function that starts the program. [`layouts`] describes, for diagrams
//! and the debugger, how the values of an instance lie in memory.

mod arrays;
mod catalogue;
mod control;
mod entry;
mod function;
mod layout;
mod objects;
mod operations;

pub use catalogue::{Layouts, layouts};
pub use entry::entry_point;
pub use function::{Lowered, lower};
pub use layout::{Field, Layout, Object};
