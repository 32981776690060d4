//! What a node does. Each case lists its arguments in brackets.

use serde::{Deserialize, Serialize};
use strata_base::arithmetic::{BinaryOp, Comparison, Conversion, Scalar, UnaryOp};
use strata_base::keywords;
use strata_runtime::Builtin;

use crate::{Region, Shape, Slot, Symbol, Variable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Op {
    /// Stands in no block, and prints where it is used. Equal constants are one node.
    Constant(Scalar),
    /// The address of a function or of data. It is a constant too.
    Address(Symbol),
    /// A parameter of a block: a phi, or in the entry block a parameter of the function.
    Parameter,

    /// `[operand]`
    Unary(UnaryOp),
    /// `[left, right]`
    Binary(BinaryOp),
    /// `[left, right]`
    Compare(Comparison),
    /// `[operand]`, to the node's type.
    Convert(Conversion),
    /// `[pointer, index]`: the address `pointer + index * stride`, for a signed index of either width.
    Element { stride: u32 },

    /// The value of a stack slot.
    ReadSlot(Slot),
    /// `[value]`
    WriteSlot(Slot),
    /// `[value]`: from here on, the source variable has this value; with `[]`, it is unavailable.
    /// This is for the debugger. It is not a use, and it must never affect the code.
    Bind(Variable),

    /// `[a value for each field]`: a fresh heap object. Nothing can see it uninitialised.
    New(Shape),
    /// `[pointer]`
    Load { region: Region, offset: i32 },
    /// `[pointer, value]`
    Store { region: Region, offset: i32 },

    /// Stops the program unless a condition holds.
    Check(Check),
    /// `[arguments]`
    Call(Callee),

    /// Takes its one edge.
    Jump,
    /// `[condition]`: takes the first edge if it is true, else the second.
    Branch,
    /// `[value, distinct constants]`: takes the edge of the equal constant, or else a last edge.
    Switch,
    /// `[result]`, or `[]`.
    Return,
    /// `[arguments]`: returns what the callee returns, and gives it this function's frame.
    TailCall(Callee),
    /// Control never gets here.
    Unreachable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Callee {
    Function(Symbol),
    Builtin(Builtin),
    /// The first argument is the code's address, and the rest are passed to it.
    Indirect,
}

impl Callee {
    /// The function that a direct call names.
    pub fn symbol(self) -> Option<Symbol> {
        match self {
            Callee::Function(symbol) => Some(symbol),
            _ => None,
        }
    }
}

keywords! {
    pub enum Check {
        /// `[index, length]`: `0 <= index < length`. A length is never negative.
        Bounds = "bounds",
        /// `[divisor]`
        NonZero = "nonzero",
        /// `[length]`: it is not negative.
        Length = "length",
    }
}

impl Check {
    /// The runtime function that reports a failure. It takes the check's first arguments.
    pub fn trap(self) -> Builtin {
        match self {
            Check::Bounds => Builtin::TrapIndex,
            Check::NonZero => Builtin::TrapDivision,
            Check::Length => Builtin::TrapLength,
        }
    }
}

impl Op {
    pub fn is_constant(self) -> bool {
        matches!(self, Op::Constant(_) | Op::Address(_))
    }

    pub fn is_bind(self) -> bool {
        matches!(self, Op::Bind(_))
    }

    /// What a call or a tail call calls.
    pub fn callee(self) -> Option<Callee> {
        match self {
            Op::Call(callee) | Op::TailCall(callee) => Some(callee),
            _ => None,
        }
    }

    pub fn mnemonic(self) -> &'static str {
        match self {
            Op::Constant(_) | Op::Address(_) => "constant",
            Op::Parameter => "phi",
            Op::Unary(op) => op.name(),
            Op::Binary(op) => op.name(),
            Op::Compare(test) => test.name(),
            Op::Convert(conversion) => conversion.name(),
            Op::Element { .. } => "element",
            Op::ReadSlot(_) => "read",
            Op::WriteSlot(_) => "write",
            Op::Bind(_) => "bind",
            Op::New(_) => "new",
            Op::Load { .. } => "load",
            Op::Store { .. } => "store",
            Op::Check(_) => "check",
            Op::Call(_) => "call",
            Op::Jump => "jump",
            Op::Branch => "branch",
            Op::Switch => "switch",
            Op::Return => "return",
            Op::TailCall(_) => "tailcall",
            Op::Unreachable => "unreachable",
        }
    }

    /// Whether it ends a block.
    pub fn is_terminator(self) -> bool {
        use Op::*;

        matches!(self, Jump | Branch | Switch | Return | TailCall(_) | Unreachable)
    }
}
