//! The typed, desugared tree, and the checks that produce it.
//!
//! [`check`] takes the items of a file to a [`Program`]. It collects their [`Declarations`], and then
//! [`check_item`] takes each item through three stages:
//!
//! 1. `infer` resolves names and finds types.
//! 2. `coverage` builds a `decision` tree for each `match`, and looks for gaps in it.
//! 3. `desugar` writes the HIR.
//!
//! [`print()`] shows a function, and [`verify`] finds faults in the compiler, and the [`Interpreter`] says
//! what a program means.

mod context;
mod coverage;
mod decision;
mod declarations;
mod desugar;
mod infer;
mod interpreter;
mod library;
mod print;
mod program;
mod runtime;
mod start_up;
mod tree;
mod types;
mod verify;

pub use context::Lookup;
pub use declarations::Declarations;
pub use desugar::Step;
pub use interpreter::Interpreter;
pub use print::{constant, print};
pub use program::{Checked, CheckedItem, check, check_item, check_with};
pub use tree::*;
pub use types::{
    Field, NamedType, Shape, Signature, Type, TypeDefinition, TypeDefinitions, TypeParameter,
    Unknown, Variant,
};
pub use verify::verify;
