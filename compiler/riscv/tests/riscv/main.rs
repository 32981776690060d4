//! The back end, tested from TIR text: what it prints, and what that does when it is run.

mod control;
mod convention;
mod graphs;
mod harness;
mod operations;
mod snapshots;
mod toolchain;
