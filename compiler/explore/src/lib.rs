//! What the explorer shows beyond listings: links between layers, replays and diagrams.

pub mod links;
pub mod replay;
