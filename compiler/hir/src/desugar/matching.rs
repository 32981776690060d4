//! Writes out the decision tree of a `match`, and takes apart the pattern of a `let`.
//!
//! A decision or an arm stands in place if only one path leads to it and it would not nest too
//! deeply. Otherwise it becomes a join, so no arm's body is copied and a long `match` stays flat.

use std::collections::BTreeMap;

use cranelift_entity::EntityRef;
use strata_base::{Origin, message};
use strata_syntax::ast::{self, Arm, Ident, Node, Pattern, PatternId};

use super::expression::constant;
use super::{Desugarer, Stored, origin_at, origin_of};
use crate::decision::{Decision, DecisionId, DecisionTree, Key, Part, PartId};
use crate::{Branch, Case, ExprId, ExprKind, Join, Label, Test, Type, VariableId};

/// The most tests of one `match` that stand inside each other.
const MAX_TESTS_IN_PLACE: u32 = 6;

/// Deeper than this in a function, a `match` adds as little nesting as it can.
const MAX_DEPTH_IN_PLACE: u32 = 24;

/// A guard is copied to each leaf that needs it, until the function has grown by this many nodes.
const MAX_GROWTH: usize = 500_000;

/// What a jump leads to. Every jump goes forward in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Target {
    Decision { rank: usize, id: DecisionId },
    Arm(usize),
}

/// One `match` that is being written out.
struct Match<'a> {
    tree: &'a DecisionTree,
    arms: &'a [Arm],
    subject: Stored,
    ty: Type,
    origin: Origin,
    /// The joins that have been jumped to but not yet written.
    pending: BTreeMap<Target, Label>,
    open_tests: u32,
}

impl<'a> Desugarer<'a> {
    pub(super) fn let_pattern(
        &mut self,
        pattern: PatternId,
        value: ast::ExprId,
        origin: Origin,
        statements: &mut Vec<ExprId>,
    ) {
        let Some(tree) = self.decision_trees.get(&self.tree[pattern].id) else {
            let value = self.expression(value);
            let variable = self.declare_binding(pattern);

            return statements.push(self.bind(variable, value, origin));
        };

        let value = self.expression(value);
        let name = if tree.arms[0].bindings.is_empty() { "_" } else { "whole" };
        let subject = self.store_value(value, name, statements);

        self.noted(statements[statements.len() - 1], || message!("desugar-patterns-let"));
        statements.extend(self.bind_parts(tree, subject, 0));
    }

    pub(super) fn match_arms(
        &mut self,
        node: &Node<ast::Expr>,
        scrutinee: ast::ExprId,
        arms: &'a [Arm],
    ) -> ExprId {
        let (ty, origin) = (self.inferred.ty(node.id).clone(), origin_of(node));
        let tree = &self.decision_trees[&node.id];

        let mut statements = Vec::new();
        let subject = self.store(scrutinee, "subject", &mut statements);
        let mut state =
            Match { tree, arms, subject, ty, origin, pending: BTreeMap::new(), open_tests: 0 };

        let mut whole = self.decision(&mut state, DecisionId::new(0));
        let mut joins = Vec::new();

        while let Some((target, label)) = state.pending.pop_first() {
            joins.push(self.join(&mut state, target, label));
        }

        if !joins.is_empty() {
            whole = self.add(ExprKind::Joins { entry: whole, joins }, state.ty, origin);
        }

        let whole = self.sequence(statements, whole, origin);
        self.noted(whole, || message!("desugar-matches-tree", arms: Count = arms.len()))
    }

    fn join(&mut self, state: &mut Match<'a>, target: Target, label: Label) -> Join {
        let arm = match target {
            Target::Arm(arm) => arm,
            Target::Decision { id, .. } => {
                return Join { label, parameters: Vec::new(), body: self.decision(state, id) };
            }
        };

        let summary = &state.tree.arms[arm];
        let parameters =
            summary.bindings.iter().map(|&(name, _)| self.declare_binding(name)).collect();
        let body = self.expression(state.arms[arm].body);

        if summary.uses > 1 {
            self.noted(body, || message!("desugar-matches-shared-arm", uses: Count = summary.uses));
        }
        Join { label, parameters, body }
    }

