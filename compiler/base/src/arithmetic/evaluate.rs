//! What each operation computes. Operands must have the types that the operation accepts.
//!
//! An `f32` operation is done in `f64` and then rounded. For the four basic operations and the
//! square root that gives the correctly rounded result, because `f64` has over twice the digits.

use std::cmp::Ordering;

use super::{BinaryOp, Comparison, Conversion, Scalar, Type, UnaryOp};

impl UnaryOp {
    pub fn evaluate(self, operand: Scalar) -> Scalar {
        let ty = operand.ty();

        match self {
            UnaryOp::Negate if ty.is_float() => Scalar::rounded(ty, -operand.float()),
            UnaryOp::Negate => Scalar::new(ty, operand.signed().wrapping_neg()),
            UnaryOp::Not => Scalar::from(!operand.is_true()),
            UnaryOp::Absolute => Scalar::rounded(ty, operand.float().abs()),
            UnaryOp::SquareRoot => Scalar::rounded(ty, operand.float().sqrt()),
        }
    }
}

impl BinaryOp {
    pub fn evaluate(self, left: Scalar, right: Scalar) -> Scalar {
        let ty = left.ty();

        if ty.is_float() {
            Scalar::rounded(ty, self.on_floats(left.float(), right.float()))
        } else {
            Scalar::new(ty, self.on_integers(left, right))
        }
    }

    fn on_floats(self, left: f64, right: f64) -> f64 {
        match self {
            BinaryOp::Add => left + right,
            BinaryOp::Subtract => left - right,
            BinaryOp::Multiply => left * right,
            BinaryOp::Divide => left / right,
            _ => unreachable!("floats have no `{self}`"),
        }
    }

    fn on_integers(self, left: Scalar, right: Scalar) -> i64 {
        let (a, b) = (left.signed(), right.signed());
        let (unsigned_a, unsigned_b) = (left.unsigned(), right.unsigned());
        let count = b as u32 & (left.ty().bytes() * 8 - 1);

        match self {
            BinaryOp::Add => a.wrapping_add(b),
            BinaryOp::Subtract => a.wrapping_sub(b),
            BinaryOp::Multiply => a.wrapping_mul(b),
            BinaryOp::Divide | BinaryOp::DivideUnsigned if b == 0 => -1,
            BinaryOp::Remainder | BinaryOp::RemainderUnsigned if b == 0 => a,
            BinaryOp::Divide => a.wrapping_div(b),
            BinaryOp::DivideUnsigned => (unsigned_a / unsigned_b) as i64,
            BinaryOp::Remainder => a.wrapping_rem(b),
            BinaryOp::RemainderUnsigned => (unsigned_a % unsigned_b) as i64,
            BinaryOp::MultiplyHigh => ((i128::from(a) * i128::from(b)) >> 64) as i64,
            BinaryOp::MultiplyHighUnsigned => {
                ((u128::from(unsigned_a) * u128::from(unsigned_b)) >> 64) as i64
            }
            BinaryOp::And => a & b,
            BinaryOp::Or => a | b,
            BinaryOp::Xor => a ^ b,
            BinaryOp::ShiftLeft => a << count,
            BinaryOp::ShiftRight => a >> count,
            BinaryOp::ShiftRightUnsigned => (unsigned_a >> count) as i64,
        }
    }
}

impl Comparison {
    pub fn evaluate(self, left: Scalar, right: Scalar) -> bool {
        let order = if left.ty().is_float() {
            left.float().partial_cmp(&right.float())
        } else {
            Some(left.signed().cmp(&right.signed()))
        };

        match self {
            Comparison::Equal => order.is_some_and(Ordering::is_eq),
            Comparison::NotEqual => order.is_none_or(Ordering::is_ne),
            Comparison::Less => order.is_some_and(Ordering::is_lt),
            Comparison::LessOrEqual => order.is_some_and(Ordering::is_le),
            Comparison::Greater => order.is_some_and(Ordering::is_gt),
            Comparison::GreaterOrEqual => order.is_some_and(Ordering::is_ge),
            Comparison::LessUnsigned => left.unsigned() < right.unsigned(),
            Comparison::LessOrEqualUnsigned => left.unsigned() <= right.unsigned(),
            Comparison::GreaterUnsigned => left.unsigned() > right.unsigned(),
            Comparison::GreaterOrEqualUnsigned => left.unsigned() >= right.unsigned(),
        }
    }
}

impl Conversion {
    pub fn evaluate(self, operand: Scalar, to: Type) -> Scalar {
        use Conversion::*;

        // Rust's casts saturate as RISC-V's do, but they take a NaN to zero.
        let saturating = || if operand.float().is_nan() { f64::INFINITY } else { operand.float() };

        match (self, to) {
            (SignExtend | Truncate, _) => Scalar::new(to, operand.signed()),
            (ZeroExtend, _) => Scalar::new(to, operand.unsigned() as i64),
            (SignedToFloat, Type::F32) => Scalar::from(operand.signed() as f32),
            (SignedToFloat, _) => Scalar::from(operand.signed() as f64),
            (UnsignedToFloat, Type::F32) => Scalar::from(operand.unsigned() as f32),
            (UnsignedToFloat, _) => Scalar::from(operand.unsigned() as f64),
            (FloatToSigned, Type::I32) => Scalar::from(saturating() as i32),
            (FloatToSigned, _) => Scalar::from(saturating() as i64),
            (FloatToUnsigned, Type::I32) => Scalar::from(saturating() as u32 as i32),
            (FloatToUnsigned, _) => Scalar::from(saturating() as u64 as i64),
            (FloatToFloat, _) => Scalar::rounded(to, operand.float()),
            (Reinterpret, Type::F32 | Type::F64) => {
                Scalar::rounded(to, Scalar::new(to, operand.signed()).float())
            }
            (Reinterpret, _) => {
                Scalar::new(to, Scalar::rounded(operand.ty(), operand.float()).signed())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn int(op: BinaryOp, left: i32, right: i32) -> i64 {
        op.evaluate(left.into(), right.into()).signed()
    }

    #[test]
    fn integers_wrap_and_shift_counts_are_masked() {
        assert_eq!(int(BinaryOp::Add, i32::MAX, 1), i32::MIN.into());
        assert_eq!(int(BinaryOp::Divide, i32::MIN, -1), i32::MIN.into());
        assert_eq!(int(BinaryOp::Remainder, -7, 2), -1);
        assert_eq!(int(BinaryOp::ShiftLeft, 1, 33), 2);
        assert_eq!(int(BinaryOp::ShiftRightUnsigned, -1, 28), 15);
    }

    #[test]
    fn a_nan_is_unordered_and_has_one_bit_pattern() {
        let nan = UnaryOp::Negate.evaluate(BinaryOp::Divide.evaluate(0.0.into(), 0.0.into()));
        let holding: Vec<_> =
            Comparison::ALL[..6].iter().filter(|test| test.evaluate(nan, nan)).collect();

        assert_eq!(holding, [&Comparison::NotEqual]);
        assert_eq!(Conversion::Reinterpret.evaluate(nan, Type::I64).signed(), 0x7ff8 << 48);
        assert_eq!(Conversion::FloatToSigned.evaluate(nan, Type::I32), i32::MAX.into());
    }
}
