//! The small functions that stand in for C's operators. Their parameters are `a` and `b`.

use strata_base::arithmetic::{BinaryOp, Conversion, Scalar, Type};
use strata_tir::Check;

use super::spelling::{constant, type_name, unsigned_type};
use crate::program::{IntegerRange, bits};

/// Pointer arithmetic may not leave an object, and an optimised address may.
pub const ELEMENT_AT: &str = "\
static inline void *element_at(void *start, int64_t index, uint32_t stride) {
    return (void *)((uintptr_t)start + (uintptr_t)index * stride);
}";

/// A helper is named for its operation and the types involved: `add_i32`, `ftoi_f64_i32`.
pub fn is_helper(word: &str) -> bool {
    word == "element_at"
        || word.rsplit_once('_').is_some_and(|(_, last)| Type::from_name(last).is_some())
}

pub fn negation(ty: Type) -> String {
    format!("return ({})(0 - ({})a);", type_name(ty), unsigned_type(ty))
}

/// Unsigned arithmetic wraps, where signed arithmetic would be undefined.
pub fn binary(op: BinaryOp, ty: Type) -> String {
    use BinaryOp::*;

    let (signed, unsigned) = (type_name(ty), unsigned_type(ty));
    let wrapping = format!("({signed})(({unsigned})a {} ({unsigned})b)", operator(op));
    let count = format!("(b & {})", bits(ty) - 1);

    let result = match op {
        Divide => format!("b == 0 ? -1 : b == -1 ? ({signed})(0 - ({unsigned})a) : a / b"),
        Remainder => "b == 0 ? a : b == -1 ? 0 : a % b".into(),
        DivideUnsigned => format!("b == 0 ? -1 : {wrapping}"),
        RemainderUnsigned => format!("b == 0 ? a : {wrapping}"),
        MultiplyHigh => "(int64_t)((__int128)a * b >> 64)".into(),
        MultiplyHighUnsigned => {
            "(int64_t)((unsigned __int128)(uint64_t)a * (uint64_t)b >> 64)".into()
        }
        ShiftRight => format!("a >> {count}"),
        ShiftLeft | ShiftRightUnsigned => {
            format!("({signed})(({unsigned})a {} {count})", operator(op))
        }
        Add | Subtract | Multiply | And | Or | Xor => wrapping,
    };
    format!("return {result};")
}

pub fn operator(op: BinaryOp) -> &'static str {
    use BinaryOp::*;

    match op {
        Add => "+",
        Subtract => "-",
        Multiply | MultiplyHigh | MultiplyHighUnsigned => "*",
        Divide | DivideUnsigned => "/",
        Remainder | RemainderUnsigned => "%",
        And => "&",
        Or => "|",
        Xor => "^",
        ShiftLeft => "<<",
        ShiftRight | ShiftRightUnsigned => ">>",
    }
}

pub fn saturation(conversion: Conversion, to: Type) -> String {
    let IntegerRange { least, greatest, floor, ceiling } = IntegerRange::of(conversion, to);

    let cast = match conversion {
        Conversion::FloatToSigned => format!("({})", type_name(to)),
        _ => format!("({})({})", type_name(to), unsigned_type(to)),
    };

    format!(
        "if (isnan(a) || a >= {ceiling:?}) return {};\n    return a < {floor:?} ? {} : {cast}a;",
        constant(greatest),
        constant(least),
    )
}

pub fn reinterpretation(from: Type, to: Type) -> String {
    let (source, target) = (type_name(from), type_name(to));
    let pun = format!("return (union {{ {source} from; {target} to; }}){{a}}.to;");

    match from.is_float() {
        true => format!(
            "if (isnan(a)) return {:#x};\n    {pun}",
            Scalar::rounded(from, f64::NAN).signed()
        ),
        false => pun,
    }
}

pub fn check(check: Check) -> String {
    let (failure, reported) = match check {
        Check::Bounds => ("(uint32_t)a >= (uint32_t)b", "a, b"),
        Check::NonZero => ("a == 0", ""),
        Check::Length => ("a < 0", "a"),
    };

    format!("if ({failure}) {}({reported});", check.trap())
}
