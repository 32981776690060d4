//! Operators. The type of the operands picks the operation, and `&&` and `||` become `if`.
//!
//! ```text
//! a || b || c    if a { true } else if b { true } else { c }
//! a && b && c    if !a { false } else if !b { false } else { c }
//! a && b         if a { b } else { false }
//! ```

use strata_base::arithmetic::{BinaryOp, Comparison, UnaryOp};
use strata_base::{Origin, message};
use strata_syntax::ast::{self, BinaryOperator, Link};

use super::{Desugarer, origin_at};
use crate::{Branch, Builtin, ExprId, ExprKind, Operator, Type};

impl Desugarer<'_> {
    pub(super) fn chain(&mut self, first: ast::ExprId, links: &[Link], origin: Origin) -> ExprId {
        let first = self.expression(first);

        match links[0].operator {
            BinaryOperator::And => {
                let whole = self.short_circuit(false, first, links, origin);

                self.noted(whole, || message!("desugar-logic-and"))
            }
            BinaryOperator::Or => {
                let whole = self.short_circuit(true, first, links, origin);

                self.noted(whole, || message!("desugar-logic-or"))
            }
            _ => links.iter().fold(first, |left, link| {
                let right = self.expression(link.operand);

                self.binary(link.operator, left, right, origin_at(link.id, link.range))
            }),
        }
    }

    /// Evaluates operands until one has the `decisive` value, which is then the result.
    fn short_circuit(
        &mut self,
        decisive: bool,
        first: ExprId,
        links: &[Link],
        origin: Origin,
    ) -> ExprId {
        let mut branches = Vec::new();
        let mut latest = first;

        if let (false, [link]) = (decisive, links) {
            branches.push(Branch { condition: first, body: self.expression(link.operand) });
            latest = self.boolean(false, origin_at(link.id, link.operator_range));
        } else {
            for link in links {
                let operator = origin_at(link.id, link.operator_range);
                let condition = if decisive { latest } else { self.not(latest, operator) };

                branches.push(Branch { condition, body: self.boolean(decisive, operator) });
                latest = self.expression(link.operand);
            }
        }

        self.add(ExprKind::If { branches, otherwise: Some(latest) }, Type::Bool, origin)
    }

    fn not(&mut self, operand: ExprId, origin: Origin) -> ExprId {
        self.add(ExprKind::Unary { operator: UnaryOp::Not, operand }, Type::Bool, origin)
    }

    pub(super) fn binary(
        &mut self,
        operator: BinaryOperator,
        left: ExprId,
        right: ExprId,
        origin: Origin,
    ) -> ExprId {
        let ty = self.type_of(left);
        let is_equal = operator == BinaryOperator::Equal;

        match (resolve(operator, &ty), &ty) {
            (Operator::Compare(_), Type::String) => {
                let equal = self.strings_equal(left, right, origin);
                let whole = if is_equal { equal } else { self.not(equal, origin) };

                self.noted(whole, || message!("desugar-equality-string"))
            }
            (Operator::Compare(_), Type::Unit) => {
                let answer = self.boolean(is_equal, origin);
                let whole = self.sequence(vec![left, right], answer, origin);

                self.noted(whole, || message!("desugar-equality-unit"))
            }
            (operator @ Operator::Compare(_), _) => {
                self.add(ExprKind::Binary { operator, left, right }, Type::Bool, origin)
            }
            (operator, _) => self.add(ExprKind::Binary { operator, left, right }, ty, origin),
        }
    }

    pub(super) fn strings_equal(&mut self, left: ExprId, right: ExprId, origin: Origin) -> ExprId {
        let kind =
            ExprKind::Builtin { builtin: Builtin::StringEqual, arguments: vec![left, right] };

        self.add(kind, Type::Bool, origin)
    }
}

/// The operation that an operator stands for on operands of a type.
fn resolve(operator: BinaryOperator, ty: &Type) -> Operator {
    use BinaryOperator as Written;
    use Operator::{Arithmetic, Compare};

    match (operator, ty.is_unsigned()) {
        (Written::Add, _) if *ty == Type::String => Operator::Concatenate,
        (Written::Add, _) => Arithmetic(BinaryOp::Add),
        (Written::Subtract, _) => Arithmetic(BinaryOp::Subtract),
        (Written::Multiply, _) => Arithmetic(BinaryOp::Multiply),
        (Written::Divide, false) => Arithmetic(BinaryOp::Divide),
        (Written::Divide, true) => Arithmetic(BinaryOp::DivideUnsigned),
        (Written::Remainder, false) => Arithmetic(BinaryOp::Remainder),
        (Written::Remainder, true) => Arithmetic(BinaryOp::RemainderUnsigned),
        (Written::BitAnd, _) => Arithmetic(BinaryOp::And),
        (Written::BitOr, _) => Arithmetic(BinaryOp::Or),
        (Written::BitXor, _) => Arithmetic(BinaryOp::Xor),
        (Written::ShiftLeft, _) => Arithmetic(BinaryOp::ShiftLeft),
        (Written::ShiftRight, false) => Arithmetic(BinaryOp::ShiftRight),
        (Written::ShiftRight, true) => Arithmetic(BinaryOp::ShiftRightUnsigned),

        (Written::Equal, _) => Compare(Comparison::Equal),
        (Written::NotEqual, _) => Compare(Comparison::NotEqual),
        (Written::Less, false) => Compare(Comparison::Less),
        (Written::Less, true) => Compare(Comparison::LessUnsigned),
        (Written::LessEqual, false) => Compare(Comparison::LessOrEqual),
        (Written::LessEqual, true) => Compare(Comparison::LessOrEqualUnsigned),
        (Written::Greater, false) => Compare(Comparison::Greater),
        (Written::Greater, true) => Compare(Comparison::GreaterUnsigned),
        (Written::GreaterEqual, false) => Compare(Comparison::GreaterOrEqual),
        (Written::GreaterEqual, true) => Compare(Comparison::GreaterOrEqualUnsigned),

        (Written::And | Written::Or, _) => unreachable!("these become `if`"),
    }
}
