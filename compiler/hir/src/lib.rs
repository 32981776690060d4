//! The typed, desugared tree, and the checks that produce it.
//!
//! - `check(&[ast::Item]) -> Checked { program: Option<Program>, diagnostics }` checks a file.
//! - `print(&Function, &TypeDefinitions, &mut Listing)` writes one function.
//! - `verify(&Program) -> Result<(), String>` finds faults in the compiler.

mod tree;
mod types;

pub use tree::*;
pub use types::{
    Field, NamedType, Shape, Signature, Type, TypeDefinition, TypeDefinitions, TypeParameter,
    Unknown, Variant,
};
