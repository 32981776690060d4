//! Gives spill slots to intervals. One that starts after another has ended takes over its slot.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cranelift_entity::SecondaryMap;

use super::Assignment;
use super::intervals::{IntervalId, Intervals};
use crate::{Function, Slot, SlotKind};

pub fn assign_slots(
    function: &mut Function,
    intervals: &Intervals,
    assignment: &Assignment,
) -> SecondaryMap<IntervalId, Option<Slot>> {
    let mut spilled = Vec::new();

    // A value may be stored as soon as it is defined, so it keeps its slot for all its life.
    for (id, interval) in intervals.all.iter().filter(|(_, interval)| !interval.is_constant) {
        let pieces = assignment.pieces(id);

        if pieces.iter().any(|piece| piece.register.is_none()) {
            spilled.push((
                interval.ranges[0].start,
                interval.ranges[interval.ranges.len() - 1].end,
                id,
            ));
        }
    }
    spilled.sort_unstable();

    let mut slots = SecondaryMap::new();

    // The moves of each class are ordered apart from the other's, so they must not share a slot.
    let mut by_class = [BinaryHeap::new(), BinaryHeap::new()];

    for (start, end, id) in spilled {
        let by_end = &mut by_class[intervals.all[id].class as usize];
        let slot = match by_end.peek() {
            Some(&Reverse((free_from, slot))) if free_from < start => {
                by_end.pop();
                slot
            }
            _ => function.new_slot(SlotKind::Spill),
        };

        slots[id] = Some(slot);
        by_end.push(Reverse((end, slot)));
    }
    slots
}
