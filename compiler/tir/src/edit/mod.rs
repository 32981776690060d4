//! The only way to change a finished function, arranged so that no change can lack a reason.
//!
//! ```text
//! let zero = editor.constant(0);
//! editor.rewrite(product, |_| message!("times-zero")).replace(product, zero);
//! ```
//!
//! An [`Editor`] reads. [`Editor::rewrite`] takes a reason and returns a [`Rewrite`], which has
//! the calls that edit. One rewrite is one step on the user's timeline, however many calls it makes.
//!
//! Replacing a value takes constant time: the old one forwards to the new one. Everything read
//! through the editor has been forwarded already, and one sweep at the end updates the function.
//! Binds look after themselves: they follow a replaced value, and become unavailable when their
//! value is removed or no longer dominates them.

mod blocks;
mod copy;
mod incoming;
mod instructions;
mod pending;
mod read;

use std::ops::{Deref, DerefMut};

use strata_base::arithmetic::Scalar;
use strata_base::{Fate, Journal, Message, Name};

pub use copy::Copies;
pub use incoming::EdgeId;
pub use instructions::At;

use crate::{Function, Region, RegionData, Shape, ShapeData, Slot, SlotData, Symbol, Value};
use incoming::Incoming;
use pending::Pending;

pub struct Editor<'a> {
    function: &'a mut Function,
    journal: &'a mut Journal<Function>,
    pending: Pending,
    incoming: Incoming,
    is_rewriting: bool,
}

impl<'a> Editor<'a> {
    /// Lets `pass` edit a function, and then sweeps it.
    pub fn edit(
        function: &'a mut Function,
        journal: &'a mut Journal<Function>,
        pass: impl FnOnce(&mut Editor<'a>),
    ) {
        let incoming = Incoming::new(function);
        let mut editor = Editor {
            function,
            journal,
            pending: Pending::default(),
            incoming,
            is_rewriting: false,
        };

        pass(&mut editor);
        editor.pending.finish(editor.function);
    }

    /// Starts one change, which lasts until the result is dropped. `reason` is called only when
    /// recording, and is lent the editor so that it can quote the code.
    pub fn rewrite(
        &mut self,
        subject: Value,
        reason: impl FnOnce(&Self) -> Message,
    ) -> Rewrite<'_, 'a> {
        assert!(!self.is_rewriting, "rewrites do not nest");
        self.is_rewriting = true;

        let (origin, reason) = (self.origin(subject), self.worded(reason));
        let was_taken = self.journal.before.is_some();
        self.journal.begin(self.function, subject.into(), origin, reason);

        if let Some(snapshot) = self.journal.before.as_mut().filter(|_| !was_taken) {
            self.pending.finish(snapshot);
        }
        Rewrite { editor: self }
    }

    /// Records a change that a reader might expect, and why it was not made.
    pub fn refuse(&mut self, subject: Value, reason: impl FnOnce(&Self) -> Message) {
        let (origin, reason) = (self.origin(subject), self.worded(reason));

        self.journal.refuse(subject.into(), origin, reason);
    }

    /// Whether refusals are kept. Work that serves only to explain one can be skipped if not.
    pub fn is_recording(&self) -> bool {
        self.journal.is_recording()
    }

    /// How many rewrites there have been.
    pub fn changes(&self) -> usize {
        self.journal.changes
    }

    /// The function, for an analysis. After a change this sweeps it, which takes linear time.
    pub fn function(&mut self) -> &Function {
        self.pending.catch_up(self.function);
        self.function
    }

    fn worded<Reason>(&self, reason: Reason) -> impl FnOnce() -> Message + use<Reason>
    where
        Reason: FnOnce(&Self) -> Message,
    {
        let message = self.is_recording().then(|| reason(self));

        || message.expect("the journal asks only when it is recording")
    }
}

/// Adding to the function's tables changes no code, so it needs no reason.
impl Editor<'_> {
    pub fn constant(&mut self, scalar: impl Into<Scalar>) -> Value {
        self.function.constant(scalar)
    }

    pub fn address(&mut self, name: Name) -> Value {
        self.function.address(name)
    }

    pub fn symbol(&mut self, name: Name) -> Symbol {
        self.function.symbol(name)
    }

    pub fn region(&mut self, region: RegionData) -> Region {
        self.function.region(region)
    }

    pub fn shape(&mut self, shape: ShapeData) -> Shape {
        self.function.shape(shape)
    }

    pub fn slot(&mut self, slot: SlotData) -> Slot {
        self.function.slots.push(slot)
    }
}

/// One change in progress. It reads as the editor does.
pub struct Rewrite<'editor, 'a> {
    editor: &'editor mut Editor<'a>,
}

impl Rewrite<'_, '_> {
    fn record(&mut self, value: Value, fate: Fate) {
        self.journal.fate(value.into(), fate);
    }
}

impl Drop for Rewrite<'_, '_> {
    fn drop(&mut self) {
        let Editor { function, journal, pending, is_rewriting, .. } = self.editor;
        let was_taken = journal.after.is_some();

        *is_rewriting = false;
        journal.end(function);

        if let Some(snapshot) = journal.after.as_mut().filter(|_| !was_taken) {
            pending.finish(snapshot);
        }
    }
}

impl<'a> Deref for Rewrite<'_, 'a> {
    type Target = Editor<'a>;

    fn deref(&self) -> &Editor<'a> {
        self.editor
    }
}

impl<'a> DerefMut for Rewrite<'_, 'a> {
    fn deref_mut(&mut self) -> &mut Editor<'a> {
        self.editor
    }
}
