//! The listings of the `tokens` and `ast` layers, one item at a time.

mod highlight;
mod tokens;
mod tree;

pub use highlight::highlight;
pub use tokens::print_tokens;
pub use tree::print_ast;
