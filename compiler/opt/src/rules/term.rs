//! The right-hand side of a rule: a small expression over values that exist already.

use strata_base::arithmetic::{BinaryOp, Comparison, Conversion, Scalar, Type, UnaryOp};
use strata_tir::{At, Op, Rewrite, Value, Values};

#[derive(Clone, PartialEq)]
pub enum Term {
    Value(Value),
    Constant(Scalar),
    /// With no type, it has that of its first operand.
    Node(Op, Option<Type>, Vec<Term>),
}

pub fn unary(op: UnaryOp, operand: impl Into<Term>) -> Term {
    Term::Node(Op::Unary(op), None, vec![operand.into()])
}

pub fn binary(op: BinaryOp, left: impl Into<Term>, right: impl Into<Term>) -> Term {
    Term::Node(Op::Binary(op), None, vec![left.into(), right.into()])
}

/// A shift by nothing is left out.
pub fn shift(op: BinaryOp, operand: impl Into<Term>, count: u32) -> Term {
    if count == 0 { operand.into() } else { binary(op, operand, Scalar::from(count as i32)) }
}

pub fn compare(test: Comparison, left: impl Into<Term>, right: impl Into<Term>) -> Term {
    Term::Node(Op::Compare(test), Some(Type::Bool), vec![left.into(), right.into()])
}

pub fn convert(conversion: Conversion, operand: impl Into<Term>, to: Type) -> Term {
    Term::Node(Op::Convert(conversion), Some(to), vec![operand.into()])
}

impl Term {
    /// Puts the term in an instruction's place. If it is an operation, it takes over the id.
    pub(super) fn replace(&self, rewrite: &mut Rewrite, old: Value) {
        let mut made = Vec::new();

        if let Term::Node(op, _, operands) = self {
            let arguments: Values =
                operands.iter().map(|operand| operand.build(rewrite, old, &mut made)).collect();

            rewrite.change(old, *op, &arguments);
        } else {
            let new = self.build(rewrite, old, &mut made);

            rewrite.replace(old, new);
        }
    }

    /// Computes the term in front of `user`. Parts that occur twice are computed once.
    fn build<'a>(
        &'a self,
        rewrite: &mut Rewrite,
        user: Value,
        made: &mut Vec<(&'a Term, Value)>,
    ) -> Value {
        let (op, ty, operands) = match self {
            Term::Value(value) => return *value,
            Term::Constant(scalar) => return rewrite.constant(*scalar),
            Term::Node(op, ty, operands) => (*op, *ty, operands),
        };
        if let Some(&(_, value)) = made.iter().find(|(term, _)| *term == self) {
            return value;
        }

        let arguments: Values =
            operands.iter().map(|operand| operand.build(rewrite, user, made)).collect();
        let (ty, origin) = (ty.or(rewrite.ty(arguments[0])), rewrite.origin(user));
        let value = rewrite.insert(At::Before(user), op, &arguments, ty, origin);

        made.push((self, value));
        value
    }
}

impl From<Value> for Term {
    fn from(value: Value) -> Term {
        Term::Value(value)
    }
}

impl From<Scalar> for Term {
    fn from(scalar: Scalar) -> Term {
        Term::Constant(scalar)
    }
}
