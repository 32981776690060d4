//! An allocator's answer: where each value lives at each position.

use cranelift_entity::SecondaryMap;
use serde::Serialize;
use strata_base::side_table;

use super::intervals::{IntervalId, Intervals};
use super::timeline::Position;
use crate::{PhysicalRegister, Register};

/// The part of an interval within `from..to`, which stays in one place.
///
/// A piece in a register starts at a definition or in the gap before an instruction, where a move
/// can go. A piece on the stack may start anywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Piece {
    pub interval: IntervalId,
    pub from: Position,
    pub to: Position,
    /// `None` on the stack. A constant is then nowhere, and is made again when it is wanted.
    pub register: Option<PhysicalRegister>,
}

pub struct Assignment<'a> {
    intervals: &'a Intervals,
    /// In order of interval, and then of position.
    pieces: Vec<Piece>,
    /// Where each interval's pieces start and end in that list.
    bounds: SecondaryMap<IntervalId, (u32, u32)>,
}

impl<'a> Assignment<'a> {
    /// The pieces must cover every interval without overlapping.
    pub fn new(intervals: &'a Intervals, mut pieces: Vec<Piece>) -> Assignment<'a> {
        pieces.sort_unstable_by_key(|piece| (piece.interval, piece.from));

        let mut bounds = side_table(intervals.all.len());
        let mut first = 0;

        for group in pieces.chunk_by(|one, other| one.interval == other.interval) {
            let end = first + group.len() as u32;

            bounds[group[0].interval] = (first, end);
            first = end;
        }

        Assignment { intervals, pieces, bounds }
    }

    pub fn pieces(&self, interval: IntervalId) -> &[Piece] {
        let (first, end) = self.bounds[interval];

        &self.pieces[first as usize..end as usize]
    }

    /// The physical register behind an operand, at a position where it is live.
    pub fn register_at(&self, operand: Register, position: Position) -> Option<PhysicalRegister> {
        if let Register::Physical(register) = operand {
            return Some(register);
        }

        let pieces = self.pieces(self.intervals.of_register(operand)?);
        pieces[pieces.partition_point(|piece| piece.from <= position) - 1].register
    }

    pub fn is_live(&self, operand: Register, position: Position) -> bool {
        let interval = self.intervals.of_register(operand).map(|id| &self.intervals.all[id]);
        let range = interval.and_then(|interval| interval.range_at(position));

        range.is_some_and(|range| Register::Virtual(range.value) == operand)
    }
}
