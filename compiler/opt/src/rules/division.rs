//! Rules that multiply and divide by a constant with shifts, or with one multiplication.
//!
//! To divide by `d`, multiply by `2^p / d` rounded up, and drop the low `p` bits. For a large
//! enough `p`, the rounding is too small to change any quotient. A 32-bit operand has 32 spare bits
//! in its register, which makes its sequences shorter than those in the books.
//!
//! See Granlund and Montgomery, "Division by Invariant Integers using Multiplication" (1994).

use strata_base::arithmetic::BinaryOp::*;
use strata_base::arithmetic::Comparison::GreaterOrEqualUnsigned;
use strata_base::arithmetic::Conversion::{SignExtend, Truncate, ZeroExtend};
use strata_base::arithmetic::Type::{self, I32, I64};
use strata_base::arithmetic::{Scalar, UnaryOp};
use strata_base::message;
use strata_tir::Value;

use super::Form::WithConstant;
use super::term::{Term, binary, compare, convert, shift, unary};
use super::{Code, Rule};

pub fn rule(code: &Code, value: Value) -> Option<Rule> {
    let WithConstant(op, x, c) = code.form(value) else { return None };
    let ty = code.type_of(value);
    let is_signed = matches!(op, Divide | Remainder);

    let d = if is_signed { c.signed().unsigned_abs() } else { c.unsigned() };
    if !ty.is_integer() || d < 2 {
        return None;
    }

    let (is_power, k) = (d.is_power_of_two(), d.trailing_zeros());
    let number = |bits: u64| Scalar::new(ty, bits as i64);
    let remainder = |quotient| binary(Subtract, x, binary(Multiply, quotient, c));

    Some(match op {
        Multiply if is_power => (message!("cheap-multiply"), shift(ShiftLeft, x, k)),
        DivideUnsigned if is_power => (message!("cheap-divide"), shift(ShiftRightUnsigned, x, k)),
        RemainderUnsigned if is_power => (message!("cheap-mask"), binary(And, x, number(d - 1))),

        Divide if is_power => {
            let quotient = shift(ShiftRight, biased(x, k, ty), k);
            let term = if c.signed() < 0 { unary(UnaryOp::Negate, quotient) } else { quotient };

            (message!("cheap-divide-signed"), term)
        }
        Remainder if is_power => {
            let multiple = binary(And, biased(x, k, ty), number(d.wrapping_neg()));

            (message!("cheap-mask-signed"), binary(Subtract, x, multiple))
        }

        Divide => (message!("cheap-reciprocal"), signed_quotient(x, c)),
        DivideUnsigned => (message!("cheap-reciprocal"), unsigned_quotient(x, c)),
        Remainder => (message!("cheap-remainder"), remainder(signed_quotient(x, c))),
        RemainderUnsigned => (message!("cheap-remainder"), remainder(unsigned_quotient(x, c))),
        _ => return None,
    })
}

/// `x`, plus `2^k - 1` if it is negative, so that a shift by `k` rounds toward zero.
fn biased(x: Value, k: u32, ty: Type) -> Term {
    let low_ones = |signs: Term| shift(ShiftRightUnsigned, signs, 64 - k);

    let bias = match ty {
        I32 => convert(Truncate, low_ones(convert(SignExtend, x, I64)), I32),
        _ if k == 1 => low_ones(x.into()),
        _ => low_ones(shift(ShiftRight, x, 63)),
    };

    binary(Add, x, bias)
}

fn signed_quotient(x: Value, c: Scalar) -> Term {
    let (d, width) = (c.signed().unsigned_abs(), c.ty().bytes() * 8);
    let (multiplier, p) = reciprocal(d, width - 1, width);

    let rounded_down = if c.ty() == I32 {
        let wide = convert(SignExtend, x, I64);

        convert(Truncate, binary(MultiplyHigh, wide, word(multiplier << (64 - p))), I32)
    } else {
        // A multiplier with its top bit set is read as 2^64 less, which takes `x` off the result.
        let high = binary(MultiplyHigh, x, word(multiplier));
        let high = if multiplier >> 63 == 0 { high } else { binary(Add, high, x) };

        shift(ShiftRight, high, p - 64)
    };

    // This is -1 for a negative `x`, whose quotient must be rounded up instead.
    let sign = shift(ShiftRight, x, width - 1);

    match c.signed() {
        0.. => binary(Subtract, rounded_down, sign),
        _ => binary(Subtract, sign, rounded_down),
    }
}

fn unsigned_quotient(x: Value, c: Scalar) -> Term {
    let d = c.unsigned();
    let down = |term: Term, count| shift(ShiftRightUnsigned, term, count);
    let high = |term: Term, multiplier| binary(MultiplyHighUnsigned, term, word(multiplier));

    // With the divisor's top bit set, the quotient is 0 or 1.
    if c.signed() < 0 {
        return convert(ZeroExtend, compare(GreaterOrEqualUnsigned, x, c), c.ty());
    }

    // Shifting `x` to the top of the register clears its sign, and a last shift by 33 leaves a
    // result that needs no narrowing.
    if c.ty() == I32 {
        let (multiplier, p) = reciprocal(d, 32, 32);
        let raised = shift(ShiftLeft, convert(SignExtend, x, I64), 32);

        return convert(Truncate, down(high(raised, multiplier << (65 - p)), 33), I32);
    }

    match (reciprocal(d, 64, 64), d.trailing_zeros()) {
        ((multiplier, p), _) if multiplier >> 64 == 0 => down(high(x.into(), multiplier), p - 64),

        // The multiplier's 65th bit adds `x`. Halving first keeps that sum from overflowing.
        ((multiplier, p), 0) => {
            let part = high(x.into(), multiplier);
            let half = binary(Add, down(binary(Subtract, x, part.clone()), 1), part);

            down(half, p - 65)
        }

        // Dividing by the twos first leaves a smaller operand, which needs less precision.
        (_, twos) => {
            let (multiplier, p) = reciprocal(d >> twos, 64 - twos, 64);

            down(high(down(x.into(), twos), multiplier), p - 64)
        }
    }
}

/// `2^p / d` rounded up, and `p`: the first from `least` on that is exact for operands of `bits` bits.
fn reciprocal(d: u64, bits: u32, least: u32) -> (u128, u32) {
    let d = u128::from(d);
    let is_exact = |p: &u32| d - (1 << p) % d <= 1 << (p - bits);
    let p = (least..128).find(is_exact).expect("`bits` more than the divisor has is enough");

    ((1 << p) / d + 1, p)
}

fn word(bits: u128) -> Scalar {
    Scalar::from(bits as i64)
}
