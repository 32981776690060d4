//! The pipeline, from source text to a running program.
