//! Checks a file, in two phases.
//!
//! First the headers of all items are collected. Then each item is checked alone, against those
//! declarations, so its result depends only on its own tokens and on the names that it looks up.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strata_base::{Diagnostic, Journal, Place};
use strata_syntax::ast::{Item, ItemKind};

use crate::context::Context;
use crate::{Declarations, Function, FunctionKind, Lookup, Program, Type};
use crate::{coverage, desugar, infer, start_up};

#[derive(Clone, Debug)]
pub struct Checked {
    /// Absent if there is an error, here or in the syntax.
    pub program: Option<Program>,
    /// With the types of all globals known, so that [`check_item`] can replay any item.
    pub declarations: Declarations,
    /// In the order of the source.
    pub diagnostics: Vec<Diagnostic<Place>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CheckedItem {
    /// Absent if the item has no code, has an error, or uses something that has one.
    pub function: Option<Arc<Function>>,
    /// The type of a top-level `let`, as far as it is known.
    pub global_type: Option<Type>,
    pub diagnostics: Vec<Diagnostic<Place>>,
    /// Every name that was looked up outside the item, whether or not it was found.
    pub lookups: Vec<Lookup>,
}

pub fn check(items: &[Item]) -> Checked {
    check_with(items, |item, declarations| check_item(item, declarations, &mut Journal::off()))
}

/// Like [`check`], but the caller supplies each item's result, perhaps from a cache.
pub fn check_with(
    items: &[Item],
    mut check_item: impl FnMut(&Item, &Declarations) -> CheckedItem,
) -> Checked {
    let (mut declarations, mut diagnostics) = Declarations::collect(items);
    let mut program = Program { types: declarations.types.clone(), ..Program::default() };

    for item in items {
        let checked = check_item(item, &declarations);

        // A global is visible only below its definition, so its type is known before any use.
        if let (ItemKind::Global { name, .. }, Some(ty)) = (&item.kind, checked.global_type) {
            declarations.set_global_type(item, &name.name, ty);
        }

        program.functions.extend(checked.function.map(|function| (item.key.clone(), function)));
        diagnostics.extend(checked.diagnostics);
    }

    for kinds in [&[FunctionKind::Global, FunctionKind::Init][..], &[FunctionKind::Main]] {
        let functions = program.functions.values().filter(|each| kinds.contains(&each.kind));
        program.start_up.extend(functions.map(|function| function.name.clone()));
    }

    diagnostics.extend(start_up::check_order(&program, &declarations));
    diagnostics.sort_by_key(|each| (declarations.position(&each.at.item), each.at.range.start));

    let is_broken = |item: &Item| item.has_errors || matches!(item.kind, ItemKind::Broken(_));
    let has_errors = items.iter().any(is_broken) || diagnostics.iter().any(Diagnostic::is_error);

    Checked { program: (!has_errors).then_some(program), declarations, diagnostics }
}

/// Infers one item's types, checks its patterns and removes its sugar.
///
/// The journal gets a note for each desugaring, which [`Step::of`](crate::Step::of) sorts by step.
pub fn check_item(item: &Item, declarations: &Declarations, journal: &mut Journal) -> CheckedItem {
    let mut context = Context::new(item, declarations);
    let inferred = infer::item(&mut context);

    let global = inferred.as_ref().filter(|inferred| inferred.kind == FunctionKind::Global);
    let global_type = global.map(|inferred| inferred.result.clone());

    let function = inferred.filter(|inferred| inferred.is_sound).and_then(|inferred| {
        let trees = coverage::check(&mut context, &inferred)?;

        desugar::item(&mut context, &inferred, &trees, journal).map(Arc::new)
    });

    let lookups = context.lookups.into_iter().collect();

    CheckedItem { function, global_type, diagnostics: context.diagnostics, lookups }
}
