//! Parallel moves: copies that must behave as if they all happened at the same moment.
//!
//! A move is safe once no other move still has to read its destination. When no move is safe, the
//! rest form cycles, such as a swap. One value is then set aside, which opens its cycle.

use strata_base::HashMap;

use crate::{Node, PhysicalRegister, Slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Register(PhysicalRegister),
    Slot(Slot),
    /// A constant that is stored nowhere. This instruction makes it. It is never a destination.
    Constant(Node),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move<Tag> {
    pub from: Place,
    pub to: Place,
    /// Passed on to each step that the move turns into.
    pub tag: Tag,
}

impl<Tag> Move<Tag> {
    /// Whether no single instruction can do it.
    fn needs_scratch(&self) -> bool {
        !matches!(self.from, Place::Register(_)) && !matches!(self.to, Place::Register(_))
    }
}

/// Orders moves of one class, with distinct destinations, into steps of one instruction each.
///
/// `spare_slot` is asked for only when a cycle needs the scratch register for something else.
pub fn sequence<Tag: Copy>(
    mut moves: Vec<Move<Tag>>,
    scratch: PhysicalRegister,
    mut spare_slot: impl FnMut() -> Slot,
) -> Vec<Move<Tag>> {
    let scratch = Place::Register(scratch);
    let mut steps = Vec::with_capacity(moves.len());
    let mut emit = |step: Move<Tag>| match step.needs_scratch() {
        true => steps.extend([Move { to: scratch, ..step }, Move { from: scratch, ..step }]),
        false => steps.push(step),
    };

    moves.retain(|step| step.from != step.to);

    // The moves that are still to be made, by destination, and how many of them read each place.
    let mut pending: HashMap<_, _> = moves.iter().map(|&step| (step.to, step)).collect();
    let mut readers = HashMap::<Place, usize>::default();

    for step in &moves {
        *readers.entry(step.from).or_default() += 1;
    }

    // Each move may free its source, so one safe move leads to a chain of them.
    for first in &moves {
        let mut place = first.to;

        while readers.get(&place).is_none_or(|&count| count == 0)
            && let Some(step) = pending.remove(&place)
        {
            emit(step);
            place = step.from;
            readers.entry(place).and_modify(|count| *count -= 1);
        }
    }

    for first in &moves {
        let cycle: Vec<_> =
            std::iter::successors(pending.remove(&first.to), |step| pending.remove(&step.from))
                .collect();
        let Some((&last, others)) = cycle.split_last() else { continue };

        let scratch_is_busy = others.iter().any(Move::needs_scratch);
        let aside = if scratch_is_busy { Place::Slot(spare_slot()) } else { scratch };

        emit(Move { to: aside, ..last });
        others.iter().copied().for_each(&mut emit);
        emit(Move { from: aside, ..last });
    }
    steps
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCRATCH: PhysicalRegister = PhysicalRegister(63);

    fn register(index: u8) -> Place {
        Place::Register(PhysicalRegister(index))
    }

    fn steps(moves: &[(Place, Place)]) -> Vec<Move<()>> {
        let moves = moves.iter().map(|&(to, from)| Move { from, to, tag: () }).collect();

        sequence(moves, SCRATCH, || Slot::from_u32(99))
    }

    #[test]
    fn a_chain_needs_no_extra_move_and_a_swap_needs_one() {
        let [a, b, c] = [0, 1, 2].map(register);

        assert_eq!(steps(&[(a, a)]).len(), 0);
        assert_eq!(steps(&[(b, a), (c, b)]).len(), 2);
        assert_eq!(steps(&[(a, b), (b, a)]).len(), 3);
    }

    #[test]
    fn random_moves_deliver_the_old_values_and_touch_nothing_else() {
        let slots = (0..4).map(|index| Place::Slot(Slot::from_u32(index)));
        let places: Vec<_> = (0..4).map(register).chain(slots).collect();
        let mut random = fastrand::Rng::with_seed(1);

        for _ in 0..5_000 {
            let mut sources = places.clone();
            random.shuffle(&mut sources);

            for (source, &place) in sources.iter_mut().zip(&places) {
                match random.u8(..12) {
                    0 => *source = Place::Constant(Node::from_u32(0)),
                    1 => *source = places[random.usize(..places.len())],
                    2 => *source = place,
                    _ => {}
                }
            }

            let moves: Vec<_> = places.iter().copied().zip(sources).collect();
            let mut contents = HashMap::<Place, Place>::default();

            for step in steps(&moves) {
                assert!(!step.needs_scratch());
                contents.insert(step.to, *contents.get(&step.from).unwrap_or(&step.from));
            }
            for (to, from) in &moves {
                assert_eq!(contents.get(to).unwrap_or(to), from, "{moves:?}");
            }
        }
    }
}
