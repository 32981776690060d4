//! Checks that patterns cover every value and that each arm can be reached.
//!
//! Both can be read off the decision tree. An arm that no leaf chooses is unreachable, and the
//! tests on the way to a gap describe a value that no arm takes.

use strata_base::{Diagnostic, HashMap, IndexSet, Message, NodeId, TokenRange, message};
use strata_syntax::ast::{Arm, Expr, ExprId, Pattern, PatternId, StatementKind};

use crate::context::Context;
use crate::decision::{self, Decision, DecisionId, DecisionTree, Key, Part, PartId};
use crate::infer::Inferred;
use crate::print::constant;
use crate::{Test, Type};

const MAX_LISTED_CASES: usize = 6;

/// The tree of each `match`, and of each pattern of a `let` that is more than a name, by node.
pub(crate) type DecisionTrees = HashMap<NodeId, DecisionTree>;

/// Gives the trees of an item, unless one of them has a gap or is too large.
pub(crate) fn check(context: &mut Context, inferred: &Inferred) -> Option<DecisionTrees> {
    let ast = &context.item.tree;
    let mut trees = DecisionTrees::default();

    for node in ast.exprs.values() {
        match &node.kind {
            Expr::Match { scrutinee, arms } => {
                let tree = check_match(context, inferred, node.range, *scrutinee, arms);

                trees.extend(tree.map(|tree| (node.id, tree)));
            }
            Expr::Block(statements) => {
                for statement in statements {
                    if let StatementKind::Let { pattern, .. } = statement.kind
                        && !matches!(ast[pattern].kind, Pattern::Binding(_))
                    {
                        let tree = check_let(context, inferred, pattern);

                        trees.extend(tree.map(|tree| (ast[pattern].id, tree)));
                    }
                }
            }
            _ => {}
        }
    }

    (!context.has_errors()).then_some(trees)
}

fn check_match(
    context: &mut Context,
    inferred: &Inferred,
    range: TokenRange,
    scrutinee: ExprId,
    arms: &[Arm],
) -> Option<DecisionTree> {
    let ast = &context.item.tree;
    let header = TokenRange::new(range.start, ast[scrutinee].range.end);
    let rows = arms.iter().map(|arm| (arm.pattern, arm.guard.is_some()));

    let Some(tree) = decision::build(context, inferred, inferred.ty(ast[scrutinee].id), rows)
    else {
        report_expansion(context, header);
        return None;
    };

    if let Some(cases) = missing_cases(context, &tree) {
        let hint = match arms.iter().any(|arm| arm.guard.is_some()) {
            true => message!("hir-missing-cases-guard-hint"),
            false => message!("hir-missing-cases-hint"),
        };

        context.error_with_hint(header, message!("hir-missing-cases", cases: Phrase = cases), hint);
    }

    for (arm, _) in arms.iter().zip(&tree.arms).filter(|(_, summary)| summary.uses == 0) {
        let at = context.place(ast[arm.pattern].range);
        let warning = Diagnostic::warning(at, message!("hir-unreachable-arm"));

        context.report(warning.with_hint(message!("hir-unreachable-arm-hint")));
    }

    Some(tree)
}

fn check_let(
    context: &mut Context,
    inferred: &Inferred,
    pattern: PatternId,
) -> Option<DecisionTree> {
    let node = &context.item.tree[pattern];
    let rows = [(pattern, false)].into_iter();

    let tree = decision::build(context, inferred, inferred.ty(node.id), rows);
    let tree = tree.expect("a single row is never copied");

    let Some(cases) = missing_cases(context, &tree) else { return Some(tree) };
    let headline = message!("hir-refutable-let", cases: Phrase = cases);

    context.error_with_hint(node.range, headline, message!("hir-refutable-let-hint"));
    None
}

pub(crate) fn report_expansion(context: &mut Context, at: TokenRange) {
    context.error_with_hint(
        at,
        message!("hir-match-too-large"),
        message!("hir-match-too-large-hint"),
    );
}

