//! Rules for comparisons and `not`.

use strata_base::arithmetic::BinaryOp::{Add, And, Remainder, Subtract, Xor};
use strata_base::arithmetic::Comparison::{self, Equal, NotEqual};
use strata_base::arithmetic::Conversion::ZeroExtend;
use strata_base::arithmetic::UnaryOp::Not;
use strata_base::arithmetic::{Scalar, Type};
use strata_base::message;
use strata_tir::{Op, Value};

use super::Form::{Binary, WithConstant};
use super::term::{binary, compare, unary};
use super::{Code, Rule};

pub fn rule(code: &Code, value: Value) -> Option<Rule> {
    let Op::Compare(test) = code.op(value) else { return negation(code, code.argument(value, 0)) };
    let (x, y) = code.pair(value);
    let is_float = code.type_of(x).is_float();
    let answer = |a, b| Scalar::from(test.evaluate(a, b)).into();

    Some(match (code.as_constant(x), code.as_constant(y)) {
        (Some(a), Some(b)) => (message!("algebra-constants"), answer(a, b)),
        (Some(a), None) => (message!("algebra-constant-right"), compare(test.swapped(), y, a)),
        _ if is_float => return None,
        _ if x == y => (message!("algebra-compare-itself"), answer(0.into(), 0.into())),
        (_, Some(c)) if matches!(test, Equal | NotEqual) => equality(code, test, x, c)?,
        _ => return None,
    })
}

/// `!x`
fn negation(code: &Code, x: Value) -> Option<Rule> {
    Some(match code.op(x) {
        Op::Unary(Not) => (message!("algebra-double-negation"), code.argument(x, 0).into()),
        Op::Compare(test) => {
            let (a, b) = code.pair(x);

            // With a NaN, `a < b` and `a >= b` are both false.
            if code.type_of(a).is_float() && !matches!(test, Equal | NotEqual) {
                return None;
            }
            (message!("algebra-negated-comparison"), compare(test.negated(), a, b))
        }
        _ => return None,
    })
}

/// `x == c` or `x != c`, not on floats.
fn equality(code: &Code, test: Comparison, x: Value, c: Scalar) -> Option<Rule> {
    if let Some(flag) = as_flag(code, x).filter(|_| c.unsigned() <= 1) {
        let is_same = c.is_true() == (test == Equal);
        let term = if is_same { flag.into() } else { unary(Not, flag) };

        return Some((message!("algebra-compare-flag"), term));
    }

    let is_zero = c.signed() == 0;

    Some(match code.form(x) {
        WithConstant(Remainder, a, d) if is_zero && d.signed().unsigned_abs().is_power_of_two() => {
            let mask = Scalar::new(d.ty(), (d.signed().unsigned_abs() - 1) as i64);

            (message!("algebra-divisible"), compare(test, binary(And, a, mask), c))
        }
        Binary(Subtract | Xor, a, b) if is_zero && code.is_used_once(x) => {
            (message!("algebra-zero-difference"), compare(test, a, b))
        }
        WithConstant(Add, a, b) if code.is_used_once(x) => {
            (message!("algebra-move-across"), compare(test, a, Subtract.evaluate(c, b)))
        }
        _ => return None,
    })
}

/// The boolean that a value is, or that it holds as 0 or 1.
fn as_flag(code: &Code, x: Value) -> Option<Value> {
    let flag = if code.op(x) == Op::Convert(ZeroExtend) { code.argument(x, 0) } else { x };

    (code.type_of(flag) == Type::Bool).then_some(flag)
}
