//! Instruction selection: TIR becomes RISC-V instructions on virtual registers.
//!
//! ```text
//!     v3 = element v1, 2, stride 8
//!     v4 = load v3                        %2 = ld 16(%1)
//!     v5 = lt v4, v2               =>     blt %2, %0, b1, b2
//!     branch v5, b1, b2
//! ```
//!
//! A first walk finds how each value is used, and so which values their users can absorb. A second
//! walk emits the rest. Blocks, slots and variables keep the numbers that they have in TIR.
//!
//! In a register a `bool` is 0 or 1 and an `i32` is sign-extended, as the `w` instructions leave it.

mod arithmetic;
mod call;
mod comparison;
mod constant;
mod control;
mod conversion;
mod flow;
mod memory;
mod usage;

use cranelift_entity::{EntityRef, SecondaryMap};
use strata_base::{HashMap, Invention, Journal, Message, Origin, side_table};
use strata_mir::{
    Block, BlockData, Class, Function, Immediate, Instruction, Node, Op, Register, SlotKind,
    Symbol, SymbolData, Variable, VirtualRegister,
};
use strata_tir::{self as tir, Value};

use crate::convention::class_of;
use crate::opcode::Opcode;
use constant::Sharing;
use flow::Flow;
use usage::Usages;

const ZERO: Register = Register::Physical(crate::register::ZERO);

pub fn select(source: &tir::Function, function: &mut Function, journal: &mut Journal<Function>) {
    let flow = Flow::of(source);
    let mut selector = Selector {
        source,
        function,
        journal,
        usages: Usages::of(source, &flow.order),
        flow: &flow,
        sharing: Sharing::default(),
        registers: side_table(source.value_limit()),
        nodes: side_table(source.value_limit()),
        definitions: SecondaryMap::new(),
        symbols: HashMap::default(),
        argument_slots: HashMap::default(),
        approaches: SecondaryMap::new(),
        source_block: source.entry(),
        block: block_for(source.entry()),
        value: source.terminator(source.entry()),
    };

    selector.copy_tables();
    for &block in &flow.order {
        selector.select_block(block);
    }
    selector.carry_merged_origins();
}

struct Selector<'a> {
    source: &'a tir::Function,
    function: &'a mut Function,
    journal: &'a mut Journal<Function>,
    flow: &'a Flow,
    usages: Usages,
    sharing: Sharing,

    /// The register that holds each value, and the instruction that does its main work.
    registers: SecondaryMap<Value, Option<Register>>,
    nodes: SecondaryMap<Value, Option<Node>>,
    definitions: SecondaryMap<VirtualRegister, Option<(tir::Block, Node)>>,
    symbols: HashMap<SymbolData, Symbol>,
    /// By whether it is incoming, and its number.
    argument_slots: HashMap<(bool, u32), strata_mir::Slot>,
    /// New blocks on edges, which wait to go in front of the block that they lead to.
    approaches: SecondaryMap<tir::Block, Vec<Block>>,

    /// What is being selected, and where its code goes.
    source_block: tir::Block,
    block: Block,
    value: Value,
}

fn block_for(block: tir::Block) -> Block {
    Block::new(block.index())
}

