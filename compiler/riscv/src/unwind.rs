//! The state of the frame at each instruction, from which a call stack can be unwound.

use serde::{Deserialize, Serialize};
use strata_base::{NodeId, side_table};
use strata_mir::{
    Block, Function, Immediate, Instruction, Op, PhysicalRegister, Register, SlotKind,
};

use crate::register::{RA, SP};
use crate::saves::RegisterSet;

/// For one finished function. The key is the node that marks a line of its assembly text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FrameStates {
    saves: Vec<SavedRegister>,
    progress: Vec<Progress>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedRegister {
    /// `x0` to `x31` are 0 to 31, and `f0` to `f31` are 32 to 63.
    pub register: PhysicalRegister,
    /// Where the caller's value is, as a distance from the stack pointer at entry.
    pub offset: i32,
}

/// How things stand just before an instruction runs, and in the stub of a failed check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FrameState {
    /// How many bytes `sp` is below its value at entry, which is the caller's `sp`.
    pub depth: u32,
    /// If `ra` or a callee-saved register is not here, it still holds the caller's value.
    pub saved: Vec<SavedRegister>,
}

/// How much of the prologue is in force.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Progress {
    depth: u32,
    saves: RegisterSet,
}

impl FrameStates {
    pub fn of(function: &Function) -> FrameStates {
        let saves = function.slots.values().filter_map(|slot| {
            Some(SavedRegister { register: saved_in(slot.kind)?, offset: slot.offset? })
        });

        let mut progress = vec![Progress::default(); function.nodes.len()];
        let mut visited = side_table::<Block, bool>(function.blocks.len());
        let mut pending = vec![(function.entry(), Progress::default())];

        // Every path to a block leaves the frame in the same state, so any one will do.
        while let Some((block, mut state)) = pending.pop() {
            if std::mem::replace(&mut visited[block], true) {
                continue;
            }

            for &node in &function[block].instructions {
                progress[node.as_u32() as usize] = state;
                state.advance(function, &function[node]);
            }
            pending.extend(function.successors(block).map(|successor| (successor, state)));
        }

        FrameStates { saves: saves.collect(), progress }
    }

    pub fn at(&self, node: NodeId) -> FrameState {
        let Progress { depth, saves } = self.progress[node as usize];

        let saved = self.saves.iter().filter(|saved| saves & (1 << saved.register.0) != 0);

        FrameState { depth, saved: saved.copied().collect() }
    }
}

impl FrameState {
    /// The return address's distance from the stack pointer at entry, or `None` if it is in `ra`.
    pub fn return_address(&self) -> Option<i32> {
        self.saved.iter().find(|saved| saved.register == RA).map(|saved| saved.offset)
    }
}

impl Progress {
    fn advance(&mut self, function: &Function, instruction: &Instruction) {
        let bit = |slot| saved_in(function.slots[slot].kind).map_or(0, |register| 1 << register.0);

        match (instruction.op, instruction.immediate) {
            (Op::Spill, Immediate::Slot(slot)) => self.saves |= bit(slot),
            (Op::Reload, Immediate::Slot(slot)) => self.saves &= !bit(slot),
            (_, Immediate::Integer(bytes))
                if instruction.result == Some(Register::Physical(SP)) =>
            {
                self.depth = (i64::from(self.depth) - bytes) as u32;
            }
            _ => {}
        }
    }
}

fn saved_in(kind: SlotKind) -> Option<PhysicalRegister> {
    match kind {
        SlotKind::ReturnAddress => Some(RA),
        SlotKind::SavedRegister(register) => Some(register),
        _ => None,
    }
}
