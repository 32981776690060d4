//! The steps that one function goes through, kept so that the page can move among them quickly.

use std::rc::Rc;

use serde::Serialize;
use strata_driver::{Compilation, View};
use strata_explore::replay::{self, Change, Replay};
use strata_wording::word;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::diagnostic::{Location, Locator};
use crate::listing::{Column, Listing};
use crate::measure::now;
use crate::program::Program;
use crate::utf16::Utf16Offsets;

#[wasm_bindgen]
pub struct Timeline {
    compilation: Rc<Compilation>,
    replay: Replay,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TimelineStep {
    name: &'static str,
    run: u32,
    phase: &'static str,
    purpose: String,
    has_effect: bool,
    changes: usize,
    /// A start and an end in the source for each change, and then for each refusal.
    places: Column,
}

/// Why a change was made, or why it was not.
#[derive(Serialize, Tsify)]
pub struct Reason {
    sentence: String,
    at: Option<Location>,
}

/// The code on both sides of a step or a rewrite: two sheets of text, or one with a graph.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    layers: Vec<&'static str>,
    shares_ids: bool,
    is_one_rewrite: bool,
    sheets: Vec<Sheet>,
    graph: Option<MergedGraph>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Sheet {
    listing: Listing,
    /// For each row, an index into `changeNames`.
    changes: Column,
    change_names: Vec<&'static str>,
    /// A start and an end in the source for each row.
    places: Column,
    /// The rows that the chosen note is about.
    subjects: Column,
    /// The row to bring into view.
    focus: Option<usize>,
}

#[derive(Serialize, Tsify)]
pub struct MergedGraph {
    dot: String,
    /// What happened to a block, named as `3`, or to an edge, named as `3 5`.
    changes: Vec<(String, &'static str)>,
}

#[wasm_bindgen]
impl Program {
    pub fn timeline(&self, function: &str) -> Option<Timeline> {
        let replay = Replay::new(&self.compilation, function)?;

        Some(Timeline { compilation: self.compilation.clone(), replay })
    }
}

#[wasm_bindgen]
impl Timeline {
    pub fn steps(&self) -> Result<Vec<Ts<TimelineStep>>, JsError> {
        let offsets = Utf16Offsets::new(self.compilation.source());

        let describe = |step: &replay::Step| TimelineStep {
            name: step.name,
            run: step.run,
            phase: step.phase.name(),
            purpose: word(&step.purpose),
            has_effect: step.has_effect(),
            changes: step.changes().count(),
            places: places(
                step.changes_first().map(|note| step.source(&self.compilation, note)),
                &offsets,
            ),
        };

        self.replay.steps.iter().map(|step| Ok(describe(step).into_ts()?)).collect()
    }

    /// Each step's milliseconds, or NaN if it has no time of its own.
    pub fn times(&self) -> Vec<f64> {
        let time = |step| self.replay.time(&self.compilation, step, &now).unwrap_or(f64::NAN);

        self.replay.steps.iter().map(time).collect()
    }

    /// The reasons for some of a step's notes. `end` is not among them.
    pub fn reasons(
        &self,
        name: &str,
        run: u32,
        first: usize,
        end: usize,
    ) -> Result<Vec<Ts<Reason>>, JsError> {
        let Some(step) = self.replay.step(name, run) else { return Ok(Vec::new()) };
        let locator = Locator::new(self.compilation.source());

        let reasons = step.changes_first().take(end).skip(first).map(|note| Reason {
            sentence: word(&note.reason),
            at: step.source(&self.compilation, note).map(|span| locator.locate(span)),
        });

        reasons.map(|reason| Ok(reason.into_ts()?)).collect()
    }

    /// A whole step, or one of its notes. Above TIR there is no graph, and text stands in for it.
    pub fn scene(
        &self,
        name: &str,
        run: u32,
        note: Option<usize>,
        as_graph: bool,
    ) -> Result<Option<Ts<Scene>>, JsError> {
        let Some(step) = self.replay.step(name, run) else { return Ok(None) };

        let scene = self.replay.scene(&self.compilation, step, note);
        let offsets = Utf16Offsets::new(self.compilation.source());

        let (sheets, graph) = match as_graph.then(|| scene.graph()).flatten() {
            Some(replay::MergedGraph { dot, sheet, blocks, edges }) => {
                let blocks = blocks.iter().map(|(block, it)| (block.to_string(), it.name()));
                let edges = edges.iter().map(|(from, to, it)| (format!("{from} {to}"), it.name()));

                (vec![sheet], Some(MergedGraph { dot, changes: blocks.chain(edges).collect() }))
            }
            None => (scene.sheets().into(), None),
        };

        let scene = Scene {
            layers: vec![step.before.layer().name(), step.after.layer().name()],
            shares_ids: scene.shares_ids(),
            is_one_rewrite: scene.is_one_rewrite,
            sheets: sheets.into_iter().map(|sheet| Sheet::new(sheet, &offsets)).collect(),
            graph,
        };

        Ok(Some(scene.into_ts()?))
    }
}

impl Sheet {
    fn new(sheet: replay::Sheet, offsets: &Utf16Offsets) -> Sheet {
        let focus = sheet.focus();
        let replay::Sheet { text, styles, rows } = sheet;
        let gap = Change::ALL.len() as u32;

        Sheet {
            listing: Listing::new(View { text, styles, ..View::default() }),
            changes: rows.iter().map(|row| row.change.map_or(gap, |it| it as u32)).collect(),
            change_names: Change::ALL.iter().map(|change| change.name()).chain(["gap"]).collect(),
            places: places(rows.iter().map(|row| row.source), offsets),
            subjects: (0..).zip(&rows).filter(|(_, row)| row.is_subject).map(|it| it.0).collect(),
            focus,
        }
    }
}

/// Code that has no source gets an empty range.
fn places(
    spans: impl Iterator<Item = Option<strata_base::Span>>,
    offsets: &Utf16Offsets,
) -> Column {
    let ends = spans.map(Option::unwrap_or_default).flat_map(|span| [span.start, span.end]);

    ends.map(|offset| offsets.units(offset)).collect()
}
