//! All that this crate knows of a machine: its registers, and how its instructions behave.
//!
//! Copies, spills and reloads are [`Op`]s of their own, which the target spells when it prints.

use serde::{Deserialize, Serialize};
use strata_base::keywords;

use crate::{Instruction, Op};

keywords! {
    /// A set of registers that can stand in for each other.
    pub enum Class {
        Integer = "int",
        Float = "float",
    }
}

/// An index into [`Target::registers`]. It is below 64, so a set of registers fits in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PhysicalRegister(pub u8);

/// An index into [`Target::opcodes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Opcode(pub u8);

#[derive(Debug)]
pub struct Target {
    pub registers: &'static [RegisterInfo],
    pub opcodes: &'static [OpcodeInfo],
    /// The registers that an allocator may hand out, of both classes, best first.
    pub allocatable: &'static [PhysicalRegister],
    /// For each class, a reserved register that is the allocator's own, to break a cycle of moves
    /// or to carry a value from slot to slot. Only copies, spills and reloads leave it alone.
    pub scratch: [PhysicalRegister; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct RegisterInfo {
    pub name: &'static str,
    pub class: Class,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Never allocated, and always fit to be read: the zero register, the stack pointer.
    Reserved,
    /// It may carry an argument or a result, and a call overwrites it.
    Argument,
    /// A call overwrites it.
    Temporary,
    /// It survives calls, so a function that writes it must save and restore it.
    Saved,
}

#[derive(Clone, Copy, Debug)]
pub struct OpcodeInfo {
    pub mnemonic: &'static str,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Makes its result from its arguments and its immediate.
    Compute,
    /// Makes its result from its immediate alone, so it can be repeated instead of being spilled.
    Constant,
    /// `[base]`, or `[]` for a slot.
    Load,
    /// `[value, base]`, or `[value]` for a slot.
    Store,
    /// Overwrites every register that is not saved or reserved. Its arguments and its result are
    /// physical registers, except that an indirect call's first argument is the code's address.
    Call,
    /// Ends a block that has two edges.
    Branch,
    /// Leaves the function: a return or a tail call. Its arguments are physical registers.
    Exit,
}

impl Role {
    pub fn is_lost_in_calls(self) -> bool {
        matches!(self, Role::Argument | Role::Temporary)
    }
}

impl Target {
    pub fn register(&self, register: PhysicalRegister) -> &RegisterInfo {
        &self.registers[usize::from(register.0)]
    }

    pub fn opcode(&self, opcode: Opcode) -> &OpcodeInfo {
        &self.opcodes[usize::from(opcode.0)]
    }

    /// The kind of one of the target's own instructions, or `None` for any other [`Op`].
    pub fn kind(&self, instruction: &Instruction) -> Option<Kind> {
        match instruction.op {
            Op::Machine(opcode) => Some(self.opcode(opcode).kind),
            _ => None,
        }
    }
}