    fn decision(&mut self, state: &mut Match<'a>, id: DecisionId) -> ExprId {
        match state.tree.decisions[id] {
            Decision::Switch { part, ref cases, default } => {
                self.switch(state, part, cases, default)
            }
            Decision::Arm(arm) if self.fits_in_place(state, arm) => {
                let bindings = self.bind_parts(state.tree, state.subject, arm);
                let body = self.expression(state.arms[arm].body);

                self.sequence(bindings, body, arm_origin(&state.arms[arm]))
            }
            Decision::Arm(arm) => self.jump_to_arm(state, arm),
            Decision::Guard { arm, otherwise } => self.guard(state, arm, otherwise),
            Decision::Shared(rest) => self.jump_to_decision(state, rest),
            Decision::Gap => unreachable!("a `match` with a gap is an error"),
        }
    }

    /// A decision that follows a test.
    fn next_decision(&mut self, state: &mut Match<'a>, id: DecisionId) -> ExprId {
        let is_test =
            matches!(state.tree.decisions[id], Decision::Switch { .. } | Decision::Guard { .. });

        if is_test && (state.open_tests >= MAX_TESTS_IN_PLACE || self.depth >= MAX_DEPTH_IN_PLACE) {
            return self.jump_to_decision(state, id);
        }

        state.open_tests += 1;
        self.depth += 1;
        let expr = self.decision(state, id);
        state.open_tests -= 1;
        self.depth -= 1;

        expr
    }

    fn fits_in_place(&self, state: &Match, arm: usize) -> bool {
        state.tree.arms[arm].uses == 1 && self.depth < MAX_DEPTH_IN_PLACE
    }

    fn switch(
        &mut self,
        state: &mut Match<'a>,
        part: PartId,
        cases: &[(Key, DecisionId)],
        default: Option<DecisionId>,
    ) -> ExprId {
        let Match { tree, subject, origin, .. } = *state;

        let kind = match tree.parts[part] {
            Type::Bool => {
                let way = |value: bool| {
                    let key = Key::Test(Test::Scalar(value.into()));
                    let case = cases.iter().find(|(each, _)| *each == key);

                    case.map(|(_, next)| *next).or(default).expect("a switch covers every value")
                };

                let condition = self.part(tree, subject, part, subject.origin);
                let branch = Branch { condition, body: self.next_decision(state, way(true)) };

                ExprKind::If {
                    branches: vec![branch],
                    otherwise: Some(self.next_decision(state, way(false))),
                }
            }
            Type::String => {
                let branch = |(key, next): &(Key, DecisionId)| {
                    let left = self.part(tree, subject, part, subject.origin);
                    let right = self.add(constant(key.clone()), Type::String, origin);
                    let condition = self.strings_equal(left, right, origin);

                    Branch { condition, body: self.next_decision(state, *next) }
                };

                let branches = cases.iter().map(branch).collect();

                ExprKind::If {
                    branches,
                    otherwise: default.map(|next| self.next_decision(state, next)),
                }
            }
            _ => {
                let subject = self.part(tree, subject, part, subject.origin);
                let case = |(key, next): &(Key, DecisionId)| match *key {
                    Key::Test(test) => Case { test, body: self.next_decision(state, *next) },
                    Key::String(_) => unreachable!("only a string is compared with a string"),
                };

                let cases = cases.iter().map(case).collect();

                ExprKind::Switch {
                    subject,
                    cases,
                    default: default.map(|next| self.next_decision(state, next)),
                }
            }
        };

        self.add(kind, state.ty.clone(), origin)
    }

