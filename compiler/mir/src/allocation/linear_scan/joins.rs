//! Keeps a value where the most frequent path left it.
//!
//! The scan sees the blocks in a row, but control does not flow that way. If a rare block moves a
//! value and the value simply stays in its new place, every other edge into the next block has to
//! move it too. So the piece is cut there, and the rest goes where those edges already have it.

use smallvec::SmallVec;

use super::Scan;
use crate::allocation::Piece;
use crate::allocation::timeline::{Position, Timeline};
use crate::{Function, PhysicalRegister};

/// How many blocks ahead, and how many edges into each, are looked at, so that the time is linear.
const BLOCKS_READ: usize = 24;
const EDGES_READ: usize = 8;

/// A forward edge into a block.
#[derive(Clone, Copy)]
pub struct Arrival {
    /// The last position of its source.
    from: Position,
    frequency: f32,
}

pub type Arrivals = SmallVec<[Arrival; 2]>;

/// The edges into each block, by its rank.
pub fn arrivals(function: &Function, timeline: &Timeline) -> Vec<Arrivals> {
    let mut arrivals = vec![Arrivals::new(); timeline.spans.len()];

    for source in &timeline.spans {
        let targets = function.successors(source.block).map(|to| timeline.span(to));

        for target in targets.filter(|target| target.start > source.start) {
            let frequency = timeline.edge_frequency(function, source.block, target.block);
            let list = &mut arrivals[timeline.rank(target.block)];

            if list.len() < EDGES_READ {
                list.push(Arrival { from: source.end - 1, frequency });
            }
        }
    }
    arrivals
}

impl Scan<'_> {
    /// The start of the first block in a piece that is mostly entered from in front of the piece,
    /// with the value in some other place than `register`.
    pub(super) fn next_join(
        &self,
        piece: Piece,
        register: Option<PhysicalRegister>,
    ) -> Option<Position> {
        let timeline = &self.analysis.timeline;
        let interval = self.interval(piece);

        if interval.ranges[0].start == piece.from {
            return None;
        }

        let ranks = timeline.rank_at(piece.from) + 1..=timeline.rank_at(piece.to - 1);

        let rank = ranks.take(BLOCKS_READ).find(|&rank| {
            let votes = self.arrivals[rank].iter().map(|arrival| {
                let is_elsewhere = arrival.from < piece.from
                    && interval.range_at(arrival.from).is_some()
                    && self.register_at(piece, arrival.from) != register;

                if is_elsewhere { arrival.frequency } else { -arrival.frequency }
            });

            interval.range_at(timeline.spans[rank].start + 1).is_some() && votes.sum::<f32>() > 0.0
        })?;

        Some(timeline.spans[rank].start)
    }

    /// For a piece that starts with a block, where each edge has the value, and how often it runs.
    pub(super) fn places_on_arrival(
        &self,
        piece: Piece,
    ) -> impl Iterator<Item = (Option<PhysicalRegister>, f32)> {
        let timeline = &self.analysis.timeline;
        let rank = timeline.rank_at(piece.from);
        let is_at_start = piece.from <= timeline.spans[rank].start + 1;

        (self.arrivals[rank].iter())
            .filter(move |arrival| {
                is_at_start && self.interval(piece).range_at(arrival.from).is_some()
            })
            .map(move |arrival| (self.register_at(piece, arrival.from), arrival.frequency))
    }

    /// Whether a piece starts with a block that is mostly entered with the value on the stack.
    /// A loop's header does not count, because a reload in front of it is the cheapest there is.
    pub(super) fn arrives_on_stack(&self, piece: Piece) -> bool {
        let mut around = self.analysis.timeline.loops_around(piece.from);
        let is_header = around.next().is_some_and(|around| piece.from <= around.start + 1);

        let votes = self.places_on_arrival(piece).map(|(register, frequency)| match register {
            Some(_) => -frequency,
            None => frequency,
        });

        !is_header && votes.sum::<f32>() > 0.0
    }

    /// The register that the value has to be in when the loop around a piece goes round again.
    pub(super) fn register_at_header(&self, piece: Piece) -> Option<PhysicalRegister> {
        let around = self.analysis.timeline.loops_around(piece.from).next()?;

        self.register_at(piece, around.start + 1)
    }

    /// Asks other values to keep off that register while the piece may want it back.
    pub(super) fn await_register(&mut self, piece: Piece) {
        if let Some(register) = self.register_at_header(piece)
            && let Some(around) = self.analysis.timeline.loops_around(piece.from).next()
        {
            let awaited = &mut self.awaited[usize::from(register.0)];

            *awaited = around.end.min(piece.to).max(*awaited);
        }
    }

    /// The register that a piece's interval had at a position that the scan has passed.
    fn register_at(&self, piece: Piece, position: Position) -> Option<PhysicalRegister> {
        let assigned = &self.assigned[piece.interval];
        let before = assigned.partition_point(|&id| self.pieces[id].from <= position);
        let earlier = self.pieces[*assigned[..before].last()?];

        earlier.register.filter(|_| position < earlier.to)
    }
}
