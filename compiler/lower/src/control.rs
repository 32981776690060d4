//! Turns nested choices and loops into blocks and edges.
//!
//! Each block is told where its value is going, and takes it there itself. So a condition made of
//! `&&`, `||` and `!` never builds a Bool, and each branch of a final `if` has its own `return`,
//! right after any call that ends it. See Dybvig, Hieb and Butler, "Destination-driven code
//! generation".

use strata_base::arithmetic::{Comparison, Scalar, Type as Machine, UnaryOp};
use strata_base::{HashMap, message};
use strata_hir::{Label, Test};
use strata_knf::{self as knf, Atom, Binding, Branch, Case, Join, Operation, VariableKind};
use strata_tir::{Block, Edge, Op, Slot, SlotData, Value};

use crate::function::Lowering;

/// What is to become of a block's value.
#[derive(Clone, Copy)]
pub(crate) enum Destination {
    Return,
    /// It is written to the slot, unless it is Unit, and control goes on to the block.
    Merge(Option<Slot>, Block),
    /// It is a Bool, which picks the next block.
    Branch {
        yes: Block,
        no: Block,
    },
}

/// Where `break`, `continue` and jumps lead.
#[derive(Default)]
pub(crate) struct Targets {
    loops: Vec<LoopTargets>,
    /// Each join's block, and the slots of those of its parameters that are not Unit.
    joins: HashMap<Label, (Block, Vec<Slot>)>,
}

#[derive(Clone, Copy)]
struct LoopTargets {
    next_round: Block,
    exit: Block,
}

