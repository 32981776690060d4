//! Assignments. `op=` reads and then writes its place, whose parts are evaluated only once.
//!
//! ```text
//! rows[next()] += 1    { let index = next(); rows[index] = rows[index] + 1 }
//! ```

use strata_base::{Origin, message};
use strata_syntax::ast::{self, BinaryOperator, Expr};

use super::{Desugarer, origin_of};
use crate::{ExprId, ExprKind};

impl Desugarer<'_> {
    pub(super) fn assign(
        &mut self,
        target: ast::ExprId,
        operator: Option<BinaryOperator>,
        value: ast::ExprId,
        origin: Origin,
    ) -> ExprId {
        let Some(operator) = operator else {
            let place = self.place(target, |this, part, _| this.expression(part));
            let value = self.expression(value);

            return self.add_statement(write(place, value), origin);
        };

        let mut statements = Vec::new();
        let mut parts = Vec::new();

        let old = self.place(target, |this, part, name| {
            let stored = this.store(part, name, &mut statements);

            parts.push(stored);
            this.load(stored)
        });

        let node = &self.tree[target];
        let old = self.add(old, self.inferred.ty(node.id).clone(), origin_of(node));
        let operand = self.expression(value);
        let new = self.binary(operator, old, operand, origin);

        let mut parts = parts.into_iter();
        let place =
            self.place(target, |this, _, _| this.load(parts.next().expect("it was stored")));

        let assignment = self.add_statement(write(place, new), origin);
        let whole = self.sequence(statements, assignment, origin);

        self.noted(whole, || message!("desugar-assignments-compound", operator = operator))
    }

    /// What reads the target of an assignment. `part` gives its object and then its index.
    fn place(
        &mut self,
        target: ast::ExprId,
        mut part: impl FnMut(&mut Self, ast::ExprId, &str) -> ExprId,
    ) -> ExprKind {
        let node = &self.tree[target];

        match &node.kind {
            Expr::Index { array, index } => ExprKind::Index {
                object: part(self, *array, "array"),
                index: part(self, *index, "index"),
            },
            Expr::Field { record, field } => ExprKind::Field {
                object: part(self, *record, "record"),
                index: self.inferred.index(field.id),
            },
            _ => ExprKind::Variable(self.local(node.id).expect("only a local can be assigned")),
        }
    }
}

/// Turns the reading of a place into the writing of it.
fn write(place: ExprKind, value: ExprId) -> ExprKind {
    match place {
        ExprKind::Variable(variable) => ExprKind::Assign { variable, value },
        ExprKind::Index { object, index } => ExprKind::SetIndex { object, index, value },
        ExprKind::Field { object, index } => ExprKind::SetField { object, index, value },
        _ => unreachable!("nothing else is a place"),
    }
}
