//! Tests of Machine IR and register allocation, on a toy machine.

mod allocation;
mod checker;
mod colouring;
mod generate;
mod toy;
mod verifier;
