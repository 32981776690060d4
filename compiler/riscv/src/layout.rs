//! Block layout: orders the blocks so that as few jumps as possible are run.
//!
//! A block that runs straight on into its successor needs no jump. The edges that would save the
//! most are taken first, and each joins two chains of blocks into one (Pettis and Hansen, "Profile
//! guided code positioning"). A loop that tests at its top comes out with the test at its bottom,
//! because the jump back is the edge that saves the most.

use cranelift_entity::SecondaryMap;
use strata_base::{Fate, Journal, message, side_table};
use strata_mir::{Block, Function};

use crate::graph::{self, Destinations};

/// An edge that could be a fall-through.
struct Candidate {
    from: Block,
    to: Block,
    jumps_saved: f32,
}

pub fn arrange(function: &mut Function, journal: &mut Journal<Function>) {
    let destinations = Destinations::of(function);
    let next = link_chains(function, candidates(function, &destinations));
    let order = concatenate(function, &destinations, &next);

    let mut was_next = SecondaryMap::<Block, Option<Block>>::new();
    for (block, following) in destinations.sequence(function) {
        was_next[block] = following;
    }

    let mut moved = (order.iter().copied())
        .filter_map(|block| next[block].filter(|&to| was_next[block] != Some(to)))
        .map(|block| function.terminator(block))
        .peekable();

    let Some(&subject) = moved.peek() else { return };
    let moved: Vec<_> = moved.collect();

    journal.begin(
        function,
        subject.into(),
        function[subject].origin,
        || message!("layout-chains", blocks: Count = moved.len()),
    );
    for node in moved {
        journal.fate(node.into(), Fate::Moved);
    }
    function.order = order;
    journal.end(function);
}

/// The edges between blocks that have code, best first.
fn candidates(function: &Function, destinations: &Destinations) -> Vec<Candidate> {
    let incoming = graph::incoming_edge_counts(function);
    let mut candidates = Vec::new();

    for (from, following) in destinations.sequence(function) {
        let frequency = function[from].frequency;

        // A branch can take its common edge itself, so only its rare one would need a jump.
        let share = |to: Block| match incoming[to] {
            1 => function[to].frequency.min(frequency - function[to].frequency).max(0.0),
            _ if function[to].loop_depth < function[from].loop_depth => frequency / 8.0,
            _ => frequency / 2.0,
        };
        let jumps_saved = match function[from].edges.len() {
            1 => frequency,
            _ => function.successors(from).map(share).fold(frequency, f32::min),
        };

        let first = candidates.len();
        let targets = function.successors(from).map(|to| destinations.get(to));
        candidates.extend(targets.map(|to| Candidate { from, to, jumps_saved }));

        // Between equals, the order of the source reads best.
        candidates[first..].sort_by_key(|candidate| Some(candidate.to) != following);
    }

    candidates.sort_by(|a, b| b.jumps_saved.total_cmp(&a.jumps_saved));
    candidates
}

/// For each block, the one that it will run on into.
fn link_chains(
    function: &Function,
    candidates: Vec<Candidate>,
) -> SecondaryMap<Block, Option<Block>> {
    let mut next = side_table(function.blocks.len());
    let mut is_linked_to = SecondaryMap::<Block, bool>::new();
    // For a block at one end of a chain of several, the block at the other end.
    let mut other_end = SecondaryMap::<Block, Option<Block>>::new();

    for Candidate { from, to, .. } in candidates {
        let first = other_end[from].unwrap_or(from);
        let last = other_end[to].unwrap_or(to);

        if Option::is_none(&next[from]) && !is_linked_to[to] && first != to {
            next[from] = Some(to);
            is_linked_to[to] = true;
            (other_end[first], other_end[last]) = (Some(last), Some(first));
        }
    }
    next
}

/// The chains in the order of their first blocks, with each hollow block before its destination.
fn concatenate(
    function: &Function,
    destinations: &Destinations,
    next: &SecondaryMap<Block, Option<Block>>,
) -> Vec<Block> {
    let mut is_linked_to = SecondaryMap::<Block, bool>::new();
    let mut hollows = SecondaryMap::<Block, Vec<Block>>::new();

    for &block in &function.order {
        if destinations.is_hollow(block) {
            hollows[destinations.get(block)].push(block);
        } else if let Some(to) = next[block] {
            is_linked_to[to] = true;
        }
    }

    (function.order.iter().copied())
        .filter(|&block| !is_linked_to[block] && !destinations.is_hollow(block))
        .flat_map(|first| std::iter::successors(Some(first), |&block| next[block]))
        .flat_map(|block| hollows[block].iter().copied().chain([block]))
        .collect()
}
