//! Reading an instruction's operands into its bits.

use strata_base::{Span, message};

use super::expression::Value;
use super::forms::Form;
use super::link::Relocation;
use super::{Assembler, Result};
use crate::isa::{Field, Operand, Register, Rounding, Slot, control};

/// An instruction with everything filled in except its number, if it has one.
pub struct Draft {
    pub word: u32,
    pub number: Option<Number>,
}

#[derive(Clone, Copy)]
pub struct Number {
    pub field: Field,
    pub relocation: Relocation,
    pub value: Value,
    pub span: Span,
}

impl Assembler<'_> {
    /// Reads the rest of the statement as the operands of `form`.
    pub(super) fn operands(&mut self, form: &Form) -> Result<Draft> {
        let mut draft = Draft { word: form.bits, number: None };

        for (index, &operand) in form.operands.iter().enumerate() {
            if let Operand::Rounding(default) = operand
                && self.cursor.is_at_statement_end()
            {
                draft.word |= default.place();
                break;
            }

            if index > 0 {
                self.cursor.expect(b',')?;
            }

            draft.word |= self.operand_bits(operand, &mut draft.number)?;
        }

        self.cursor.expect_statement_end()?;
        Ok(draft)
    }

    fn operand_bits(&mut self, operand: Operand, number: &mut Option<Number>) -> Result<u32> {
        Ok(match operand {
            Operand::Integer(slot) => slot.place(self.register(false)?),
            Operand::Float(slot) => slot.place(self.register(true)?),
            Operand::FloatTwice => {
                let register = self.register(true)?;

                Slot::Rs1.place(register) | Slot::Rs2.place(register)
            }

            Operand::Number(field) => {
                *number = Some(self.number(field, true)?);
                0
            }
            Operand::Value => {
                *number = Some(self.number(Field::I, false)?);
                0
            }
            Operand::Address(field) => {
                if !self.is_at_base_register() {
                    *number = Some(self.number(field, true)?);
                }

                self.cursor.expect(b'(')?;
                let base = self.register(false)?;
                self.cursor.expect(b')')?;

                Slot::Rs1.place(base)
            }

            Operand::Rounding(_) => match self.cursor.word(Rounding::from_name) {
                Some(rounding) => rounding.place(),
                None => return Err(self.cursor.unexpected(message!("asm-wanted-rounding"))),
            },
            Operand::ControlRegister => Field::I.place(self.control_register()?),
            Operand::ControlValue => Slot::Rs1.place(Register::integer(self.constant(31)? as u8)),
            Operand::FenceSet(shift) => match self.cursor.word(fence_set) {
                Some(set) => set << shift,
                None => return Err(self.cursor.unexpected(message!("asm-wanted-fence"))),
            },
        })
    }

    #[inline]
    fn register(&mut self, is_float: bool) -> Result<Register> {
        let meaning = |name| Register::from_name(name).filter(|it| it.is_float() == is_float);

        self.cursor.word(meaning).ok_or_else(|| {
            self.cursor.unexpected(match is_float {
                true => message!("asm-wanted-float-register"),
                false => message!("asm-wanted-register"),
            })
        })
    }

    /// Whether an address has no offset, as in `(sp)`, and not one in brackets, as in `(8+8)(sp)`.
    fn is_at_base_register(&self) -> bool {
        let mut ahead = self.cursor;

        ahead.eat(b'(') && ahead.word(Register::from_name).is_some()
    }

    fn number(&mut self, field: Field, may_relocate: bool) -> Result<Number> {
        let start = self.cursor.position();
        let mut relocation = Relocation::Whole;

        if may_relocate && self.cursor.eat(b'%') {
            let named = self.cursor.word(|name| Relocation::named(name, field));

            relocation =
                named.ok_or_else(|| self.cursor.unexpected(message!("asm-wanted-relocation")))?;
        }

        let value = self.expression()?;
        Ok(Number { field, relocation, value, span: self.cursor.span_from(start) })
    }

    fn control_register(&mut self) -> Result<i64> {
        match self.cursor.word(control::named) {
            Some(number) => Ok(number.into()),
            None => Ok(self.constant(0xfff)? as i64),
        }
    }
}

fn fence_set(letters: &str) -> Option<u32> {
    let bit = |letter| "wroi".find(letter).map(|place| 1 << place);

    letters.chars().try_fold(0, |set, letter| Some(set | bit(letter)?)).filter(|&set| set != 0)
}
