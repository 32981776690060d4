//! Expressions, most of which keep their shape.

use strata_base::arithmetic::UnaryOp;
use strata_base::{Origin, message};
use strata_syntax::ast::{self, Expr, FieldValue, UnaryOperator};

use super::{Desugarer, origin_of};
use crate::decision::Key;
use crate::{Branch, ExprId, ExprKind, Test, Type};

impl Desugarer<'_> {
    pub(super) fn expression(&mut self, id: ast::ExprId) -> ExprId {
        self.depth += 1;
        let expr = self.translate(id);
        self.depth -= 1;

        expr
    }

    pub(super) fn expressions(&mut self, ids: &[ast::ExprId]) -> Vec<ExprId> {
        ids.iter().map(|&id| self.expression(id)).collect()
    }

    fn translate(&mut self, id: ast::ExprId) -> ExprId {
        let node = &self.tree[id];
        let (ty, origin) = (self.inferred.ty(node.id).clone(), origin_of(node));

        let kind = match &node.kind {
            Expr::Parenthesised(inner) => return self.expression(*inner),
            Expr::Name(_) | Expr::Qualified { .. } => return self.name(node.id, origin),
            Expr::Struct { fields, .. } => return self.struct_literal(fields, ty, origin),
            Expr::Chain { first, links } => return self.chain(*first, links, origin),
            Expr::Call { callee, arguments } => return self.call(*callee, arguments, ty, origin),
            Expr::MethodCall { receiver, method, arguments } => {
                return self.method_call(*receiver, method, arguments, ty, origin);
            }
            Expr::Match { scrutinee, arms } => return self.match_arms(node, *scrutinee, arms),
            Expr::Assign { target, operator, value } => {
                return self.assign(*target, *operator, *value, origin);
            }

            Expr::Literal(literal) => constant(literal.into()),
            Expr::Tuple(parts) if parts.is_empty() => ExprKind::Unit,
            Expr::Tuple(parts) => ExprKind::Tuple(self.expressions(parts)),
            Expr::Array(elements) => ExprKind::Array(self.expressions(elements)),
            Expr::Unary { operator, operand } => {
                let operator = match operator {
                    UnaryOperator::Negate => UnaryOp::Negate,
                    UnaryOperator::Not => UnaryOp::Not,
                };

                ExprKind::Unary { operator, operand: self.expression(*operand) }
            }
            Expr::Index { array, index } => {
                ExprKind::Index { object: self.expression(*array), index: self.expression(*index) }
            }
            Expr::Field { record, field } => ExprKind::Field {
                object: self.expression(*record),
                index: self.inferred.index(field.id),
            },
            Expr::Block(statements) => self.block(statements),
            Expr::If { branches, otherwise } => self.conditional(branches, *otherwise),
            Expr::Return(Some(value)) => ExprKind::Return(self.expression(*value)),
            Expr::Return(None) => ExprKind::Return(self.add(ExprKind::Unit, Type::Unit, origin)),
            Expr::Break => ExprKind::Break,
            Expr::Continue => ExprKind::Continue,
            Expr::Error => unreachable!("an item with errors is not desugared"),
        };

        self.add(kind, ty, origin)
    }

    fn conditional(
        &mut self,
        branches: &[ast::Branch],
        otherwise: Option<ast::ExprId>,
    ) -> ExprKind {
        let branch = |branch: &ast::Branch| Branch {
            condition: self.expression(branch.condition),
            body: self.expression(branch.body),
        };

        let branches = branches.iter().map(branch).collect();

        ExprKind::If { branches, otherwise: otherwise.map(|last| self.expression(last)) }
    }

    /// Fields are evaluated in the order written, but stored in the order of the definition.
    fn struct_literal(&mut self, fields: &[FieldValue], ty: Type, origin: Origin) -> ExprId {
        let inferred = self.inferred;
        let index = |field: &FieldValue| inferred.index(field.name.id);

        if fields.is_sorted_by_key(index) {
            let values = fields.iter().map(|field| self.expression(field.value)).collect();

            return self.add(ExprKind::Struct(values), ty, origin);
        }

        let mut statements = Vec::new();
        let mut stored: Vec<_> = fields
            .iter()
            .map(|field| (index(field), self.store(field.value, &field.name.name, &mut statements)))
            .collect();
        stored.sort_by_key(|(index, _)| *index);

        let values = stored.into_iter().map(|(_, value)| self.load(value)).collect();
        let literal = self.add(ExprKind::Struct(values), ty, origin);
        let whole = self.sequence(statements, literal, origin);

        self.noted(whole, || message!("desugar-structs-order"))
    }
}

pub(super) fn constant(key: Key) -> ExprKind {
    match key {
        Key::String(text) => ExprKind::String(text),
        Key::Test(Test::Scalar(value)) => ExprKind::Scalar(value),
        Key::Test(Test::Variant(_)) => unreachable!("a constructor is not a literal"),
    }
}
