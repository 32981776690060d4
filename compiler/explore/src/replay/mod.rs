//! One timeline over every step that a function goes through, from desugaring to the back end.
//!
//! An ordinary compile records nothing, so a [`Replay`] compiles the function again, recording.
//! It keeps the code between each two steps. Looking inside a step then costs one run of that
//! step alone, however far along it is.

mod action;
mod form;
mod lines;
mod merged;
mod scene;
mod sheet;
mod stop;

use std::rc::Rc;

use strata_base::{HashMap, Message, Name, Note, NoteKind, Span, keywords};
use strata_driver::Compilation;
use strata_hir as hir;

use action::{Action, Recording};
pub use form::Form;
pub use lines::Change;
pub use merged::MergedGraph;
pub use scene::Scene;
pub use sheet::{Row, Sheet};
pub use stop::stop_after;

pub struct Replay {
    pub function: Name,
    pub steps: Vec<Step>,
}

keywords! {
    pub enum Phase {
        Desugaring = "desugaring",
        Lowering = "lowering",
        Optimisation = "optimisation",
        BackEnd = "back-end",
    }
}

pub struct Step {
    /// With `run`, it names the step in a way that outlasts edits to the program.
    pub name: &'static str,
    /// Which of the steps of this name it is. The first is 1.
    pub run: u32,
    pub phase: Phase,
    pub purpose: Message,
    /// Changes and refusals, in the order in which they happened. Subjects are nodes of `after`,
    /// or of `before` if the step removed them.
    pub notes: Vec<Note>,
    pub before: Rc<Form>,
    pub after: Rc<Form>,
    action: Action,
}

impl Replay {
    /// `None` if the program has errors or has no such function.
    pub fn new(compilation: &Compilation, function: &str) -> Option<Replay> {
        let (first, actions) = action::plan(compilation, function)?;
        let mut replay = Replay { function: function.into(), steps: Vec::new() };
        let mut runs: HashMap<&str, u32> = HashMap::default();
        let mut before = Rc::new(first);

        for action in actions {
            let outcome =
                action.run(compilation, &replay.function, (*before).clone(), Recording::On);

            // A pass can edit only by noting a change, and most passes find nothing to do.
            let is_same = matches!(action, Action::Pass(_))
                && outcome.notes.iter().all(|note| note.kind == NoteKind::Refusal);
            let after = if is_same { before.clone() } else { Rc::new(outcome.code) };

            for (action, notes) in share_out(action, outcome.notes) {
                let (name, phase, purpose) = action.describe();
                let run = *runs.entry(name).and_modify(|run| *run += 1).or_insert(1);
                let (before, after) = (before.clone(), after.clone());

                replay.steps.push(Step { name, run, phase, purpose, notes, before, after, action });
            }
            before = after;
        }
        Some(replay)
    }

    pub fn step(&self, name: &str, run: u32) -> Option<&Step> {
        self.steps.iter().find(|step| step.name == name && step.run == run)
    }

    /// The code just before and just after one of a step's changes. The first change is 0.
    ///
    /// `None` if the step builds its result all at once, so that there is no code part way.
    pub fn around_change(
        &self,
        compilation: &Compilation,
        step: &Step,
        change: usize,
    ) -> Option<(Form, Form)> {
        match (&*step.before, &*step.after) {
            (Form::Tir(_), Form::Tir(_)) => {}
            (Form::Mir { function, .. }, _) if function.is_allocated => {}
            _ => return None,
        }

        let code = (*step.before).clone();

        step.action.run(compilation, &self.function, code, Recording::Watching(change)).watched
    }

    /// The milliseconds that a step takes when it is not recording, by a clock that counts them.
    ///
    /// `None` for a desugaring, whose time is part of `check`'s.
    pub fn time(
        &self,
        compilation: &Compilation,
        step: &Step,
        clock: &dyn Fn() -> f64,
    ) -> Option<f64> {
        // A browser's clock ticks ten times in a millisecond, and most steps are quicker than that.
        const LONG_ENOUGH: f64 = 0.3;
        const MOST_RUNS: usize = 16;

        if let Action::Desugar(_) = step.action {
            return None;
        }

        let time_of = |runs| {
            let copies = vec![(*step.before).clone(); runs];
            let start = clock();

            for code in copies {
                step.action.run(compilation, &self.function, code, Recording::Off);
            }
            clock() - start
        };

        let mut runs = 1;

        loop {
            let elapsed = time_of(runs);

            if elapsed >= LONG_ENOUGH || runs == MOST_RUNS {
                // A second try drops a pause that was not the step's own.
                return Some(elapsed.min(time_of(runs)) / runs as f64);
            }
            runs *= 4;
        }
    }
}

/// A function as lowering leaves it, before any pass.
pub fn first_tir(compilation: &Compilation, function: &str) -> Option<strata_tir::Function> {
    let (mut code, actions) = action::plan(compilation, function)?;
    let mut actions = actions.into_iter();

    loop {
        match code {
            Form::Tir(function) => return Some(function),
            _ => {
                code = actions.next()?.run(compilation, &function.into(), code, Recording::Off).code
            }
        }
    }
}

/// One walk checks a function and removes all its sugar. Each kind of sugar is shown as a step.
fn share_out(action: Action, notes: Vec<Note>) -> Vec<(Action, Vec<Note>)> {
    let Action::Check = action else { return vec![(action, notes)] };

    let notes_of = |sugar| notes.iter().filter(|it| hir::Step::of(it) == sugar).cloned().collect();
    let desugarings = hir::Step::ALL.iter().map(|&it| (Action::Desugar(it), notes_of(Some(it))));

    [(action, notes_of(None))].into_iter().chain(desugarings).collect()
}

impl Step {
    pub fn changes(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(|note| note.kind == NoteKind::Change)
    }

    pub fn refusals(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(|note| note.kind == NoteKind::Refusal)
    }

    /// Every note, in the order in which they are shown.
    pub fn changes_first(&self) -> impl Iterator<Item = &Note> {
        self.changes().chain(self.refusals())
    }

    /// Whether it did anything. A translation to the next layer does, even with nothing to remark.
    pub fn has_effect(&self) -> bool {
        let is_translation = match self.action {
            Action::Check | Action::Normalise | Action::Lower => true,
            Action::BackEnd(step) => step.required,
            _ => false,
        };

        is_translation || self.changes().next().is_some()
    }

    /// The source text that one of its notes is about.
    pub fn source(&self, compilation: &Compilation, note: &Note) -> Option<Span> {
        let provenance = self.after.provenance();

        compilation.map.span(provenance.item_of(note.origin.frame), note.origin.range)
    }
}
