//! Live ranges as bars: cut where the value's location changes, and packed into lanes.

use strata_base::HashSet;
use strata_mir::{PhysicalRegister, Position, Range, VirtualRegister};
use strata_riscv::TARGET;

use super::rows::Rows;
use super::{Bar, Home, Segment};

/// Something that needs a register, and what has been decided for it so far.
pub struct Life {
    /// In order, and never empty.
    pub ranges: Vec<Range>,
    /// In order. Each lasts until the next one starts.
    pub stretches: Vec<Stretch>,
}

#[derive(Clone, Copy)]
pub struct Stretch {
    pub from: Position,
    pub location: Location,
    pub is_current: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Location {
    Undecided,
    Register(PhysicalRegister),
    Stack,
}

/// A bar for each life, in the same order.
pub fn draw(lives: &[Life], rows: &Rows) -> Vec<Bar> {
    let mut bars: Vec<_> = lives.iter().map(|life| life.bar(rows)).collect();

    let mut from_the_top: Vec<_> = (0..bars.len()).collect();
    from_the_top.sort_by_key(|&index| bars[index].segments[0].top);

    // Bars that touch would look like one, so a lane is free only after a gap.
    let mut lane_ends = Vec::new();

    for index in from_the_top {
        let bar = &mut bars[index];
        let (first, last) = (&bar.segments[0], &bar.segments[bar.segments.len() - 1]);

        let lane = lane_ends.iter().position(|&end| end < first.top).unwrap_or(lane_ends.len());
        lane_ends.resize(lane_ends.len().max(lane + 1), 0);

        lane_ends[lane] = last.bottom;
        bar.lane = lane as u32;
    }
    bars
}

impl Life {
    pub fn new(ranges: &[Range], location: Location) -> Life {
        let whole = Stretch { from: ranges[0].start, location, is_current: false };

        Life { ranges: ranges.to_vec(), stretches: vec![whole] }
    }

    /// Starts a stretch, or changes the one that starts there.
    pub fn set(&mut self, stretch: Stretch) {
        match self.stretches.binary_search_by_key(&stretch.from, |it| it.from) {
            Ok(index) => self.stretches[index] = stretch,
            Err(index) => self.stretches.insert(index, stretch),
        }
    }

    pub fn is_ever(&self, location: Location) -> bool {
        self.parts().any(|(_, stretch)| stretch.location == location)
    }

    /// The ranges, cut wherever a stretch starts.
    pub fn parts(&self) -> impl Iterator<Item = (Range, Stretch)> {
        let ends = self.stretches[1..].iter().map(|next| next.from).chain([Position::MAX]);

        self.stretches.iter().zip(ends).flat_map(|(&stretch, to)| {
            let first = self.ranges.partition_point(|range| range.end <= stretch.from);

            self.ranges[first..].iter().take_while(move |range| range.start < to).map(move |it| {
                (Range { start: it.start.max(stretch.from), end: it.end.min(to), ..*it }, stretch)
            })
        })
    }

    fn bar(&self, rows: &Rows) -> Bar {
        let segment = |(range, stretch): (Range, Stretch)| Segment {
            value: range.value.as_u32(),
            top: rows.top(range.value, range.start),
            bottom: rows.height(range.end),
            home: stretch.location.home(range.value, rows),
            is_current: stretch.is_current,
        };

        let mut seen = HashSet::default();
        let values = self.ranges.iter().map(|range| range.value).filter(|&it| seen.insert(it));

        Bar {
            lane: 0,
            segments: self.parts().map(segment).collect(),
            touches: values.flat_map(|value| rows.touches(value)).cloned().collect(),
        }
    }
}

impl Location {
    pub fn register(self) -> Option<PhysicalRegister> {
        match self {
            Location::Register(register) => Some(register),
            Location::Undecided | Location::Stack => None,
        }
    }

    pub fn home(self, value: VirtualRegister, rows: &Rows) -> Home {
        match self {
            Location::Undecided => Home::Undecided,
            Location::Register(register) => register.into(),
            Location::Stack if rows.is_constant(value) => Home::Remade,
            Location::Stack => Home::Stack,
        }
    }
}

impl From<PhysicalRegister> for Home {
    fn from(register: PhysicalRegister) -> Home {
        Home::Register { name: TARGET.register(register).name, number: register.0 }
    }
}
