//! Blocks and loops. Both kinds of loop become one that runs until a `break`.
//!
//! ```text
//! while c { b }                 loop { if c { b } else { break } }
//! for i = 0; c; i += 1 { b }    let mut i = 0; loop { if c { b } else { break } } step { i = i + 1 }
//! ```

use strata_base::{Origin, message};
use strata_syntax::ast::{self, Statement, StatementKind, Step};

use super::{Desugarer, origin_at, origin_of};
use crate::infer::split_block;
use crate::{Branch, ExprId, ExprKind, VariableId};

impl Desugarer<'_> {
    pub(super) fn block(&mut self, source: &[Statement]) -> ExprKind {
        let (source, result) = split_block(source);
        let mut statements = Vec::with_capacity(source.len());

        for statement in source {
            self.statement(statement, &mut statements);
        }

        ExprKind::Block { statements, result: result.map(|result| self.expression(result)) }
    }

    fn statement(&mut self, statement: &Statement, statements: &mut Vec<ExprId>) {
        let origin = origin_of(statement);

        let translated = match &statement.kind {
            StatementKind::Let { pattern, value, .. } => {
                return self.let_pattern(*pattern, *value, origin, statements);
            }
            StatementKind::LetMut { name, value, .. } => {
                let value = self.expression(*value);
                let variable = self.declare(name, true);

                self.bind(variable, value, origin)
            }
            StatementKind::Function(function) => {
                let variable = self.declare(&function.name, false);
                let parameters = self.parameters(function);
                let body = self.expression(function.body);

                self.add_statement(ExprKind::LocalFunction { variable, parameters, body }, origin)
            }
            StatementKind::While { condition, body } => {
                let body = self.iteration(Some(*condition), *body);
                let whole = self.add_statement(ExprKind::Loop { body, step: None }, origin);

                self.noted(whole, || message!("desugar-loops-while"))
            }
            StatementKind::For { start, condition, steps, body } => {
                self.for_loop(start, *condition, steps, *body, origin)
            }
            StatementKind::Expr(expr) => self.expression(*expr),
        };

        statements.push(translated);
    }

    /// Runs the body if the condition holds, and otherwise leaves the loop.
    fn iteration(&mut self, condition: Option<ast::ExprId>, body: ast::ExprId) -> ExprId {
        let Some(condition) = condition else { return self.expression(body) };
        let origin = origin_of(&self.tree[condition]);

        let branch = Branch { condition: self.expression(condition), body: self.expression(body) };
        let otherwise = Some(self.add_statement(ExprKind::Break, origin));

        self.add_statement(ExprKind::If { branches: vec![branch], otherwise }, origin)
    }

    fn for_loop(
        &mut self,
        start: &[Step],
        condition: Option<ast::ExprId>,
        steps: &[Step],
        body: ast::ExprId,
        origin: Origin,
    ) -> ExprId {
        let mut statements = Vec::new();
        let mut counters = Vec::new();

        for step in start {
            let value = self.expression(step.value);
            let counter = self.declare(&step.name, true);

            statements.push(self.bind(counter, value, origin_at(step.id, step.range)));
            counters.push((step, counter));
        }

        let target = |step: &Step| self.local(step.name.id).expect("only a local can be assigned");
        let targets: Vec<_> = steps.iter().map(target).collect();

        let copies = self.copy_captured(&counters);
        let body = self.iteration(condition, body);
        let body = self.sequence(copies, body, origin);

        let step = (!steps.is_empty()).then(|| {
            let copies = self.copy_captured(&counters);

            self.steps(steps, &targets, copies, origin)
        });

        let repetition = self.add_statement(ExprKind::Loop { body, step }, origin);
        let whole = self.sequence(statements, repetition, origin);

        self.noted(whole, || message!("desugar-loops-for"))
    }

    /// A closure sees the value that a loop variable had when it was made, so it gets a copy.
    fn copy_captured(&mut self, counters: &[(&Step, VariableId)]) -> Vec<ExprId> {
        let captured = &self.inferred.captured_counters;

        let copy = |(Step { name, .. }, counter): &(&Step, VariableId)| {
            let origin = origin_at(name.id, name.range);
            let value = self.read(*counter, origin);
            let copy = self.declare(name, false);
            let binding = self.bind(copy, value, origin);

            self.noted(binding, || message!("desugar-loops-copy", name = name.name))
        };

        counters.iter().filter(|(step, _)| captured.contains(&step.name.id)).map(copy).collect()
    }

    /// The steps happen at once: every new value is computed before any variable changes.
    fn steps(
        &mut self,
        steps: &[Step],
        targets: &[VariableId],
        mut statements: Vec<ExprId>,
        origin: Origin,
    ) -> ExprId {
        let mut assignments = Vec::new();

        for (step, &variable) in steps.iter().zip(targets) {
            let origin = origin_at(step.id, step.range);
            let mut value = self.expression(step.value);

            if let Some(operator) = step.operator {
                let old = self.read(variable, origin_at(step.name.id, step.name.range));

                value = self.binary(operator, old, value, origin);
                self.noted(value, || message!("desugar-assignments-compound", operator = operator));
            }

            if steps.len() > 1 {
                let next = self.store_value(value, "next", &mut statements);

                value = self.load(next);
            }

            assignments.push(self.add_statement(ExprKind::Assign { variable, value }, origin));
        }

        statements.append(&mut assignments);
        self.add_statement(ExprKind::Block { statements, result: None }, origin)
    }
}
