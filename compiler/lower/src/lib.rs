//! Memory layout, and the lowering of closure-converted code to TIR.
