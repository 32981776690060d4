//! Estimates of what spilling costs, and of the cheapest places to do it.
//!
//! They weigh code by its block's frequency, which grows with the depth of the loops around it.
//! They decide how good the code is, but never whether it is right.

use super::Scan;
use crate::allocation::Piece;
use crate::allocation::timeline::{Position, gap_before};

/// A block that runs less than this share as often as another is cold beside it.
const COLD: f32 = 0.4;

/// A piece that crosses more calls than this is never cheap to spill.
const MANY_CALLS: usize = 16;

/// How far away the next need for a register is. The most remote value is the best one to spill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Remoteness {
    /// How many loops end before that need.
    pub loops_left: u32,
    /// The distance to it, stretched if the value is cheap to get back.
    distance: u32,
}

impl Remoteness {
    pub const NOW: Remoteness = Remoteness { loops_left: 0, distance: 0 };
    const NEVER: Remoteness = Remoteness { loops_left: u32::MAX, distance: u32::MAX };
}

/// The next time that a value has to be in a register.
struct Need {
    remoteness: Remoteness,
    /// How often a reload for it would run.
    frequency: f32,
}

impl Scan<'_> {
    pub(super) fn remoteness(&self, piece: Piece, position: Position) -> Remoteness {
        self.next_need(piece, position).map_or(Remoteness::NEVER, |need| need.remoteness)
    }

    /// In a loop, the next need may be further up the page: it comes in the next iteration.
    fn next_need(&self, piece: Piece, position: Position) -> Option<Need> {
        let timeline = &self.analysis.timeline;
        let interval = self.interval(piece);
        let ahead = interval.first_need(position, Position::MAX);

        let need = |loops_left, distance: u32, reload: Position| {
            let frequency = timeline.frequency_at(reload);
            let rarity = (timeline.frequency_at(position) / frequency).max(1.0);
            let cheapness = if interval.is_constant { 2.0 } else { 1.0 };
            let distance = (distance as f32 * rarity * cheapness) as u32;

            Need { remoteness: Remoteness { loops_left, distance }, frequency }
        };

        let mut loops_left = 0;

        for around in timeline.loops_around(position) {
            if ahead.is_some_and(|ahead| ahead < around.end) {
                break;
            }

            if let Some(behind) = interval.first_need(around.start, position)
                && interval.range_at(around.end - 1).is_some()
            {
                let distance = (around.end - position) + (behind - around.start);
                return Some(need(loops_left, distance, around.end - 1));
            }
            loops_left += 1;
        }

        let ahead = ahead?;
        let outer = timeline.outermost_loop(ahead, position + 1);
        Some(need(loops_left, ahead - position, outer.map_or(ahead, |outer| outer.start - 1)))
    }

    /// Whether a position is on a rare path, which should bear the cost of a spill by itself.
    fn is_cold_before_next_need(&self, piece: Piece, position: Position) -> bool {
        let frequency = self.analysis.timeline.frequency_at(position);

        self.next_need(piece, position).is_some_and(|need| frequency < COLD * need.frequency)
    }

    /// Whether a register that must be given up at `conflict` is better than the stack.
    pub(super) fn is_worth_a_register_until(&self, piece: Piece, conflict: Position) -> bool {
        let interval = self.interval(piece);

        if interval.first_need(piece.from, conflict).is_some() {
            return true;
        }

        let value = interval.ranges_from(piece.from)[0].value;
        let is_born_here = self.analysis.liveness.definition(value).position == piece.from;

        gap_before(conflict) > piece.from
            && (conflict >= piece.to
                || (is_born_here && !interval.is_constant)
                || self.is_cold_before_next_need(piece, conflict))
    }

    /// Where, in the block of a call, a piece has had its last use before that call.
    pub(super) fn idle_from(&self, piece: Piece, call: Position) -> Position {
        let interval = self.interval(piece);
        let earliest = (self.analysis.timeline.span_at(call).start + 2).max(piece.from + 1);

        let last_copy = interval.hints_in(earliest, call).last().map(|hint| hint.position);
        let last_use = interval.last_need_before(call).max(last_copy);

        last_use.map_or(earliest, |position| earliest.max(position + 1))
    }

    /// Where an evicted piece should leave its register: now, or earlier if that costs less.
    pub(super) fn eviction_point(&self, piece: Piece) -> Position {
        let interval = self.interval(piece);
        let last_need = interval.last_need_before(self.position).filter(|&need| need >= piece.from);
        let earliest = last_need.map_or(piece.from, |need| need + 1);

        if interval.range_at(self.position).is_none() {
            return self.position;
        }

        // If the register has been of no use so far, the piece need never have had it.
        let frequency = |position| self.analysis.timeline.frequency_at(position);
        let is_copied = interval.hints_in(piece.from + 1, self.position).next().is_some();
        let is_cold = frequency(self.position) < COLD * frequency(piece.from);

        if last_need.is_none() && (interval.is_constant || !is_copied && !is_cold) {
            return piece.from;
        }

        // A value that leaves in front of a loop is not fetched back each time round.
        let outer = self.analysis.timeline.outermost_loop(self.position, gap_before(earliest));
        let outer = outer.filter(|_| !self.is_cold_before_next_need(piece, self.position));

        outer.map_or(gap_before(self.position), |outer| outer.start).max(earliest)
    }

    /// Where a piece on the stack should next try for a register, if anywhere.
    pub(super) fn reload_point(&self, piece: Piece) -> Option<Position> {
        let timeline = &self.analysis.timeline;
        let interval = self.interval(piece);
        let now = self.position.max(piece.from);
        let need = interval.first_need(now, piece.to);

        let terminator = timeline.span_at(now).end - 2;

        if now < terminator
            && terminator < need.unwrap_or(piece.to)
            && self.is_cold_before_next_need(piece, now)
        {
            return Some(terminator);
        }

        let need = need?;
        Some(timeline.outermost_loop(need, now + 1).map_or(need, |outer| outer.start))
    }

    /// The calls that a piece has to survive, in order.
    pub(super) fn calls_crossed(&self, piece: Piece) -> impl Iterator<Item = Position> {
        let calls = &self.analysis.liveness.calls;
        let interval = self.interval(piece);
        let mut from = piece.from;

        std::iter::from_fn(move || {
            loop {
                let call = *calls.get(calls.partition_point(|&call| call < from))?;
                let range = interval.ranges_from(call).first().filter(|_| call < piece.to)?;

                from = range.start.max(call + 1);
                if range.start <= call {
                    return Some(call);
                }
            }
        })
    }

    /// Whether spilling a piece around its calls costs less than a save and a restore.
    pub(super) fn is_cheap_to_spill(&self, piece: Piece) -> bool {
        let timeline = &self.analysis.timeline;
        let interval = self.interval(piece);
        let frequency = |position| timeline.frequency_at(position);

        if self.calls_crossed(piece).nth(MANY_CALLS).is_some() {
            return false;
        }
        let calls: f32 = self.calls_crossed(piece).map(frequency).sum();

        let needs = interval.needs_from(piece.from).iter().copied();
        let copies = interval.hints_in(piece.from, piece.to).map(|hint| hint.position);
        let uses: f32 = needs.take(MANY_CALLS).chain(copies.take(MANY_CALLS)).map(frequency).sum();

        let stores = if interval.is_constant { 0.0 } else { calls.min(frequency(piece.from)) };
        stores + calls.min(uses) < 2.0 * frequency(0)
    }
}
