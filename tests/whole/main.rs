//! Tests of the whole pipeline, from source text to output.

mod aliasing;
mod calls;
mod catalogue;
mod configurations;
mod editing;
mod flat;
mod generated;
mod graphs;
mod layers;
mod links;
mod measuring;
mod programs;
mod registers;
mod replaying;
mod saved_files;
mod translations;
mod traps;