impl Lowering<'_> {
    /// Lowers a block and ends the current TIR block.
    pub fn block(&mut self, mut block: &[Binding], mut destination: Destination) {
        while let (Destination::Branch { yes, no }, [.., before, last]) = (destination, block)
            && last.operation == Operation::Unary(UnaryOp::Not)
            && self.only_feeds(before, last)
        {
            destination = Destination::Branch { yes: no, no: yes };
            block = &block[..block.len() - 1];
        }

        if let Some(last) = self.all_but_last(block) {
            self.deliver(last, destination);
        }
    }

    /// Lowers a block and stays where it ends, unless control never gets there.
    pub fn block_value(&mut self, block: &[Binding]) -> Option<Value> {
        self.all_but_last(block).and_then(|last| self.evaluate(last))
    }

    /// Returns the last binding, if control can reach it.
    fn all_but_last<'b>(&mut self, block: &'b [Binding]) -> Option<&'b Binding> {
        for (binding, next) in block.iter().zip(&block[1..]) {
            if next.operation == Operation::Return
                && binding.operation.is_choice()
                && self.only_feeds(binding, next)
            {
                self.deliver(binding, Destination::Return);
                return None;
            }

            let value = self.evaluate(binding);
            self.builder.current()?;

            if let Some(variable) = binding.variable {
                self.define(variable, value);
            }
        }

        block.last()
    }

    /// Whether a binding's result is the one operand of the next, and has no other use.
    fn only_feeds(&self, binding: &Binding, next: &Binding) -> bool {
        match (binding.variable, &next.operands[0].atom) {
            (Some(bound), Atom::Variable(used)) => {
                bound == *used && self.code.variables[bound].kind == VariableKind::Temporary
            }
            (None, Atom::Unit) => true,
            _ => false,
        }
    }

    /// Runs a binding's operation and sends the result to `destination`.
    fn deliver(&mut self, binding: &Binding, destination: Destination) {
        self.origin = binding.node.lowered();

        match (&binding.operation, destination) {
            (Operation::If { branches, otherwise }, _) => {
                self.conditional(branches, otherwise.as_ref(), destination);
            }
            (Operation::Switch { cases, default }, _) => {
                self.switch(&binding.operands[0], cases, default.as_ref(), destination);
            }
            (Operation::Joins { entry, joins }, _) => self.joins(entry, joins, destination),
            (Operation::Unary(UnaryOp::Not), Destination::Branch { yes, no }) => {
                let condition = self.value(&binding.operands[0]);
                self.branch(condition, no, yes);
            }
            _ => {
                let value = self.evaluate(binding);
                self.origin = binding.node.lowered();

                if self.builder.current().is_some() {
                    self.send(value, destination);
                }
            }
        }
    }

    fn send(&mut self, value: Option<Value>, destination: Destination) {
        match destination {
            Destination::Return => self.terminate(Op::Return, value.as_slice(), &[]),
            Destination::Branch { yes, no } => self.branch(value.expect("it is a Bool"), yes, no),
            Destination::Merge(slot, block) => {
                if let (Some(slot), Some(value)) = (slot, value) {
                    self.effect(Op::WriteSlot(slot), &[value]);
                }
                self.jump(block);
            }
        }
    }

    /// Runs a binding's operation. If control does not come back from it, no block is left open.
    fn evaluate(&mut self, binding: &Binding) -> Option<Value> {
        self.origin = binding.node.lowered();

        match &binding.operation {
            choice if choice.is_choice() => return self.merge(binding),
            Operation::Array(elements) => return self.array_literal(binding, elements),
            Operation::Loop { body, step } => self.repeat(body, step.as_ref()),
            Operation::Break => self.jump(self.innermost_loop().exit),
            Operation::Continue => self.jump(self.innermost_loop().next_round),
            Operation::Return => {
                let value = self.operand(&binding.operands[0]);
                self.send(value, Destination::Return);
            }
            Operation::Jump(label) => {
                let (block, slots) = self.targets.joins[label].clone();

                for (value, slot) in self.values(&binding.operands).into_iter().zip(slots) {
                    self.effect(Op::WriteSlot(slot), &[value]);
                }
                self.jump(block);
            }
            _ => return self.operation(binding),
        }

        None
    }

    /// A choice whose value is needed afterwards: every way through it writes one slot.
    fn merge(&mut self, choice: &Binding) -> Option<Value> {
        let ty = self.planner.machine(&choice.ty);
        let slot = ty.map(|ty| self.builder.function.slots.push(SlotData { ty, variable: None }));
        let after = self.builder.new_block();

        self.deliver(choice, Destination::Merge(slot, after));
        self.origin = choice.node.lowered();

        if !self.resume(after) {
            return None;
        }

        let value = self.read_slot(slot?, self.origin);
        self.explain(value, || message!("lower-result-slot"));
        Some(value)
    }

    fn conditional(
        &mut self,
        branches: &[Branch],
        otherwise: Option<&knf::Block>,
        destination: Destination,
    ) {
        let origin = self.origin;

        for (index, branch) in branches.iter().enumerate() {
            let no_shortcut = match (index + 1 == branches.len(), otherwise, destination) {
                (true, Some(otherwise), _) => shortcut(otherwise, destination),
                (true, None, Destination::Merge(_, after)) => Some(after),
                _ => None,
            };
            let yes_shortcut = shortcut(&branch.body, destination);

            let yes = yes_shortcut.unwrap_or_else(|| self.builder.new_block());
            let no = no_shortcut.unwrap_or_else(|| self.builder.new_block());
            self.block(&branch.condition, Destination::Branch { yes, no });

            if matches!(destination, Destination::Branch { .. })
                && yes_shortcut.or(no_shortcut).is_some()
            {
                self.explain_short_circuit();
            }

            if yes_shortcut.is_none() && self.resume(yes) {
                self.block(&branch.body, destination);
            }

            if no_shortcut.is_some() || !self.resume(no) {
                return;
            }
        }

        self.origin = origin;

        match otherwise {
            Some(otherwise) => self.block(otherwise, destination),
            None => self.send(None, destination),
        }
    }

    fn explain_short_circuit(&mut self) {
        let function = &self.builder.function;
        let branch = function.terminator(*function.blocks().last().expect("there is an entry"));

        self.explain(branch, || message!("lower-short-circuit"));
    }

    fn switch(
        &mut self,
        subject: &knf::Operand,
        cases: &[Case],
        default: Option<&knf::Block>,
        destination: Destination,
    ) {
        let bodies: Vec<_> = cases.iter().map(|case| &case.body).chain(default).collect();

        let tested = match bodies[..] {
            [] => return self.terminate(Op::Unreachable, &[], &[]),
            [only] => return self.block(only, destination),
            // Whatever fails every other test takes the last way, so that needs no test.
            _ => &cases[..bodies.len() - 1],
        };

        let mut arguments = vec![self.discriminant(subject)];

        arguments.extend(tested.iter().map(|case| match case.test {
            Test::Variant(variant) => self.constant(variant as i32),
            Test::Scalar(scalar) => self.constant(scalar),
        }));

        let blocks: Vec<Block> = bodies.iter().map(|_| self.builder.new_block()).collect();

        if let [yes, no] = blocks[..] {
            let is_equal = self.emit(Op::Compare(Comparison::Equal), &arguments, Machine::Bool);
            self.branch(is_equal, yes, no);
        } else {
            self.terminate(Op::Switch, &arguments, &blocks);
        }

        for (block, body) in blocks.into_iter().zip(bodies) {
            self.builder.start(block);
            self.block(body, destination);
        }
    }

    fn joins(&mut self, entry: &knf::Block, joins: &[Join], destination: Destination) {
        for join in joins {
            let slots = join.parameters.iter().filter_map(|&id| self.declare(id)).collect();

            self.targets.joins.insert(join.label, (self.builder.new_block(), slots));
        }

        self.block(entry, destination);

        for join in joins {
            if self.resume(self.targets.joins[&join.label].0) {
                self.block(&join.body, destination);
            }
        }
    }

    fn repeat(&mut self, body: &knf::Block, step: Option<&knf::Block>) {
        let header = self.builder.new_block();
        let next_round = if step.is_some() { self.builder.new_block() } else { header };
        let exit = self.builder.new_block();

        self.jump(header);
        self.builder.start(header);

        self.targets.loops.push(LoopTargets { next_round, exit });
        self.block(body, Destination::Merge(None, next_round));
        self.targets.loops.pop();

        if let Some(step) = step
            && self.resume(next_round)
        {
            self.block(step, Destination::Merge(None, header));
        }

        self.resume(exit);
    }

    fn innermost_loop(&self) -> LoopTargets {
        *self.targets.loops.last().expect("the checker keeps `break` and `continue` in loops")
    }

    pub fn branch(&mut self, condition: Value, yes: Block, no: Block) {
        match self.builder.function.as_constant(condition).map(Scalar::is_true) {
            Some(true) => self.jump(yes),
            None if yes != no => self.terminate(Op::Branch, &[condition], &[yes, no]),
            _ => self.jump(no),
        }
    }

    pub fn jump(&mut self, to: Block) {
        self.terminate(Op::Jump, &[], &[to]);
    }

    fn terminate(&mut self, op: Op, arguments: &[Value], successors: &[Block]) {
        for &block in successors {
            self.reached[block] = true;
        }

        let edges = successors.iter().copied().map(Edge::from);
        self.builder.terminate(op, arguments, edges, self.origin);
    }

    /// Starts a block if anything leads to it, and says whether it did.
    fn resume(&mut self, block: Block) -> bool {
        if self.reached[block] {
            self.builder.start(block);
        }

        self.reached[block]
    }
}

/// Where a block leads, if it is just `true` or `false` and is used as a condition.
fn shortcut(block: &[Binding], destination: Destination) -> Option<Block> {
    let ([only], Destination::Branch { yes, no }) = (block, destination) else { return None };

    match (&only.operation, only.operands.first().map(|operand| &operand.atom)) {
        (Operation::Atom, Some(Atom::Scalar(value))) => {
            Some(if value.is_true() { yes } else { no })
        }
        _ => None,
    }
}