impl Selector<'_> {
    fn copy_tables(&mut self) {
        for variable in self.source.variables.values() {
            self.function.variables.push(variable.name.clone());
        }

        for slot in self.source.slots.values() {
            self.function.new_slot(match slot.variable {
                Some(variable) => SlotKind::Variable(Variable::new(variable.index())),
                None => SlotKind::Temporary,
            });
        }

        for block in (0..self.source.block_limit()).map(tir::Block::new) {
            let (loop_depth, frequency) = (self.flow.depth(block), self.flow.frequency(block));

            self.function.blocks.push(BlockData { loop_depth, frequency, ..BlockData::default() });
        }
    }

    fn select_block(&mut self, block: tir::Block) {
        (self.source_block, self.block) = (block, block_for(block));
        self.function.order.append(&mut self.approaches[block]);
        self.function.order.push(self.block);

        if self.flow.is_loop_header(block) {
            self.sharing.forget();
        }

        if block == self.source.entry() {
            self.receive_arguments();
        } else {
            self.declare_parameters();
        }

        for value in self.source.instructions_and_binds(block) {
            self.value = value;

            if !self.usages.is_absorbed(self.source, value) {
                self.registers[value] = self.select_instruction();
            }
        }
    }

    fn declare_parameters(&mut self) {
        for &parameter in self.source.parameters(self.source_block) {
            self.value = parameter;

            let register = self.function.new_register(self.result_class());
            let instruction = Instruction::new(Op::Parameter, Some(register), &[], self.origin());
            let node = self.new_node(instruction, self.source_block);

            self.function[self.block].parameters.push(node);
            (self.registers[parameter], self.nodes[parameter]) = (Some(register), Some(node));
        }
    }

    /// Emits the code for `self.value`, and gives the register that holds it, if it has a value.
    fn select_instruction(&mut self) -> Option<Register> {
        let node = &self.source[self.value];
        let arguments = &node.arguments[..];

        match node.op {
            tir::Op::Unary(op) => return Some(self.unary(op, arguments[0])),
            tir::Op::Binary(op) => return Some(self.binary(op, arguments[0], arguments[1])),
            tir::Op::Compare(test) => return Some(self.compare(test, arguments[0], arguments[1])),
            tir::Op::Convert(conversion) => return Some(self.convert(conversion, arguments[0])),
            tir::Op::Element { stride } => {
                return Some(self.element(arguments[0], arguments[1], stride));
            }
            tir::Op::ReadSlot(slot) => return Some(self.load(slot.into())),
            tir::Op::Load { offset, .. } => {
                let address = self.address(arguments[0], offset);

                return Some(self.load(address));
            }
            tir::Op::New(shape) => return Some(self.new_object(shape, arguments)),
            tir::Op::Call(callee) => return self.call(callee, arguments, node.ty),

            tir::Op::WriteSlot(slot) => self.store(arguments[0], slot.into()),
            tir::Op::Store { offset, .. } => {
                let address = self.address(arguments[0], offset);

                self.store(arguments[1], address);
            }
            tir::Op::Bind(variable) => self.bind(variable, arguments.first().copied()),
            tir::Op::Check(check) => self.check(check, arguments),

            tir::Op::Jump => self.jump(0),
            tir::Op::Branch => self.branch(arguments[0]),
            tir::Op::Switch => self.switch(arguments[0], &arguments[1..]),
            tir::Op::Return => self.leave(arguments.first().copied()),
            tir::Op::TailCall(callee) => self.tail_call(callee, arguments),
            tir::Op::Unreachable => self.perform(Op::Unreachable, &[], Immediate::None),

            tir::Op::Constant(_) | tir::Op::Address(_) | tir::Op::Parameter => {
                unreachable!("{} is not an instruction", self.value)
            }
        }
        None
    }

    fn bind(&mut self, variable: tir::Variable, value: Option<Value>) {
        let op = Op::Bind(Variable::new(variable.index()));
        let constant = value.and_then(|value| self.constant_recipe(value));
        let register = value.and_then(|value| self.registers[value]);

        let immediate = constant.map_or(Immediate::None, |(_, immediate)| immediate);
        self.perform(op, register.as_slice(), immediate);
    }

    /// What TIR merged into a value is now merged into the instruction that does its work.
    fn carry_merged_origins(&mut self) {
        for &(value, origin) in &self.source.provenance.merged {
            if let Some(node) = self.nodes[Value::from_u32(value)] {
                self.function.provenance.merged.push((node.into(), origin.lowered_from(value)));
            }
        }
    }
}

