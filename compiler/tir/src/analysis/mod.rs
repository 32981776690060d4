//! Facts about a function. Each takes about linear time, and none recurses.
//!
//! A result describes the code as it was: those about the graph stay true until an edge changes.
//! They leave out the blocks that the entry cannot reach.

mod dominators;
mod flow;
mod frontiers;
mod loops;
mod uses;

pub use dominators::Dominators;
pub use flow::Flow;
pub use frontiers::{Frontiers, IteratedFrontier};
pub use loops::{Loop, LoopData, Loops};
pub use uses::{Use, Uses};
