//! Floating point as RISC-V defines it, where that differs from the host or takes more than a line.
//!
//! Every NaN that arithmetic makes has one bit pattern. A register holds a single-precision value
//! under 32 one-bits, and anything else in it reads as a NaN.

use super::step::Step;
use crate::isa::Mnemonic::*;
use crate::isa::Rounding;

const DOUBLE_NAN: u64 = 0x7ff8_0000_0000_0000;
const SINGLE_NAN: u32 = 0x7fc0_0000;
const BOX: u64 = 0xffff_ffff_0000_0000;

#[inline]
pub fn double(bits: u64) -> f64 {
    f64::from_bits(bits)
}

#[inline]
pub fn single(bits: u64) -> f32 {
    f32::from_bits(if bits >= BOX { bits as u32 } else { SINGLE_NAN })
}

#[inline]
pub fn boxed(bits: u32) -> u64 {
    BOX | u64::from(bits)
}

#[inline]
pub fn from_double(value: f64) -> u64 {
    if value.is_nan() {
        std::hint::cold_path();
        return DOUBLE_NAN;
    }

    value.to_bits()
}

#[inline]
pub fn from_single(value: f32) -> u64 {
    boxed(if value.is_nan() { SINGLE_NAN } else { value.to_bits() })
}

/// The result of one of the less common instructions, from the bits of its three sources.
#[inline(never)]
pub fn evaluate(step: &Step, a: u64, b: u64, c: u64) -> u64 {
    let (x, y) = (single(a), single(b));
    let with_sign_of = |sign: u32| boxed(x.copysign(f32::from_bits(sign)).to_bits());

    let to_integer = |value, least, most| to_integer(value, step.rounding(), least, most);
    let to_int = |value| to_integer(value, i32::MIN.into(), i32::MAX.into()) as u64;
    let to_uint = |value| to_integer(value, 0, u32::MAX.into()) as i32 as u64;
    let to_long = |value| to_integer(value, i64::MIN.into(), i64::MAX.into()) as u64;
    let to_ulong = |value| to_integer(value, 0, u64::MAX.into()) as u64;

    let to_single = |n| from_single(shorten(n, f32::MANTISSA_DIGITS, step.rounding()) as f32);
    let to_double = |n| from_double(shorten(n, f64::MANTISSA_DIGITS, step.rounding()) as f64);

    match step.mnemonic {
        FmaddS => from_single(x.mul_add(y, single(c))),
        FmsubS => from_single(x.mul_add(y, -single(c))),
        FnmsubS => from_single((-x).mul_add(y, single(c))),
        FnmaddS => from_single((-x).mul_add(y, -single(c))),
        FmaddD => from_double(double(a).mul_add(double(b), double(c))),
        FmsubD => from_double(double(a).mul_add(double(b), -double(c))),
        FnmsubD => from_double((-double(a)).mul_add(double(b), double(c))),
        FnmaddD => from_double((-double(a)).mul_add(double(b), -double(c))),

        FsqrtS => from_single(x.sqrt()),
        FsgnjS => with_sign_of(y.to_bits()),
        FsgnjnS => with_sign_of(!y.to_bits()),
        FsgnjxS => with_sign_of(x.to_bits() ^ y.to_bits()),
        FminS => from_single(minimum(x.into(), y.into()) as f32),
        FmaxS => from_single(-minimum((-x).into(), (-y).into()) as f32),
        FminD => from_double(minimum(double(a), double(b))),
        FmaxD => from_double(-minimum(-double(a), -double(b))),
        FeqS => (x == y).into(),
        FltS => (x < y).into(),
        FleS => (x <= y).into(),
        FclassS => class(x.classify(), x.is_sign_negative(), x.to_bits() >> 22 & 1 == 1),
        FclassD => class(double(a).classify(), a >> 63 == 1, a >> 51 & 1 == 1),

        FcvtWS => to_int(x.into()),
        FcvtWuS => to_uint(x.into()),
        FcvtLS => to_long(x.into()),
        FcvtLuS => to_ulong(x.into()),
        FcvtWD => to_int(double(a)),
        FcvtWuD => to_uint(double(a)),
        FcvtLD => to_long(double(a)),
        FcvtLuD => to_ulong(double(a)),
        FcvtSW => to_single((a as i32).into()),
        FcvtSWu => to_single((a as u32).into()),
        FcvtSL => to_single((a as i64).into()),
        FcvtSLu => to_single(a.into()),
        FcvtDWu => from_double((a as u32).into()),
        FcvtDL => to_double((a as i64).into()),
        FcvtDLu => to_double(a.into()),
        FcvtSD => from_single(narrow(double(a), step.rounding())),
        FcvtDS => from_double(x.into()),
        FmvXW => a as i32 as u64,
        FmvWX => boxed(a as u32),

        other => unreachable!("the interpreter runs `{other}` itself"),
    }
}

/// A NaN loses to any number, and -0 is less than 0.
fn minimum(x: f64, y: f64) -> f64 {
    if y.is_nan() || (!x.is_nan() && x.total_cmp(&y).is_le()) { x } else { y }
}

/// One of ten bits, which run from negative infinity to positive infinity and then the NaNs.
fn class(category: std::num::FpCategory, is_negative: bool, is_quiet: bool) -> u64 {
    use std::num::FpCategory::*;

    let from_zero = match category {
        Zero => 0,
        Subnormal => 1,
        Normal => 2,
        Infinite => 3,
        Nan => return 1 << (8 + u32::from(is_quiet)),
    };

    1 << if is_negative { 3 - from_zero } else { 4 + from_zero }
}

/// Rounds and saturates. A NaN counts as too large.
fn to_integer(value: f64, rounding: Rounding, least: i128, most: i128) -> i128 {
    let whole = match rounding {
        _ if value.is_nan() => return most,
        Rounding::NearestEven | Rounding::Dynamic => value.round_ties_even(),
        Rounding::NearestAway => value.round(),
        Rounding::Down => value.floor(),
        Rounding::Up => value.ceil(),
        // The conversion below does this.
        Rounding::TowardZero => value,
    };

    let number = if least < 0 { i128::from(whole as i64) } else { i128::from(whole as u64) };
    number.clamp(least, most)
}

/// Rounds an integer to so many significant bits that a float can hold it exactly.
fn shorten(number: i128, digits: u32, rounding: Rounding) -> i128 {
    let width = i128::BITS - number.unsigned_abs().leading_zeros();
    let unit = 1i128 << width.saturating_sub(digits);

    let below = number & !(unit - 1);
    let twice_excess = 2 * (number - below);

    let goes_up = match rounding {
        _ if twice_excess == 0 => false,
        Rounding::Down => false,
        Rounding::Up => true,
        Rounding::TowardZero => number < 0,
        _ if twice_excess != unit => twice_excess > unit,
        Rounding::NearestAway => number > 0,
        Rounding::NearestEven | Rounding::Dynamic => below & unit != 0,
    };

    if goes_up { below + unit } else { below }
}

/// Chooses between the two single-precision neighbours of `value`.
fn narrow(value: f64, rounding: Rounding) -> f32 {
    let nearest = value as f32;

    let below = if f64::from(nearest) > value { nearest.next_down() } else { nearest };
    let above = if f64::from(nearest) < value { nearest.next_up() } else { nearest };
    let (inward, outward) = if value < 0.0 { (above, below) } else { (below, above) };

    match rounding {
        Rounding::Down => below,
        Rounding::Up => above,
        Rounding::TowardZero => inward,
        Rounding::NearestAway if (f64::from(below) + f64::from(above)) / 2.0 == value => outward,
        _ => nearest,
    }
}
