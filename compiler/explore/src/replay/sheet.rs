//! Lines taken from the listings before and after a change, and put together with signs.

use std::ops::Range;

use strata_base::{HashSet, Provenance, SourceMap, Span, Styled};

use super::lines::{Change, Entry, Lines};

const NO_SIGN: &str = "  ";

/// Lines of code, each with a sign in front if something happened to it.
#[derive(Default)]
pub struct Sheet {
    pub text: String,
    pub styles: Vec<Styled>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Copy)]
pub struct Row {
    /// `None` for a gap that keeps the two sides level.
    pub change: Option<Change>,
    /// Whether it shows the node that the chosen note is about.
    pub is_subject: bool,
    pub source: Option<Span>,
}

/// The lines of the code before, or of the code after.
pub(super) struct Side<'a> {
    pub lines: Lines<'a>,
    /// The lines that the chosen note is about, and those that any change is about.
    pub subjects: HashSet<usize>,
    pub noted: HashSet<usize>,
    pub provenance: &'a Provenance,
    pub map: &'a SourceMap,
}

impl<'a> Side<'a> {
    pub fn whole(&self) -> (&Lines<'a>, Range<usize>) {
        (&self.lines, 0..self.lines.lines.len())
    }

    pub fn is_indented(&self, index: usize) -> bool {
        self.lines.listing.text[self.lines.lines[index].span.range()].starts_with(NO_SIGN)
    }

    /// In a translation every line is new, so only those that a note is about are marked.
    pub fn translated(&self, change: Change) -> impl Iterator<Item = Entry> {
        let entry = move |it| (it, if self.noted.contains(&it) { change } else { Change::Same });

        self.whole().1.map(entry)
    }
}

impl Sheet {
    /// The row to look at first: the chosen note's, or else the first at which the sides differ.
    pub fn focus(&self) -> Option<usize> {
        let differs = || self.rows.iter().position(|row| row.change != Some(Change::Same));

        self.rows.iter().position(|row| row.is_subject).or_else(differs)
    }

    pub(super) fn push(&mut self, side: &Side, entry: Entry) {
        self.text.push_str(sign(entry.1));
        self.copy(side, entry, 0);
    }

    /// In a graph, a sign takes the place of the indentation, so a label has none.
    pub(super) fn push_in_block(&mut self, side: &Side, entry: Entry) {
        let sign = if side.is_indented(entry.0) { sign(entry.1) } else { "" };

        self.text.push_str(sign);
        self.copy(side, entry, sign.len() as u32);
    }

    pub(super) fn pad_to(&mut self, rows: usize) {
        while self.rows.len() < rows {
            self.text.push('\n');
            self.rows.push(Row { change: None, is_subject: false, source: None });
        }
    }

    fn copy(&mut self, side: &Side, (index, change): Entry, skipped: u32) {
        let (listing, line) = (side.lines.listing, &side.lines.lines[index]);
        let copied = Span { start: line.span.start + skipped, ..line.span };

        let first = listing.styles.partition_point(|word| word.span.start < copied.start);
        let words = listing.styles[first..].iter().take_while(|word| word.span.end <= copied.end);
        let here = self.text.len() as u32;
        let moved = |offset| offset - copied.start + here;

        self.styles.extend(words.map(|&Styled { span, style }| Styled {
            span: Span { start: moved(span.start), end: moved(span.end) },
            style,
        }));
        self.text.push_str(&listing.text[copied.range()]);
        self.text.push('\n');

        self.rows.push(Row {
            change: Some(change),
            is_subject: side.subjects.contains(&index),
            source: line.origin.and_then(|origin| {
                side.map.span(side.provenance.item_of(origin.frame), origin.range)
            }),
        });
    }
}

fn sign(change: Change) -> &'static str {
    match change {
        Change::Same => NO_SIGN,
        Change::Added => "+ ",
        Change::Removed => "- ",
        Change::ChangedFrom | Change::ChangedTo => "~ ",
        Change::MovedFrom => "< ",
        Change::MovedTo => "> ",
    }
}
