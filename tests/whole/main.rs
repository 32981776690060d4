//! Tests of the whole pipeline, from source text to output.

mod catalogue;
mod flat;
mod layers;
mod programs;
mod traps;
