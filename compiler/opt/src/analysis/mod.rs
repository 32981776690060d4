//! What several passes need to know about memory and loops.
pub mod alias;
