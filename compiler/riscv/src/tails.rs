//! Tail duplication: a short block is copied to where control would have jumped to it.

use strata_base::{Fate, HashMap, Journal, NodeId, Origin, message};
use strata_mir::{Block, Function, Kind};

use crate::TARGET;
use crate::graph::{self, Destinations};

/// The most instructions that a block may have and still be copied.
const SHORT: usize = 5;
/// Every copy of an exit may get an epilogue, so one that many edges share is left alone.
const MOST_COPIES: u32 = 8;

/// Gives each edge into a short exit its own copy. That saves a jump, and a path that needs no
/// frame no longer shares its exit with one that does.
pub fn copy_exits(function: &mut Function, journal: &mut Journal<Function>) {
    let incoming = graph::incoming_edge_counts(function);
    let mut remaining = incoming.clone();
    let mut copier = None;

    for index in 0..function.order.len() {
        let from = function.order[index];

        for edge in 0..function[from].edges.len() {
            let exit = function[from].edges[edge].to;

            if remaining[exit] < 2 || incoming[exit] > MOST_COPIES {
                continue;
            }
            if !is_short(function, exit) || !graph::ends_in(function, exit, Kind::Exit) {
                continue;
            }

            let subject = function.terminator(exit);
            journal.begin(function, subject.into(), function[subject].origin, || {
                message!("tail-exit-copied", block = exit, from = from)
            });

            let copy = function.blocks.push(Default::default());
            function[copy].frequency = function[exit].frequency / incoming[exit] as f32;
            function[from].edges[edge].to = copy;
            function.order.push(copy);
            copier
                .get_or_insert_with(|| Copier::new(function))
                .append(function, copy, exit, journal);

            remaining[exit] -= 1;
            journal.end(function);
        }
    }
}

/// Replaces a jump to a short block that ends in a branch, such as the step and test of a loop.
pub fn copy_tests(function: &mut Function, journal: &mut Journal<Function>) {
    let destinations = Destinations::of(function);
    let mut copier = None;

    for (from, following) in destinations.sequence(function) {
        let [edge] = &function[from].edges[..] else { continue };
        let (first, test) = (edge.to, destinations.get(edge.to));

        if Some(test) == following || function[test].loop_depth == 0 {
            continue;
        }
        if !is_short(function, test) || !graph::ends_in(function, test, Kind::Branch) {
            continue;
        }

        let jump = function.terminator(from);
        journal.begin(function, jump.into(), function[jump].origin, || {
            message!("tail-test-copied", block = test, from = from)
        });
        journal.fate(jump.into(), Fate::Removed);

        // The binds of any hollow blocks on the way come along too.
        let mut block = first;
        loop {
            function[from].instructions.pop();
            copier
                .get_or_insert_with(|| Copier::new(function))
                .append(function, from, block, journal);

            if block == test {
                break;
            }
            block = function[block].edges[0].to;
        }
        journal.end(function);
    }

    graph::drop_unreachable(function);
}

/// A block with a call is never short: a jump costs nothing beside the call.
fn is_short(function: &Function, block: Block) -> bool {
    function
        .code(block)
        .enumerate()
        .all(|(index, node)| index < SHORT && TARGET.kind(&function[node]) != Some(Kind::Call))
}

/// Copies code, and with it the origins of whatever was merged into that code.
struct Copier {
    merged: HashMap<NodeId, Vec<Origin>>,
}

impl Copier {
    fn new(function: &Function) -> Copier {
        let mut merged = HashMap::<NodeId, Vec<Origin>>::default();

        for &(node, origin) in &function.provenance.merged {
            merged.entry(node).or_default().push(origin);
        }
        Copier { merged }
    }

    fn append(
        &mut self,
        function: &mut Function,
        to: Block,
        from: Block,
        journal: &mut Journal<Function>,
    ) {
        for original in function[from].instructions.clone() {
            let copy = function.append(to, function[original].clone()).into();

            if let Some(origins) = self.merged.get(&original.into()).cloned() {
                function.provenance.merged.extend(origins.iter().map(|&origin| (copy, origin)));
                self.merged.insert(copy, origins);
            }
            journal.fate(copy, Fate::Made);
        }
        function[to].edges = function[from].edges.clone();
    }
}
