//! One line of assembly, before it is text.

use std::fmt;

use smallvec::{SmallVec, smallvec};
use strata_base::Origin;
use strata_base::arithmetic::Scalar;
use strata_mir::{Block, Node, PhysicalRegister, Symbol};

use crate::opcode::Opcode;
use crate::register::ZERO;

pub type Operands = SmallVec<[Operand; 4]>;

pub struct Line {
    pub node: Node,
    pub origin: Origin,
    pub statement: Statement,
}

pub enum Statement {
    Label(Label),
    Instruction(&'static str, Operands),
    Branch(Branch),
    Jump(Label),
}

#[derive(Clone, Copy)]
pub struct Branch {
    pub opcode: Opcode,
    pub operands: [PhysicalRegister; 2],
    pub to: Label,
}

/// A place within one function.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Label {
    Block(Block),
    /// The stub that reports the failure of the nth check.
    Trap(usize),
    /// Just after the jump that stands in for the nth far branch.
    Skip(usize),
    Constant(usize),
}

#[derive(Clone, Copy)]
pub enum Operand {
    Register(PhysicalRegister),
    /// The register that the operand before it is an offset from.
    Base(PhysicalRegister),
    Number(i64),
    Label(Label),
    Symbol(Symbol),
    /// `%hi` or `%lo` of a symbol plus an offset.
    Part(&'static str, Symbol, i32),
    /// The rounding mode.
    TowardZero,
    /// A comment that gives the value being loaded.
    Remark(Scalar),
}

impl Branch {
    /// A comparison with zero is spelled by its shorter name.
    pub fn spelling(self) -> (&'static str, Operands) {
        let label = Operand::Label(self.to);

        let (mnemonic, tested) = match (self.opcode, self.operands) {
            (Opcode::Beq, [tested, ZERO]) => ("beqz", tested),
            (Opcode::Bne, [tested, ZERO]) => ("bnez", tested),
            (Opcode::Blt, [tested, ZERO]) => ("bltz", tested),
            (Opcode::Bge, [tested, ZERO]) => ("bgez", tested),
            (Opcode::Blt, [ZERO, tested]) => ("bgtz", tested),
            (Opcode::Bge, [ZERO, tested]) => ("blez", tested),
            (opcode, operands) => {
                let [left, right] = operands.map(Operand::Register);

                return (opcode.mnemonic(), smallvec![left, right, label]);
            }
        };

        (mnemonic, smallvec![Operand::Register(tested), label])
    }
}

impl fmt::Display for Label {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Label::Block(block) => write!(out, "{block}"),
            Label::Trap(index) => write!(out, "trap{index}"),
            Label::Skip(index) => write!(out, "skip{index}"),
            Label::Constant(index) => write!(out, "constant{index}"),
        }
    }
}
