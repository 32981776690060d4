//! The directives that lay down data.

use strata_base::{Span, message};

use super::cursor::take_byte;
use super::expression::Value;
use super::link::{Fixup, Patch, data_bytes};
use super::section::Kind;
use super::{Assembler, Result, error};

impl Assembler<'_> {
    pub(super) fn data_directive(&mut self, name: &str, span: Span) -> Result<()> {
        match name {
            ".byte" => self.list(|this| this.integer(1)),
            ".half" | ".short" | ".2byte" => self.list(|this| this.integer(2)),
            ".word" | ".long" | ".int" | ".4byte" => self.list(|this| this.integer(4)),
            ".dword" | ".quad" | ".8byte" => self.list(|this| this.integer(8)),
            ".float" | ".single" => self.list(|this| this.float(f32::to_le_bytes)),
            ".double" => self.list(|this| this.float(f64::to_le_bytes)),
            ".ascii" => self.list(|this| this.string(b"")),
            ".asciz" | ".string" => self.list(|this| this.string(b"\0")),
            ".zero" | ".space" | ".skip" => self.repetition(false, span),
            ".fill" => self.repetition(true, span),
            _ => Err(error(span, message!("asm-unknown-directive", name = name))),
        }
    }

    fn list(&mut self, item: fn(&mut Self) -> Result<()>) -> Result<()> {
        let mut has_more = !self.cursor.is_at_statement_end();

        while has_more {
            item(self)?;
            has_more = self.cursor.eat(b',');
        }

        Ok(())
    }

    fn integer(&mut self, size: usize) -> Result<()> {
        let start = self.cursor.position();
        let value = self.expression()?;
        let span = self.cursor.span_from(start);

        let bytes = match value {
            Value::Known(number) => data_bytes(number, size, span)?,
            Value::Later { .. } if self.sections.kind() == Kind::Zeros => {
                return Err(error(span, message!("asm-only-zeros")));
            }
            Value::Later { .. } => {
                let at = self.sections.here();
                self.fixups.push(Fixup { at, patch: Patch::Data(size as u8), value, span });

                [0; 8]
            }
        };

        self.sections.fill(&bytes[..size], 1, span)
    }

    fn float<Float: std::str::FromStr, const SIZE: usize>(
        &mut self,
        to_bytes: fn(Float) -> [u8; SIZE],
    ) -> Result<()> {
        let (start, rest) = (self.cursor.position(), self.cursor.rest());

        let is_inside = |next: char| next.is_ascii_alphanumeric() || "+-.".contains(next);
        let length = rest.find(|next| !is_inside(next)).unwrap_or(rest.len());

        let Ok(number) = rest[..length].parse() else {
            return Err(self.cursor.unexpected(message!("asm-wanted-float")));
        };

        self.cursor.advance(length);
        self.sections.fill(&to_bytes(number), 1, self.cursor.span_from(start))
    }

    fn string(&mut self, terminator: &[u8]) -> Result<()> {
        let start = self.cursor.position();
        let mut text = self.cursor.quoted()?.as_bytes();
        let mut bytes = Vec::with_capacity(text.len() + 1);

        while !text.is_empty() {
            bytes.push(take_byte(&mut text));
        }

        bytes.extend_from_slice(terminator);
        self.sections.fill(&bytes, 1, self.cursor.span_from(start))
    }

    /// `.space count, value` or `.fill count, size, value`. Only the count is required.
    fn repetition(&mut self, has_size: bool, directive: Span) -> Result<()> {
        let count = self.constant(u32::MAX.into())?;
        let size = if has_size && self.cursor.eat(b',') { self.constant(8)? } else { 1 };
        let value = if self.cursor.eat(b',') { self.expression()? } else { Value::Known(0) };
        let span = self.cursor.span_from(directive.start as usize);

        let Value::Known(number) = value else {
            return Err(error(span, message!("asm-not-constant")));
        };

        // As in GNU `as`, only the low four bytes of the value count.
        let bytes = u64::from(number as u32).to_le_bytes();
        self.sections.fill(&bytes[..size as usize], count, span)
    }
}
