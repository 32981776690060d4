//! Checks that no top-level `let` is read before it has a value.
//!
//! A global is visible only below its definition, but a function is visible everywhere, so an
//! initialiser can call a later function that reads a later global. A function counts as called
//! once it is mentioned.

use std::collections::VecDeque;

use strata_base::{Diagnostic, HashMap, Name, Place, message};

use crate::{Declarations, Expr, ExprKind, Function, FunctionKind, Program, source_name};

/// For each function that has been reached: the one that mentioned it, and where.
type Mentions<'a> = HashMap<&'a Name, (&'a Function, &'a Expr)>;

pub(crate) fn check_order(
    program: &Program,
    declarations: &Declarations,
) -> Vec<Diagnostic<Place>> {
    // What is safe at one moment is safe at every later one, so each function is searched once.
    let mut mentions = Mentions::default();

    let roots = program.start_up.iter().map(|name| &*program.functions[name]);

    roots
        .filter(|root| root.kind != FunctionKind::Main)
        .filter_map(|root| early_read(program, declarations, root, &mut mentions))
        .collect()
}

/// Searches breadth first, so that the path in the error is a shortest one.
fn early_read<'a>(
    program: &'a Program,
    declarations: &Declarations,
    root: &'a Function,
    mentions: &mut Mentions<'a>,
) -> Option<Diagnostic<Place>> {
    let now = declarations.position(&root.name);
    let mut queue = VecDeque::from([root]);

    while let Some(function) = queue.pop_front() {
        for expr in function.expressions.values() {
            match &expr.kind {
                ExprKind::Global(global) if declarations.position(global) >= now => {
                    return Some(explain(global, (function, expr), mentions));
                }
                ExprKind::Function { name, .. } if !mentions.contains_key(name) => {
                    mentions.insert(name, (function, expr));
                    queue.extend(program.functions.get(name).map(|callee| &**callee));
                }
                _ => {}
            }
        }
    }

    None
}

fn explain(global: &Name, read: (&Function, &Expr), mentions: &Mentions) -> Diagnostic<Place> {
    let place = |(function, expr): (&Function, &Expr)| Place {
        item: function.name.clone(),
        range: expr.origin.range,
    };

    let steps = std::iter::successors(Some(read), |(inner, _)| mentions.get(&inner.name).copied());
    let steps: Vec<_> = steps.collect();

    let names = steps.iter().rev().map(|(function, _)| &function.name).chain([global]);
    let path: Vec<_> = names.map(|name| format!("`{}`", source_name(name))).collect();

    let name = source_name(global);
    let headline = message!("hir-early-read", name = name, path = path.join(" → "));

    Diagnostic::error(place(steps[steps.len() - 1]), headline)
        .with_label(place(read), message!("hir-early-read-here", name = name))
        .with_hint(message!("hir-early-read-hint"))
}
