//! Removes copies, reloads and constants that put in a register what it holds already.
//!
//! ```text
//!     mv   s0, a0              mv   s0, a0
//!     mv   a0, s0      =>      call f
//!     call f
//! ```
//!
//! The allocator knows of one place for a value at a time, so it cannot see these. We number the
//! contents of the registers, and follow them through each block and on into the blocks that can be
//! entered only from it.

use smallvec::SmallVec;
use strata_base::{Fate, Journal, message};
use strata_mir::{Block, Function, Immediate, Instruction, Kind, Node, Op, Register, Slot};

use crate::opcode::Opcode;
use crate::register::{self, REGISTERS, ZERO, physical};
use crate::{TARGET, graph};

/// How many spill slots are remembered. Older ones have seldom kept their register.
const SLOTS_REMEMBERED: usize = 8;

/// Two places with equal contents hold the same bits.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    /// Whatever a register held when it was last unknown: at the start, or after a call.
    Unknown {
        register: u8,
        since: Option<Node>,
    },
    ResultOf(Node),
    Constant(Op, Immediate),
}

#[derive(Clone)]
struct Contents {
    registers: [Content; 64],
    slots: SmallVec<[(Slot, Content); SLOTS_REMEMBERED]>,
}

pub fn remove(function: &mut Function, journal: &mut Journal<Function>) {
    let incoming = graph::incoming_edge_counts(function);

    for root in function.order.clone().into_iter().filter(|&block| incoming[block] != 1) {
        let mut pending = vec![(root, Contents::unknown())];

        while let Some((block, mut contents)) = pending.pop() {
            remove_in(function, block, &mut contents, journal);

            let followers = function.successors(block).filter(|&to| incoming[to] == 1);
            pending.extend(followers.map(|to| (to, contents.clone())));
        }
    }
}

fn remove_in(
    function: &mut Function,
    block: Block,
    contents: &mut Contents,
    journal: &mut Journal<Function>,
) {
    let mut index = 0;

    while let Some(&node) = function[block].instructions.get(index) {
        if contents.update(node, &function[node]) {
            index += 1;
            continue;
        }

        journal.begin(function, node.into(), function[node].origin, || {
            let written = physical(function[node].result.expect("it writes a register"));

            message!("redundant-move", register = register::info(written).name)
        });
        journal.fate(node.into(), Fate::Removed);
        function[block].instructions.remove(index);
        journal.end(function);
    }
}

impl Contents {
    fn unknown() -> Contents {
        let mut registers =
            std::array::from_fn(|number| Content::Unknown { register: number as u8, since: None });

        registers[usize::from(ZERO.0)] =
            Content::Constant(Opcode::Li.into(), Immediate::Integer(0));
        Contents { registers, slots: SmallVec::new() }
    }

    /// Follows an instruction, and tells whether it is needed.
    fn update(&mut self, node: Node, instruction: &Instruction) -> bool {
        let content = match (instruction.op, instruction.immediate, TARGET.kind(instruction)) {
            (Op::Copy, ..) => self.of(instruction.arguments[0]),
            (Op::Spill, Immediate::Slot(slot), _) => {
                self.store(slot, self.of(instruction.arguments[0]))
            }
            (Op::Reload, Immediate::Slot(slot), _) => {
                let known = self.slots.iter().find(|(other, _)| *other == slot);

                self.store(slot, known.map_or(Content::ResultOf(node), |&(_, content)| content))
            }
            (op, immediate, Some(Kind::Constant)) => Content::Constant(op, immediate),
            (_, _, Some(Kind::Call)) => {
                self.forget_after_call(node);
                Content::ResultOf(node)
            }
            _ => Content::ResultOf(node),
        };

        instruction.result.is_none_or(|result| {
            let held = &mut self.registers[usize::from(physical(result).0)];

            std::mem::replace(held, content) != content
        })
    }

    fn of(&self, register: Register) -> Content {
        self.registers[usize::from(physical(register).0)]
    }

    fn store(&mut self, slot: Slot, content: Content) -> Content {
        self.slots.retain(|(other, _)| *other != slot);
        self.slots.truncate(SLOTS_REMEMBERED - 1);
        self.slots.insert(0, (slot, content));
        content
    }

    fn forget_after_call(&mut self, call: Node) {
        for (register, info) in (0..).zip(&REGISTERS) {
            if info.role.is_lost_in_calls()
                || TARGET.scratch.iter().any(|scratch| scratch.0 == register)
            {
                self.registers[usize::from(register)] =
                    Content::Unknown { register, since: Some(call) };
            }
        }
    }
}
