//! What the explorer shows beyond listings: links between layers, replays and diagrams.

pub mod compare;
pub mod dominance;
pub mod explain;
pub mod graphs;
pub mod layouts;
pub mod links;
pub mod registers;
pub mod replay;
pub mod story;
