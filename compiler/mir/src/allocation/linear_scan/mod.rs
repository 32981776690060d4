//! Linear scan with interval splitting.
//!
//! The scan goes through the function once, from top to bottom. Whenever an interval starts, it
//! gets a register that is free for as long as it lives. If there is none, something has to give:
//! the interval takes a register for its first part only, or takes one from a value that is not
//! needed for longer, or waits on the stack. What is cut off joins the queue again, in front of
//! the instruction that next needs it.
//!
//! This file keeps the books, [`choice`] makes the decisions, and [`costs`] and [`joins`] have
//! the estimates behind them. See Wimmer and Mössenböck, "Optimized Interval Splitting in a Linear
//! Scan Register Allocator" (2005).

mod choice;
mod costs;
mod early_exits;
mod joins;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;
use strata_base::{Journal, Message, message};

use super::intervals::{Interval, IntervalId};
use super::timeline::{Position, gap_before};
use super::{AllocationOptions, Analysis, Piece, Step, StepKind};
use crate::{Class, Function, PhysicalRegister, Target, VirtualRegister};
use choice::{Choice, Preference};
use early_exits::EarlyExits;
use joins::Arrivals;

/// An index into [`Scan::pieces`].
type PieceId = usize;

/// Pieces by position, earliest first.
type Queue = BinaryHeap<Reverse<(Position, u32)>>;

/// Places every interval. The steps are listed only if the journal is recording.
pub(super) fn scan(
    function: &Function,
    target: &Target,
    analysis: &Analysis,
    options: AllocationOptions,
    journal: &mut Journal<Function>,
) -> (Vec<Piece>, Vec<Step>) {
    let mut scan = Scan {
        function,
        target,
        analysis,
        journal,
        allowed: [Class::Integer, Class::Float].map(|class| options.registers(target, class)),
        early_exits: EarlyExits::new(function, target, &analysis.timeline),
        arrivals: joins::arrivals(function, &analysis.timeline),
        position: 0,
        pieces: Vec::with_capacity(analysis.intervals.all.len()),
        waiting: Queue::new(),
        ending: Queue::new(),
        holders: vec![SmallVec::new(); target.registers.len()],
        latest_registers: SecondaryMap::new(),
        assigned: SecondaryMap::new(),
        awaited: [0; 64],
        used: 0,
        steps: Vec::new(),
    };

    for (id, interval) in &analysis.intervals.all {
        let (from, to) = interval.trim(0, Position::MAX).expect("an interval is not empty");

        scan.waiting.push(Reverse((from, scan.pieces.len() as u32)));
        scan.pieces.push(Piece { interval: id, from, to, register: None });
    }

    while let Some(Reverse((position, piece))) = scan.waiting.pop() {
        scan.advance_to(position);
        scan.place(piece as PieceId);
    }
    scan.advance_to(analysis.timeline.end());

    (scan.pieces, scan.steps)
}

struct Scan<'a> {
    function: &'a Function,
    target: &'a Target,
    analysis: &'a Analysis,
    journal: &'a mut Journal<Function>,
    /// For each class, the registers that may be handed out.
    allowed: [Vec<PhysicalRegister>; 2],
    early_exits: EarlyExits,
    /// For each block, by its rank.
    arrivals: Vec<Arrivals>,

    position: Position,
    pieces: Vec<Piece>,
    /// Pieces that have no place yet, by where they start.
    waiting: Queue,
    /// Pieces that were given a register, by where they end.
    ending: Queue,
    /// For each register, the pieces that have it and have not ended. All but one are in a hole.
    holders: Vec<SmallVec<[PieceId; 2]>>,
    /// The register that each interval last had, on the early paths and off them.
    latest_registers: SecondaryMap<IntervalId, [Option<PhysicalRegister>; 2]>,
    /// The pieces of each interval that were given a register, in order.
    assigned: SecondaryMap<IntervalId, SmallVec<[PieceId; 1]>>,
    /// For each register, up to where some value that had it at the top of a loop will want it back.
    awaited: [Position; 64],
    /// A bit for each register that has been handed out so far.
    used: u64,
    steps: Vec<Step>,
}

