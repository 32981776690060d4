//! The optimiser: one file for each pass, and one table that lists them.
//!
//! A pass sees one function, through an editor, and what a [`Context`] says about the rest of the
//! program. It needs nothing from another pass, so any order and any subset give a correct program.
//!
//! Functions are optimised bottom-up, so that a callee's [`Summary`] describes its final code.

mod analysis;
mod body;
mod call_graph;
mod effects;
mod facts;
mod footprint;
mod globals;
mod loop_set_up;
mod passes;
mod rules;
mod ssa_repair;
mod table;

use strata_base::{HashSet, Journal, Name};
use strata_tir::{Function, Module};

pub use body::{Body, NoBody, Role};
pub use call_graph::{addresses_in, bottom_up, mentions};
pub use effects::Effects;
pub use facts::{Context, Facts, Summary};
pub use footprint::{Footprint, Regions};
pub use globals::Global;
pub use passes::ssa::promote as promote_slots;
pub use table::{Level, PASSES, Pass, with_required};

/// Runs the passes over every function, and calls `after_change` when one has changed something.
///
/// With the result's [`context`](Facts::context), running the same passes on a function's first
/// form gives the same code again.
pub fn optimise(
    module: &mut Module,
    passes: &[&Pass],
    mut after_change: impl FnMut(&Pass, &Function),
) -> Facts {
    let mut facts = Facts::new(module);

    let needs_globals = passes.iter().any(|pass| pass.name == "constant-globals");
    let first_late = passes.iter().position(|pass| pass.is_late()).unwrap_or(passes.len());
    let (early, late) = passes.split_at(first_late);

    for group in bottom_up(module) {
        facts.foresee(&members(module, &group));

        let names: HashSet<Name> =
            group.iter().map(|&it| module.functions[it].name.clone()).collect();
        let mut bodies = Vec::new();

        for &index in &group {
            let function = &mut module.functions[index];
            let context = facts.context(&function.name);

            run_passes(early, function, &context, &mut after_change);
            bodies.push(Body::of(function, |callee| names.contains(callee)));
            run_passes(late, function, &context, &mut after_change);

            if needs_globals {
                module.data.extend(facts.precompute(function));
            }
        }

        facts.summarise(&members(module, &group), bodies);
    }

    facts
}

fn members<'a>(module: &'a Module, group: &[usize]) -> Vec<&'a Function> {
    group.iter().map(|&index| &module.functions[index]).collect()
}

fn run_passes(
    passes: &[&Pass],
    function: &mut Function,
    context: &Context,
    after_change: &mut impl FnMut(&Pass, &Function),
) {
    // A pass that found nothing to do would find nothing again, until another changes the code.
    let mut idle = Vec::new();

    for pass in passes {
        if idle.contains(pass) {
            continue;
        }

        let mut journal = Journal::off();
        pass.run(function, context, &mut journal);

        if journal.changes > 0 {
            idle.clear();
            after_change(pass, function);
        } else {
            idle.push(*pass);
        }
    }
}
