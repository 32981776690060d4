//! Turns the patterns of a `match` into a decision tree, which tests each part of the value once.
//!
//! Each arm is a row of checks. Take a check of the first row and branch on that part of the value.
//! In each branch keep the rows that can still match, without the check that is now settled, and go
//! on until the first row has no checks left. If no row is left, the `match` has a gap.
//!
//! See Luc Maranget, "Compiling Pattern Matching to Good Decision Trees" (2008).

use std::collections::VecDeque;

use cranelift_entity::{PrimaryMap, SecondaryMap};
use strata_base::arithmetic::Scalar;
use strata_base::{IndexMap, IndexSet, Name, id};
use strata_syntax::ast::{Literal, Pattern, PatternId};

use crate::context::Context;
use crate::infer::Inferred;
use crate::{Test, Type};

/// How many decisions and copied rows a tree may cost, over what its patterns account for.
const MAX_EXPANSION: usize = 20_000;

/// Above this many rows, a test of literals lets its cases share the rows that do not test the
/// same part. That can test a part twice, but it keeps a long `match` linear.
const MAX_ROWS_TO_COPY: usize = 32;

id!(pub(crate) struct DecisionId = "decision");
id!(struct CheckId = "check");

/// The value that is matched, or a part of it: an index of [`DecisionTree::parts`].
pub(crate) type PartId = usize;

pub(crate) struct DecisionTree {
    /// The first is the root.
    pub decisions: PrimaryMap<DecisionId, Decision>,
    /// The way into each decision but the root.
    pub edges: SecondaryMap<DecisionId, Option<Edge>>,
    /// Numbers the decisions so that each comes after all that lead to it.
    pub ranks: SecondaryMap<DecisionId, usize>,
    /// The first is the whole value.
    pub parts: IndexMap<Part, Type>,
    pub arms: Vec<ArmSummary>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Whole,
    Field { of: PartId, index: u32 },
    Payload { of: PartId, variant: u32, index: u32 },
}

pub(crate) enum Decision {
    Switch {
        part: PartId,
        cases: Vec<(Key, DecisionId)>,
        default: Option<DecisionId>,
    },
    Arm(usize),
    Guard {
        arm: usize,
        otherwise: DecisionId,
    },
    /// Goes on with rows that several cases share.
    Shared(DecisionId),
    Gap,
}

/// What a part is compared with.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Test(Test),
    String(Name),
}

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub from: DecisionId,
    /// The index of a switch's case. Otherwise this is its default, or a guard that failed.
    pub case: Option<usize>,
}

#[derive(Default)]
pub(crate) struct ArmSummary {
    /// Each variable's pattern, and the part that it names.
    pub bindings: Vec<(PatternId, PartId)>,
    /// How many leaves choose this arm.
    pub uses: usize,
    is_guarded: bool,
}

/// A part must equal a key, and then its own parts must pass further checks.
struct Check {
    part: PartId,
    key: Key,
    /// How many keys the part's type has, if they are few enough to list.
    key_count: Option<usize>,
    inner: Vec<CheckId>,
}

#[derive(Clone)]
struct Row {
    arm: usize,
    checks: Vec<CheckId>,
}

/// A decision that is yet to be made.
struct Task {
    decision: DecisionId,
    rows: VecDeque<Row>,
    /// Where to go on if no row matches.
    shared: Option<DecisionId>,
}

struct Builder<'a, 'context> {
    context: &'context mut Context<'a>,
    inferred: &'context Inferred,
    tree: DecisionTree,
    checks: PrimaryMap<CheckId, Check>,
    tasks: Vec<Task>,
    copied_rows: usize,
}

/// Builds the tree for arms, each a pattern and whether it has a guard, unless it is too large.
pub(crate) fn build(
    context: &mut Context,
    inferred: &Inferred,
    subject: &Type,
    arms: impl Iterator<Item = (PatternId, bool)>,
) -> Option<DecisionTree> {
    let tree = DecisionTree {
        decisions: PrimaryMap::new(),
        edges: SecondaryMap::new(),
        ranks: SecondaryMap::new(),
        parts: IndexMap::from_iter([(Part::Whole, subject.clone())]),
        arms: Vec::new(),
    };
    let mut builder = Builder {
        context,
        inferred,
        tree,
        checks: PrimaryMap::new(),
        tasks: Vec::new(),
        copied_rows: 0,
    };

    let rows: VecDeque<_> = arms.map(|(pattern, guarded)| builder.row(pattern, guarded)).collect();
    let limit = MAX_EXPANSION + 8 * (rows.len() + builder.checks.len());
    builder.add_task(None, rows, None);

    for rank in 0.. {
        let Some(task) = builder.tasks.pop() else { break };
        let decision = task.decision;

        builder.tree.ranks[decision] = rank;
        builder.tree.decisions[decision] = builder.decide(task, limit)?;
    }

    Some(builder.tree)
}

impl Builder<'_, '_> {
    fn row(&mut self, pattern: PatternId, is_guarded: bool) -> Row {
        let mut row = Row { arm: self.tree.arms.len(), checks: Vec::new() };

        self.tree.arms.push(ArmSummary { is_guarded, ..ArmSummary::default() });
        self.add_checks(pattern, Part::Whole, &mut row.checks);
        row
    }

