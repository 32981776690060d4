//! Edits a function to follow an assignment.
//!
//! Operands become physical registers, copies that move nothing are dropped, and the moves that
//! the assignment needs are put in. What each operand used to be is kept in
//! [`Function::virtual_operands`].

use cranelift_entity::SecondaryMap;
use smallvec::smallvec;
use strata_base::{Invention, Origin};

use super::edges::{Room, find_room};
use super::intervals::IntervalId;
use super::moves::{Move, Place, sequence};
use super::slots::assign_slots;
use super::timeline::Position;
use super::transfers::{End, Site, Transfer, Transfers};
use super::{Analysis, Assignment};
use crate::{
    Block, BlockData, Class, Function, Immediate, Instruction, Node, Op, Operands, Register, Slot,
    SlotKind, Target,
};

pub(super) fn rewrite(
    function: &mut Function,
    target: &Target,
    analysis: &Analysis,
    assignment: &Assignment,
) {
    let transfers = Transfers::new(function, analysis, assignment);
    let rooms = find_room(function, analysis, assignment, &transfers);

    let slots = assign_slots(function, &analysis.intervals, assignment);
    function.virtual_operands.resize(function.nodes.len());

    let mut rewriter = Rewriter {
        function,
        target,
        analysis,
        assignment,
        transfers: &transfers,
        slots,
        spare_slot: None,
    };

    for span in &analysis.timeline.spans {
        rewriter.block(span.block);
    }
    rewriter.edges(rooms);

    function.is_allocated = true;
}

struct Rewriter<'a> {
    function: &'a mut Function,
    target: &'a Target,
    analysis: &'a Analysis,
    assignment: &'a Assignment<'a>,
    transfers: &'a Transfers,
    slots: SecondaryMap<IntervalId, Option<Slot>>,
    spare_slot: Option<Slot>,
}

