//! Reading the text. There is no list of tokens: the parser asks for what it expects next.
//!
//! Between calls the cursor rests on something that matters, never on a space or a comment.

use std::borrow::Cow;

use strata_base::{Diagnostic, Message, Span, message};

use super::{Result, error};

/// It is copied to try one reading of a statement, and restored to try another.
#[derive(Clone, Copy)]
pub struct Cursor<'text> {
    text: &'text str,
    position: usize,
    /// Where the last thing that was read ended.
    previous_end: usize,
    line: u32,
}

impl<'text> Cursor<'text> {
    pub fn new(text: &'text str) -> Cursor<'text> {
        let mut cursor = Cursor { text, position: 0, previous_end: 0, line: 0 };
        cursor.advance(0);

        cursor
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn line(&self) -> u32 {
        self.line
    }

    pub fn span_from(&self, start: usize) -> Span {
        (start..self.previous_end.max(start)).into()
    }

    pub fn text_of(&self, span: Span) -> &'text str {
        &self.text[span.range()]
    }

    pub fn is_at_end(&self) -> bool {
        self.position == self.text.len()
    }

    /// The next byte. The end of the text looks like the end of a line.
    #[inline]
    pub fn peek(&self) -> u8 {
        self.byte_at(self.position)
    }

    pub fn rest(&self) -> &'text str {
        &self.text[self.position..]
    }

    #[inline]
    pub fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == byte;

        if is_next {
            self.advance(1);
        }

