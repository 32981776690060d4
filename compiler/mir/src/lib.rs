//! Machine IR and register allocation, for any target.