impl<'a> Scan<'a> {
    /// Frees the registers of the pieces that have ended.
    fn advance_to(&mut self, position: Position) {
        while let Some(&Reverse((end, id))) = self.ending.peek()
            && end <= position
        {
            self.ending.pop();
            self.position = self.position.max(end);

            let id = id as PieceId;
            if let Some(register) = self.release(id) {
                let register = self.name(register);

                self.note(StepKind::Expire, id, |value| {
                    message!("allocation-expire", value = value, register = register)
                });
            }
        }
        self.position = position;
    }

    fn place(&mut self, id: PieceId) {
        self.split_at_early_exits(id);

        match self.choose(self.pieces[id]) {
            Choice::Whole(register, preference) => self.assign(id, register, preference),
            Choice::Until(register, conflict) => self.assign_until(id, register, conflict),
            Choice::Evict(register, conflict) => {
                let wanted = Piece { to: conflict, ..self.pieces[id] };

                for holder in self.holders[usize::from(register.0)].clone() {
                    if self.overlap(wanted, self.pieces[holder]).is_some() {
                        self.evict(holder, register, self.value(id));
                    }
                }
                self.assign_until(id, register, conflict);
            }
            Choice::UntilSpill(register, cut) => {
                let name = self.name(register);
                let rest = self.split(id, cut, |value| {
                    message!("allocation-split-call", value = value, register = name)
                });

                self.assign(id, register, Preference::Free);
                self.spill(rest);
            }
            Choice::Stack => self.spill(id),
        }
    }

    fn split_at_early_exits(&mut self, id: PieceId) {
        let piece = self.pieces[id];
        let is_whole = self.interval(piece).trim(0, Position::MAX) == Some((piece.from, piece.to));

        if self.early_exits.borders.is_empty()
            || !is_whole
            || self.calls_crossed(piece).next().is_none()
        {
            return;
        }

        for border in self.early_exits.borders.clone().into_iter().rev() {
            if piece.from < border && border < self.pieces[id].to {
                let rest = self
                    .split(id, border, |value| message!("allocation-split-early", value = value));
                self.enqueue(rest);
            }
        }
    }

    fn split_at_join(&mut self, id: PieceId, register: Option<PhysicalRegister>) {
        if let Some(join) = self.next_join(self.pieces[id], register) {
            let rest =
                self.split(id, join, |value| message!("allocation-split-join", value = value));
            self.enqueue(rest);
        }
    }

    fn assign(&mut self, id: PieceId, register: PhysicalRegister, preference: Preference) {
        self.split_at_join(id, Some(register));

        let piece = &mut self.pieces[id];
        piece.register = Some(register);

        self.assigned[piece.interval].push(id);
        self.holders[usize::from(register.0)].push(id);
        self.ending.push(Reverse((piece.to, id as u32)));
        self.latest_registers[piece.interval][self.early_exits.side(piece.from)] = Some(register);
        self.used |= 1 << register.0;

        let register = self.name(register);

        self.note(StepKind::Assign, id, |value| match preference {
            Preference::Hinted => {
                message!("allocation-assign-hinted", value = value, register = register)
            }
            Preference::SurvivesCalls => {
                message!("allocation-assign-saved", value = value, register = register)
            }
            Preference::Free => message!("allocation-assign", value = value, register = register),
        });
    }

    /// Gives a register to the part of a piece that comes before a conflict.
    fn assign_until(&mut self, id: PieceId, register: PhysicalRegister, conflict: Position) {
        let piece = self.pieces[id];
        let name = self.name(register);

        if conflict >= piece.to {
            return self.assign(id, register, Preference::Free);
        }

        // A cut in front of a loop costs one move, and a cut inside it costs one each time round.
        let outer = self.analysis.timeline.outermost_loop(conflict, piece.from + 1);
        let cut = outer.map_or(gap_before(conflict), |outer| outer.start);
        let cut = if cut > piece.from { cut } else { conflict };

        let is_call = self.analysis.liveness.calls.binary_search(&conflict).is_ok();
        let rest = self.split(id, cut, |value| match is_call {
            true => message!("allocation-split-call", value = value, register = name),
            false => message!("allocation-split-taken", value = value, register = name),
        });

        self.assign(id, register, Preference::Free);

        // Half way through an instruction, there is no room for a move to another register.
        if cut == gap_before(cut) { self.enqueue(rest) } else { self.spill(rest) }
    }

