//! Compares two listings of one function by the ids of their nodes.
//!
//! Comparing text would take `v7 = add v1, 2` and `v7 = add v5, 2` for strangers, and two copies of
//! `jump b1` for one instruction. Ids are never reused, so they tell what really happened.

use std::ops::Range;

use strata_base::{DECLARATION, HashMap, HashSet, Listing, NodeId, Origin, Span, Style, keywords};

keywords! {
    /// What happened to a line, a block or an edge.
    pub enum Change {
        Same = "same",
        Added = "added",
        Removed = "removed",
        /// A line as it was, and as it is now.
        ChangedFrom = "changed-from",
        ChangedTo = "changed-to",
        /// The place that a line left, and the one that it came to.
        MovedFrom = "moved-from",
        MovedTo = "moved-to",
    }
}

pub(super) struct Lines<'a> {
    pub listing: &'a Listing,
    pub lines: Vec<Line<'a>>,
    keys: HashSet<Key<'a>>,
}

pub(super) struct Line<'a> {
    pub span: Span,
    pub origin: Option<Origin>,
    text: &'a str,
    key: Key<'a>,
    /// The label above it.
    block: &'a str,
}

/// What a line shows, and which of the lines that show it this one is.
type Key<'a> = (Identity<'a>, u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Identity<'a> {
    Node(NodeId),
    Label(&'a str),
    Declaration(&'a str),
}

/// A line of one side, by its index, and what happened to it.
pub(super) type Entry = (usize, Change);

/// Lines that only one side has at this place, and then a line that both have.
pub(super) struct Stretch {
    pub before: Vec<Entry>,
    pub after: Vec<Entry>,
    pub shared: Option<(Entry, Entry)>,
}

impl<'a> Lines<'a> {
    pub fn new(listing: &'a Listing) -> Self {
        let mut lines = split(&listing.text);

        // Inner marks come later, so a line ends up with the innermost node that it begins in.
        for mark in &listing.marks {
            let first = lines.partition_point(|line| line.first_word() < mark.span.start);

            for line in lines[first..].iter_mut().take_while(|it| it.first_word() < mark.span.end) {
                line.origin = Some(mark.origin);
                line.key.0 = match mark.node {
                    DECLARATION => Identity::Declaration(line.text),
                    node => Identity::Node(node),
                };
            }
        }

        let mut counts: HashMap<Identity, u32> = HashMap::default();
        let mut block = "";

        for line in &mut lines {
            if let Some(label) = label_at(listing, line.span.start) {
                (line.key.0, block) = (Identity::Label(label), label);
            }
            if let Identity::Node(_) = line.key.0 {
                line.block = block;
            }
            line.key.1 = *counts.entry(line.key.0).and_modify(|count| *count += 1).or_default();
        }

        Lines { listing, keys: lines.iter().map(|line| line.key).collect(), lines }
    }

    /// The lines that begin within a part of the text.
    pub fn within(&self, part: Span) -> Range<usize> {
        let index = |offset| self.lines.partition_point(|line| line.span.start < offset);

        index(part.start)..index(part.end)
    }

    /// The line on which each of some nodes begins.
    pub fn showing(&self, nodes: &HashSet<NodeId>) -> HashSet<usize> {
        let marks = self.listing.marks.iter().filter(|mark| nodes.contains(&mark.node));
        let lines =
            marks.map(|mark| self.lines.partition_point(|it| it.span.end <= mark.span.start));

        lines.filter(|&it| self.lines.get(it).is_some_and(|line| !line.is_label())).collect()
    }
}

impl<'a> Line<'a> {
    fn place(&self) -> (Key<'a>, &'a str) {
        (self.key, self.block)
    }

    fn is_label(&self) -> bool {
        matches!(self.key.0, Identity::Label(_))
    }

    fn first_word(&self) -> u32 {
        self.span.end - self.text.len() as u32
    }
}

fn split(text: &str) -> Vec<Line<'_>> {
    let mut start = 0;

    let lines = text.split_terminator('\n').map(|whole| {
        let span = Span::from(start..start + whole.len());
        let text = whole.trim_start();

        start += whole.len() + 1;
        Line { span, text, origin: None, key: (Identity::Declaration(text), 0), block: "" }
    });
    lines.collect()
}

fn label_at(listing: &Listing, offset: u32) -> Option<&str> {
    let index = listing.styles.binary_search_by_key(&offset, |word| word.span.start).ok()?;
    let word = listing.styles[index];

    (word.style == Style::Label).then(|| &listing.text[word.span.range()])
}

/// Lines up a part of one side with a part of the other.
///
/// Of the lines that stayed in their block, as many as possible count as not having moved.
pub(super) fn align(
    (before, old): (&Lines, Range<usize>),
    (after, new): (&Lines, Range<usize>),
) -> Vec<Stretch> {
    let new_places: HashMap<_, _> = new.clone().map(|it| (after.lines[it].place(), it)).collect();
    let partner = |index: usize| Some((index, *new_places.get(&before.lines[index].place())?));
    let pairs: Vec<_> = old.clone().filter_map(partner).collect();

    let left = |index: usize| match after.keys.contains(&before.lines[index].key) {
        true => (index, Change::MovedFrom),
        false => (index, Change::Removed),
    };
    let came = |index: usize| match before.keys.contains(&after.lines[index].key) {
        true => (index, Change::MovedTo),
        false => (index, Change::Added),
    };
    let stayed = |from: usize, to: usize| match before.lines[from].text == after.lines[to].text {
        true => ((from, Change::Same), (to, Change::Same)),
        false => ((from, Change::ChangedFrom), (to, Change::ChangedTo)),
    };

    let mut next = (old.start, new.start);
    let anchors = longest_in_order(&pairs).into_iter().chain([(old.end, new.end)]);

    let stretches = anchors.map(|(from, to)| {
        let (first_old, first_new) = std::mem::replace(&mut next, (from + 1, to + 1));

        Stretch {
            before: (first_old..from).map(left).collect(),
            after: (first_new..to).map(came).collect(),
            shared: (from < old.end).then(|| stayed(from, to)),
        }
    });
    stretches.collect()
}

/// The longest selection of pairs whose second halves increase, by patience sorting.
fn longest_in_order(pairs: &[(usize, usize)]) -> Vec<(usize, usize)> {
    // `ends[n]` is the pair that ends the best selection of length `n + 1` so far.
    let mut ends: Vec<usize> = Vec::new();
    let mut previous = Vec::with_capacity(pairs.len());

    for (index, pair) in pairs.iter().enumerate() {
        let length = ends.partition_point(|&end| pairs[end].1 < pair.1);

        previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }

    let backwards = std::iter::successors(ends.last().copied(), |&index| previous[index]);
    let mut longest: Vec<_> = backwards.map(|index| pairs[index]).collect();

    longest.reverse();
    longest
}
