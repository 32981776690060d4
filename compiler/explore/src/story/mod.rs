//! The life story of one expression: all that the steps of a [`Replay`] did to it, and refused to.
//!
//! The story follows a set of nodes. A node joins it by having the expression as its origin, by
//! replacing a node of the set, or by being selected from one. So when a value is merged with
//! another, the story goes on with the one that is left, as far as its register.

mod nodes;

use strata_base::{Fate, IndexSet, Message, NodeId, Note, NoteKind, Span, keywords, message};
use strata_driver::Compilation;

use crate::links::{Light, Linker, Target};
use crate::replay::{Form, Replay, Step};
use nodes::Spellings;

/// An entry shows no more instructions than this on each side.
const MOST_LINES: usize = 3;

/// The allocators' bookkeeping, whose outcome one `Placed` entry gives.
const ROUTINE: [&str; 4] =
    ["allocation-assign", "allocation-expire", "colouring-simplify", "colouring-select"];

keywords! {
    pub enum Event {
        Made = "made",
        Changed = "changed",
        Moved = "moved",
        Replaced = "replaced",
        /// It took over the work of another.
        Reused = "reused",
        Removed = "removed",
        Refused = "refused",
        /// The step decided something about it.
        Noted = "noted",
        /// It has its place in the machine.
        Placed = "placed",
    }
}

pub struct Entry<'a> {
    pub step: &'a Step,
    /// The step's note that it tells of, if there is one.
    pub note: Option<&'a Note>,
    pub event: Event,
    pub sentence: Message,
    /// The instructions concerned, as they were before the step and as they are after it.
    pub before: Vec<String>,
    pub after: Vec<String>,
}

/// The expression that a target stands for. A mention of a value stands for its definition.
pub fn subject_of(linker: &Linker, target: Target) -> Option<Span> {
    let lights = linker.lights(&target, target.shown.as_ref())?;
    let definition = lights.mentions.iter().find(|it| it.light == Light::Definition);

    match definition.filter(|_| target.shown.is_some()) {
        Some(it) => linker.lights(&Target { span: it.span, ..target }, None)?.source,
        None => lights.source,
    }
}

pub fn tell<'a>(compilation: &'a Compilation, replay: &'a Replay, subject: Span) -> Vec<Entry<'a>> {
    let mut teller = Teller { compilation, subject, followed: Nodes::default(), told: Vec::new() };

    // Hand-written TIR is there before the first step.
    if let Some(first) = replay.steps.first() {
        teller.followed = teller.made_from_subject(&first.before);
    }

    for step in &replay.steps {
        teller.step(step);
    }
    teller.told
}

type Nodes = IndexSet<NodeId>;

struct Teller<'a> {
    compilation: &'a Compilation,
    subject: Span,
    /// Nodes of the layer that the story has reached.
    followed: Nodes,
    told: Vec<Entry<'a>>,
}

impl<'a> Teller<'a> {
    fn step(&mut self, step: &'a Step) {
        let code = Spellings::new(self.compilation, step);
        let mut newcomers = self.made_from_subject(&step.after);

        match (&*step.before, &*step.after) {
            (Form::Closures(_), Form::Tir(_)) => {
                self.start_layer(step, &code, newcomers, message!("story-lowered"));
            }
            (Form::Tir(_), Form::Mir { function, .. }) => {
                newcomers.extend(nodes::selected_from(function, &self.followed));
                self.start_layer(step, &code, newcomers, message!("story-selected"));
            }
            _ => self.rewrite(step, &code, newcomers),
        }

        if let (Some(before), Some(after)) = (step.before.mir(), step.after.mir())
            && after.is_allocated != before.is_allocated
        {
            for sentence in nodes::homes(before, after, &self.followed) {
                self.add(step, Event::Placed, sentence);
            }
        }
    }

    /// Ids mean other nodes in the next layer, so the set starts afresh.
    fn start_layer(&mut self, step: &'a Step, code: &Spellings, nodes: Nodes, sentence: Message) {
        self.followed = nodes;

        if !self.followed.is_empty() {
            let after = code.after(&self.followed);

            self.add(step, Event::Made, sentence).after = after;
        }
        self.notes(step, code);
    }

