//! The code on both sides of a step or of one rewrite, marked up to be looked at.

use std::rc::Rc;

use strata_base::{Listing, Note, NoteKind, Provenance};
use strata_driver::Compilation;

use super::lines::{Change, Lines, align};
use super::merged::{MergedGraph, merge};
use super::sheet::{Sheet, Side};
use super::{Form, Replay, Step};

pub struct Scene<'a> {
    compilation: &'a Compilation,
    step: &'a Step,
    note: Option<&'a Note>,
    pub before: Rc<Form>,
    pub after: Rc<Form>,
    /// Whether the two sides differ by the one rewrite, and not by the whole step.
    pub is_one_rewrite: bool,
}

impl Replay {
    /// A whole step, or one of its notes. They are numbered as in [`Step::changes_first`].
    pub fn scene<'a>(
        &self,
        compilation: &'a Compilation,
        step: &'a Step,
        number: Option<usize>,
    ) -> Scene<'a> {
        let note = number.and_then(|number| step.changes_first().nth(number));
        let change = number.filter(|_| note.is_some_and(|note| note.kind == NoteKind::Change));
        let rewrite = change.and_then(|change| self.around_change(compilation, step, change));

        let is_one_rewrite = rewrite.is_some();
        let (before, after) = match rewrite {
            Some((before, after)) => (Rc::new(before), Rc::new(after)),
            None => (step.before.clone(), step.after.clone()),
        };

        Scene { compilation, step, note, before, after, is_one_rewrite }
    }
}

impl Scene<'_> {
    /// Whether an id means the same node on both sides. If so, the sides are level, row by row.
    pub fn shares_ids(&self) -> bool {
        self.step.before.shares_ids_with(&self.step.after)
    }

    /// The two sides as text.
    pub fn sheets(&self) -> [Sheet; 2] {
        let listings = [&self.before, &self.after].map(|form| form.listing(self.compilation));
        let provenance = self.step.after.provenance();
        let [before, after] = self.sides(listings.each_ref(), &provenance);
        let [mut left, mut right] = [Sheet::default(), Sheet::default()];

        if !self.shares_ids() {
            before.translated(Change::ChangedFrom).for_each(|it| left.push(&before, it));
            after.translated(Change::ChangedTo).for_each(|it| right.push(&after, it));
            return [left, right];
        }

        for stretch in align(before.whole(), after.whole()) {
            stretch.before.into_iter().for_each(|entry| left.push(&before, entry));
            stretch.after.into_iter().for_each(|entry| right.push(&after, entry));

            left.pad_to(right.rows.len());
            right.pad_to(left.rows.len());

            if let Some((old, new)) = stretch.shared {
                left.push(&before, old);
                right.push(&after, new);
            }
        }
        [left, right]
    }

    /// `None` above TIR. A step that makes a new layer has only its result to show.
    pub fn graph(&self) -> Option<MergedGraph> {
        let new = self.after.graph()?;
        let old = if self.shares_ids() { &self.before } else { &self.after }.graph()?;

        let provenance = self.step.after.provenance();
        let [before, after] = self.sides([&old.listing, &new.listing], &provenance);

        Some(merge([&old, &new], [&before, &after]))
    }

    fn sides<'a>(
        &'a self,
        listings: [&'a Listing; 2],
        provenance: &'a Provenance,
    ) -> [Side<'a>; 2] {
        let side = |listing, is_layer_above: bool| {
            let lines = Lines::new(listing);
            let node = |it: &Note| if is_layer_above { it.origin.parent } else { Some(it.subject) };

            Side {
                subjects: lines.showing(&self.note.and_then(node).into_iter().collect()),
                noted: lines.showing(&self.step.changes().filter_map(node).collect()),
                lines,
                provenance,
                map: &self.compilation.map,
            }
        };

        [side(listings[0], !self.shares_ids()), side(listings[1], false)]
    }
}
