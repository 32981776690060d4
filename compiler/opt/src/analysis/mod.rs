//! What several passes need to know about memory and loops.
pub mod alias;
pub mod available;
pub mod bounds;
pub mod conditions;
pub mod contents;
pub mod escape;
pub mod induction;
pub mod interval;
pub mod loop_form;
pub mod termination;
