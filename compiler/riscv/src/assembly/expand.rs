//! Spells each Machine IR instruction as the lines of assembly that do its work.
//!
//! Most take one line. A jump to the next block takes none. A failed check leads to a stub after
//! the function's own code, so that a check which passes costs one branch that is not taken.

use cranelift_entity::SecondaryMap;
use strata_base::arithmetic::Scalar;
use strata_base::{IndexMap, Invention, Origin};
use strata_mir::{
    Block, Class, Function, Immediate, Instruction, Kind, Node, Op, PhysicalRegister, Slot,
};
use strata_runtime::Builtin;

use super::line::Operand::{Base, Number, Register};
use super::line::{Branch, Label, Line, Operand, Operands, Statement};
use crate::graph::Destinations;
use crate::opcode::{Opcode, fits_immediate};
use crate::register::{self, SP, T5, ZERO, physical};
use crate::unwind::FrameStates;

pub struct Expansion {
    pub lines: Vec<Line>,
    /// The constants that are loaded from memory, each with its first user.
    pub constants: IndexMap<Scalar, (Node, Origin)>,
}

pub fn expand(function: &Function) -> Expansion {
    let mut expander = Expander {
        function,
        frames: FrameStates::of(function),
        destinations: Destinations::of(function),
        is_jumped_to: SecondaryMap::new(),
        checks: Vec::new(),
        node: function.terminator(function.entry()),
        origin: function.origin,
        lines: Vec::with_capacity(function.nodes.len()),
        constants: IndexMap::default(),
    };

    for (block, following) in expander.destinations.sequence(function) {
        expander.block(block, following);
    }
    for index in 0..expander.checks.len() {
        expander.trap_stub(index);
    }

    let Expander { mut lines, constants, is_jumped_to, .. } = expander;

    lines.retain(|line| match line.statement {
        Statement::Label(Label::Block(block)) => is_jumped_to[block],
        _ => true,
    });
    Expansion { lines, constants }
}

struct Expander<'a> {
    function: &'a Function,
    frames: FrameStates,
    destinations: Destinations,
    is_jumped_to: SecondaryMap<Block, bool>,
    checks: Vec<Node>,
    /// The instruction being spelled, and the origin of its lines.
    node: Node,
    origin: Origin,
    lines: Vec<Line>,
    constants: IndexMap<Scalar, (Node, Origin)>,
}