    /// Takes a register away from a piece, from the current position on.
    fn evict(&mut self, id: PieceId, register: PhysicalRegister, winner: VirtualRegister) {
        let piece = self.pieces[id];
        let cut = self.eviction_point(piece);
        let register = self.name(register);
        let reason = |value: VirtualRegister| {
            message!("allocation-evict", value = value, register = register, winner = winner)
        };

        self.release(id);

        let rest = if cut > piece.from {
            self.split(id, cut, reason)
        } else {
            self.pieces[id].register = None;
            self.note(StepKind::Split, id, reason);
            id
        };

        if self.pieces[rest].from > self.position { self.enqueue(rest) } else { self.spill(rest) }
    }

    /// Leaves a piece on the stack until it is next worth a register.
    fn spill(&mut self, id: PieceId) {
        let piece = self.pieces[id];
        let is_constant = self.interval(piece).is_constant;

        if let Some(reload) = self.reload_point(piece) {
            let rest =
                self.split(id, reload, |value| message!("allocation-split-use", value = value));
            self.enqueue(rest);
        }
        if self.pieces[id].from >= self.position {
            self.split_at_join(id, None);
        }

        self.note(StepKind::Spill, id, |value| match is_constant {
            true => message!("allocation-rematerialise", value = value),
            false => message!("allocation-spill", value = value),
        });
    }

    /// Cuts a piece in two at a position strictly inside it, and returns the second part.
    fn split(
        &mut self,
        id: PieceId,
        cut: Position,
        reason: impl FnOnce(VirtualRegister) -> Message,
    ) -> PieceId {
        let piece = self.pieces[id];
        let interval = self.interval(piece);
        let part = |from, to| interval.trim(from, to).expect("both ends of a piece are live");

        let (from, to) = part(cut, piece.to);
        self.pieces[id].to = part(piece.from, cut).1;
        self.pieces.push(Piece { from, to, register: None, ..piece });

        self.await_register(Piece { from, to, ..piece });

        let rest = self.pieces.len() - 1;
        self.note(StepKind::Split, rest, reason);
        rest
    }

    fn enqueue(&mut self, id: PieceId) {
        self.waiting.push(Reverse((self.pieces[id].from, id as u32)));
    }

    /// Ends a piece's hold on its register, and returns the register if it had one.
    fn release(&mut self, id: PieceId) -> Option<PhysicalRegister> {
        let register = self.pieces[id].register?;
        let holders = &mut self.holders[usize::from(register.0)];

        holders.remove(holders.iter().position(|&holder| holder == id)?);
        Some(register)
    }

    fn note(
        &mut self,
        kind: StepKind,
        id: PieceId,
        reason: impl FnOnce(VirtualRegister) -> Message,
    ) {
        if !self.journal.is_recording() {
            self.journal.changes += 1;
            return;
        }

        let value = self.value(id);
        let node = self.analysis.liveness.definition(value).node;

        self.journal
            .begin(self.function, node.into(), self.function[node].origin, || reason(value));
        self.steps.push(Step { kind, position: self.position, piece: self.pieces[id] });
    }

    /// The value that a piece starts with, which is its name in notes.
    fn value(&self, id: PieceId) -> VirtualRegister {
        let piece = self.pieces[id];

        self.interval(piece).ranges_from(piece.from)[0].value
    }

    fn interval(&self, piece: Piece) -> &'a Interval {
        &self.analysis.intervals.all[piece.interval]
    }

    fn name(&self, register: PhysicalRegister) -> &'static str {
        self.target.register(register).name
    }
}
