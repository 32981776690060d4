//! Tests of Machine IR and register allocation, on a toy machine.

mod allocation;
mod checker;
mod generate;
mod toy;
mod verifier;
