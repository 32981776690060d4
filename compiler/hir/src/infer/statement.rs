//! The types of blocks, bindings, loops, assignments and jumps.

use strata_base::{Diagnostic, TokenRange, message};
use strata_syntax::ast::{self, BinaryOperator, Expr, ExprId, Ident, Pattern, PatternId};
use strata_syntax::ast::{Statement, StatementKind, Step, TypeId};

use super::expected::{Expected, Reason};
use super::scope::{LocalKind, Scope};
use super::{Inference, Meaning};
use crate::{Signature, Type, library};

impl Inference<'_, '_> {
    pub(super) fn block(
        &mut self,
        statements: &[Statement],
        at: TokenRange,
        expected: Option<&Expected>,
    ) -> Type {
        let scope = self.scopes.enter();
        let (statements, result) = split_block(statements);

        for statement in statements {
            self.statement(statement);
        }

        let ty = match result {
            Some(result) => self.expression(result, expected),
            None => self.fit(Type::Unit, expected, statements.last().map_or(at, |last| last.range)),
        };

        self.scopes.leave(scope);
        ty
    }

    fn statement(&mut self, statement: &Statement) {
        match &statement.kind {
            StatementKind::Let { pattern, annotation, value } => {
                self.let_pattern(*pattern, *annotation, *value);
            }
            StatementKind::LetMut { name, annotation, value } => {
                let ty = self.initialiser(*annotation, *value);

                self.bind(name, LocalKind::Mutable, ty);
            }
            StatementKind::Function(function) => self.local_function(function),
            StatementKind::While { condition, body } => self.iteration(Some(*condition), *body),
            StatementKind::For { start, condition, steps, body } => {
                self.for_loop(start, *condition, steps, *body);
            }
            StatementKind::Expr(expr) => self.for_effect(*expr),
        }
    }

    fn for_effect(&mut self, expr: ExprId) {
        self.check(expr, &Expected::new(Type::Unit, Reason::Statement));
    }

    /// The type of a variable, from its annotation or else from its first value.
    pub(super) fn initialiser(&mut self, annotation: Option<TypeId>, value: ExprId) -> Type {
        let Some(annotation) = annotation else { return self.infer(value) };

        let reason = Reason::Annotation(self.tree[annotation].range);
        let expected = Expected::new(self.context.annotation(annotation), reason);

        self.check(value, &expected);
        expected.ty
    }

    fn let_pattern(&mut self, pattern: PatternId, annotation: Option<TypeId>, value: ExprId) {
        let ty = self.initialiser(annotation, value);
        let node = &self.tree[pattern];

        if let Pattern::Binding(name) = &node.kind {
            let ident = Ident { id: node.id, range: node.range, name: name.clone() };

            return self.bind(&ident, LocalKind::Immutable, ty);
        }

        let subject = Expected::new(ty, Reason::Scrutinee(self.tree[value].range));
        self.pattern(pattern, &subject, self.scopes.enter());
    }

    /// A local function is not generic: all its uses decide one type together.
    fn local_function(&mut self, function: &ast::Function) {
        let mut annotated = |annotation: Option<TypeId>| match annotation {
            Some(annotation) => self.context.annotation(annotation),
            None => self.unifier.fresh(),
        };

        let parameters = function.signature.parameters.iter();
        let parameters = parameters.map(|parameter| annotated(parameter.annotation)).collect();
        let signature = Signature { parameters, result: annotated(function.signature.result) };

        self.bind(&function.name, LocalKind::Parameter, Type::Function(signature.clone().into()));
        self.function(function, &signature, Reason::InferredResult(function.name.range));
    }

    fn for_loop(
        &mut self,
        start: &[Step],
        condition: Option<ExprId>,
        steps: &[Step],
        body: ExprId,
    ) {
        let types: Vec<_> = start.iter().map(|step| self.infer(step.value)).collect();
        let scope = self.scopes.enter();

        for (step, ty) in start.iter().zip(types) {
            self.forbid_rebinding(&step.name, scope);
            self.bind(&step.name, LocalKind::Counter, ty);
        }

        let outer_loop = std::mem::take(&mut self.in_loop_body);
        self.context.forbid_repeats(steps.iter().map(|step| &step.name));

        for step in steps {
            let ty = self.assigned_variable(&step.name, scope);

            self.assigned_value((ty, step.name.range), step.operator, step.value);
        }

        self.iteration(condition, body);
        self.in_loop_body = outer_loop;
        self.scopes.leave(scope);
    }