impl Expander<'_> {
    fn block(&mut self, block: Block, following: Option<Block>) {
        let function = self.function;

        for (index, node) in function.code(block).enumerate() {
            let instruction = &function[node];
            (self.node, self.origin) = (node, instruction.origin.lowered_from(node.into()));

            if index == 0 {
                self.push(Statement::Label(Label::Block(block)));
            }

            match function[block].edges.len() {
                1 if instruction.op == Op::Jump => self.go_to(self.successor(block, 0), following),
                2 if node == function.terminator(block) => self.two_ways(block, following),
                _ => self.instruction(instruction),
            }
        }
    }

    fn instruction(&mut self, instruction: &Instruction) {
        let result = instruction.result.map(physical);
        let argument = |index: usize| physical(instruction.arguments[index]);

        match (instruction.op, result, instruction.immediate) {
            (Op::Machine(opcode), ..) => self.machine(opcode.into(), instruction),
            (Op::Copy, Some(to), _) => self.copy(to, argument(0)),
            (Op::Spill, _, Immediate::Slot(slot)) => {
                self.slot_access(by_class(argument(0), "sd", "fsd"), argument(0), slot);
            }
            (Op::Reload, Some(to), Immediate::Slot(slot)) => {
                self.slot_access(by_class(to, "ld", "fld"), to, slot);
            }
            (Op::Check(opcode), ..) => {
                self.branch(opcode.into(), Label::Trap(self.checks.len()));
                self.checks.push(self.node);
            }
            (Op::Unreachable, ..) => self.emit("unimp", &[]),
            (op, ..) => unreachable!("{op:?} has no spelling"),
        }
    }

    fn machine(&mut self, opcode: Opcode, instruction: &Instruction) {
        let mnemonic = opcode.mnemonic();
        let registers = instruction.result.iter().chain(&instruction.arguments);
        let register = |index| physical(*registers.clone().nth(index).expect("an operand"));

        match (opcode.kind(), instruction.immediate) {
            (Kind::Call | Kind::Exit, Immediate::Symbol(callee)) => {
                self.emit(mnemonic, &[Operand::Symbol(callee)]);
            }
            (Kind::Exit, _) if opcode == Opcode::Ret => self.emit(mnemonic, &[]),
            (Kind::Call | Kind::Exit, _) => {
                self.emit(mnemonic, &[Register(physical(instruction.arguments[0]))]);
            }

            (Kind::Load | Kind::Store, Immediate::Slot(slot)) => {
                self.slot_access(mnemonic, register(0), slot);
            }
            (Kind::Load | Kind::Store, offset) => {
                self.emit(mnemonic, &[Register(register(0)), operand(offset), Base(register(1))]);
            }

            (Kind::Constant, Immediate::Float(value)) => self.float(opcode, register(0), value),
            (Kind::Constant, Immediate::Integer(value)) if !takes_two_instructions(value) => {
                let entry = self.table_entry(value.into());

                self.emit("ld", &[Register(register(0)), entry, Operand::Remark(value.into())]);
            }
            // Only the stack pointer of a large frame moves by so much.
            (Kind::Compute, Immediate::Integer(bytes)) if !fits_immediate(bytes) => {
                self.add_large(register(0), register(1), bytes);
            }

            (_, immediate) => {
                let operands = (registers.map(|&register| Register(physical(register))))
                    .chain((immediate != Immediate::None).then(|| operand(immediate)))
                    .chain(opcode.truncates().then_some(Operand::TowardZero));

                self.push(Statement::Instruction(mnemonic, operands.collect()));
            }
        }
    }

    fn copy(&mut self, to: PhysicalRegister, from: PhysicalRegister) {
        if from == ZERO {
            self.emit("li", &[Register(to), Number(0)]);
        } else if to != from {
            self.emit(by_class(to, "mv", "fmv.d"), &[Register(to), Register(from)]);
        }
    }

    fn float(&mut self, opcode: Opcode, to: PhysicalRegister, value: Scalar) {
        let from_bits = if opcode == Opcode::LiS { Opcode::FmvWX } else { Opcode::FmvDX };

        if value.signed() == 0 {
            self.emit(from_bits.mnemonic(), &[Register(to), Register(ZERO)]);
        } else {
            let (load, entry) = (Opcode::load(value.ty()), self.table_entry(value));

            self.emit(
                load.mnemonic(),
                &[Register(to), entry, Register(T5), Operand::Remark(value)],
            );
        }
    }

    fn table_entry(&mut self, value: Scalar) -> Operand {
        let entry = self.constants.entry(value);
        let index = entry.index();

        entry.or_insert((self.node, self.origin));
        Operand::Label(Label::Constant(index))
    }

    fn slot_access(&mut self, mnemonic: &'static str, value: PhysicalRegister, slot: Slot) {
        let from_entry = self.function.slots[slot].offset.expect("the frame is laid out");
        let offset = i64::from(from_entry) + i64::from(self.frames.at(self.node.into()).depth);

        if fits_immediate(offset) {
            self.emit(mnemonic, &[Register(value), Number(offset), Base(SP)]);
        } else {
            self.add_large(T5, SP, offset);
            self.emit(mnemonic, &[Register(value), Number(0), Base(T5)]);
        }
    }

    fn add_large(&mut self, to: PhysicalRegister, from: PhysicalRegister, number: i64) {
        self.emit("li", &[Register(T5), Number(number)]);
        self.emit("add", &[Register(to), Register(from), Register(T5)]);
    }

    /// The branch takes the edge that cannot fall through. If neither can, it takes the commoner.
    fn two_ways(&mut self, block: Block, following: Option<Block>) {
        let Op::Machine(opcode) = self.function[self.node].op else {
            unreachable!("a block with two edges ends in a branch");
        };
        let opcode = Opcode::from(opcode);
        let (if_true, if_false) = (self.successor(block, 0), self.successor(block, 1));

        let frequency = |block: Block| self.function[block].frequency;
        let invert = match following {
            Some(next) if next == if_true || next == if_false => next == if_true,
            _ => frequency(if_false) > frequency(if_true),
        };
        let (opcode, taken, other) = match invert {
            true => (opcode.inverted(), if_false, if_true),
            false => (opcode, if_true, if_false),
        };

        if taken != other {
            self.is_jumped_to[taken] = true;
            self.branch(opcode, Label::Block(taken));
        }
        self.go_to(other, following);
    }

    fn branch(&mut self, opcode: Opcode, to: Label) {
        let operands = [0, 1].map(|index| physical(self.function[self.node].arguments[index]));

        self.push(Statement::Branch(Branch { opcode, operands, to }));
    }

    fn go_to(&mut self, block: Block, following: Option<Block>) {
        if Some(block) != following {
            self.is_jumped_to[block] = true;
            self.push(Statement::Jump(Label::Block(block)));
        }
    }

    fn successor(&self, block: Block, edge: usize) -> Block {
        self.destinations.get(self.function[block].edges[edge].to)
    }

    /// `tail` leaves `ra` alone, so the call stack can still be read as it was at the check.
    fn trap_stub(&mut self, index: usize) {
        let check = self.checks[index];
        let instruction = &self.function[check];
        let Immediate::Symbol(reporter) = instruction.immediate else {
            unreachable!("a check names the function that reports it");
        };
        let builtin = Builtin::from_name(self.function.symbols[reporter].name());

        self.node = check;
        self.origin = instruction.origin.lowered_from(check.into()).invented(Invention::TrapStub);
        self.push(Statement::Label(Label::Trap(index)));

        let [a0, a1] = [0, 1].map(|index| register::argument(Class::Integer, index));
        let [first, second] = [0, 1].map(|index| physical(instruction.arguments[index]));

        let moves: &[_] = match builtin.expect("a runtime function").parameters().len() {
            0 => &[],
            1 => &[(a0, first)],
            _ if second != a0 => &[(a0, first), (a1, second)],
            _ if first != a1 => &[(a1, second), (a0, first)],
            _ => &[(T5, first), (a1, second), (a0, T5)],
        };

        for &(to, from) in moves {
            self.copy(to, from);
        }
        self.emit("tail", &[Operand::Symbol(reporter)]);
    }

    fn emit(&mut self, mnemonic: &'static str, operands: &[Operand]) {
        self.push(Statement::Instruction(mnemonic, Operands::from_slice(operands)));
    }

    fn push(&mut self, statement: Statement) {
        self.lines.push(Line { node: self.node, origin: self.origin, statement });
    }
}

fn operand(immediate: Immediate) -> Operand {
    match immediate {
        Immediate::Integer(number) => Number(number),
        Immediate::Symbol(symbol) => Operand::Symbol(symbol),
        Immediate::High(symbol, offset) => Operand::Part("%hi", symbol, offset),
        Immediate::Low(symbol, offset) => Operand::Part("%lo", symbol, offset),
        _ => unreachable!("{immediate:?} is not an operand by itself"),
    }
}

fn by_class(
    register: PhysicalRegister,
    integer: &'static str,
    float: &'static str,
) -> &'static str {
    match register::info(register).class {
        Class::Integer => integer,
        Class::Float => float,
    }
}

/// Whether `li` needs two instructions at most, which is what a load from a table takes.
fn takes_two_instructions(number: i64) -> bool {
    i32::try_from(number).is_ok() || fits_immediate(number >> number.trailing_zeros())
}