/// Lists patterns for the values that reach a gap, if any do.
fn missing_cases(context: &mut Context, tree: &DecisionTree) -> Option<Message> {
    let gaps = tree.decisions.iter().filter(|(_, decision)| matches!(decision, Decision::Gap));
    let mut gaps: Vec<_> = gaps.map(|(gap, _)| gap).collect();
    gaps.sort_by_key(|&gap| tree.ranks[gap]);

    let mut cases = IndexSet::default();

    for gap in gaps.into_iter().take(MAX_LISTED_CASES + 1) {
        let choices = choices_leading_to(context, tree, gap);

        // The last switch is shown with each of its missing keys, and the others with one.
        for last_key in 0..choices.first().map_or(1, |(_, keys)| keys.len().max(1)) {
            let keys = choices.iter().enumerate().map(|(index, (part, keys))| {
                (*part, keys.get(if index == 0 { last_key } else { 0 }))
            });

            cases.insert(format!("`{}`", example(context, tree, &keys.collect(), Part::Whole)));
        }
    }

    let listed: Vec<_> = cases.iter().take(MAX_LISTED_CASES).map(String::as_str).collect();

    match cases.len() {
        0 => None,
        1..=MAX_LISTED_CASES => Some(message!("hir-all-cases", cases = listed.join(", "))),
        _ => Some(message!("hir-some-cases", cases = listed.join(", "))),
    }
}

/// For each switch on the way to a decision, last first: its part and the keys that lead this way.
fn choices_leading_to(
    context: &mut Context,
    tree: &DecisionTree,
    decision: DecisionId,
) -> Vec<(PartId, Vec<Key>)> {
    let edges = std::iter::successors(tree.edges[decision], |edge| tree.edges[edge.from]);

    let choices = edges.filter_map(|edge| {
        let Decision::Switch { part, cases, .. } = &tree.decisions[edge.from] else { return None };

        let keys = match edge.case {
            Some(case) => vec![cases[case].0.clone()],
            None => {
                let taken: IndexSet<_> = cases.iter().map(|(key, _)| key).collect();
                let keys = listable_keys(context, &tree.parts[*part]).into_iter();

                keys.filter(|key| !taken.contains(key)).take(MAX_LISTED_CASES + 1).collect()
            }
        };

        Some((*part, keys))
    });

    choices.collect()
}

/// The keys of an enum or Bool. Other types have too many.
fn listable_keys(context: &mut Context, ty: &Type) -> Vec<Key> {
    match context.definition_of(ty) {
        Some(definition) => {
            (0..definition.variants().len() as u32).map(Test::Variant).map(Key::Test).collect()
        }
        None if *ty == Type::Bool => {
            [true, false].map(|each| Key::Test(Test::Scalar(each.into()))).into()
        }
        None => Vec::new(),
    }
}

/// A pattern for a part of the value, given the keys that some parts are known to have.
fn example(
    context: &mut Context,
    tree: &DecisionTree,
    keys: &HashMap<PartId, Option<&Key>>,
    part: Part,
) -> String {
    let Some((of, _, ty)) = tree.parts.get_full(&part) else { return "_".into() };
    let variants = context.definition_of(ty).map_or(&[][..], |definition| definition.variants());

    let mut list = |count: usize, part: &dyn Fn(u32) -> Part| {
        let parts = (0..count as u32).map(|index| example(context, tree, keys, part(index)));

        parts.collect::<Vec<_>>().join(", ")
    };

    let variant = match (keys.get(&of).copied().flatten(), ty) {
        (Some(Key::String(text)), _) => return format!("{:?}", text.as_str()),
        (Some(Key::Test(Test::Scalar(value))), _) => return constant(*value, ty),
        (Some(Key::Test(Test::Variant(variant))), _) => *variant,
        (None, Type::Tuple(fields)) => {
            return format!("({})", list(fields.len(), &|index| Part::Field { of, index }));
        }
        (None, _) if variants.len() == 1 => 0,
        (None, _) => return "_".into(),
    };

    let name = &variants[variant as usize].name;

    match variants[variant as usize].payload.len() {
        0 => name.to_string(),
        count => format!("{name}({})", list(count, &|index| Part::Payload { of, variant, index })),
    }
}
