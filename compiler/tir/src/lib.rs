//! The typed SSA control-flow graph.
