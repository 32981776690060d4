//! Linking: writing the sections into one image, and filling in what waited for an address.

use strata_base::{Diagnostic, HashMap, HashSet, Span, message};
use strata_runtime::memory::IMAGE_START;

use super::expression::{Term, Value, check_range};
use super::layout::{LONG_JUMP_BYTES, Layout};
use super::section::{Elastic, Kind, Location, Section, Stretch};
use super::symbols::Definition;
use super::{Assembler, MAX_ERRORS, Result, Statement, error};
use crate::Program;
use crate::isa::{Field, Mnemonic, Register, Slot};

/// Bits that are missing until `value` is known.
pub struct Fixup {
    pub at: Location,
    pub patch: Patch,
    pub value: Value,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patch {
    /// A number of this many bytes.
    Data(u8),
    Field(Field, Relocation),
}

/// Which part of a value an instruction takes. Two instructions share a 32-bit value: one takes
/// the high 20 bits and the other adds the low 12.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relocation {
    Whole,
    High,
    Low,
    /// The high part of the distance from this instruction.
    PcHigh,
    /// The low part of the distance that the instruction at this address began.
    PcLow,
    /// The low part of the distance from the instruction before.
    PcLowOfPair,
    /// As `PcHigh`, to a word that holds the value.
    TableHigh,
}

impl Relocation {
    /// What `%name` means in this field.
    pub fn named(name: &str, field: Field) -> Option<Relocation> {
        Some(match (name, field) {
            ("hi", Field::U) => Relocation::High,
            ("pcrel_hi", Field::U) => Relocation::PcHigh,
            ("got_pcrel_hi", Field::U) => Relocation::TableHigh,
            ("lo", Field::I | Field::S) => Relocation::Low,
            ("pcrel_lo", Field::I | Field::S) => Relocation::PcLow,
            _ => return None,
        })
    }
}

impl Assembler<'_> {
    pub(super) fn link(mut self) -> std::result::Result<Program, Vec<Diagnostic>> {
        let layout = self.lay_out();
        let [text_end, data_end, zeros_end] = layout.ends;

        let mut errors = self.symbol_errors(&layout);
        let mut image = Image {
            bytes: vec![0; (data_end - IMAGE_START) as usize],
            layout: &layout,
            terms: &self.terms,
            distances: HashMap::default(),
        };

        if errors.is_empty() {
            errors = self.write(&mut image);
        }

        if !errors.is_empty() {
            errors.sort_by_key(|error| error.at.start);
            errors.dedup();

            return Err(errors);
        }

        let place = |statement: &Statement| layout.address(statement.at) as u32;
        let mut lines: Vec<_> = self.statements.iter().map(|it| (place(it), it.line)).collect();
        lines.sort_unstable();

        Ok(Program {
            image: image.bytes,
            zeroed: (zeros_end - data_end) as usize,
            text_end,
            lines,
            symbols: self.symbols.names,
            values: layout.values,
        })
    }

    /// One error for each symbol that has no value.
    fn symbol_errors(&self, layout: &Layout) -> Vec<Diagnostic> {
        let mut reported = HashSet::default();
        let mut errors = Vec::new();

        for &term in &self.terms {
            if let Term::Symbol(symbol, span) = term
                && layout.values[symbol as usize].is_none()
                && let Definition::Undefined = self.symbols.definition(symbol)
                && errors.len() < MAX_ERRORS
                && reported.insert(symbol)
            {
                let name = self.cursor.text_of(span);
                let message = match Register::from_name(name) {
                    Some(_) => message!("asm-register-as-value", name = name),
                    None => message!("asm-undefined", name = name),
                };

                errors.push(Diagnostic::error(span, message));
            }
        }

        let lacks_value = |(symbol, ..): &&(u32, _, _)| layout.values[*symbol as usize].is_none();

        if errors.is_empty()
            && let Some(&(_, _, span)) = self.symbols.dependent.iter().find(lacks_value)
        {
            errors.push(Diagnostic::error(span, message!("asm-no-value")));
        }

        errors
    }

    fn write(&self, image: &mut Image) -> Vec<Diagnostic> {
        let layout = image.layout;

        let is_misaligned =
            |it: &&Statement| it.is_instruction && !layout.address(it.at).is_multiple_of(4);

        if let Some(odd) = self.statements.iter().find(is_misaligned) {
            return vec![Diagnostic::error(odd.span, message!("asm-misaligned"))];
        }

        let mut errors = Vec::new();
        let mut note = |result: Result<()>| match result {
            Err(error) if errors.len() < MAX_ERRORS => errors.push(*error),
            _ => {}
        };

        for (index, section) in self.sections.all.values().enumerate() {
            if section.kind <= Kind::Data {
                image.write_section(section, index as u32, &mut note);
            }
        }

        // A `%pcrel_lo` looks up its `%pcrel_hi`, which may come later in the text.
        for is_low_half in [false, true] {
            for Fixup { at, patch, value, span } in &self.fixups {
                if matches!(patch, Patch::Field(_, Relocation::PcLow)) == is_low_half {
                    note(image.patch(layout.address(*at), *patch, *value, *span));
                }
            }
        }

        errors
    }
}

struct Image<'a> {
    bytes: Vec<u8>,
    layout: &'a Layout,
    terms: &'a [Term],
    /// The distance that the `auipc` at each address begins.
    distances: HashMap<i64, i64>,
}

