//! Linear scan, replayed: who holds each register as the line moves down.

use strata_base::message;
use strata_mir::{
    self as mir, AllocationOptions, Class, Function, PhysicalRegister, Piece, Position, Range,
    Role, StepKind, Trace,
};
use strata_riscv::TARGET;

use super::bars::{Life, Location, Stretch};
use super::rows::Rows;
use super::{Books, RegisterUse, Replay, ScanBooks, State, Step};

pub struct Scan {
    trace: Trace,
    /// Those that may be handed out, of the classes that the function uses.
    registers: Vec<PhysicalRegister>,
}

impl Replay for Scan {
    fn steps(&self) -> Vec<Step> {
        let opening = message!("registers-scan-start", count: Count = self.trace.intervals.len());

        let steps = self.trace.steps.iter().map(|(step, reason)| Step {
            value: Some(self.range_from(step.piece, step.piece.from).value),
            reason: reason.clone(),
            is_spill: step.kind == StepKind::Spill,
        });

        [Step::remark(opening)].into_iter().chain(steps).collect()
    }

    fn state(&self, step: usize, rows: &Rows) -> State {
        let intervals = self.trace.intervals.iter();
        let mut lives: Vec<_> =
            intervals.map(|interval| Life::new(&interval.ranges, Location::Undecided)).collect();
        let mut holding = Vec::new();

        for (number, &(mir::Step { kind, piece, .. }, _)) in (1..=step).zip(&self.trace.steps) {
            let location = match (kind, piece.register) {
                (StepKind::Split, _) => Location::Undecided,
                (_, Some(register)) => Location::Register(register),
                (_, None) => Location::Stack,
            };
            let stretch = Stretch { from: piece.from, location, is_current: number == step };

            lives[piece.interval.as_u32() as usize].set(stretch);

            // A piece that has a register is split only to take the register away.
            match kind {
                StepKind::Assign => holding.push(piece),
                _ => holding.retain(|held| {
                    held.interval != piece.interval || !(held.from..held.to).contains(&piece.from)
                }),
            }
        }

        let position = match step.checked_sub(1) {
            None => Some(0),
            Some(index) => self.trace.steps.get(index).map(|(step, _)| step.position),
        };

        let books = match position {
            Some(position) => self.books_at(position, &lives, &holding, rows),
            None => self.closed_books(&lives),
        };

        State { lives, books: Books::Scan(books) }
    }
}

impl Scan {
    pub fn new(function: &Function, options: AllocationOptions) -> Scan {
        let trace = mir::trace(function, &TARGET, options);
        let is_used = |class: &Class| trace.intervals.iter().any(|it| it.class == *class);

        let classes = [Class::Integer, Class::Float].into_iter().filter(is_used);
        let registers = classes.flat_map(|class| options.registers(&TARGET, class)).collect();

        Scan { trace, registers }
    }

    fn books_at(
        &self,
        position: Position,
        lives: &[Life],
        holding: &[Piece],
        rows: &Rows,
    ) -> ScanBooks {
        // A piece that has just ended is active until the step that says so.
        let range = |piece: &Piece| self.range_from(*piece, position.min(piece.to - 1));
        let value = |piece: &Piece| range(piece).value.as_u32();
        let (active, inactive): (Vec<Piece>, Vec<Piece>) =
            holding.iter().partition(|piece| range(piece).start <= position);

        let parts = || lives.iter().flat_map(Life::parts);
        let spilled = parts().filter(|(range, stretch)| {
            stretch.location == Location::Stack && (range.start..range.end).contains(&position)
        });

        let mut waiting: Vec<_> = parts()
            .filter(|(range, it)| it.location == Location::Undecided && range.start == it.from)
            .map(|(range, _)| (range.start, range.value.as_u32()))
            .collect();
        waiting.sort_unstable();

        let registers = self.registers.iter().map(|&register| {
            let holders = active.iter().filter(|piece| piece.register == Some(register));
            let mut fixed = self.trace.fixed.iter().filter(|it| it.0 == register);

            RegisterUse {
                is_fixed: fixed.any(|&(_, from, to)| (from..to).contains(&position)),
                ..register_use(register, holders.map(value).collect())
            }
        });

        ScanBooks {
            line: Some(rows.height(position)),
            registers: registers.collect(),
            active: active.iter().map(value).collect(),
            inactive: inactive.iter().map(value).collect(),
            spilled: spilled.map(|(range, _)| range.value.as_u32()).collect(),
            waiting: waiting.into_iter().map(|(_, value)| value).collect(),
        }
    }

    /// The books once the scan is over, which list everything that each place ever held.
    fn closed_books(&self, lives: &[Life]) -> ScanBooks {
        let ever_in = |location| {
            let first_value = |life: &Life| {
                let (range, _) = life.parts().find(|(_, it)| it.location == location)?;

                Some(range.value.as_u32())
            };

            lives.iter().filter_map(first_value).collect()
        };

        let registers = self.registers.iter();

        ScanBooks {
            line: None,
            registers: registers
                .map(|&register| register_use(register, ever_in(Location::Register(register))))
                .collect(),
            active: Vec::new(),
            inactive: Vec::new(),
            spilled: ever_in(Location::Stack),
            waiting: Vec::new(),
        }
    }

    /// The range that holds a position of a piece or, in a hole, the next one.
    fn range_from(&self, piece: Piece, position: Position) -> Range {
        let ranges = &self.trace.intervals[piece.interval.as_u32() as usize].ranges;

        ranges[ranges.partition_point(|range| range.end <= position)]
    }
}

fn register_use(register: PhysicalRegister, holders: Vec<u32>) -> RegisterUse {
    let survives_calls = TARGET.register(register).role == Role::Saved;

    RegisterUse { register: register.into(), survives_calls, holders, is_fixed: false }
}