impl Rewriter<'_> {
    fn block(&mut self, block: Block) {
        let old = std::mem::take(&mut self.function[block].instructions);
        let mut code = Vec::with_capacity(old.len());
        let mut position = self.analysis.timeline.span(block).start + 2;

        for parameter in std::mem::take(&mut self.function[block].parameters) {
            self.remember_operands(parameter);
        }
        for edge in &mut self.function[block].edges {
            edge.arguments.clear();
        }
        self.moves(Site::At(position - 1), None, &mut code);

        for node in old {
            self.remember_operands(node);

            if self.function[node].is_bind() {
                self.bind(node, position - 1);
                code.push(node);
                continue;
            }

            self.moves(Site::At(position), Some(node), &mut code);
            match self.function[node].op {
                Op::Copy => self.copy(node, position, &mut code),
                _ => self.instruction(node, position, &mut code),
            }
            self.moves(Site::At(position + 1), None, &mut code);

            position += 2;
        }

        self.function[block].instructions = code;
    }

    fn remember_operands(&mut self, node: Node) {
        let Instruction { result, arguments, .. } = &self.function[node];

        self.function.virtual_operands[node] =
            Operands { result: *result, arguments: arguments.clone() };
    }

    fn instruction(&mut self, node: Node, position: Position, code: &mut Vec<Node>) {
        let instruction = &mut self.function[node];

        for argument in &mut instruction.arguments {
            let register = self.assignment.register_at(*argument, position);
            *argument = Register::Physical(register.expect("an argument is in a register"));
        }

        if let Some(result) = &mut instruction.result {
            // Only a constant can be without a register here. It is made where it is wanted.
            let Some(register) = self.assignment.register_at(*result, position + 1) else { return };
            *result = Register::Physical(register);
        }
        code.push(node);
    }

    /// A copy turns into nothing, a move, a spill, a reload, a constant or a trip through scratch.
    fn copy(&mut self, node: Node, position: Position, code: &mut Vec<Node>) {
        let Instruction { result, arguments, origin, .. } = &self.function[node];
        let (result, origin) = (result.expect("a copy has a result"), *origin);
        let end = |operand, at| End { operand, register: self.assignment.register_at(operand, at) };
        let (from, to) = (end(arguments[0], position), end(result, position + 1));

        if (from.register.is_some() && from.register == to.register) || self.is_dead(result) {
            return;
        }

        let transfer = Transfer { site: Site::At(position), from, to };
        let steps = self.steps(&[transfer], self.function.class_of(result, self.target));

        for (index, &step) in steps.iter().enumerate() {
            let reused = (index + 1 == steps.len()).then_some(node);
            code.push(self.step(step, origin, reused));
        }
    }

    /// Points a bind at the place where its value is, if the value is still live.
    fn bind(&mut self, node: Node, position: Position) {
        let Some(&operand @ Register::Virtual(_)) = self.function[node].arguments.first() else {
            return;
        };
        self.function[node].arguments.clear();

        if self.assignment.is_live(operand, position) && !self.is_dead(operand) {
            let register = self.assignment.register_at(operand, position);

            match self.place(End { operand, register }) {
                Place::Register(id) => self.function[node].arguments.push(Register::Physical(id)),
                Place::Slot(slot) => self.function[node].immediate = Immediate::Slot(slot),
                Place::Constant(_) => {}
            }
        }
    }

    fn edges(&mut self, rooms: Vec<(Block, usize, Room)>) {
        let timeline = &self.analysis.timeline;

        // A new block goes just before its target on a back edge, so that it falls into the loop,
        // and otherwise just after its source.
        let mut order: Vec<_> =
            timeline.spans.iter().map(|span| (span.start, 1, span.block)).collect();

        for (block, index, room) in rooms {
            let terminator = self.function.terminator(block);
            let successor = self.function[block].edges[index].to;

            let mut code = Vec::new();
            self.moves(Site::Edge(block, index), Some(terminator), &mut code);

            match room {
                Room::BeforeTerminator => {
                    let instructions = &mut self.function[block].instructions;
                    instructions
                        .splice(instructions.len() - 1.., code.into_iter().chain([terminator]));
                }
                Room::StartOfTarget => {
                    drop(self.function[successor].instructions.splice(..0, code))
                }
                Room::OwnBlock => {
                    let (source, target) =
                        (timeline.span(block).start, timeline.span(successor).start);
                    let added = self.edge_block(block, index, code);

                    order.push(if target <= source {
                        (target, 0, added)
                    } else {
                        (source, 2, added)
                    });
                }
            }
        }

        order.sort();
        self.function.order = order.into_iter().map(|(_, _, block)| block).collect();
    }

    fn edge_block(&mut self, source: Block, index: usize, instructions: Vec<Node>) -> Block {
        let function = &mut *self.function;
        let target = function[source].edges[index].to;
        let origin = function[function.terminator(source)].origin.invented(Invention::EdgeBlock);

        let block = function.blocks.push(BlockData {
            parameters: Vec::new(),
            instructions,
            edges: smallvec![target.into()],
            loop_depth: function[source].loop_depth.min(function[target].loop_depth),
            frequency: function[source].frequency.min(function[target].frequency),
        });

        function.append(block, Instruction::new(Op::Jump, None, &[], origin));
        function[source].edges[index].to = block;
        block
    }

    /// Appends the moves of one site. They are put down to `cause`, or else to their values.
    fn moves(&mut self, site: Site, cause: Option<Node>, code: &mut Vec<Node>) {
        let transfers = self.transfers.at(site);

        if transfers.is_empty() {
            return;
        }

        for &class in Class::ALL {
            for step in self.steps(transfers, class) {
                let invention = step.tag.invention();
                let value = step.tag.to.operand.as_virtual().expect("only values are moved");
                let definition = self.analysis.liveness.definition(value).node;
                let cause = cause.filter(|_| invention != Invention::PhiCopy).unwrap_or(definition);

                let invention = match step.from {
                    Place::Constant(_) => Invention::Constant,
                    _ => invention,
                };
                code.push(self.step(step, self.function[cause].origin.invented(invention), None));
            }
        }
    }

    fn steps(&mut self, transfers: &[Transfer], class: Class) -> Vec<Move<Transfer>> {
        let mut moves = Vec::new();

        for &tag in transfers {
            if self.function.class_of(tag.to.operand, self.target) == class {
                moves.push(Move { from: self.place(tag.from), to: self.place(tag.to), tag });
            }
        }

        sequence(moves, self.target.scratch[class as usize], || {
            *self.spare_slot.get_or_insert_with(|| self.function.new_slot(SlotKind::Spill))
        })
    }

    /// Makes the instruction for one step, as a new node or in place of a copy.
    fn step(&mut self, step: Move<Transfer>, origin: Origin, reused: Option<Node>) -> Node {
        use Register::Physical;

        let instruction = match (step.to, step.from) {
            (Place::Register(to), Place::Register(from)) => {
                Instruction::copy(Physical(to), Physical(from), origin)
            }
            (Place::Register(to), Place::Slot(from)) => {
                Instruction::reload(Physical(to), from, origin)
            }
            (Place::Slot(to), Place::Register(from)) => {
                Instruction::spill(to, Physical(from), origin)
            }
            (Place::Register(to), Place::Constant(node)) => {
                Instruction { result: Some(Physical(to)), origin, ..self.function[node].clone() }
            }
            _ => unreachable!("every step has a register at one end"),
        };

        if let Some(node) = reused {
            self.function[node] = instruction;
            return node;
        }

        let node = self.function.nodes.push(instruction);
        let (result, argument) = (step.tag.to.operand, step.tag.from.operand);

        self.function.virtual_operands[node] =
            Operands { result: Some(result), arguments: smallvec![argument] };
        node
    }

    fn place(&self, end: End) -> Place {
        if let Some(register) = end.register {
            return Place::Register(register);
        }

        let value = end.operand.as_virtual().expect("only values are on the stack");

        match self.analysis.intervals.of_value[value].and_then(|id| self.slots[id]) {
            Some(slot) => Place::Slot(slot),
            None => Place::Constant(self.analysis.liveness.definition(value).node),
        }
    }

    fn is_dead(&self, operand: Register) -> bool {
        operand.as_virtual().is_some_and(|value| self.analysis.liveness.is_dead(value))
    }
}
