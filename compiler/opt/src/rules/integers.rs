//! Rules for integers and for `and`, `or` and `xor` of booleans. All hold when arithmetic wraps.

use strata_base::arithmetic::BinaryOp::{self, *};
use strata_base::arithmetic::UnaryOp::{Negate, Not};
use strata_base::arithmetic::{Scalar, Type};
use strata_base::message;
use strata_tir::{Op, Value};

use super::Form::{Binary, Constant, Opposite, WithConstant};
use super::term::{binary, shift, unary};
use super::{Code, Rule};

pub fn rule(code: &Code, value: Value) -> Option<Rule> {
    let Op::Binary(op) = code.op(value) else { return negation(code, code.argument(value, 0)) };
    let (x, y) = code.pair(value);

    match (code.as_constant(x), code.as_constant(y)) {
        (Some(a), Some(b)) => Some((message!("algebra-constants"), op.evaluate(a, b).into())),
        (Some(a), None) if op.is_commutative() => {
            Some((message!("algebra-constant-right"), binary(op, y, a)))
        }
        (_, Some(c)) => identity(op, x, c, code.type_of(x)).or_else(|| gather(code, op, x, c)),
        (_, None) => cancel(code, op, x, y),
    }
}

/// `-x`
fn negation(code: &Code, x: Value) -> Option<Rule> {
    Some(match code.form(x) {
        Opposite(a) => (message!("algebra-double-negation"), a.into()),
        Binary(Subtract, a, b) => (message!("algebra-negated-difference"), binary(Subtract, b, a)),
        _ => return None,
    })
}

/// `x op c`, for the constants that make an operation trivial.
fn identity(op: BinaryOp, x: Value, c: Scalar, ty: Type) -> Option<Rule> {
    let zero = Scalar::new(ty, 0);
    let is_all_ones = c == Scalar::new(ty, -1);

    Some(match (op, c.signed()) {
        (Add | Subtract | Or | Xor, 0) => (message!("algebra-zero-changes-nothing"), x.into()),
        (_, 0) if op.is_shift() => (message!("algebra-shift-by-zero"), x.into()),
        (Multiply | Divide | DivideUnsigned, 1) => (message!("algebra-by-one"), x.into()),
        (Multiply | Divide, -1) => (message!("algebra-by-minus-one"), unary(Negate, x)),
        (Multiply | And, 0) => (message!("algebra-zero-absorbs"), zero.into()),
        (Remainder, 1 | -1) | (RemainderUnsigned, 1) => {
            (message!("algebra-no-remainder"), zero.into())
        }
        (And, _) if is_all_ones => (message!("algebra-and-ones"), x.into()),
        (Or, _) if is_all_ones => (message!("algebra-or-ones"), c.into()),
        (Xor, 1) if ty == Type::Bool => (message!("algebra-xor-true"), unary(Not, x)),
        (Subtract, _) => {
            (message!("algebra-subtract-constant"), binary(Add, x, Negate.evaluate(c)))
        }
        _ => return None,
    })
}

/// `x op c`, where `x` holds another constant that can join `c`.
fn gather(code: &Code, op: BinaryOp, x: Value, c: Scalar) -> Option<Rule> {
    let width = code.type_of(x).bytes() * 8;
    let count = |constant: Scalar| constant.signed() as u32 % width;

    Some(match (op, code.form(x)) {
        (Add | Multiply | And | Or | Xor, WithConstant(inner, a, b)) if inner == op => {
            (message!("algebra-gather"), binary(op, a, op.evaluate(b, c)))
        }
        (_, WithConstant(inner, a, b))
            if inner == op && op.is_shift() && count(b) + count(c) < width =>
        {
            (message!("algebra-two-shifts"), shift(op, a, count(b) + count(c)))
        }
        (Add, Binary(Subtract, a, b)) => {
            (message!("algebra-gather"), binary(Subtract, Add.evaluate(code.as_constant(a)?, c), b))
        }
        (Add, Binary(Add, a, b)) if code.is_used_once(x) => {
            let (sum, other) = if lone_sum(code, a).is_some() { (a, b) } else { (b, a) };
            let (variable, constant) = lone_sum(code, sum)?;
            let variables = binary(Add, variable, other);

            (message!("algebra-gather"), binary(Add, variables, Add.evaluate(constant, c)))
        }
        _ => return None,
    })
}

/// `x op y`, where `y` is not a constant.
fn cancel(code: &Code, op: BinaryOp, x: Value, y: Value) -> Option<Rule> {
    let zero = Scalar::new(code.type_of(x), 0);

    Some(match (op, code.form(x), code.form(y)) {
        (Subtract | Xor, ..) if x == y => (message!("algebra-itself-cancels"), zero.into()),
        (And | Or, ..) if x == y => (message!("algebra-itself-repeats"), x.into()),
        (Subtract, Constant(c), _) if c == zero => {
            (message!("algebra-from-zero"), unary(Negate, y))
        }

        (Add, _, Opposite(b)) => (message!("algebra-add-negation"), binary(Subtract, x, b)),
        (Add, Opposite(a), _) => (message!("algebra-add-negation"), binary(Subtract, y, a)),
        (Subtract, _, Opposite(b)) => (message!("algebra-subtract-negation"), binary(Add, x, b)),

        (Subtract, Binary(Add, a, b), _) if b == y => (message!("algebra-undone"), a.into()),
        (Subtract, Binary(Add, a, b), _) if a == y => (message!("algebra-undone"), b.into()),
        (Subtract, WithConstant(Add, a, c), _) if a == y => (message!("algebra-undone"), c.into()),
        (Subtract, _, Binary(Subtract, a, b)) if a == x => (message!("algebra-undone"), b.into()),
        (Add, Binary(Subtract, a, b), _) if b == y => (message!("algebra-undone"), a.into()),
        (Add, _, Binary(Subtract, a, b)) if b == x => (message!("algebra-undone"), a.into()),

        (Subtract, Constant(c), WithConstant(Add, a, b)) => {
            (message!("algebra-gather"), binary(Subtract, Subtract.evaluate(c, b), a))
        }
        (Add | Subtract, ..) => {
            let ((a, c), (b, d)) = (lone_sum(code, x)?, lone_sum(code, y)?);

            (message!("algebra-gather"), binary(Add, binary(op, a, b), op.evaluate(c, d)))
        }
        _ => return None,
    })
}

/// The parts of `a + c`, if nothing else needs that sum.
fn lone_sum(code: &Code, value: Value) -> Option<(Value, Scalar)> {
    match code.form(value) {
        WithConstant(Add, a, c) if code.is_used_once(value) => Some((a, c)),
        _ => None,
    }
}
