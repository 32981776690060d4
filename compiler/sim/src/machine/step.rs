//! Instructions as the interpreter wants them: eight bytes, with everything worked out that can be.

use strata_runtime::memory::STACK_BOTTOM;

use crate::isa::{Field, Instruction, Mnemonic, Operand, Register, Rounding, decode};
use crate::program::TEXT_START;

/// Writes to `zero` go to this spare register, so that no write needs a test.
const DISCARD: u8 = 64;

#[derive(Clone, Copy)]
#[repr(align(8))]
pub struct Step {
    pub mnemonic: Mnemonic,
    pub rd: u8,
    pub rs1: u8,
    pub rs2: u8,
    /// The immediate, or:
    /// - for a branch or `jal`, the index of its target;
    /// - for a load or store, what turns its base register into an index of memory;
    /// - for a fused multiply-add, `rs3`;
    /// - for a conversion, the rounding mode.
    pub operand: i32,
}

impl Step {
    /// The step for the word at this index of the code.
    pub fn new(word: u32, index: usize) -> Step {
        // The interpreter stops at an `ebreak`, and the machine then looks at the real word.
        let refusal = Step { mnemonic: Mnemonic::Ebreak, rd: DISCARD, rs1: 0, rs2: 0, operand: 0 };

        decode(word).and_then(|instruction| Step::of(instruction, index)).unwrap_or(refusal)
    }

    pub fn rounding(self) -> Rounding {
        Rounding::ALL[self.operand as usize]
    }

    fn of(instruction: Instruction, index: usize) -> Option<Step> {
        let Instruction { mnemonic, rd, rs1, rs2, rs3, rounding, immediate } = instruction;
        let is_nearest = matches!(rounding, Rounding::NearestEven | Rounding::Dynamic);

        let operand = match mnemonic.operands() {
            [.., Operand::Number(Field::B | Field::J)] if immediate % 4 != 0 => return None,
            [.., Operand::Number(Field::B | Field::J)] => index as i32 + immediate / 4,
            [.., Operand::Number(Field::U)] => immediate << 12,
            [.., Operand::Address(_)] if mnemonic != Mnemonic::Jalr => {
                immediate - STACK_BOTTOM as i32
            }
            [.., Operand::Rounding(_)] if mnemonic.name().starts_with("fcvt") => rounding as i32,
            [.., Operand::Rounding(_)] => is_nearest.then_some(rs3.index())?.into(),
            _ => immediate,
        };

        let rd = if rd == Register::ZERO { DISCARD } else { rd.index() };
        Some(Step { mnemonic, rd, rs1: rs1.index(), rs2: rs2.index(), operand })
    }
}

/// The index of the step at `address`, if there is one.
#[inline]
pub fn index_of(address: u64, steps: &[Step]) -> Option<usize> {
    // The rotation makes a misaligned address enormous, so one test catches both faults.
    let index = address.wrapping_sub(TEXT_START).rotate_right(2);

    (index < steps.len() as u64).then_some(index as usize)
}
