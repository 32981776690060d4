//! Facts about the shape of a function's graph. Each takes about linear time, and none recurses.
//!
//! A result describes the graph as it was, so it stays true until an edge changes. Blocks that
//! the entry cannot reach take no part in any of them.

mod dominators;
mod flow;
mod frontiers;
mod loops;

pub use dominators::Dominators;
pub use flow::Flow;
pub use frontiers::Frontiers;
pub use loops::{Loop, LoopData, Loops};