    fn add_checks(&mut self, pattern: PatternId, part: Part, checks: &mut Vec<CheckId>) {
        let node = &self.context.item.tree[pattern];
        let ty = self.inferred.ty(node.id);

        if node.kind == Pattern::Wildcard {
            return;
        }

        let (part, _) = self.tree.parts.insert_full(part, ty.clone());

        match &node.kind {
            Pattern::Wildcard => {}
            Pattern::Binding(_) => {
                let arm = self.tree.arms.last_mut().expect("a pattern belongs to an arm");

                arm.bindings.push((pattern, part));
            }
            Pattern::Tuple(fields) => {
                for (index, &field) in (0..).zip(fields) {
                    self.add_checks(field, Part::Field { of: part, index }, checks);
                }
            }
            Pattern::Literal(literal) => {
                let key_count = (*ty == Type::Bool).then_some(2);

                checks.push(self.checks.push(Check {
                    part,
                    key: literal.into(),
                    key_count,
                    inner: vec![],
                }));
            }
            Pattern::Constructor { arguments, .. } => {
                let variant = self.inferred.index(node.id);
                let key = Key::Test(Test::Variant(variant));
                let key_count = self.context.definition_of(ty).map(|each| each.variants().len());
                let mut inner = Vec::new();

                for (index, &argument) in (0..).zip(arguments) {
                    self.add_checks(
                        argument,
                        Part::Payload { of: part, variant, index },
                        &mut inner,
                    );
                }

                match key_count {
                    Some(1) => checks.append(&mut inner),
                    _ => checks.push(self.checks.push(Check { part, key, key_count, inner })),
                }
            }
        }
    }

    fn add_task(
        &mut self,
        edge: Option<Edge>,
        rows: VecDeque<Row>,
        shared: Option<DecisionId>,
    ) -> DecisionId {
        let decision = self.tree.decisions.push(Decision::Gap);

        self.tree.edges[decision] = edge;
        self.tasks.push(Task { decision, rows, shared });
        decision
    }

    fn decide(&mut self, mut task: Task, limit: usize) -> Option<Decision> {
        let Some(first) = task.rows.front() else {
            return Some(task.shared.map_or(Decision::Gap, Decision::Shared));
        };

        if let Some(&check) = first.checks.first() {
            return self.switch(task, check, limit);
        }

        let arm = first.arm;
        self.tree.arms[arm].uses += 1;

        if !self.tree.arms[arm].is_guarded {
            return Some(Decision::Arm(arm));
        }

        task.rows.pop_front();
        let edge = Edge { from: task.decision, case: None };

        Some(Decision::Guard { arm, otherwise: self.add_task(Some(edge), task.rows, task.shared) })
    }

    fn switch(&mut self, mut task: Task, check: CheckId, limit: usize) -> Option<Decision> {
        let Check { part, key_count, .. } = self.checks[check];
        let edge = |case| Some(Edge { from: task.decision, case });

        if key_count.is_none()
            && task.rows.len() > MAX_ROWS_TO_COPY
            && let Some(count) = task.rows.iter().position(|row| self.find(row, part).is_none())
        {
            let testing = task.rows.drain(..count).collect();
            let rest = std::mem::replace(&mut task.rows, testing);

            task.shared = Some(self.add_task(edge(None), rest, task.shared));
        }

        let checks = task.rows.iter().filter_map(|row| Some(row.checks[self.find(row, part)?]));
        let keys: IndexSet<_> = checks.map(|check| self.checks[check].key.clone()).collect();
        let (cases, others) = self.distribute(task.rows, part, &keys, limit)?;

        // Tasks are a stack, so this order makes the cases come out first to last.
        let has_default = key_count != Some(keys.len());
        let default = has_default.then(|| self.add_task(edge(None), others, task.shared));

        let cases = keys.into_iter().zip(cases).enumerate().rev();
        let mut cases: Vec<_> = cases
            .map(|(case, (key, rows))| (key, self.add_task(edge(Some(case)), rows, task.shared)))
            .collect();
        cases.reverse();

        Some(Decision::Switch { part, cases, default })
    }

    /// The rows that are left if the part equals each key, and if it equals none.
    fn distribute(
        &mut self,
        rows: VecDeque<Row>,
        part: PartId,
        keys: &IndexSet<Key>,
        limit: usize,
    ) -> Option<(Vec<VecDeque<Row>>, VecDeque<Row>)> {
        let mut cases = vec![VecDeque::new(); keys.len()];
        let mut others = VecDeque::new();

        for mut row in rows {
            if self.copied_rows + self.tree.decisions.len() > limit {
                return None;
            }

            if let Some(index) = self.find(&row, part) {
                let check = &self.checks[row.checks[index]];

                row.checks.splice(index..=index, check.inner.iter().copied());
                cases[keys.get_index_of(&check.key).expect("every key was listed")].push_back(row);
            } else {
                self.copied_rows += cases.len();
                cases.iter_mut().for_each(|case| case.push_back(row.clone()));
                others.push_back(row);
            }
        }

        Some((cases, others))
    }

    /// Which of a row's checks looks at a part.
    fn find(&self, row: &Row, part: PartId) -> Option<usize> {
        row.checks.iter().position(|&check| self.checks[check].part == part)
    }
}

impl From<&Literal> for Key {
    fn from(literal: &Literal) -> Key {
        let scalar: Scalar = match *literal {
            Literal::String(ref text) => return Key::String(text.clone()),
            Literal::Bool(value) => value.into(),
            Literal::Int(value) => value.into(),
            Literal::Int64(value) => value.into(),
            Literal::UInt(value) => value.cast_signed().into(),
            Literal::UInt64(value) => value.cast_signed().into(),
            Literal::Float(value) => value.into(),
            Literal::Double(value) => value.into(),
            Literal::Char(value) => u32::from(value).cast_signed().into(),
        };

        Key::Test(Test::Scalar(scalar))
    }
}
