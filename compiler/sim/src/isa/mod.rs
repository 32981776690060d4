//! The RV64IMFD instruction set.
//!
//! One table gives each instruction's fixed bits and its operands, and each operand knows which
//! bits are its own. The assembler fills those bits in and the decoder reads them out.

pub(crate) mod control;
mod operand;
mod register;
mod table;

use std::sync::LazyLock;

pub use operand::{Field, Operand, Rounding, Slot};
pub use register::Register;
pub use table::Mnemonic;
pub(crate) use table::shapes;

/// A decoded instruction. Registers that it does not have are `zero`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub mnemonic: Mnemonic,
    pub rd: Register,
    /// For a control-register instruction with a 5-bit value, this register's number is the value.
    pub rs1: Register,
    pub rs2: Register,
    pub rs3: Register,
    pub rounding: Rounding,
    pub immediate: i32,
}

/// The instruction that `word` encodes, if any.
pub fn decode(word: u32) -> Option<Instruction> {
    let candidates = &PATTERNS[(word & OPCODE_MASK) as usize];
    let mnemonic = candidates.iter().find(|pattern| word & pattern.mask == pattern.bits)?.mnemonic;

    let mut registers = [Register::ZERO; 4];
    let mut rounding = Rounding::NearestEven;
    let mut immediate = 0;

    for &operand in mnemonic.operands() {
        match operand {
            Operand::Integer(slot) => registers[slot as usize] = Register::integer(slot.read(word)),
            Operand::Float(slot) => registers[slot as usize] = Register::float(slot.read(word)),
            Operand::Number(field) => immediate = field.read(word),
            Operand::Address(field) => {
                registers[Slot::Rs1 as usize] = Register::integer(Slot::Rs1.read(word));
                immediate = field.read(word);
            }
            Operand::Rounding(_) => rounding = Rounding::read(word)?,
            Operand::ControlRegister => immediate = (word >> 20) as i32,
            Operand::ControlValue => {
                registers[Slot::Rs1 as usize] = Register::integer(Slot::Rs1.read(word));
            }
            Operand::FenceSet(_) | Operand::FloatTwice | Operand::Value => {}
        }
    }

    let [rd, rs1, rs2, rs3] = registers;
    Some(Instruction { mnemonic, rd, rs1, rs2, rs3, rounding, immediate })
}

const OPCODE_MASK: u32 = 0x7f;

/// A word is this instruction if the bits that no operand owns are as in the table.
struct Pattern {
    mask: u32,
    bits: u32,
    mnemonic: Mnemonic,
}

/// The patterns, grouped by opcode.
static PATTERNS: LazyLock<Vec<Vec<Pattern>>> = LazyLock::new(|| {
    let mut groups: Vec<Vec<Pattern>> = (0..=OPCODE_MASK).map(|_| Vec::new()).collect();

    for &mnemonic in Mnemonic::ALL {
        let owned = mnemonic.operands().iter().fold(0, |bits, operand| bits | operand.mask());
        let bits = mnemonic.bits();

        groups[(bits & OPCODE_MASK) as usize].push(Pattern { mask: !owned, bits, mnemonic });
    }

    groups
});
