//! What a step of the compiler did and why, and what it refused and why.
//!
//! Recording is off while the user types, and a reason then costs nothing: it is a closure that
//! is never called. To show a step, `explore` runs it again with recording on.

use crate::{Message, NodeId, Origin};

/// What a change did to one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Made,
    Changed,
    Moved,
    ReplacedBy(NodeId),
    Removed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoteKind {
    Change,
    Refusal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub kind: NoteKind,
    pub reason: Message,
    /// The node that the reason speaks of, and where that came from.
    pub subject: NodeId,
    pub origin: Origin,
    pub fates: Vec<(NodeId, Fate)>,
}

/// The record of one step over one function. `Code` is the form that the step works on.
#[derive(Clone, Debug)]
pub struct Journal<Code = ()> {
    recording: bool,
    watched_change: Option<usize>,
    /// Counted even when recording is off.
    pub changes: usize,
    pub notes: Vec<Note>,
    /// The code just before and just after the watched change.
    pub before: Option<Code>,
    pub after: Option<Code>,
}

impl<Code: Clone> Journal<Code> {
    pub fn off() -> Self {
        Journal {
            recording: false,
            watched_change: None,
            changes: 0,
            notes: Vec::new(),
            before: None,
            after: None,
        }
    }

    pub fn recording() -> Self {
        Journal { recording: true, ..Journal::off() }
    }

    /// Records, and also keeps the code on both sides of one change. The first change is 0.
    pub fn watching(change: usize) -> Self {
        Journal { watched_change: Some(change), ..Journal::recording() }
    }

    pub fn is_recording(&self) -> bool {
        self.recording
    }

    /// Notes a change that has no code to show on either side of it, such as a desugaring.
    pub fn change(&mut self, subject: NodeId, origin: Origin, reason: impl FnOnce() -> Message) {
        self.changes += 1;
        self.note(NoteKind::Change, subject, origin, reason);
    }

    /// Notes a change that is about to be made to `code`. [`end`](Self::end) must follow.
    pub fn begin(
        &mut self,
        code: &Code,
        subject: NodeId,
        origin: Origin,
        reason: impl FnOnce() -> Message,
    ) {
        if self.watched_change == Some(self.changes) {
            self.before = Some(code.clone());
        }
        self.change(subject, origin, reason);
    }

    /// Adds to the latest note.
    pub fn fate(&mut self, node: NodeId, fate: Fate) {
        if let Some(note) = self.notes.last_mut() {
            note.fates.push((node, fate));
        }
    }

    pub fn end(&mut self, code: &Code) {
        if self.before.is_some() && self.after.is_none() {
            self.after = Some(code.clone());
        }
    }

    /// Notes a change that a reader might expect, and why it was not made.
    pub fn refuse(&mut self, subject: NodeId, origin: Origin, reason: impl FnOnce() -> Message) {
        self.note(NoteKind::Refusal, subject, origin, reason);
    }

    fn note(
        &mut self,
        kind: NoteKind,
        subject: NodeId,
        origin: Origin,
        reason: impl FnOnce() -> Message,
    ) {
        if self.recording {
            self.notes.push(Note { kind, reason: reason(), subject, origin, fates: Vec::new() });
        }
    }
}