    fn rewrite(&mut self, step: &'a Step, code: &Spellings, mut newcomers: Nodes) {
        newcomers.retain(|node| !self.followed.contains(node));
        self.followed.extend(&newcomers);

        let mentioned = self.notes(step, code);
        let present: Nodes = nodes::origins(&step.after).iter().map(|&(node, _)| node).collect();

        // A step that copies or drops a whole block has no note on each instruction in it.
        let made: Nodes = newcomers.difference(&mentioned).copied().collect();
        let gone = self.followed.difference(&present).filter(|node| !mentioned.contains(*node));
        let gone: Nodes = gone.copied().collect();

        // The allocator's notes say what becomes of phis and copies, in terms of their values.
        if step.after.tir().is_some() && !made.is_empty() {
            self.add(step, Event::Made, message!("story-copied")).after = code.after(&made);
        }
        if step.after.tir().is_some() && !gone.is_empty() {
            self.add(step, Event::Removed, message!("story-dropped")).before = code.before(&gone);
        }

        if step.after.tir().is_some() {
            self.followed.retain(|node| present.contains(node));
        }
    }

    /// Tells of each note that bears on the story, and returns the nodes whose fates they gave.
    fn notes(&mut self, step: &'a Step, code: &Spellings) -> Nodes {
        let mut mentioned = Nodes::default();

        for note in &step.notes {
            let fates = self.follow(note);
            let is_about_it = self.followed.contains(&note.subject)
                || step.source(self.compilation, note) == Some(self.subject);

            let event = match fates.is_empty() {
                true if self.is_stale(note) => continue,
                true if self.is_reused(step, note) => Event::Reused,
                true if !is_about_it => continue,
                _ => event(note, &fates),
            };

            let old: Nodes = fates.iter().map(|&(node, _)| node).collect();
            let new: Nodes = fates.iter().map(|&(node, fate)| successor(node, fate)).collect();

            let entry = self.add(step, event, note.reason.clone());
            (entry.note, entry.before, entry.after) =
                (Some(note), code.before(&old), code.after(&new));

            if entry.before == entry.after {
                entry.before.clear();
            }
            mentioned.extend(old.into_iter().chain(new));
        }
        mentioned
    }

    /// Whether a note would add nothing. A pass that runs twice often refuses twice.
    fn is_stale(&self, note: &Note) -> bool {
        let is_repeat = || self.told.iter().any(|entry| entry.sentence == note.reason);

        ROUTINE.contains(&&*note.reason.key) || (note.kind == NoteKind::Refusal && is_repeat())
    }

    /// Whether a note's subject was dropped in favour of a followed node that does the same work.
    fn is_reused(&self, step: &Step, note: &Note) -> bool {
        let is_merged = |&(node, fate): &(NodeId, Fate)| {
            node == note.subject && self.followed.contains(&successor(node, fate))
        };

        note.fates.iter().any(is_merged) && nodes::computes(&step.before, note.subject)
    }

    /// The fates that a note gives to followed nodes. Whatever replaces one is followed too.
    fn follow(&mut self, note: &Note) -> Vec<(NodeId, Fate)> {
        let mut fates = Vec::new();

        for &(node, fate) in &note.fates {
            if self.followed.contains(&node) {
                self.followed.insert(successor(node, fate));
                fates.push((node, fate));
            }
        }
        fates
    }

    fn made_from_subject(&self, form: &Form) -> Nodes {
        let provenance = form.provenance();
        let origins = nodes::origins(form).into_iter().filter(|(_, origin)| {
            let item = provenance.item_of(origin.frame);

            self.compilation.map.span(item, origin.range) == Some(self.subject)
        });

        origins.map(|(node, _)| node).collect()
    }

    fn add(&mut self, step: &'a Step, event: Event, sentence: Message) -> &mut Entry<'a> {
        let (before, after) = (Vec::new(), Vec::new());

        self.told.push_mut(Entry { step, note: None, event, sentence, before, after })
    }
}

fn successor(node: NodeId, fate: Fate) -> NodeId {
    if let Fate::ReplacedBy(other) = fate { other } else { node }
}

/// The most that a note did to the followed nodes.
fn event(note: &Note, fates: &[(NodeId, Fate)]) -> Event {
    let events = fates.iter().map(|(_, fate)| match fate {
        Fate::ReplacedBy(_) => Event::Replaced,
        Fate::Removed => Event::Removed,
        Fate::Moved => Event::Moved,
        Fate::Made => Event::Made,
        Fate::Changed => Event::Changed,
    });
    let events: Vec<Event> = events.collect();

    match note.kind {
        NoteKind::Refusal => Event::Refused,
        NoteKind::Change => {
            [Event::Replaced, Event::Moved, Event::Made, Event::Removed, Event::Changed]
                .into_iter()
                .find(|event| events.contains(event))
                .unwrap_or(Event::Noted)
        }
    }
}
