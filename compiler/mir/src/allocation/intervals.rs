//! Live intervals: the things that are given registers.
//!
//! Values that are copied to each other, and are never live at the same time, are joined into one
//! interval. In a loop, `i` and `i + 1` then get the same register and the phi between them costs
//! nothing. They share a spill slot too. Copies that cannot be removed like this leave hints.

use cranelift_entity::{PrimaryMap, SecondaryMap};
use smallvec::SmallVec;
use strata_base::id;

use super::liveness::{Liveness, Range, Ranges};
use super::timeline::Position;
use crate::{Class, Function, Register, VirtualRegister};

id! {
    pub struct IntervalId = "interval"
}

/// A register that an interval is copied to or from.
#[derive(Clone, Copy, Debug)]
pub struct Hint {
    pub position: Position,
    pub partner: Register,
    pub frequency: f32,
}

#[derive(Clone, Debug)]
pub struct Interval {
    pub class: Class,
    /// A constant is never joined with another value.
    pub is_constant: bool,
    /// In order, and never empty. Between them are the holes.
    pub ranges: Ranges,
    /// Where it must be in a register, in order.
    pub needs: SmallVec<[Position; 4]>,
    /// In order.
    pub hints: SmallVec<[Hint; 1]>,
}

pub struct Intervals {
    pub all: PrimaryMap<IntervalId, Interval>,
    /// `None` for a value that is live nowhere.
    pub of_value: SecondaryMap<VirtualRegister, Option<IntervalId>>,
}

impl Intervals {
    pub fn new(function: &Function, liveness: &Liveness) -> Intervals {
        let mut intervals = Intervals { all: PrimaryMap::new(), of_value: SecondaryMap::new() };
        intervals.of_value.resize(function.registers.len());

        for ranges in join_copied_values(liveness).into_iter().filter(|ranges| !ranges.is_empty()) {
            let id = intervals.all.next_key();
            let mut needs = SmallVec::new();

            for range in &ranges {
                if intervals.of_value[range.value].replace(id).is_none() {
                    needs.extend_from_slice(&liveness.lives[range.value].needs);
                }
            }
            needs.sort_unstable();

            let class = function.registers[ranges[0].value];
            let is_constant = liveness.definition(ranges[0].value).is_constant;
            intervals.all.push(Interval {
                class,
                is_constant,
                ranges,
                needs,
                hints: SmallVec::new(),
            });
        }

        intervals.add_hints(liveness);
        intervals
    }

    pub fn of_register(&self, register: Register) -> Option<IntervalId> {
        self.of_value[register.as_virtual()?]
    }

    fn add_hints(&mut self, liveness: &Liveness) {
        for transfer in &liveness.transfers {
            let (from, to) = (self.of_register(transfer.from), self.of_register(transfer.to));
            let ends =
                [(from, transfer.read_at, transfer.to), (to, transfer.written_at, transfer.from)];

            for (interval, position, partner) in ends {
                if let Some(id) = interval.filter(|_| from != to) {
                    self.all[id].hints.push(Hint {
                        position,
                        partner,
                        frequency: transfer.frequency,
                    });
                }
            }
        }

        for interval in self.all.values_mut() {
            interval.hints.sort_by_key(|hint| hint.position);
        }
    }
}

/// The ranges of each group of joined values. The most frequent copies are tried first.
fn join_copied_values(liveness: &Liveness) -> Vec<Ranges> {
    let mut groups: Vec<_> = liveness.lives.values().map(|life| life.ranges.clone()).collect();
    let mut group_of: Vec<_> = (0..groups.len()).collect();

    let mut transfers: Vec<_> = liveness.transfers.iter().collect();
    transfers.sort_by(|first, second| second.frequency.total_cmp(&first.frequency));

    for transfer in transfers {
        let (Register::Virtual(from), Register::Virtual(to)) = (transfer.from, transfer.to) else {
            continue;
        };

        let mut pair = [from, to].map(|value| group_of[value.as_u32() as usize]);
        pair.sort_by_key(|&group| groups[group].len());
        let [small, large] = pair;

        if small == large
            || liveness.definition(from).is_constant
            || first_overlap(&groups[small], &groups[large], 0, Position::MAX).is_some()
        {
            continue;
        }

        for range in std::mem::take(&mut groups[small]) {
            let index = groups[large].partition_point(|other| other.start < range.start);

            groups[large].insert(index, range);
            group_of[range.value.as_u32() as usize] = large;
        }
    }
    groups
}

impl Interval {
    /// The ranges that end after a position.
    pub fn ranges_from(&self, position: Position) -> &[Range] {
        ranges_from(&self.ranges, position)
    }

    /// The range that holds a position, unless that is in a hole.
    pub fn range_at(&self, position: Position) -> Option<&Range> {
        self.ranges_from(position).first().filter(|range| range.start <= position)
    }

    /// The positions `from..to`, less any hole at either end, if that leaves some.
    pub fn trim(&self, from: Position, to: Position) -> Option<(Position, Position)> {
        let ranges = self.ranges_from(from);
        let ranges = &ranges[..ranges.partition_point(|range| range.start < to)];
        let (from, to) = (ranges.first()?.start.max(from), ranges.last()?.end.min(to));

        (from < to).then_some((from, to))
    }

    /// The positions, from this one on, at which it must be in a register.
    pub fn needs_from(&self, position: Position) -> &[Position] {
        &self.needs[self.needs.partition_point(|&need| need < position)..]
    }

    pub fn first_need(&self, from: Position, to: Position) -> Option<Position> {
        self.needs_from(from).first().copied().filter(|&need| need < to)
    }

    pub fn last_need_before(&self, position: Position) -> Option<Position> {
        self.needs[..self.needs.partition_point(|&need| need < position)].last().copied()
    }

    pub fn hints_in(&self, from: Position, to: Position) -> impl Iterator<Item = &Hint> {
        let first = self.hints.partition_point(|hint| hint.position < from);

        self.hints[first..].iter().take_while(move |hint| hint.position < to)
    }
}

fn ranges_from(ranges: &[Range], position: Position) -> &[Range] {
    match ranges.first() {
        Some(first) if first.end > position => ranges,
        _ => &ranges[ranges.partition_point(|range| range.end <= position)..],
    }
}

/// The first position in `from..to` at which two lists of ranges hold different values.
pub fn first_overlap(
    mut ours: &[Range],
    mut theirs: &[Range],
    mut from: Position,
    to: Position,
) -> Option<Position> {
    while from < to {
        ours = ranges_from(ours, from);
        theirs = ranges_from(theirs, from);

        let (our, their) = (ours.first()?, theirs.first()?);
        let (start, end) = (our.start.max(their.start).max(from), our.end.min(their.end));

        if start < end && our.value != their.value {
            return (start < to).then_some(start);
        }
        from = start.max(end);
    }
    None
}
