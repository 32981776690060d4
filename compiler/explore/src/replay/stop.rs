//! Turns a place on the timeline into a point at which a compile stops optimising.

use strata_driver::Options;
use strata_hir as hir;

use super::action::Action;

/// The value of [`Options::stop_after`] that leaves every function as it stands after one step.
///
/// The first run of a step is 1. `None` if these options have no such step.
pub fn stop_after(options: &Options, name: &str, run: u32) -> Option<usize> {
    let is_named = |action: &Action| action.describe().0 == name;

    let desugarings = hir::Step::ALL.iter().map(|&sugar| Action::Desugar(sugar));
    let above_tir = Action::ABOVE_TIR.into_iter().chain(desugarings).map(|action| (action, 0));
    let below = Action::chosen_by(options).zip(1..);

    let mut runs = above_tir.chain(below).filter(|(action, _)| is_named(action));

    runs.nth(run.checked_sub(1)? as usize).map(|(_, count)| count)
}
