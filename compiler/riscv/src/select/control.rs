//! Jumps, branches, switches and checks.

use strata_base::arithmetic::UnaryOp;
use strata_base::{Invention, message};
use strata_mir::{Block, BlockData, Edge, Immediate, Instruction, Op, Register, Registers};
use strata_tir::{self as tir, Check, Value};

use super::comparison::Condition;
use super::{Selector, ZERO, block_for};
use crate::convention::class_of;
use crate::opcode::Opcode;

/// With this few cases left, testing each in turn is no slower than halving them.
const MOST_TESTED_IN_TURN: usize = 3;

/// A switch's constant, and the index of its edge.
type Case = (i64, usize);

impl Selector<'_> {
    pub(super) fn check(&mut self, check: Check, arguments: &[Value]) {
        let tested = self.read(arguments[0]);

        let (opcode, against) = match check {
            // Read as unsigned, a negative index is larger than any length.
            Check::Bounds => (Opcode::Bgeu, self.read(arguments[1])),
            Check::NonZero => (Opcode::Beq, ZERO),
            Check::Length => (Opcode::Blt, ZERO),
        };
        let reporter = Immediate::Symbol(self.runtime_symbol(check.trap()));

        self.perform(Op::Check(opcode.into()), &[tested, against], reporter);
        self.explain(|| {
            message!("select-check", instruction = opcode.mnemonic(), function = check.trap())
        });
    }

    pub(super) fn jump(&mut self, index: usize) {
        let edge = self.edge_from_here(index);

        self.perform(Op::Jump, &[], Immediate::None);
        self.function[self.block].edges.push(edge);
    }

    pub(super) fn branch(&mut self, mut condition: Value) {
        let mut absorbed = tir::Values::new();
        let mut is_negated = false;

        let (opcode, operands) = loop {
            let node = &self.source[condition];

            if !self.usages.is_absorbed(self.source, condition) {
                break (Opcode::Bne, [self.read(condition), ZERO]);
            }
            absorbed.push(condition);

            match node.op {
                tir::Op::Compare(test) => {
                    break self.condition(test, node.arguments[0], node.arguments[1]);
                }
                tir::Op::Unary(UnaryOp::Not) => {
                    (condition, is_negated) = (node.arguments[0], !is_negated);
                }
                _ => unreachable!("a branch cannot absorb {condition}"),
            }
        };

        let opcode = if is_negated { opcode.inverted() } else { opcode };
        let edges = [0, 1].map(|index| self.edge_from_branch(index));

        self.end_in_branch((opcode, operands), edges);

        for value in absorbed {
            self.merge(self.latest(), value);
            self.explain(|| {
                message!("select-branch", condition = value, instruction = opcode.mnemonic())
            });
        }
    }

    pub(super) fn switch(&mut self, tested: Value, constants: &[Value]) {
        let number = |&constant| self.integer(constant).expect("a case is a constant");
        let mut cases: Vec<Case> = constants.iter().map(number).zip(0..).collect();

        // If no value can miss every case, then the last case need not be tested.
        let otherwise = self.source.edges(self.source_block)[cases.len()].to;
        let first = self.source.instructions(otherwise).next().map(|first| self.source[first].op);
        let is_exhaustive = first == Some(tir::Op::Unreachable) && !cases.is_empty();
        let default = (!is_exhaustive).then_some(cases.len());

        if cases.len() < 1 + usize::from(is_exhaustive) {
            return self.jump(0);
        }

        let tested = self.read(tested);

        cases.sort_unstable();
        self.search(tested, &cases, default);
        self.explain(|| match cases.len() > MOST_TESTED_IN_TURN {
            true => message!("select-switch-search", cases: Count = cases.len()),
            false => message!("select-switch-tests"),
        });
    }

    /// Ends the current block with a binary search, among cases that need at least one test.
    fn search(&mut self, tested: Register, cases: &[Case], default: Option<usize>) {
        if cases.len() > MOST_TESTED_IN_TURN {
            let (low, high) = cases.split_at(cases.len() / 2);
            let halves = [self.new_search_block(), self.new_search_block()];
            let middle = self.number(high[0].0);

            self.end_in_branch((Opcode::Blt, [tested, middle]), halves.map(Edge::from));
            self.search_in(halves[0], tested, low, default);
            return self.search_in(halves[1], tested, high, default);
        }

        let (&(number, index), rest) = cases.split_first().expect("a case to test");
        let condition = (Opcode::Beq, [tested, self.number(number)]);
        let if_equal = self.edge_from_branch(index);

        if let ([], Some(last)) | (&[(_, last)], None) = (rest, default) {
            let otherwise = self.edge_from_branch(last);

            self.end_in_branch(condition, [if_equal, otherwise]);
        } else {
            let next = self.new_search_block();

            self.end_in_branch(condition, [if_equal, next.into()]);
            self.search_in(next, tested, rest, default);
        }
    }

    fn search_in(
        &mut self,
        block: Block,
        tested: Register,
        cases: &[Case],
        default: Option<usize>,
    ) {
        self.block = block;
        self.function.order.push(block);
        self.search(tested, cases, default);
    }

    fn new_search_block(&mut self) -> Block {
        self.new_side_block(self.function[self.block].loop_depth)
    }

    /// A block for one side of a branch that ends the current block.
    fn new_side_block(&mut self, loop_depth: u32) -> Block {
        let frequency = self.function[self.block].frequency / 2.0;

        self.function.blocks.push(BlockData { loop_depth, frequency, ..BlockData::default() })
    }

    fn end_in_branch(&mut self, (opcode, operands): Condition, edges: [Edge; 2]) {
        self.perform(opcode.into(), &operands, Immediate::None);
        self.function[self.block].edges = edges.into();
    }

    /// An edge whose constants are built in a block of its own, so that the other does not pay.
    fn edge_from_branch(&mut self, index: usize) -> Edge {
        let tir::Edge { to, arguments } = &self.source.edges(self.source_block)[index];

        if !arguments.iter().any(|&argument| self.must_be_built(argument)) {
            return self.edge_from_here(index);
        }

        let from = self.source_block;
        let side = self.new_side_block(self.flow.depth(from).min(self.flow.depth(*to)));
        let branching = std::mem::replace(&mut self.block, side);

        let edge = self.edge_from_here(index);
        self.emit(Instruction::new(Op::Jump, None, &[], self.invented(Invention::EdgeBlock)));
        self.block = branching;

        let data = &mut self.function[side];
        data.edges.push(edge);
        data.frequency = data.frequency.min(self.flow.frequency(*to));

        match self.function[block_for(*to)].parameters.is_empty() {
            // Its target is still to be selected.
            true => self.approaches[*to].push(side),
            false => self.function.order.push(side),
        }
        side.into()
    }

    /// A constant gets a register of its own, which the allocator can make the parameter's.
    fn edge_from_here(&mut self, index: usize) -> Edge {
        let edge = &self.source.edges(self.source_block)[index];
        let mut arguments = Registers::new();

        for &argument in &edge.arguments {
            if self.must_be_built(argument) {
                let register = self.function.new_register(class_of(self.source.type_of(argument)));

                self.place(register, argument, self.invented(Invention::Constant));
                arguments.push(register);
            } else {
                arguments.push(self.read(argument));
            }
        }

        Edge { to: block_for(edge.to), arguments }
    }

    fn must_be_built(&self, value: Value) -> bool {
        self.source[value].op.is_constant() && self.integer(value) != Some(0)
    }
}
