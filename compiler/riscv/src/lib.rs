//! The RV64IMFD back end.
