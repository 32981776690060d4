//! Graph colouring with iterated coalescing.
//!
//! Two values interfere if they are live at the same time, so allocating K registers is colouring
//! the interference [`graph`] with K colours. A round first takes the graph apart, one vertex at a
//! time ([`reduce`]), and then puts the vertices back in the opposite order, giving each a register
//! that none of its neighbours has. A value that finds none is spilled: it lives in the frame, and
//! has a register only for the moment of each use. That changes the graph, so a new round begins.
//!
//! See Briggs, Cooper and Torczon, "Improvements to Graph Coloring Register Allocation" (1994), and
//! George and Appel, "Iterated Register Coalescing" (1996).

mod graph;
mod record;
mod reduce;

use cranelift_entity::SecondaryMap;
use strata_base::Journal;

use super::{AllocationOptions, Analysis, Piece};
use crate::{Class, Function, PhysicalRegister, Target, VirtualRegister};
pub use graph::{Graph, Partner, Vertex, VertexId};
use record::Recorder;
pub use record::{ColouringStep, Round};
use reduce::Group;

type Colours = SecondaryMap<VertexId, Option<PhysicalRegister>>;
type Spilled = SecondaryMap<VirtualRegister, bool>;

/// Places every interval. The rounds are listed only if the journal is recording.
pub(super) fn colour(
    function: &Function,
    target: &Target,
    analysis: &Analysis,
    options: AllocationOptions,
    journal: &mut Journal<Function>,
) -> (Vec<Piece>, Vec<Round>) {
    let allowed = [Class::Integer, Class::Float].map(|class| options.registers(target, class));
    let mut recorder = Recorder::new(function, target, &analysis.liveness, journal);
    let mut spilled = Spilled::new();

    loop {
        let mut graph = Graph::new(function, target, analysis, &allowed, &spilled);
        let mut losers = graph.crowded_out();
        let mut colours = Colours::new();

        if losers.is_empty() {
            graph.connect(&analysis.liveness);

            let stack = reduce::reduce(&graph, &mut recorder);
            losers = select(&graph, &stack, &allowed, &mut colours, &mut recorder);
        } else {
            for &vertex in &losers {
                recorder.note(&graph, ColouringStep::CrowdOut { vertex });
            }
        }

        if losers.is_empty() {
            let pieces = pieces(analysis, &graph, &colours, &spilled);

            recorder.end_round(graph);
            return (pieces, recorder.rounds);
        }

        for loser in losers {
            let Vertex { value, is_momentary, .. } = graph.vertices[loser];

            assert!(!is_momentary, "{}: too few registers", function.name);
            spilled[value] = true;
        }
        recorder.end_round(graph);
    }
}

/// Colours the groups from the top of the stack down, and returns the vertices that get no colour.
fn select(
    graph: &Graph,
    stack: &[Group],
    allowed: &[Vec<PhysicalRegister>; 2],
    colours: &mut Colours,
    recorder: &mut Recorder,
) -> Vec<VertexId> {
    let mut losers = Vec::new();

    for group in stack.iter().rev() {
        let vertex = group.members[0];
        let neighbours = group.members.iter().flat_map(|&member| &graph.neighbours[member]);
        let free = neighbours
            .filter_map(|&neighbour| colours[neighbour])
            .fold(group.registers, |free, taken| free & !(1 << taken.0));
        let is_free = |register: &PhysicalRegister| free & (1 << register.0) != 0;

        let hinted = copied_registers(graph, group, colours).into_iter().find(is_free);
        let of_class = &allowed[graph.vertices[vertex].class as usize];

        let Some(register) = hinted.or_else(|| of_class.iter().copied().find(is_free)) else {
            recorder.note(graph, ColouringStep::Spill { vertex });
            losers.extend(&group.members);
            continue;
        };

        let saves_copy = hinted.is_some();
        recorder.note(graph, ColouringStep::Select { vertex, register, saves_copy });

        for &member in &group.members {
            colours[member] = Some(register);
        }
    }
    losers
}

/// The registers that a group is copied to or from, the most frequent copy first. This is biased
/// colouring: it removes copies that could not be coalesced, and those of the calling convention.
fn copied_registers(graph: &Graph, group: &Group, colours: &Colours) -> Vec<PhysicalRegister> {
    let partners = group.members.iter().flat_map(|&member| &graph.partners[member]);

    let mut copies: Vec<_> = partners
        .filter_map(|&(partner, frequency)| match partner {
            Partner::Register(register) => Some((register, frequency)),
            Partner::Vertex(vertex) => Some((colours[vertex]?, frequency)),
        })
        .collect();

    copies.sort_by(|first, second| second.1.total_cmp(&first.1));
    copies.into_iter().map(|(register, _)| register).collect()
}

/// A piece for each range of each vertex, and pieces on the stack for the rest of a spilled value.
fn pieces(analysis: &Analysis, graph: &Graph, colours: &Colours, spilled: &Spilled) -> Vec<Piece> {
    let piece = |value: VirtualRegister, from, to, register| {
        let interval = analysis.intervals.of_value[value].expect("a live value has an interval");

        Piece { interval, from, to, register }
    };

    let mut pieces = Vec::new();

    for (id, vertex) in &graph.vertices {
        let ranges = vertex.ranges.iter();

        pieces.extend(ranges.map(|range| piece(vertex.value, range.start, range.end, colours[id])));
    }

    for (value, life) in analysis.liveness.lives.iter().filter(|&(value, _)| spilled[value]) {
        let mut moments = graph::moments(value, life).peekable();

        for range in &life.ranges {
            let mut from = range.start;

            while let Some(moment) = moments.next_if(|moment| moment.start < range.end) {
                pieces
                    .extend((from < moment.start).then(|| piece(value, from, moment.start, None)));
                from = moment.end;
            }
            pieces.extend((from < range.end).then(|| piece(value, from, range.end, None)));
        }
    }
    pieces
}
