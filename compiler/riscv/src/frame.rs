//! Lays out the stack frame, and adds the code that sets it up and takes it down.
//!
//! ```text
//!     incoming arguments     owned by the caller
//!     return address         <- just below `sp` at entry
//!     saved registers
//!     variables and spills
//!     outgoing arguments     <- `sp`, a multiple of 16
//! ```
//!
//! The frame is *shrink-wrapped*: it is set up on the way into the first blocks that need it, so a
//! path that only tests and returns pays nothing. It is taken down at each exit that it reaches.
//! Within the frame, each register is [saved](crate::saves) only on the paths that need it.

use cranelift_entity::SecondaryMap;
use strata_base::{Fate, Invention, Journal, Message, Origin, message, side_table};
use strata_mir::{
    Block, BlockData, Function, Immediate, Instruction, Kind, Op, PhysicalRegister, Register, Slot,
    SlotKind,
};

use crate::graph;
use crate::opcode::Opcode;
use crate::register::{RA, SP};
use crate::saves::{RegisterSet, overwritten_for_caller, saved_in_blocks};

const WORD: i32 = 8;
const STACK_ALIGNMENT: u32 = 16;
/// With more ways into the framed blocks than this, one prologue at the entry serves them all.
const MOST_PROLOGUES: usize = 4;

struct Frame {
    bytes: i32,
    saves: Vec<(PhysicalRegister, Slot)>,
}

pub fn build(function: &mut Function, shrink_wrap: bool, journal: &mut Journal<Function>) {
    let frame = lay_out(function);

    if frame.bytes == 0 {
        let first = function[function.entry()].instructions[0];

        return journal.refuse(first.into(), function.origin, || message!("frame-none"));
    }

    let framed = framed_blocks(function, shrink_wrap);
    let exits: Vec<Block> = (function.order.iter().copied())
        .filter(|&block| framed[block] && graph::ends_in(function, block, Kind::Exit))
        .collect();

    let prologues = prologue_blocks(function, &framed);
    let origin = function.origin.invented(Invention::Prologue);
    let saved = match shrink_wrap {
        true => saved_in_blocks(function, &prologues),
        false => SecondaryMap::with_default(RegisterSet::MAX),
    };

    for from in function.order.clone() {
        for edge in function[from].edges.clone() {
            let code: Vec<_> = frame.stores(saved[edge.to] & !saved[from], origin).collect();

            if !code.is_empty() && !prologues.contains(&edge.to) {
                let saves = code.len();

                insert(
                    function,
                    edge.to,
                    0,
                    code,
                    journal,
                    || message!("frame-late-saves", saves: Count = saves),
                );
            }
        }
    }

    for block in prologues {
        let code = frame.prologue(saved[block], origin);
        let (bytes, saves) = (frame.bytes, code.len() - 1);
        let at_entry = block == function.entry();

        insert(function, block, 0, code, journal, || match at_entry {
            true => message!("frame-prologue", bytes = bytes, saves: Count = saves),
            false => message!("frame-shrink-wrapped", bytes = bytes),
        });
    }

    for block in exits {
        let exit = function.terminator(block);
        let code =
            frame.epilogue(saved[block], function[exit].origin.invented(Invention::Epilogue));
        let position = function[block].instructions.len() - 1;

        insert(function, block, position, code, journal, || message!("frame-epilogue"));
    }
}

/// Gives an offset to each slot that the code uses.
fn lay_out(function: &mut Function) -> Frame {
    let mut used = side_table::<Slot, bool>(function.slots.len());
    let mut to_save = [false; 64];

    for node in function.order.iter().flat_map(|&block| function.code(block)) {
        if let Immediate::Slot(slot) = function[node].immediate {
            used[slot] = true;
        }
        if let Some(register) = overwritten_for_caller(&function[node]) {
            to_save[usize::from(register.0)] = true;
        }
    }

    let saves: Vec<_> = (0..64)
        .filter(|&number| to_save[usize::from(number)])
        .map(PhysicalRegister)
        .map(|register| match register {
            RA => (register, function.new_slot(SlotKind::ReturnAddress)),
            _ => (register, function.new_slot(SlotKind::SavedRegister(register))),
        })
        .collect();

    let locals = used.iter().filter(|&(_, &is_used)| is_used).map(|(slot, _)| slot);
    let (mut depth, mut outgoing_bytes) = (0, 0);
    let mut outgoing = Vec::new();

    for slot in saves.iter().map(|&(_, slot)| slot).chain(locals) {
        match function.slots[slot].kind {
            SlotKind::IncomingArgument(index) => {
                function.slots[slot].offset = Some(index as i32 * WORD);
            }
            SlotKind::OutgoingArgument(index) => {
                outgoing.push((slot, index as i32 * WORD));
                outgoing_bytes = outgoing_bytes.max((index as i32 + 1) * WORD);
            }
            _ => {
                depth += WORD;
                function.slots[slot].offset = Some(-depth);
            }
        }
    }

    let bytes = ((depth + outgoing_bytes) as u32).next_multiple_of(STACK_ALIGNMENT) as i32;

    for (slot, above_sp) in outgoing {
        function.slots[slot].offset = Some(above_sp - bytes);
    }
    Frame { bytes, saves }
}

