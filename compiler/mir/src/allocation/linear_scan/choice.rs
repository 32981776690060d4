//! Which register a piece gets, and for how long.

use smallvec::SmallVec;

use super::Scan;
use super::costs::Remoteness;
use crate::allocation::Piece;
use crate::allocation::intervals::first_overlap;
use crate::allocation::timeline::Position;
use crate::{PhysicalRegister, Register, Role};

/// How many of a piece's hints are looked at, so that a long piece takes no longer.
const HINTS_READ: usize = 8;

/// A move on a back edge may need a jump as well, so it counts for more than one elsewhere.
const BACK_EDGE_WEIGHT: f32 = 1.5;

pub enum Choice {
    /// The register is free for all of the piece.
    Whole(PhysicalRegister, Preference),
    /// The register is free up to the position.
    Until(PhysicalRegister, Position),
    /// The register is free up to the position once its holders have given it up.
    Evict(PhysicalRegister, Position),
    /// The register is free up to the position, where the piece is spilled ahead of a call.
    UntilSpill(PhysicalRegister, Position),
    Stack,
}

/// Why one free register was chosen over the others.
#[derive(Clone, Copy)]
pub enum Preference {
    Hinted,
    SurvivesCalls,
    Free,
}

/// What one register can offer a piece.
#[derive(Clone, Copy)]
struct Offer {
    register: PhysicalRegister,
    /// Where anything else first needs it.
    free_until: Position,
    /// Where a call or the calling convention first needs it. Those cannot give way.
    usable_until: Position,
}