impl Image<'_> {
    fn write_section(&mut self, section: &Section, index: u32, note: &mut impl FnMut(Result<()>)) {
        let mut at = Location { section: index, offset: 0, stretches: 0 };

        for stretch in &section.stretches {
            let before = &section.bytes[at.offset as usize..stretch.offset as usize];
            self.write(self.layout.address(at), before);

            at.offset = stretch.offset;
            note(self.write_stretch(self.layout.address(at), stretch));
            at.stretches += 1;
        }

        self.write(self.layout.address(at), &section.bytes[at.offset as usize..]);
    }

    fn write_stretch(&mut self, address: u64, stretch: &Stretch) -> Result<()> {
        let is_long = stretch.size == LONG_JUMP_BYTES;
        let jal = Mnemonic::Jal.bits();

        let mut put = |offset: u64, word: u32, field, relocation, target| {
            self.write(address + offset, &word.to_le_bytes());
            self.patch(address + offset, Patch::Field(field, relocation), target, stretch.span)
        };

        match stretch.content {
            Elastic::Branch { word, target } if is_long => {
                // Conditions come in pairs that differ in this one bit.
                let opposite = word ^ (Mnemonic::Beq.bits() ^ Mnemonic::Bne.bits());
                let after = Value::Known(address as i64 + i64::from(LONG_JUMP_BYTES));

                put(0, opposite, Field::B, Relocation::Whole, after)?;
                put(4, jal, Field::J, Relocation::Whole, target)
            }
            Elastic::Branch { word, target } => put(0, word, Field::B, Relocation::Whole, target),

            Elastic::Call { word, target } if is_long => {
                put(0, auipc_for(word), Field::U, Relocation::PcHigh, target)?;
                put(4, word, Field::I, Relocation::PcLowOfPair, target)
            }
            Elastic::Call { word, target } => {
                put(0, jal | word & Slot::Rd.mask(), Field::J, Relocation::Whole, target)
            }

            Elastic::Padding { byte, .. } => {
                let word = byte.map_or(Mnemonic::Addi.bits().to_le_bytes(), |byte| [byte; 4]);

                for place in address..address + u64::from(stretch.size) {
                    self.write(place, &[word[(place % 4) as usize]]);
                }

                Ok(())
            }
        }
    }

    fn patch(&mut self, address: u64, patch: Patch, value: Value, span: Span) -> Result<()> {
        let number = value.evaluate(self.terms, &self.layout.values);
        let number = number.ok_or_else(|| error(span, message!("asm-zero-divisor")))?;
        let distance = number.wrapping_sub(address as i64);

        let (field, relocation) = match patch {
            Patch::Field(field, relocation) => (field, relocation),
            Patch::Data(size) => {
                self.write(address, &data_bytes(number, size.into(), span)?[..size.into()]);
                return Ok(());
            }
        };

        let part = match relocation {
            Relocation::Whole if matches!(field, Field::B | Field::J) => {
                check_reach(field, distance, span)?
            }
            Relocation::Whole => number,
            // A constant may be any 32 bits, signed or not.
            Relocation::High => high_part(u32::try_from(number).map_or(number, wrap_signed), span)?,
            Relocation::Low => low_part(number),
            Relocation::PcHigh | Relocation::TableHigh => {
                self.distances.insert(address as i64, distance);
                high_part(distance, span)?
            }
            Relocation::PcLow => match self.distances.get(&number) {
                Some(&distance) => low_part(distance),
                None => return Err(error(span, message!("asm-lone-low-half"))),
            },
            Relocation::PcLowOfPair => low_part(distance.wrapping_add(4)),
        };

        let bits = field_bits(field, part, span)?.to_le_bytes();
        let word = &mut self.bytes[(address - IMAGE_START) as usize..][..4];
        word.iter_mut().zip(bits).for_each(|(byte, bits)| *byte |= bits);

        Ok(())
    }

    fn write(&mut self, address: u64, bytes: &[u8]) {
        self.bytes[(address - IMAGE_START) as usize..][..bytes.len()].copy_from_slice(bytes);
    }
}

/// The `auipc` that sets the register which `word` takes its address from.
pub fn auipc_for(word: u32) -> u32 {
    Mnemonic::Auipc.bits() | Slot::Rd.place(Register::integer(Slot::Rs1.read(word)))
}

pub fn field_bits(field: Field, number: i64, span: Span) -> Result<u32> {
    check_range(number, field.range(), span)?;

    Ok(field.place(number))
}

/// The bytes of a number that must fit in `size` of them, signed or not.
pub fn data_bytes(number: i64, size: usize, span: Span) -> Result<[u8; 8]> {
    if size < 8 {
        let count = 1i64 << (8 * size);
        check_range(number, -count / 2..=count - 1, span)?;
    }

    Ok(number.to_le_bytes())
}

/// The low 12 bits, as the signed number that an instruction will add.
pub fn low_part(number: i64) -> i64 {
    number << 52 >> 52
}

/// The 20 bits that make `number` together with its low part.
fn high_part(number: i64, span: Span) -> Result<i64> {
    check_range(number, i32::MIN.into()..=i32::MAX.into(), span)?;

    Ok((number - low_part(number)) >> 12 & 0xf_ffff)
}

fn wrap_signed(number: u32) -> i64 {
    (number as i32).into()
}

fn check_reach(field: Field, distance: i64, span: Span) -> Result<i64> {
    if !field.range().contains(&distance) {
        return Err(error(span, message!("asm-too-far")));
    }

    if distance % 4 != 0 {
        return Err(error(span, message!("asm-misaligned-target")));
    }

    Ok(distance)
}
