//! The types of expressions.

use strata_base::{Diagnostic, TokenRange, message};
use strata_syntax::ast::{Arm, Branch, Expr, ExprId, Literal};

use super::Inference;
use super::expected::{Expected, Reason};
use crate::Type;

impl Inference<'_, '_> {
    pub(super) fn infer(&mut self, id: ExprId) -> Type {
        self.expression(id, None)
    }

    pub(super) fn check(&mut self, id: ExprId, expected: &Expected) -> Type {
        self.expression(id, Some(expected))
    }

    pub(super) fn condition(&mut self, id: ExprId) {
        self.check(id, &Expected::new(Type::Bool, Reason::Condition));
    }

    /// The type of an expression, which is made to fit the expected one if there is any.
    pub(super) fn expression(&mut self, id: ExprId, expected: Option<&Expected>) -> Type {
        let node = &self.tree[id];

        // These hand the expectation on to the expressions that give their value.
        let ty = match &node.kind {
            Expr::Parenthesised(inner) => self.expression(*inner, expected),
            Expr::Block(statements) => self.block(statements, node.range, expected),
            Expr::If { branches, otherwise: Some(last) } => self.if_else(branches, *last, expected),
            Expr::If { branches, otherwise: None } => self.if_alone(branches, node.range, expected),
            Expr::Match { scrutinee, arms } => self.match_arms(*scrutinee, arms, expected),
            _ => {
                let found = self.operation(id, expected);

                self.fit(found, expected, node.range)
            }
        };

        self.is_tainted |= ty == Type::ERROR;
        self.set_type(node.id, node.range, ty)
    }

    /// The type of an expression that makes its own value. The caller checks it against `hint`.
    fn operation(&mut self, id: ExprId, hint: Option<&Expected>) -> Type {
        let node = &self.tree[id];

        match &node.kind {
            Expr::Literal(literal) => literal_type(literal),
            Expr::Name(_) | Expr::Qualified { .. } => self.path(id, hint).ty,
            Expr::Tuple(parts) => self.tuple(parts, hint),
            Expr::Array(elements) => self.array(elements, hint),
            Expr::Struct { name, fields } => self.struct_literal(name, fields, hint),
            Expr::Unary { operator, operand } => self.unary(*operator, *operand, node.range),
            Expr::Chain { first, links } => self.chain(*first, links),
            Expr::Call { callee, arguments } => self.call(*callee, arguments, node.range, hint),
            Expr::MethodCall { receiver, method, arguments } => {
                self.method_call(*receiver, method, arguments, node.range)
            }
            Expr::Index { array, index } => self.index(*array, *index),
            Expr::Field { record, field } => self.field(*record, field),
            Expr::Assign { target, operator, value } => self.assign(*target, *operator, *value),
            Expr::Return(value) => self.leave_function(*value, node.range),
            Expr::Break => self.leave_iteration("break", node.range),
            Expr::Continue => self.leave_iteration("continue", node.range),
            Expr::Error => Type::ERROR,
            Expr::Parenthesised(_) | Expr::Block(_) | Expr::If { .. } | Expr::Match { .. } => {
                unreachable!("these give the value of another expression")
            }
        }
    }

    fn tuple(&mut self, parts: &[ExprId], hint: Option<&Expected>) -> Type {
        if parts.is_empty() {
            return Type::Unit;
        }

        if let Some(hint) = hint
            && let Type::Tuple(types) = self.unifier.outermost(&hint.ty)
            && types.len() == parts.len()
        {
            for (&part, ty) in parts.iter().zip(&*types) {
                self.check(part, &hint.part(ty));
            }
            return Type::Tuple(types);
        }

        Type::Tuple(parts.iter().map(|&part| self.infer(part)).collect())
    }

    fn array(&mut self, elements: &[ExprId], hint: Option<&Expected>) -> Type {
        let mut shared = hint.and_then(|hint| match self.unifier.outermost(&hint.ty) {
            Type::Array(element) => Some(hint.part(&element)),
            _ => None,
        });

        for &element in elements {
            self.agree(element, &mut shared, Reason::EarlierElement);
        }

        Type::array(self.agreed(shared))
    }

