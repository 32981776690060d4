//! Takes small programs from source through instances, K-normal form and closures to TIR.

mod layers;
mod layouts;
mod limits;
mod pipeline;
mod tir;
