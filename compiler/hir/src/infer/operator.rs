//! The types of operators.
//!
//! An operator works on a class of types, such as the numbers. If the type of its operands is still
//! unknown, the check waits for the end of the item.

use strata_base::{Message, TokenRange, message};
use strata_syntax::ast::{BinaryOperator, ExprId, Link, UnaryOperator};

use super::Inference;
use super::expected::{Expected, Reason};
use crate::Type;

#[derive(Clone, Copy)]
pub(super) enum Class {
    Number,
    Addable,
    Integer,
    Ordered,
    Equatable,
    Printable,
}

pub(super) struct Requirement {
    ty: Type,
    class: Class,
    operator: &'static str,
    at: TokenRange,
}

impl Inference<'_, '_> {
    pub(super) fn unary(
        &mut self,
        operator: UnaryOperator,
        operand: ExprId,
        at: TokenRange,
    ) -> Type {
        match operator {
            UnaryOperator::Not => self.truth_value(operand),
            UnaryOperator::Negate => {
                let ty = self.infer(operand);

                self.require(&ty, Class::Number, operator.name(), at)
            }
        }
    }

    pub(super) fn chain(&mut self, first: ExprId, links: &[Link]) -> Type {
        if matches!(links[0].operator, BinaryOperator::And | BinaryOperator::Or) {
            self.truth_value(first);

            for link in links {
                self.truth_value(link.operand);
            }
            return Type::Bool;
        }

        let mut left = (self.infer(first), self.tree[first].range);

        for link in links {
            let ty = self.binary(link.operator, link.operator_range, left, link.operand);

            left = (self.set_type(link.id, link.range, ty), link.range);
        }
        left.0
    }

    fn truth_value(&mut self, operand: ExprId) -> Type {
        self.check(operand, &Expected::new(Type::Bool, Reason::Logic));
        Type::Bool
    }

    /// Any operator but `&&` and `||`, given the type and range of its left operand.
    pub(super) fn binary(
        &mut self,
        operator: BinaryOperator,
        at: TokenRange,
        (left, left_range): (Type, TokenRange),
        right: ExprId,
    ) -> Type {
        let class = Class::of(operator);
        let left = self.require(&left, class, operator.name(), at);

        if matches!(operator, BinaryOperator::ShiftLeft | BinaryOperator::ShiftRight) {
            self.check(right, &Expected::new(Type::Int, Reason::ShiftCount));
            return left;
        }

        let reason = Reason::LeftOperand(operator, left_range);
        let right = self.check(right, &Expected::new(left.clone(), reason));

        match class {
            Class::Ordered | Class::Equatable => Type::Bool,
            // There is no telling which of the two sides is the wrong one.
            _ if right == Type::ERROR => right,
            _ => left,
        }
    }

    /// Demands that a type is in a class. Gives the type to go on with.
    pub(super) fn require(
        &mut self,
        ty: &Type,
        class: Class,
        operator: &'static str,
        at: TokenRange,
    ) -> Type {
        let ty = self.unifier.outermost(ty);

        if ty.is_unknown() {
            self.postponed.push(Requirement { ty: ty.clone(), class, operator, at });
        } else if !class.contains(&ty) {
            let ty = self.unifier.show(&ty);
            let headline = message!("hir-wrong-operand", operator = operator, ty = ty);
            let hint =
                message!("hir-operands", operator = operator, class: Phrase = class.describe());

            return self.context.error_with_hint(at, headline, hint);
        }
        ty
    }

    pub(super) fn check_postponed(&mut self) {
        for Requirement { ty, class, operator, at } in std::mem::take(&mut self.postponed) {
            // What nothing has decided becomes Int, which is in every class.
            if self.unifier.unify(&ty, &Type::Int).is_err() {
                self.require(&ty, class, operator, at);
            }
        }
    }
}

impl Class {
    fn of(operator: BinaryOperator) -> Class {
        use BinaryOperator::*;

        match operator {
            Equal | NotEqual => Class::Equatable,
            Less | LessEqual | Greater | GreaterEqual => Class::Ordered,
            Add => Class::Addable,
            Subtract | Multiply | Divide => Class::Number,
            Remainder | BitOr | BitXor | BitAnd | ShiftLeft | ShiftRight => Class::Integer,
            And | Or => unreachable!("these take Bool alone"),
        }
    }

    fn contains(self, ty: &Type) -> bool {
        match self {
            Class::Number => ty.is_number(),
            Class::Addable => ty.is_number() || *ty == Type::String,
            Class::Integer => ty.is_integer(),
            Class::Ordered => ty.is_number() || *ty == Type::Char,
            Class::Equatable => ty.primitive_name().is_some(),
            Class::Printable => ty.scalar().is_some() || *ty == Type::String,
        }
    }

    fn describe(self) -> Message {
        match self {
            Class::Number => message!("hir-class-number"),
            Class::Addable => message!("hir-class-addable"),
            Class::Integer => message!("hir-class-integer"),
            Class::Ordered => message!("hir-class-ordered"),
            Class::Equatable => message!("hir-class-equatable"),
            Class::Printable => message!("hir-class-printable"),
        }
    }
}
