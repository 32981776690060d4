//! The operations on scalars, and their algebraic properties.

use crate::keywords;

keywords! {
    /// The result has the operand's type.
    pub enum UnaryOp {
        Negate = "neg",
        /// Of a `bool`.
        Not = "not",
        /// Of a float.
        Absolute = "abs",
        SquareRoot = "sqrt",
    }
}

keywords! {
    /// The operands and the result have one type, except that a shift count is an `i32`.
    /// Floats have the first four, and `bool` has `and`, `or` and `xor`.
    pub enum BinaryOp {
        Add = "add",
        Subtract = "sub",
        Multiply = "mul",
        Divide = "div",
        DivideUnsigned = "udiv",
        Remainder = "rem",
        RemainderUnsigned = "urem",
        /// The upper half of the 128-bit product of two `i64`s.
        MultiplyHigh = "mulh",
        MultiplyHighUnsigned = "umulh",
        And = "and",
        Or = "or",
        Xor = "xor",
        ShiftLeft = "shl",
        ShiftRight = "shr",
        ShiftRightUnsigned = "ushr",
    }
}

impl BinaryOp {
    pub fn is_commutative(self) -> bool {
        use BinaryOp::*;

        matches!(self, Add | Multiply | MultiplyHigh | MultiplyHighUnsigned | And | Or | Xor)
    }

    pub fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight | Self::ShiftRightUnsigned)
    }
}

keywords! {
    /// Compares two values of one type. With a NaN, only `ne` holds.
    pub enum Comparison {
        Equal = "eq",
        NotEqual = "ne",
        Less = "lt",
        LessOrEqual = "le",
        Greater = "gt",
        GreaterOrEqual = "ge",
        LessUnsigned = "ult",
        LessOrEqualUnsigned = "ule",
        GreaterUnsigned = "ugt",
        GreaterOrEqualUnsigned = "uge",
    }
}

impl Comparison {
    /// The comparison that gives the same answer when the operands change places.
    pub fn swapped(self) -> Comparison {
        use Comparison::*;

        match self {
            Equal | NotEqual => self,
            Less => Greater,
            LessOrEqual => GreaterOrEqual,
            Greater => Less,
            GreaterOrEqual => LessOrEqual,
            LessUnsigned => GreaterUnsigned,
            LessOrEqualUnsigned => GreaterOrEqualUnsigned,
            GreaterUnsigned => LessUnsigned,
            GreaterOrEqualUnsigned => LessOrEqualUnsigned,
        }
    }

    /// The comparison that gives the opposite answer, unless it orders floats and one is a NaN.
    pub fn negated(self) -> Comparison {
        use Comparison::*;

        match self {
            Equal => NotEqual,
            NotEqual => Equal,
            Less => GreaterOrEqual,
            LessOrEqual => Greater,
            Greater => LessOrEqual,
            GreaterOrEqual => Less,
            LessUnsigned => GreaterOrEqualUnsigned,
            LessOrEqualUnsigned => GreaterUnsigned,
            GreaterUnsigned => LessOrEqualUnsigned,
            GreaterOrEqualUnsigned => LessUnsigned,
        }
    }
}

keywords! {
    /// Turns a value into one of another type.
    pub enum Conversion {
        /// `i32` to `i64`.
        SignExtend = "sext",
        /// `i32` to `i64`, or `bool` to either.
        ZeroExtend = "zext",
        /// `i64` to `i32`.
        Truncate = "trunc",
        SignedToFloat = "itof",
        UnsignedToFloat = "utof",
        /// Rounds toward zero and saturates. A NaN gives the largest value.
        FloatToSigned = "ftoi",
        FloatToUnsigned = "ftou",
        /// `f32` to `f64`, or back.
        FloatToFloat = "ftof",
        /// Between an integer and a float of one width. Every NaN gives the same bits.
        Reinterpret = "bitcast",
    }
}
