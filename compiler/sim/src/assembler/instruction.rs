//! From a written instruction to one or more machine instructions.

use strata_base::{Diagnostic, Span, message};

use super::expression::Value;
use super::forms::{Expansion, Form, forms_named};
use super::link::{Fixup, Patch, Relocation, auipc_for, field_bits, low_part};
use super::operands::{Draft, Number};
use super::section::{Elastic, Kind};
use super::symbols::Definition;
use super::{Assembler, Result, error};
use crate::isa::{Field, Mnemonic, Register, Slot};

impl Assembler<'_> {
    pub(super) fn instruction(&mut self, name: &str, span: Span) -> Result<()> {
        let forms = forms_named(name).or_else(|| forms_named(&name.to_ascii_lowercase()));
        let forms =
            forms.ok_or_else(|| error(span, message!("asm-unknown-instruction", name = name)))?;

        if self.sections.kind() != Kind::Code {
            return Err(error(span, message!("asm-outside-text")));
        }

        let (expansion, Draft { word, number }) = self.first_fitting(forms)?;

        match (expansion, number) {
            (Expansion::Extend, _) => self.extend(word),
            (_, None) => self.sections.add_word(word),

            (Expansion::Call, Some(Number { value, span, .. })) => {
                self.sections.add_stretch(Elastic::Call { word, target: value }, span);
            }
            (_, Some(Number { field: Field::B, value, span, .. })) => {
                self.sections.add_stretch(Elastic::Branch { word, target: value }, span);
            }

            (Expansion::LoadImmediate, Some(Number { value: Value::Known(number), .. })) => {
                self.load_immediate(Register::integer(Slot::Rd.read(word)), number);
            }
            (Expansion::PcRelative(field), Some(number)) => {
                self.pc_relative(word, Number { field, ..number })?;
            }
            (Expansion::Single | Expansion::LoadImmediate, Some(number)) => {
                self.with_number(word, number)?;
            }
        }

        Ok(())
    }

    /// Tries each form. If none fits, the one that read furthest is taken to be what was meant.
    fn first_fitting(&mut self, forms: &[Form]) -> Result<(Expansion, Draft)> {
        let (cursor, terms) = (self.cursor, self.terms.len());
        let mut furthest: Option<Box<Diagnostic>> = None;

        for form in forms {
            match self.operands(form) {
                Ok(draft) => return Ok((form.expansion, draft)),
                Err(new) if furthest.as_ref().is_none_or(|old| new.at.start > old.at.start) => {
                    furthest = Some(new);
                }
                Err(_) => {}
            }

            self.cursor = cursor;
            self.terms.truncate(terms);
        }

        Err(furthest.expect("every name has a form"))
    }

    fn with_number(&mut self, mut word: u32, number: Number) -> Result<()> {
        let Number { field, mut relocation, mut value, span } = number;

        if relocation == Relocation::TableHigh {
            (relocation, value) = (Relocation::PcHigh, self.table_entry(value, span)?);
        }

        match value {
            Value::Known(number) if relocation == Relocation::Whole && field != Field::J => {
                word |= field_bits(field, number, span)?;
            }
            _ => {
                let (at, patch) = (self.sections.here(), Patch::Field(field, relocation));
                self.fixups.push(Fixup { at, patch, value, span });
            }
        }

        self.sections.add_word(word);
        Ok(())
    }

    /// Stores an address in the global offset table, and gives the address of that entry.
    fn table_entry(&mut self, value: Value, span: Span) -> Result<Value> {
        self.sections.push();
        self.sections.enter("the global offset table", Kind::Data);

        let at = self.sections.here();
        let result = self.sections.fill(&[0; 8], 1, span);
        self.sections.pop();

        self.fixups.push(Fixup { at, patch: Patch::Data(8), value, span });
        let entry = self.symbols.add(Definition::Label(at));

        result.map(|()| self.value_of(entry, span))
    }

    fn pc_relative(&mut self, mut word: u32, number: Number) -> Result<()> {
        // With no register named for the address, the destination holds it for a moment.
        if word & Slot::Rs1.mask() == 0 {
            word |= Slot::Rs1.place(Register::integer(Slot::Rd.read(word)));
        }

        let high = Number { field: Field::U, relocation: Relocation::PcHigh, ..number };
        self.with_number(auipc_for(word), high)?;

        self.with_number(word, Number { relocation: Relocation::PcLowOfPair, ..number })
    }

    fn extend(&mut self, shift_back: u32) {
        let rd = Register::integer(Slot::Rd.read(shift_back));
        let rs1 = Register::integer(Slot::Rs1.read(shift_back));
        let amount = Field::Shift64.read(shift_back);

        self.add_immediate(Mnemonic::Slli, rd, rs1, amount.into());
        self.sections.add_word(shift_back & !Slot::Rs1.mask() | Slot::Rs1.place(rd));
    }

    fn load_immediate(&mut self, rd: Register, number: i64) {
        if Field::I.range().contains(&number) {
            self.add_immediate(Mnemonic::Addi, rd, Register::ZERO, number);
        } else {
            self.build_constant(rd, number);
        }
    }

    /// Builds the upper bits, shifts them into place and adds the lowest twelve.
    fn build_constant(&mut self, rd: Register, number: i64) {
        let low = low_part(number);
        let high = number.wrapping_sub(low);

        if i32::try_from(number).is_err() {
            let shift = high.trailing_zeros();

            self.build_constant(rd, high >> shift);
            self.add_immediate(Mnemonic::Slli, rd, rd, shift.into());

            if low != 0 {
                self.add_immediate(Mnemonic::Addi, rd, rd, low);
            }
        } else if high == 0 {
            self.add_immediate(Mnemonic::Addiw, rd, Register::ZERO, low);
        } else {
            let upper = Field::U.place(high >> 12);
            self.sections.add_word(Mnemonic::Lui.bits() | Slot::Rd.place(rd) | upper);

            if low != 0 {
                self.add_immediate(Mnemonic::Addiw, rd, rd, low);
            }
        }
    }

    fn add_immediate(&mut self, mnemonic: Mnemonic, rd: Register, rs1: Register, number: i64) {
        let operands = Slot::Rd.place(rd) | Slot::Rs1.place(rs1) | Field::I.place(number);

        self.sections.add_word(mnemonic.bits() | operands);
    }
}