/// The blocks that run with the frame set up: those that need it, and all that follow them.
fn framed_blocks(function: &Function, shrink_wrap: bool) -> SecondaryMap<Block, bool> {
    let needs_frame = |instruction: &Instruction| match instruction.immediate {
        Immediate::Slot(slot) if function.slots[slot].offset < Some(0) => true,
        _ => overwritten_for_caller(instruction).is_some(),
    };
    let needy = (function.order.iter().copied())
        .filter(|&block| function.code(block).any(|node| needs_frame(&function[node])));

    let mut framed = side_table(function.blocks.len());
    graph::mark_reachable(function, needy.collect(), &mut framed);

    let ways_in = ways_in(function, &framed);
    let avoids_frame = |&block: &Block| !framed[block] && function[block].edges.is_empty();

    if shrink_wrap && ways_in.len() <= MOST_PROLOGUES && function.order.iter().any(avoids_frame) {
        framed
    } else {
        SecondaryMap::with_default(true)
    }
}

/// Each edge from a block with no frame to a block with one, as its source and its index.
fn ways_in(function: &Function, framed: &SecondaryMap<Block, bool>) -> Vec<(Block, usize)> {
    let mut ways = Vec::new();

    for &block in function.order.iter().filter(|&&block| !framed[block]) {
        let edges = function.successors(block).enumerate();

        ways.extend(edges.filter(|&(_, to)| framed[to]).map(|(index, _)| (block, index)));
    }
    ways
}

/// The blocks that must start with a prologue. An edge to a shared block gets a new one.
fn prologue_blocks(function: &mut Function, framed: &SecondaryMap<Block, bool>) -> Vec<Block> {
    if framed[function.entry()] {
        return vec![function.entry()];
    }

    let incoming = graph::incoming_edge_counts(function);

    (ways_in(function, framed).into_iter())
        .map(|(from, index)| match function[from].edges[index].to {
            to if incoming[to] == 1 => to,
            _ => split_edge(function, from, index),
        })
        .collect()
}

fn split_edge(function: &mut Function, from: Block, index: usize) -> Block {
    let to = function[from].edges[index].to;
    let origin = function[function.terminator(from)].origin.invented(Invention::EdgeBlock);

    let block = function.blocks.push(BlockData {
        edges: [to.into()].into_iter().collect(),
        loop_depth: function[from].loop_depth.min(function[to].loop_depth),
        frequency: function[from].frequency / function[from].edges.len() as f32,
        ..BlockData::default()
    });
    function.append(block, Instruction::new(Op::Jump, None, &[], origin));
    function[from].edges[index].to = block;

    let position = function.order.iter().position(|&other| other == to);
    function.order.insert(position.expect("an edge leads to a block in use"), block);
    block
}

fn insert(
    function: &mut Function,
    block: Block,
    position: usize,
    code: Vec<Instruction>,
    journal: &mut Journal<Function>,
    reason: impl FnOnce() -> Message,
) {
    journal.begin(function, function.nodes.next_key().into(), code[0].origin, reason);

    let nodes: Vec<_> = code.into_iter().map(|code| function.nodes.push(code)).collect();

    for &node in &nodes {
        journal.fate(node.into(), Fate::Made);
    }
    function[block].instructions.splice(position..position, nodes);
    journal.end(function);
}

impl Frame {
    fn prologue(&self, saved: RegisterSet, origin: Origin) -> Vec<Instruction> {
        [move_stack_pointer(-self.bytes, origin)]
            .into_iter()
            .chain(self.stores(saved, origin))
            .collect()
    }

    fn stores(&self, saved: RegisterSet, origin: Origin) -> impl Iterator<Item = Instruction> {
        self.slots_of(saved).map(move |&(register, slot)| {
            Instruction::spill(slot, Register::Physical(register), origin)
        })
    }

    fn slots_of(
        &self,
        saved: RegisterSet,
    ) -> impl DoubleEndedIterator<Item = &(PhysicalRegister, Slot)> {
        self.saves.iter().filter(move |(register, _)| saved & (1 << register.0) != 0)
    }

    fn epilogue(&self, saved: RegisterSet, origin: Origin) -> Vec<Instruction> {
        let restore =
            |&(register, slot)| Instruction::reload(Register::Physical(register), slot, origin);

        (self.slots_of(saved).rev().map(restore))
            .chain([move_stack_pointer(self.bytes, origin)])
            .collect()
    }
}

fn move_stack_pointer(bytes: i32, origin: Origin) -> Instruction {
    let sp = Register::Physical(SP);

    Instruction::new(Opcode::Addi.into(), Some(sp), &[sp], origin)
        .with(Immediate::Integer(bytes.into()))
}
