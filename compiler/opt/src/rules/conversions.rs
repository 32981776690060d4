//! Rules for one conversion after another.

use strata_base::arithmetic::Conversion::{self, *};
use strata_base::arithmetic::Type::{Bool, F32, F64, I32};
use strata_base::message;
use strata_tir::{Op, Value};

use super::term::convert;
use super::{Code, Rule};

pub fn rule(code: &Code, value: Value, second: Conversion) -> Option<Rule> {
    let middle = code.argument(value, 0);
    let Op::Convert(first) = code.op(middle) else { return None };

    let x = code.argument(middle, 0);
    let (from, through, to) = (code.type_of(x), code.type_of(middle), code.type_of(value));

    Some(match (from, first, through, second, to) {
        (I32, SignExtend | ZeroExtend, _, Truncate, _)
        | (I32, SignedToFloat, F64, FloatToSigned, I32)
        | (I32, UnsignedToFloat, F64, FloatToUnsigned, I32)
        | (F32, FloatToFloat, _, FloatToFloat, _)
        // The other way round would change the bits of a NaN.
        | (F32 | F64, Reinterpret, _, Reinterpret, _) => (message!("algebra-round-trip"), x.into()),

        (Bool, ZeroExtend, _, SignExtend | ZeroExtend | Truncate, _) => {
            (message!("algebra-one-conversion"), convert(ZeroExtend, x, to))
        }
        (I32, SignExtend, _, SignedToFloat, _) => {
            (message!("algebra-one-conversion"), convert(SignedToFloat, x, to))
        }
        (I32, ZeroExtend, _, SignedToFloat | UnsignedToFloat, _) => {
            (message!("algebra-one-conversion"), convert(UnsignedToFloat, x, to))
        }
        _ => return None,
    })
}
