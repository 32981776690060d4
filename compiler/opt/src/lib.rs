//! The optimisation passes over TIR.