    fn index(&mut self, array: ExprId, index: ExprId) -> Type {
        let ty = self.infer(array);
        self.check(index, &Expected::new(Type::Int, Reason::Index));

        if self.unifier.outermost(&ty) == Type::String {
            return Type::Char;
        }

        // What is not known to be a string is taken to be an array.
        let element = self.unifier.fresh();

        if self.unifier.unify(&ty, &Type::array(element.clone())).is_err() {
            let headline = message!("hir-not-indexable", ty = self.unifier.show(&ty));

            return self.context.error(self.tree[array].range, headline);
        }
        element
    }

    fn if_else(&mut self, branches: &[Branch], last: ExprId, expected: Option<&Expected>) -> Type {
        let mut shared = expected.cloned();

        for branch in branches {
            self.condition(branch.condition);
            self.agree(branch.body, &mut shared, Reason::EarlierBranch);
        }

        self.agree(last, &mut shared, Reason::EarlierBranch);
        self.agreed(shared)
    }

    fn if_alone(
        &mut self,
        branches: &[Branch],
        at: TokenRange,
        expected: Option<&Expected>,
    ) -> Type {
        let unmet = expected.filter(|each| self.unifier.unify(&each.ty, &Type::Unit).is_err());
        let ty = unmet.map_or(Type::Unit, |expected| self.missing_else(expected, at));

        for branch in branches {
            self.condition(branch.condition);
            self.check(branch.body, &Expected::new(ty.clone(), Reason::NoElse));
        }
        ty
    }

    fn missing_else(&mut self, expected: &Expected, at: TokenRange) -> Type {
        let wanted = self.unifier.show(&expected.ty);
        let headline = message!("hir-missing-else", wanted = wanted);
        let error = Diagnostic::error(self.context.place(at), headline);

        self.context.report(match self.explain(&expected.reason, &wanted) {
            (Some(place), label) => error.with_label(place, label),
            (None, hint) => error.with_hint(hint),
        })
    }

    fn match_arms(&mut self, scrutinee: ExprId, arms: &[Arm], expected: Option<&Expected>) -> Type {
        let reason = Reason::Scrutinee(self.tree[scrutinee].range);
        let subject = Expected::new(self.infer(scrutinee), reason);
        let mut shared = expected.cloned();

        for arm in arms {
            let scope = self.scopes.enter();
            self.pattern(arm.pattern, &subject, scope);

            if let Some(guard) = arm.guard {
                self.condition(guard);
            }

            self.agree(arm.body, &mut shared, Reason::EarlierBranch);
            self.scopes.leave(scope);
        }

        self.agreed(shared)
    }

    /// Checks one of several expressions that share a type. The first that has a type sets it.
    fn agree(
        &mut self,
        id: ExprId,
        shared: &mut Option<Expected>,
        reason: fn(TokenRange) -> Reason,
    ) {
        let is_open =
            shared.as_ref().is_none_or(|each| self.unifier.outermost(&each.ty).is_unknown());
        let found = self.expression(id, shared.as_ref());

        if is_open {
            let ty = shared.take().map_or(found, |expected| expected.ty);

            *shared = Some(Expected::new(ty, reason(self.value_range(id))));
        }
    }

    fn agreed(&mut self, shared: Option<Expected>) -> Type {
        shared.map_or_else(|| self.unifier.fresh(), |expected| expected.ty)
    }

    /// Where the value of an expression is written: for a block, that is its last statement.
    fn value_range(&self, id: ExprId) -> TokenRange {
        match &self.tree[id].kind {
            Expr::Block(statements) if let Some(last) = statements.last() => last.range,
            _ => self.tree[id].range,
        }
    }
}

pub(super) fn literal_type(literal: &Literal) -> Type {
    match literal {
        Literal::Bool(_) => Type::Bool,
        Literal::Int(_) => Type::Int,
        Literal::Int64(_) => Type::Int64,
        Literal::UInt(_) => Type::UInt,
        Literal::UInt64(_) => Type::UInt64,
        Literal::Float(_) => Type::Float,
        Literal::Double(_) => Type::Double,
        Literal::Char(_) => Type::Char,
        Literal::String(_) => Type::String,
    }
}