    fn guard(&mut self, state: &mut Match<'a>, arm: usize, otherwise: DecisionId) -> ExprId {
        let source = &state.arms[arm];
        let origin = arm_origin(source);
        let guard = source.guard.expect("the tree has guards where the arms do");

        if self.expressions.len() > MAX_GROWTH + 8 * self.tree.node_count as usize {
            self.oversized_guard.get_or_insert(self.tree[guard].range);
            return self.add(ExprKind::Unit, state.ty.clone(), origin);
        }

        let bindings = self.bind_parts(state.tree, state.subject, arm);
        let condition = self.expression(guard);

        let body = match self.fits_in_place(state, arm) {
            true => self.expression(source.body),
            false => self.jump_to_arm(state, arm),
        };

        let otherwise = Some(self.next_decision(state, otherwise));
        let kind = ExprKind::If { branches: vec![Branch { condition, body }], otherwise };
        let test = self.add(kind, state.ty.clone(), origin);

        self.noted(test, || message!("desugar-matches-guard"));
        self.sequence(bindings, test, origin)
    }

    fn jump_to_decision(&mut self, state: &mut Match, id: DecisionId) -> ExprId {
        let target = Target::Decision { rank: state.tree.ranks[id], id };

        self.jump(state, target, Vec::new(), state.origin)
    }

    fn jump_to_arm(&mut self, state: &mut Match, arm: usize) -> ExprId {
        let argument = |&(pattern, part): &(PatternId, PartId)| {
            self.part(state.tree, state.subject, part, origin_of(&self.tree[pattern]))
        };

        let arguments = state.tree.arms[arm].bindings.iter().map(argument).collect();
        let origin = origin_of(&self.tree[state.arms[arm].pattern]);

        self.jump(state, Target::Arm(arm), arguments, origin)
    }

    fn jump(
        &mut self,
        state: &mut Match,
        to: Target,
        arguments: Vec<ExprId>,
        origin: Origin,
    ) -> ExprId {
        let label = *state.pending.entry(to).or_insert_with(|| {
            self.label_count += 1;
            Label::from_u32(self.label_count)
        });

        self.add(ExprKind::Jump { label, arguments }, state.ty.clone(), origin)
    }

    /// A `let` for each variable of an arm's pattern.
    fn bind_parts(&mut self, tree: &DecisionTree, subject: Stored, arm: usize) -> Vec<ExprId> {
        let bind = |&(pattern, part): &(PatternId, PartId)| {
            let origin = origin_of(&self.tree[pattern]);
            let value = self.part(tree, subject, part, origin);
            let variable = self.declare_binding(pattern);

            self.bind(variable, value, origin)
        };

        tree.arms[arm].bindings.iter().map(bind).collect()
    }

    fn declare_binding(&mut self, pattern: PatternId) -> VariableId {
        let Node { id, range, kind: Pattern::Binding(name) } = &self.tree[pattern] else {
            unreachable!("only a name binds a variable");
        };

        self.declare(&Ident { id: *id, range: *range, name: name.clone() }, false)
    }

    /// Reads a part of the subject. Tuples and enums never change, so it can be read at each use.
    fn part(
        &mut self,
        tree: &DecisionTree,
        subject: Stored,
        part: PartId,
        origin: Origin,
    ) -> ExprId {
        let (path, ty) = tree.parts.get_index(part).expect("the tree lists its parts");

        let kind = match *path {
            Part::Whole => return self.load(subject),
            Part::Field { of, index } => {
                ExprKind::Field { object: self.part(tree, subject, of, origin), index }
            }
            Part::Payload { of, variant, index } => {
                ExprKind::Payload { object: self.part(tree, subject, of, origin), variant, index }
            }
        };

        self.add(kind, ty.clone(), origin)
    }
}

fn arm_origin(arm: &Arm) -> Origin {
    origin_at(arm.id, arm.range)
}
