//! Register allocation of one function, as a scene for each step.
//!
//! The allocator runs again on the function as selection left it, and reports its steps. A
//! [`AllocationScene`] is what is known after some of them: where each stretch of each live range is kept,
//! and the allocator's own books, which [`scan`] and [`colouring`] rebuild by replaying the steps.

mod bars;
mod colouring;
mod rows;
mod scan;
mod scene;

use strata_base::{HashSet, Journal, Message, Name, Origin, Span, message};
use strata_driver::{Compilation, View};
use strata_mir::{
    self as mir, Allocator, Function, Immediate, Kind, Op, Register, SlotKind, VirtualRegister,
};
use strata_riscv::{Input, TARGET};

use bars::{Life, Location};
pub use colouring::MOST_VERTICES;
use rows::Rows;
pub use scene::*;

/// A longer function is not drawn: its bars would be too many to follow.
pub const MOST_ROWS: usize = 2000;

pub struct Allocation<'a> {
    compilation: &'a Compilation,
    /// As the allocator gets it.
    function: Function,
    rows: Rows,
    replay: Box<dyn Replay>,
}

/// What one allocator did.
trait Replay {
    fn steps(&self) -> Vec<Step>;

    /// The state once the step with this index is done. Past the last, it is the final one.
    fn state(&self, step: usize, rows: &Rows) -> State;
}

struct State {
    lives: Vec<Life>,
    books: Books,
}

pub struct Step {
    /// The value that it is about.
    pub value: Option<VirtualRegister>,
    pub reason: Message,
    /// Whether a value is left without a register.
    pub is_spill: bool,
}

/// A virtual register.
#[derive(Clone, Default)]
pub struct Value {
    /// The first source variable that it holds.
    pub variable: Option<Name>,
    pub source: Option<Span>,
}

/// The instructions that spilling adds to the finished function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spills {
    pub stores: usize,
    pub reloads: usize,
}

impl Spills {
    pub fn of(compilation: &Compilation, name: &str) -> Option<Spills> {
        let code = compilation.code()?;
        let function = code.machine(code.units.get(name)?);

        let count = |op| {
            let nodes = function.order.iter().flat_map(|&block| function.code(block));

            nodes
                .filter(|&node| function[node].op == op)
                .filter(|&node| match function[node].immediate {
                    Immediate::Slot(slot) => function.slots[slot].kind == SlotKind::Spill,
                    _ => false,
                })
                .count()
        };

        Some(Spills { stores: count(Op::Spill), reloads: count(Op::Reload) })
    }
}

impl<'a> Allocation<'a> {
    /// `None` if there is no such function, or if it has more than [`MOST_ROWS`].
    pub fn of(compilation: &'a Compilation, name: &str) -> Option<Allocation<'a>> {
        let source = &compilation.code()?.units.get(name)?.optimised;
        let options = compilation.options.back_end();
        let mut function = strata_riscv::declare(source);

        for step in strata_riscv::steps(options).take_while(|step| step.name != "allocate") {
            (step.run)(&mut function, Input { source, options }, &mut Journal::off());
        }

        let rows = Some(Rows::new(&function)).filter(|rows| rows.nodes.len() <= MOST_ROWS)?;
        let options = options.allocation;

        let replay: Box<dyn Replay> = match options.allocator {
            Allocator::LinearScan => Box::new(scan::Scan::new(&function, options)),
            Allocator::GraphColouring => Box::new(colouring::Colouring::new(&function, options)),
        };

        Some(Allocation { compilation, function, rows, replay })
    }

    /// The Machine IR before allocation. Heights in a scene are measured along its rows.
    pub fn listing(&self) -> View {
        let mut listing = strata_base::Listing::new();
        let mut view = View::default();

        mir::print(&self.function, &TARGET, &mut listing);
        view.append(&listing, &self.function.provenance, &self.compilation.map);
        view
    }

    /// The source of each row of the listing that shows an instruction.
    pub fn row_sources(&self) -> Vec<Option<Span>> {
        self.rows.nodes.iter().map(|&node| self.source(self.function[node?].origin)).collect()
    }

    /// The rows that hold calls.
    pub fn calls(&self) -> Vec<u32> {
        let calls = self.rows.instructions(&self.function);

        calls.filter(|(_, it)| TARGET.kind(it) == Some(Kind::Call)).map(|(row, _)| row).collect()
    }

    /// Every virtual register, by its number.
    pub fn values(&self) -> Vec<Value> {
        let function = &self.function;
        let mut values = vec![Value::default(); function.registers.len()];

        for (_, instruction) in self.rows.instructions(function) {
            if let Some(Register::Virtual(value)) = instruction.result {
                values[value.as_u32() as usize].source = self.source(instruction.origin);
            }
        }

        for &node in function.order.iter().flat_map(|&block| &function[block].instructions) {
            if let (Op::Bind(variable), [Register::Virtual(value)]) =
                (function[node].op, function[node].arguments.as_slice())
            {
                let name = &mut values[value.as_u32() as usize].variable;

                name.get_or_insert_with(|| function.variables[variable].clone());
            }
        }
        values
    }

    /// The allocator's steps, and then one that sums up.
    pub fn steps(&self) -> Vec<Step> {
        let mut steps = self.replay.steps();
        let lives = self.replay.state(steps.len(), &self.rows).lives;

        let homeless = lives.iter().filter(|life| life.is_ever(Location::Stack));
        let (remade, spilled): (Vec<_>, Vec<_>) =
            homeless.partition(|life| self.rows.is_constant(life.ranges[0].value));

        let locations = lives.iter().flat_map(|life| &life.stretches);
        let used: HashSet<_> = locations.filter_map(|it| it.location.register()).collect();

        steps.push(Step::remark(message!(
            "registers-done",
            used: Count = used.len(),
            spilled: Count = spilled.len(),
            remade: Count = remade.len(),
        )));
        steps
    }

    /// What is known once the step with this index is done.
    pub fn scene(&self, step: usize) -> AllocationScene {
        let State { lives, books } = self.replay.state(step, &self.rows);

        AllocationScene { bars: bars::draw(&lives, &self.rows), books }
    }

    fn source(&self, origin: Origin) -> Option<Span> {
        self.compilation.map.span(self.function.provenance.item_of(origin.frame), origin.range)
    }
}

impl Step {
    /// A step that is about no one value.
    fn remark(reason: Message) -> Step {
        Step { value: None, reason, is_spill: false }
    }
}