/// Emitting instructions.
impl Selector<'_> {
    /// A register that holds a value. For a constant this may emit the code that builds it.
    fn read(&mut self, value: Value) -> Register {
        match self.registers[value] {
            Some(register) => register,
            None => self.constant(value),
        }
    }

    /// An instruction on registers whose result has the class of the value being selected.
    fn compute(&mut self, opcode: Opcode, arguments: &[Register]) -> Register {
        self.define(self.result_class(), opcode.into(), arguments, Immediate::None)
    }

    fn compute_with(&mut self, opcode: Opcode, argument: Register, number: i64) -> Register {
        self.define(Class::Integer, opcode.into(), &[argument], Immediate::Integer(number))
    }

    fn define(
        &mut self,
        class: Class,
        op: Op,
        arguments: &[Register],
        immediate: Immediate,
    ) -> Register {
        let result = self.function.new_register(class);

        self.emit(Instruction::new(op, Some(result), arguments, self.origin()).with(immediate));
        result
    }

    /// An instruction that has no result.
    fn perform(&mut self, op: Op, arguments: &[Register], immediate: Immediate) {
        self.emit(Instruction::new(op, None, arguments, self.origin()).with(immediate));
    }

    fn emit(&mut self, instruction: Instruction) -> Node {
        let is_main_work = instruction.origin == self.origin();
        let node = self.new_node(instruction, self.source_block);

        if is_main_work {
            self.nodes[self.value].get_or_insert(node);
        }
        self.function[self.block].instructions.push(node);
        node
    }

    fn new_node(&mut self, instruction: Instruction, home: tir::Block) -> Node {
        if let Some(Register::Virtual(result)) = instruction.result {
            self.definitions[result] = Some((home, self.function.nodes.next_key()));
        }
        self.function.nodes.push(instruction)
    }

    fn symbol(&mut self, symbol: SymbolData) -> Symbol {
        let table = &mut self.function.symbols;

        *self.symbols.entry(symbol).or_insert_with_key(|symbol| table.push(symbol.clone()))
    }

    fn program_symbol(&mut self, symbol: tir::Symbol) -> Symbol {
        self.symbol(SymbolData::Program(self.source[symbol].clone()))
    }

    fn result_class(&self) -> Class {
        class_of(self.source.type_of(self.value))
    }

    /// An integer, pointer or `bool` constant, as a register would hold it.
    fn integer(&self, value: Value) -> Option<i64> {
        let constant = self.source.as_constant(value).filter(|scalar| !scalar.ty().is_float());

        Some(constant?.signed())
    }
}

/// Origins and reasons.
impl Selector<'_> {
    fn origin(&self) -> Origin {
        self.source[self.value].origin.lowered_from(self.value.into())
    }

    fn invented(&self, invention: Invention) -> Origin {
        self.origin().invented(invention)
    }

    /// Records that `node` does the work of `value` as well as its own.
    fn merge(&mut self, node: Node, value: Value) {
        let origin = self.source[value].origin.lowered_from(value.into());

        self.function.provenance.merged.push((node.into(), origin));
        self.nodes[value].get_or_insert(node);
    }

    /// Lets the value being selected be another name for a register, at no cost.
    fn alias(&mut self, register: Register, reason: impl FnOnce() -> Message) -> Register {
        if let Some((_, node)) = self.definition(register) {
            self.merge(node, self.value);
            self.journal.change(node.into(), self.origin(), reason);
        }
        register
    }

    fn definition(&self, register: Register) -> Option<(tir::Block, Node)> {
        match register {
            Register::Virtual(register) => self.definitions[register],
            Register::Physical(_) => None,
        }
    }

    /// The instruction that was made last.
    fn latest(&self) -> Node {
        Node::new(self.function.nodes.len() - 1)
    }

    /// Gives the reason for the instruction that was made last.
    fn explain(&mut self, reason: impl FnOnce() -> Message) {
        self.journal.change(self.latest().into(), self.origin(), reason);
    }
}
