//! The listings of the `tokens` and `ast` layers, one item at a time.

mod tokens;
mod tree;

pub use tokens::print_tokens;
pub use tree::print_ast;