    fn iteration(&mut self, condition: Option<ExprId>, body: ExprId) {
        let outer_loop = std::mem::take(&mut self.in_loop_body);

        if let Some(condition) = condition {
            self.condition(condition);
        }

        self.in_loop_body = true;
        self.for_effect(body);
        self.in_loop_body = outer_loop;
    }

    pub(super) fn assign(
        &mut self,
        target: ExprId,
        operator: Option<BinaryOperator>,
        value: ExprId,
    ) -> Type {
        let node = &self.tree[target];

        let mut ty = match &node.kind {
            Expr::Name(name) => {
                let ident = Ident { id: node.id, range: node.range, name: name.clone() };

                self.assigned_variable(&ident, self.scopes.enter())
            }
            _ => self.infer(target),
        };

        if let Expr::Index { array, .. } = node.kind {
            let (object, _) = &self.types[self.tree[array].id as usize];

            if self.unifier.outermost(object) == Type::String {
                ty = self.context.error(node.range, message!("hir-assign-string"));
            }
        }

        self.assigned_value((ty, node.range), operator, value);
        Type::Unit
    }

    /// The type of a variable that is assigned to. Loop variables from `counters` on may be.
    fn assigned_variable(&mut self, ident: &Ident, counters: Scope) -> Type {
        let Ident { id, range, name } = ident;
        let error =
            Diagnostic::error(self.context.place(*range), message!("hir-immutable", name = name));

        let Some(local) = self.scopes.find(name).cloned() else {
            if self.context.value(name).is_some() || library::function(name).is_some() {
                return self.context.report(error.with_hint(message!("hir-immutable-top-level")));
            }

            self.unknown_name(name, *range);
            self.is_tainted = true;
            return Type::ERROR;
        };

        let hint = match local.kind {
            LocalKind::Mutable => None,
            LocalKind::Counter if self.scopes.find_within(name, counters).is_some() => None,
            LocalKind::Counter => Some(message!("hir-immutable-counter")),
            LocalKind::Immutable => Some(message!("hir-immutable-let", name = name)),
            LocalKind::Parameter => Some(message!("hir-immutable-parameter", name = name)),
        };

        if let Some(hint) = hint {
            let error =
                error.with_label(self.context.place(local.range), message!("hir-defined-here"));

            return self.context.report(error.with_hint(hint));
        }

        self.set_meaning(*id, Meaning::Local(local.binder));
        self.set_type(*id, *range, local.ty)
    }

    fn assigned_value(
        &mut self,
        (ty, at): (Type, TokenRange),
        operator: Option<BinaryOperator>,
        value: ExprId,
    ) {
        match operator {
            Some(operator) => self.binary(operator, at, (ty, at), value),
            None => self.check(value, &Expected::new(ty, Reason::Target(at))),
        };
    }

    pub(super) fn leave_function(&mut self, value: Option<ExprId>, at: TokenRange) -> Type {
        let result = self.returns.clone();

        match value {
            Some(value) => self.expression(value, result.as_ref()),
            None => self.fit(Type::Unit, result.as_ref(), at),
        };

        match result {
            Some(_) => self.unifier.fresh(),
            None => self.context.error(at, message!("hir-return-outside-function")),
        }
    }

    pub(super) fn leave_iteration(&mut self, keyword: &str, at: TokenRange) -> Type {
        if !self.in_loop_body {
            return self.context.error(at, message!("hir-outside-loop", keyword = keyword));
        }
        self.unifier.fresh()
    }
}

/// The statements of a block, and the expression that gives its value.
pub(crate) fn split_block(statements: &[Statement]) -> (&[Statement], Option<ExprId>) {
    match statements {
        [rest @ .., Statement { kind: StatementKind::Expr(last), .. }] => (rest, Some(*last)),
        _ => (statements, None),
    }
}
