//! Directives, and among them those that choose a section or define a symbol.

use strata_base::{Span, message};

use super::section::Kind;
use super::{Assembler, Result, error};

const MAX_ALIGNMENT_BITS: u64 = 16;

impl Assembler<'_> {
    pub(super) fn directive(&mut self, name: &str, span: Span) -> Result<()> {
        match name {
            ".text" | ".data" | ".rodata" | ".bss" => self.sections.enter(name, kind_of(name, "")),
            ".section" => self.section()?,
            ".pushsection" => {
                self.sections.push();
                self.section()?;
            }
            ".popsection" => self.sections.pop(),
            ".previous" => self.sections.enter_previous(),

            ".set" | ".equ" | ".equiv" => {
                let (name, span) = self.cursor.name(|| message!("asm-wanted-name"))?;
                self.cursor.expect(b',')?;
                self.assignment(&name, span)?;
            }
            ".comm" | ".lcomm" => self.common()?,

            // These matter only to linkers of several files, and to other tools.
            ".globl" | ".global" | ".local" | ".weak" | ".hidden" | ".protected" | ".internal"
            | ".extern" | ".type" | ".size" | ".file" | ".loc" | ".ident" | ".option"
            | ".attribute" | ".addrsig" | ".addrsig_sym" | ".variant_cc" => {
                self.cursor.skip_statement();
            }
            _ if name.starts_with(".cfi_") || self.sections.kind() == Kind::Discarded => {
                self.cursor.skip_statement();
            }

            ".align" | ".p2align" => {
                let bits = self.constant(MAX_ALIGNMENT_BITS)?;
                self.align(1 << bits, span)?;
            }
            ".balign" => {
                let alignment = self.alignment()?;
                self.align(alignment, span)?;
            }

            ".macro" | ".rept" | ".irp" | ".if" | ".ifdef" | ".ifndef" | ".include" | ".incbin" => {
                return Err(error(span, message!("asm-unsupported-directive", name = name)));
            }
            _ => self.data_directive(name, span)?,
        }

        Ok(())
    }

    /// `.section name, "flags", @type`.
    fn section(&mut self) -> Result<()> {
        let start = self.cursor.position();
        let (mut name, _) = self.cursor.name(|| message!("asm-wanted-name"))?;

        while self.cursor.eat(b'-') {
            self.cursor.word(Some);
            name = self.cursor.text_of(self.cursor.span_from(start)).into();
        }

        let flags = if self.cursor.eat(b',') { self.cursor.quoted()? } else { "" };
        self.cursor.skip_statement();

        self.sections.enter(&name, kind_of(&name, flags));
        Ok(())
    }

    /// `.comm name, size, alignment`.
    fn common(&mut self) -> Result<()> {
        let (name, span) = self.cursor.name(|| message!("asm-wanted-name"))?;
        self.cursor.expect(b',')?;

        let size = self.constant(i64::MAX as u64)?;
        let alignment = if self.cursor.eat(b',') { self.alignment()? } else { 8 };

        self.sections.push();
        self.sections.enter(".bss", Kind::Zeros);

        let result = self.sections.align(alignment, None, alignment, span).and_then(|()| {
            self.symbols.define_label(&name, self.sections.here(), span)?;
            self.sections.fill(&[0], size, span)
        });

        self.sections.pop();
        result
    }

    fn alignment(&mut self) -> Result<u32> {
        let start = self.cursor.position();
        let alignment = self.constant(1 << MAX_ALIGNMENT_BITS)?.max(1);

        if !alignment.is_power_of_two() {
            return Err(error(self.cursor.span_from(start), message!("asm-bad-alignment")));
        }

        Ok(alignment as u32)
    }

    /// What may follow an alignment: the byte to pad with, and the most bytes to add.
    fn align(&mut self, alignment: u32, span: Span) -> Result<()> {
        let has_byte = self.cursor.eat(b',') && self.cursor.peek() != b',';
        let byte = if has_byte { Some(self.constant(255)? as u8) } else { None };
        let most = if self.cursor.eat(b',') { self.constant(u32::MAX.into())? } else { u64::MAX };

        self.sections.align(alignment, byte, most as u32, span)
    }
}

fn kind_of(name: &str, flags: &str) -> Kind {
    let family = name.split('.').nth(1).unwrap_or("");

    match family {
        "text" => Kind::Code,
        "bss" | "sbss" => Kind::Zeros,
        "note" | "comment" | "eh_frame" => Kind::Discarded,
        _ if family.starts_with("debug") => Kind::Discarded,
        _ if flags.contains('x') => Kind::Code,
        _ => Kind::Data,
    }
}
