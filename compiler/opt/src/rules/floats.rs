//! The few rules that are exact under IEEE 754, and the tempting ones that are not.

use strata_base::arithmetic::BinaryOp::{Add, Divide, Multiply, Subtract};
use strata_base::arithmetic::Scalar;
use strata_base::arithmetic::UnaryOp::Negate;
use strata_base::{Message, message};
use strata_tir::{Editor, Op, Value};

use super::Form::{Constant, Opposite};
use super::term::{binary, unary};
use super::{Code, Rule};

pub fn rule(code: &Code, value: Value) -> Option<Rule> {
    let Op::Binary(op) = code.op(value) else {
        let Opposite(x) = code.form(value) else { return None };
        let Opposite(a) = code.form(x) else { return None };

        return Some((message!("algebra-double-negation"), a.into()));
    };

    let (x, y) = code.pair(value);
    let is = |c: Scalar, number: f64| c == Scalar::rounded(c.ty(), number);

    Some(match (op, code.form(x), code.form(y)) {
        (_, Constant(a), Constant(b)) => (message!("algebra-constants"), op.evaluate(a, b).into()),
        (Add | Multiply, Constant(c), _) => (message!("algebra-constant-right"), binary(op, y, c)),

        (Add, _, Constant(c)) if is(c, -0.0) => (message!("algebra-exact-zero"), x.into()),
        (Subtract, _, Constant(c)) if is(c, 0.0) => (message!("algebra-exact-zero"), x.into()),
        (Multiply | Divide, _, Constant(c)) if is(c, 1.0) => (message!("algebra-by-one"), x.into()),
        (Multiply | Divide, _, Constant(c)) if is(c, -1.0) => {
            (message!("algebra-by-minus-one"), unary(Negate, x))
        }
        (Multiply, _, Constant(c)) if is(c, 2.0) => (message!("algebra-twice"), binary(Add, x, x)),
        (Divide, _, Constant(c)) => {
            (message!("algebra-reciprocal"), binary(Multiply, x, exact_reciprocal(c)?))
        }

        (Add, _, Opposite(b)) => (message!("algebra-add-negation"), binary(Subtract, x, b)),
        (Add, Opposite(a), _) => (message!("algebra-add-negation"), binary(Subtract, y, a)),
        (Subtract, _, Opposite(b)) => (message!("algebra-subtract-negation"), binary(Add, x, b)),
        _ => return None,
    })
}

/// Why a binary operation that [`rule`] has left alone is not what school algebra would make it.
pub fn temptation(editor: &Editor, value: Value) -> Option<Message> {
    let Op::Binary(op) = editor.op(value) else { return None };
    let (x, y) = (editor.argument(value, 0), editor.argument(value, 1));
    if !editor.type_of(x).is_float() {
        return None;
    }

    let holds_constant =
        editor.op(x) == Op::Binary(op) && editor.as_constant(editor.argument(x, 1)).is_some();

    match (op, editor.as_constant(y).map(Scalar::float)) {
        (Add, Some(0.0)) => Some(message!("algebra-not-plus-zero")),
        (Multiply, Some(0.0)) => Some(message!("algebra-not-times-zero")),
        (Subtract | Divide, None) if x == y => Some(message!("algebra-not-itself")),
        (Divide, Some(c)) if c.is_normal() => Some(message!("algebra-not-reciprocal")),
        (Add | Multiply, Some(_)) if holds_constant => Some(message!("algebra-not-regrouped")),
        _ => None,
    }
}

/// Only a power of two has one, and only if it is in range.
fn exact_reciprocal(c: Scalar) -> Option<Scalar> {
    let is_power_of_two = |number: f64| number.is_normal() && number.to_bits() << 12 == 0;
    let reciprocal = Scalar::rounded(c.ty(), 1.0 / c.float());

    (is_power_of_two(c.float()) && is_power_of_two(reciprocal.float())).then_some(reciprocal)
}
