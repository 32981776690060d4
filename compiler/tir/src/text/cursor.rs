//! Reads the tokens of one line.

use strata_base::arithmetic::{Scalar, Type};
use strata_base::{Diagnostic, Message, Name, Origin, Span, TokenRange, message};

use super::lexer::{Kind, Token, unquote};
use super::locals::Local;

pub type Parse<T> = Result<T, Box<Diagnostic>>;

pub fn error<T>(at: Span, message: Message) -> Parse<T> {
    Err(Box::new(Diagnostic::error(at, message)))
}

#[derive(Clone)]
pub struct Cursor<'a> {
    /// Never empty.
    tokens: &'a [Token<'a>],
    /// The index of the line's first token in its item.
    offset: usize,
    position: usize,
}

impl<'a> Cursor<'a> {
    /// A cursor for each line of an item.
    pub fn lines(item: &'a [Token<'a>]) -> Vec<Cursor<'a>> {
        let mut end = 0;
        let cursor = |tokens: &'a [Token]| {
            end += tokens.len();
            Cursor { tokens, offset: end - tokens.len(), position: 0 }
        };

        item.chunk_by(|_, next| !next.starts_line).map(cursor).collect()
    }

    pub fn origin(&self) -> Origin {
        self.origin_of(0, self.tokens.len())
    }

    /// The origin of the last `count` tokens that were read.
    pub fn origin_of_last(&self, count: usize) -> Origin {
        self.origin_of(self.position - count, self.position)
    }

    fn origin_of(&self, start: usize, end: usize) -> Origin {
        Origin::at(TokenRange::new((self.offset + start) as u32, (self.offset + end) as u32))
    }

    pub fn span(&self) -> Span {
        Span { start: self.tokens[0].span.start, end: self.tokens[self.tokens.len() - 1].span.end }
    }

    /// The span of the last token that was read.
    pub fn previous_span(&self) -> Span {
        self.tokens[self.position.saturating_sub(1)].span
    }

    /// The text of the token that is `distance` ahead, or nothing past the end of the line.
    pub fn peek(&self, distance: usize) -> &'a str {
        self.tokens.get(self.position + distance).map_or("", |token| token.text)
    }

    pub fn is_done(&self) -> bool {
        self.position == self.tokens.len()
    }

    /// Reads a token if `convert` accepts it.
    pub fn accept<T>(&mut self, convert: impl FnOnce(Token<'a>) -> Option<T>) -> Option<T> {
        let converted = convert(*self.tokens.get(self.position)?)?;

        self.position += 1;
        Some(converted)
    }

    pub fn require<T>(
        &mut self,
        convert: impl FnOnce(Token<'a>) -> Option<T>,
        wanted: impl FnOnce() -> Message,
    ) -> Parse<T> {
        self.accept(convert).map_or_else(|| self.unexpected(wanted()), Ok)
    }

    pub fn unexpected<T>(&self, wanted: Message) -> Parse<T> {
        match self.tokens.get(self.position) {
            Some(found) => error(
                found.span,
                message!("tir-expected", wanted: Phrase = wanted, found = found.text),
            ),
            None => error(self.previous_span(), message!("tir-line-ends", wanted: Phrase = wanted)),
        }
    }

    pub fn eat(&mut self, text: &str) -> bool {
        self.accept(|token| (token.text == text).then_some(())).is_some()
    }

    pub fn expect(&mut self, text: &str) -> Parse<()> {
        if self.eat(text) { Ok(()) } else { self.unexpected(message!("tir-a-token", text = text)) }
    }

    pub fn finish(&self) -> Parse<()> {
        if self.is_done() { Ok(()) } else { self.unexpected(message!("tir-the-line-end")) }
    }

    /// Items with commas between them, up to and including `closer`, or "" for the line's end.
    pub fn list<T>(
        &mut self,
        closer: &str,
        mut item: impl FnMut(&mut Self) -> Parse<T>,
    ) -> Parse<Vec<T>> {
        let mut items = Vec::new();

        if self.peek(0) != closer {
            items.push(item(self)?);
            while self.eat(",") {
                items.push(item(self)?);
            }
        }

        if closer.is_empty() { self.finish() } else { self.expect(closer) }?;
        Ok(items)
    }

    pub fn word(&mut self, wanted: impl FnOnce() -> Message) -> Parse<&'a str> {
        self.require(|token| (token.kind == Kind::Word).then_some(token.text), wanted)
    }

    pub fn name(&mut self) -> Parse<Name> {
        let convert = |token: Token| match token.kind {
            Kind::Word => Some(token.text.into()),
            Kind::Quoted => unquote(token.text).map(Name::from),
            _ => None,
        };

        self.require(convert, || message!("tir-a-name"))
    }

    pub fn symbol(&mut self) -> Parse<Name> {
        self.expect("@")?;
        self.name()
    }

    pub fn local(&mut self) -> Parse<Local> {
        let name = if self.peek(0) == "#" { None } else { Some(self.name()?) };
        let ordinal = if self.eat("#") { self.number::<std::num::NonZeroU32>()?.get() } else { 1 };

        Ok(Local { name, ordinal })
    }

    pub fn ty(&mut self) -> Parse<Type> {
        self.require(|token| Type::from_name(token.text), || message!("tir-a-type"))
    }

    pub fn number<T: std::str::FromStr>(&mut self) -> Parse<T> {
        self.require(|token| token.text.parse().ok(), || message!("tir-a-number"))
    }

    /// `+8` or `-8`.
    pub fn offset(&mut self) -> Parse<i32> {
        self.eat("+");
        self.number()
    }

    pub fn scalar(&mut self) -> Option<Scalar> {
        self.accept(|token| scalar(token.text))
    }
}

/// Reads what a scalar prints as.
pub fn scalar(text: &str) -> Option<Scalar> {
    let is_float = |digits: &str| {
        let magnitude = digits.trim_start_matches('-');
        let is_numeral = magnitude.starts_with(|first: char| first.is_ascii_digit());

        matches!(magnitude, "inf" | "NaN") || is_numeral && magnitude.contains(['.', 'e'])
    };

    if text == "null" {
        Some(Scalar::new(Type::Ptr, 0))
    } else if let Some(digits) = text.strip_prefix("0x") {
        Some(Scalar::new(Type::Ptr, u64::from_str_radix(digits, 16).ok()? as i64))
    } else if let Some(digits) = text.strip_suffix('L') {
        digits.parse::<i64>().ok().map(Scalar::from)
    } else if let Some(digits) = text.strip_suffix('F').filter(|digits| is_float(digits)) {
        digits.parse::<f32>().ok().map(Scalar::from)
    } else if is_float(text) {
        text.parse::<f64>().ok().map(Scalar::from)
    } else {
        text.parse::<i32>().map(Scalar::from).or(text.parse::<bool>().map(Scalar::from)).ok()
    }
}
