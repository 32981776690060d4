//! One function under two sets of options: which lines differ, and where the difference began.

mod align;

use strata_driver::Compilation;

use crate::replay::{Phase, Replay, Step};
pub use align::{Aligned, align};

/// Where two pipelines part: on each side, the step that next changes the code, if any does.
pub type Parting = [Option<StepName>; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepName {
    pub name: &'static str,
    /// Which of the steps of this name it is. The first is 1.
    pub run: u32,
}

/// Where two compilations of one source part, or `None` if they treat the function alike.
///
/// Steps that change nothing are passed over, so lists of passes that differ need not part.
pub fn parting(sides: [&Compilation; 2], function: &str) -> Option<Parting> {
    let (left, right) = (Replay::new(sides[0], function)?, Replay::new(sides[1], function)?);
    let mut versions = [versions(&left, sides[0]), versions(&right, sides[1])];

    loop {
        match versions.each_mut().map(Iterator::next) {
            [None, None] => return None,
            [Some((_, left)), Some((_, right))] if left == right => {}
            next => return Some(next.map(|it| it.map(|(step, _)| step))),
        }
    }
}

/// Each text that the function has in turn, with the step that made it.
fn versions<'a>(
    replay: &'a Replay,
    compilation: &'a Compilation,
) -> impl Iterator<Item = (StepName, String)> {
    let reads_options = |step: &&Step| matches!(step.phase, Phase::Optimisation | Phase::BackEnd);

    replay.steps.iter().filter(reads_options).filter(|step| step.has_effect()).filter_map(|step| {
        let text = step.after.listing(compilation).text;
        let shows = text != step.before.listing(compilation).text;

        shows.then_some((StepName { name: step.name, run: step.run }, text))
    })
}
