//! Monomorphisation, K-normal form and closure conversion.
