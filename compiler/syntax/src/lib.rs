//! Tokens and the abstract syntax tree.