        is_next
    }

    #[inline]
    pub fn expect(&mut self, byte: u8) -> Result<()> {
        if self.eat(byte) {
            Ok(())
        } else {
            Err(self.unexpected(message!("asm-code", code = char::from(byte))))
        }
    }

    /// Moves past `length` bytes and any space after them.
    #[inline]
    pub fn advance(&mut self, length: usize) {
        self.position += length;
        self.previous_end = self.position;

        loop {
            match self.peek() {
                b' ' | b'\t' | b'\r' | b'\x0c' => self.position += 1,
                b'#' | b'/' | 0x80.. if self.skip_comment_or_wide_space() => {}
                _ => break,
            }
        }
    }

    #[inline]
    pub fn is_at_statement_end(&self) -> bool {
        matches!(self.peek(), b'\n' | b';')
    }

    pub fn expect_statement_end(&self) -> Result<()> {
        if self.is_at_statement_end() {
            Ok(())
        } else {
            Err(self.unexpected(message!("asm-line-end")))
        }
    }

    pub fn skip_statement(&mut self) {
        while !self.is_at_statement_end() {
            let length = if self.peek() == b'"' { self.quoted_length().0 } else { self.width() };
            self.advance(length);
        }
    }

    pub fn next_statement(&mut self) {
        if !self.is_at_end() {
            self.line += u32::from(self.peek() == b'\n');
            self.advance(1);
        }
    }

    /// The run of letters, digits, `_`, `.` and `$` that comes next. It may be empty.
    #[inline]
    pub fn peek_word(&self) -> &'text str {
        let mut end = self.position;

        loop {
            match self.byte_at(end) {
                byte if IN_WORD[usize::from(byte)] => end += 1,
                0x80.. => match self.text[end..].chars().next() {
                    Some(letter) if letter.is_alphanumeric() => end += letter.len_utf8(),
                    _ => break,
                },
                _ => break,
            }
        }

        &self.text[self.position..end]
    }

    /// Reads the next word, if `meaning` makes something of it.
    #[inline]
    pub fn word<T>(&mut self, meaning: impl FnOnce(&'text str) -> Option<T>) -> Option<T> {
        let word = self.peek_word();
        let result = meaning(word)?;
        self.advance(word.len());

        Some(result)
    }

    /// A word, or any text between quotes.
    #[inline]
    pub fn name(&mut self, wanted: fn() -> Message) -> Result<(Cow<'text, str>, Span)> {
        let start = self.position;

        let name = if self.peek() == b'"' {
            let name = self.quoted()?;

            if name.contains('\\') { name.replace("\\\"", "\"").into() } else { name.into() }
        } else {
            let word = self.word(|word| (!word.is_empty()).then_some(word));

            word.ok_or_else(|| self.unexpected(wanted()))?.into()
        };

        Ok((name, self.span_from(start)))
    }

    /// The text between quotes, with its escapes as they were written.
    pub fn quoted(&mut self) -> Result<&'text str> {
        if self.peek() != b'"' {
            return Err(self.unexpected(message!("asm-wanted-string")));
        }

        let (start, (length, is_closed)) = (self.position, self.quoted_length());

        if !is_closed {
            return Err(error((start..start + length).into(), message!("asm-open-string")));
        }

        self.advance(length);
        Ok(&self.text[start + 1..start + length - 1])
    }

    /// An error that sets what comes next against what was `wanted`.
    #[cold]
    pub fn unexpected(&self, wanted: Message) -> Box<Diagnostic> {
        let (length, found) = if self.is_at_statement_end() {
            (0, message!("asm-line-end"))
        } else {
            let length = self.peek_word().len().max(self.width());

            (length, message!("asm-code", code = self.rest()[..length]))
        };

        let span = (self.position..self.position + length).into();
        error(span, message!("asm-expected", wanted: Phrase = wanted, found: Phrase = found))
    }

    #[inline]
    fn byte_at(&self, position: usize) -> u8 {
        self.text.as_bytes().get(position).copied().unwrap_or(b'\n')
    }

    /// The length of the next character.
    pub fn width(&self) -> usize {
        self.rest().chars().next().map_or(0, char::len_utf8)
    }

    /// The length of the string that starts here, and whether it is closed on this line.
    pub fn quoted_length(&self) -> (usize, bool) {
        let mut length = 1;

        loop {
            match self.byte_at(self.position + length) {
                b'"' => return (length + 1, true),
                b'\n' => return (length, false),
                b'\\' if self.byte_at(self.position + length + 1) != b'\n' => length += 2,
                _ => length += 1,
            }
        }
    }

    fn skip_comment_or_wide_space(&mut self) -> bool {
        let rest = self.rest();

        let length = if rest.starts_with('#') {
            rest.find('\n').unwrap_or(rest.len())
        } else if let Some(inside) = rest.strip_prefix("/*") {
            let length = inside.find("*/").map_or(rest.len(), |end| end + "/**/".len());
            self.line += rest[..length].matches('\n').count() as u32;

            length
        } else if rest.starts_with(|next: char| next.is_whitespace() || next == '\u{feff}') {
            self.width()
        } else {
            0
        };

        self.position += length;
        length > 0
    }
}

const IN_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;

    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$');
        byte += 1;
    }

    table
};

/// Takes one byte from the front of a string's text, which is not empty, and undoes any escape.
pub fn take_byte(text: &mut &[u8]) -> u8 {
    let (byte, length) = match **text {
        [b'\\', b'x' | b'X', ..] => escaped_number(text, 2, 16, usize::MAX),
        [b'\\', b'0'..=b'7', ..] => escaped_number(text, 1, 8, 3),
        [b'\\', b'b', ..] => (8, 2),
        [b'\\', b'f', ..] => (12, 2),
        [b'\\', b'n', ..] => (b'\n', 2),
        [b'\\', b'r', ..] => (b'\r', 2),
        [b'\\', b't', ..] => (b'\t', 2),
        [b'\\', b'v', ..] => (11, 2),
        [b'\\', other, ..] => (other, 2),
        _ => (text[0], 1),
    };

    *text = &text[length..];
    byte
}

/// The low byte of the number at `start`, and where its digits end.
fn escaped_number(text: &[u8], start: usize, radix: u8, most: usize) -> (u8, usize) {
    let digit = |&byte: &u8| char::from(byte).to_digit(radix.into());

    text[start..].iter().take(most).map_while(digit).fold((0u8, start), |(value, end), digit| {
        (value.wrapping_mul(radix).wrapping_add(digit as u8), end + 1)
    })
}
