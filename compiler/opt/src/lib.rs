//! The optimiser: one file for each pass, and one table that lists them.
//!
//! A pass sees one function, through an editor, and what a [`Context`] says about the rest of the
//! program. It needs nothing from another pass, so any order and any subset give a correct program.
//!
//! Functions are optimised bottom-up, so that a callee's [`Summary`] describes its final code.

pub mod analysis;
mod call_graph;
mod effects;
mod facts;
mod footprint;
mod passes;
mod table;

use strata_base::Journal;
use strata_tir::{Function, Module};

pub use call_graph::{addresses_in, bottom_up, mentions};
pub use effects::Effects;
pub use facts::{Context, Facts, Summary};
pub use footprint::{Footprint, Regions};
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
    let mut facts = Facts::new(&module.data);

    module.functions.iter().for_each(|function| facts.note_stores(function));

    for group in bottom_up(module) {
        facts.foresee(&group.iter().map(|&index| &module.functions[index]).collect::<Vec<_>>());

        for &index in &group {
            let function = &mut module.functions[index];
            let context = facts.context(&function.name);

            for pass in passes {
                let mut journal = Journal::off();
                pass.run(function, &context, &mut journal);

                if journal.changes > 0 {
                    after_change(pass, function);
                }
            }
        }

        facts.summarise(&group.iter().map(|&index| &module.functions[index]).collect::<Vec<_>>());
    }

    facts
}