impl Scan<'_> {
    pub(super) fn choose(&self, piece: Piece) -> Choice {
        if self.arrives_on_stack(piece) {
            return Choice::Stack;
        }

        let first_call = self.calls_crossed(piece).next();
        let hints = self.hinted_registers(piece);
        let allowed = &self.allowed[self.interval(piece).class as usize];

        // The first value in a saved register pays for saving and restoring it.
        let shuns_new_saved = first_call.is_some() && self.is_cheap_to_spill(piece);
        let mut offers = SmallVec::<[Offer; 32]>::new();
        let mut shunned = None;

        // A register that another value is going to return to is the last of its kind to be taken.
        let is_awaited =
            |register: &&PhysicalRegister| self.awaited[usize::from(register.0)] > piece.from;
        let is_saved =
            |register: &PhysicalRegister| self.target.register(*register).role == Role::Saved;
        let kinds = allowed.split_at(allowed.partition_point(|register| !is_saved(register)));
        let others = [kinds.0, kinds.1].into_iter().flat_map(|kind| {
            kind.iter()
                .filter(|register| !is_awaited(register))
                .chain(kind.iter().filter(is_awaited))
        });

        for (index, &register) in hints.iter().chain(others).enumerate() {
            let offer = self.offer(register, piece, first_call);

            if shuns_new_saved && is_saved(&register) && self.used & (1 << register.0) == 0 {
                shunned = shunned.or(Some(register));
            } else if offer.free_until < piece.to {
                offers.push(offer);
            } else if index < hints.len() {
                return Choice::Whole(register, Preference::Hinted);
            } else if first_call.is_some() {
                return Choice::Whole(register, Preference::SurvivesCalls);
            } else {
                return Choice::Whole(register, Preference::Free);
            }
        }

        // Of equal offers the first is taken, so hints still count.
        let longest = offers.iter().rev().max_by_key(|offer| offer.free_until);

        match (longest.filter(|offer| offer.free_until > piece.from), shunned) {
            (Some(&longest), _) => self.choose_with_partial_offer(piece, longest, &offers),
            (None, Some(register)) => Choice::Whole(register, Preference::SurvivesCalls),
            (None, None) => self.choose_with_nothing_free(piece, &offers),
        }
    }

    fn choose_with_partial_offer(&self, piece: Piece, longest: Offer, offers: &[Offer]) -> Choice {
        let timeline = &self.analysis.timeline;
        let conflict = longest.free_until;
        let innermost = |position| timeline.loops_around(position).next();

        // A value that this loop uses comes before one that only passes through the loop.
        if innermost(conflict).is_some()
            && innermost(conflict) == innermost(piece.from)
            && self.remoteness(piece, conflict).loops_left == 0
            && let Some((offer, remoteness)) = self.best_eviction(piece, offers, conflict)
            && remoteness.loops_left > 0
        {
            return Choice::Evict(offer.register, offer.usable_until);
        }

        if !self.is_worth_a_register_until(piece, conflict) {
            return Choice::Stack;
        }

        // If the piece will be spilled for a call anyway, a hinted register may last long enough,
        // and giving it up early leaves it free for the call's arguments.
        if self.calls_crossed(piece).next() == Some(conflict) && self.is_cheap_to_spill(piece) {
            let idle = self.idle_from(piece, conflict);
            let first = offers.iter().find(|offer| offer.free_until >= idle).unwrap_or(&longest);

            return Choice::UntilSpill(first.register, idle);
        }

        Choice::Until(longest.register, conflict)
    }

    /// Whichever value is needed furthest ahead goes to the stack, even if that is the new one.
    fn choose_with_nothing_free(&self, piece: Piece, offers: &[Offer]) -> Choice {
        let interval = self.interval(piece);
        let is_needed_now = interval.first_need(piece.from, piece.from + 1).is_some();

        match self.best_eviction(piece, offers, piece.from) {
            Some((offer, _)) if is_needed_now => Choice::Evict(offer.register, offer.usable_until),
            Some((offer, remoteness))
                if remoteness > self.remoteness(piece, piece.from)
                    && self.is_worth_a_register_until(piece, offer.usable_until) =>
            {
                Choice::Evict(offer.register, offer.usable_until)
            }
            _ => {
                assert!(!is_needed_now, "{}: too few registers", self.function.name);
                Choice::Stack
            }
        }
    }

    /// Of the registers that could be had beyond a position, the one that will be missed least.
    fn best_eviction(
        &self,
        piece: Piece,
        offers: &[Offer],
        beyond: Position,
    ) -> Option<(Offer, Remoteness)> {
        let candidates = offers.iter().filter(|offer| offer.usable_until > beyond);

        let rated = candidates.filter_map(|&offer| {
            let wanted = Piece { to: offer.usable_until, ..piece };
            let holders = self.holders(offer.register);
            let victims = holders.filter(|&holder| self.overlap(wanted, holder).is_some());
            let nearest = victims.map(|victim| self.remoteness(victim, piece.from)).min()?;

            (nearest > Remoteness::NOW).then_some((offer, nearest))
        });

        rated.rev().max_by_key(|&(offer, remoteness)| (remoteness, offer.usable_until))
    }

    fn offer(&self, register: PhysicalRegister, piece: Piece, call: Option<Position>) -> Offer {
        let ranges = &self.interval(piece).ranges;
        let fixed = &self.analysis.liveness.fixed[usize::from(register.0)];

        let call = call.filter(|_| self.target.register(register).role.is_lost_in_calls());
        let limit = call.unwrap_or(piece.to);
        let usable_until = first_overlap(ranges, fixed, piece.from, limit).unwrap_or(limit);

        let free_until = self.holders(register).fold(usable_until, |to, holder| {
            self.overlap(Piece { to, ..piece }, holder).unwrap_or(to)
        });

        Offer { register, free_until, usable_until }
    }

    /// The registers that would save a move, those that save the most frequent one first.
    fn hinted_registers(&self, piece: Piece) -> SmallVec<[PhysicalRegister; 4]> {
        let interval = self.interval(piece);
        let mut weights = SmallVec::<[(PhysicalRegister, f32); 4]>::new();

        let side = self.early_exits.side(piece.from);
        let latest = |id| self.latest_registers[id][side].or(self.latest_registers[id][1 - side]);

        let copies = interval.hints_in(piece.from, piece.to).take(HINTS_READ).map(|hint| {
            let register = match hint.partner {
                Register::Physical(register) => Some(register),
                partner => {
                    let partner = self.analysis.intervals.of_register(partner);
                    partner.and_then(latest)
                }
            };
            (register, hint.frequency)
        });
        let frequency = self.analysis.timeline.frequency_at(piece.from);
        let mut staying: SmallVec<[_; 4]> = self.places_on_arrival(piece).collect();

        if staying.iter().all(|(register, _)| register.is_none()) {
            staying.push((latest(piece.interval), frequency));
        }
        staying.push((self.register_at_header(piece), frequency * BACK_EDGE_WEIGHT));

        for (register, frequency) in staying.into_iter().chain(copies) {
            let Some(register) = register else { continue };

            match weights.iter_mut().find(|(known, _)| *known == register) {
                Some((_, weight)) => *weight += frequency,
                None => weights.push((register, frequency)),
            }
        }

        weights.retain(|(register, _)| self.allowed[interval.class as usize].contains(register));
        weights.sort_by(|first, second| second.1.total_cmp(&first.1));
        weights.into_iter().map(|(register, _)| register).collect()
    }

    fn holders(&self, register: PhysicalRegister) -> impl Iterator<Item = Piece> {
        self.holders[usize::from(register.0)].iter().map(|&holder| self.pieces[holder])
    }

    /// The first position at which two pieces are both live.
    pub(super) fn overlap(&self, one: Piece, other: Piece) -> Option<Position> {
        let (from, to) = (one.from.max(other.from), one.to.min(other.to));

        first_overlap(&self.interval(one).ranges, &self.interval(other).ranges, from, to)
    }
}
