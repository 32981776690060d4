//! Machine arithmetic, defined once for the constant folder and the interpreters.
//!
//! Every operation is total, and gives what RISC-V gives: integers wrap, shift counts are masked,
//! `x / 0` is -1 and `x % 0` is `x`. The language traps on a zero divisor, but a separate check
//! does that, so that a division can move like any other operation.

mod evaluate;
mod operation;
mod scalar;

pub use operation::{BinaryOp, Comparison, Conversion, UnaryOp};
pub use scalar::{Scalar, Type};
