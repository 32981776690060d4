//! Cuts text into tokens.
//!
//! The automaton of [`TokenKind`] does the regular part. This module adds what it cannot do: it
//! notes lines, finds the ends of quoted text, and makes sense of characters outside the language.

use std::ops::Range;

use logos::{Lexer, Logos};
use strata_base::{Diagnostic, HashSet, Span, message};

use crate::token::{Token, TokenKind};
use crate::{MAX_ERRORS, lookalike};

const TAB_WIDTH: usize = 4;

pub fn lex(source: &str, diagnostics: &mut Vec<Diagnostic>) -> Vec<Token> {
    let mut scanner = Scanner {
        source,
        automaton: TokenKind::lexer(source),
        tokens: Vec::with_capacity(source.len() / 3),
        line: 0,
        line_start: 0,
        foreign_words: HashSet::default(),
        diagnostics,
    };

    while let Some(result) = scanner.automaton.next() {
        match result {
            Ok(TokenKind::LineBreak) => scanner.start_line(),
            Ok(TokenKind::Float) => scanner.float(),
            Ok(TokenKind::Char) => scanner.quoted(TokenKind::Char, '\''),
            Ok(TokenKind::String) => scanner.quoted(TokenKind::String, '"'),
            Ok(kind) => scanner.push(kind, scanner.automaton.span()),
            Err(()) => scanner.foreign_character(),
        }
    }

    scanner.tokens
}

struct Scanner<'a> {
    source: &'a str,
    automaton: Lexer<'a, TokenKind>,
    tokens: Vec<Token>,
    line: u32,
    line_start: usize,
    /// A name in another script is one mistake, however often it is used.
    foreign_words: HashSet<&'a str>,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl Scanner<'_> {
    fn start_line(&mut self) {
        self.line += 1;
        self.line_start = self.automaton.span().end;
    }

    fn push(&mut self, kind: TokenKind, bytes: Range<usize>) {
        let (starts_line, indent) = match self.tokens.last() {
            Some(previous) if previous.line == self.line => (false, previous.indent),
            _ => (true, width(&self.source[self.line_start..bytes.start])),
        };

        let (span, line) = (bytes.into(), self.line);
        self.tokens.push(Token { kind, span, line, starts_line, indent, reported: false });
    }

    /// Pushes a token that starts at `start` and ends where the automaton stands.
    fn push_faulty(&mut self, kind: TokenKind, start: usize, error: Option<Diagnostic>) {
        self.push(kind, start..self.automaton.span().end);
        self.tokens.last_mut().expect("a token was just pushed").reported = true;

        if self.diagnostics.len() <= MAX_ERRORS {
            self.diagnostics.extend(error);
        }
    }

    /// In `3.to_double()` the dot is not the number's, which takes look-ahead to see.
    fn float(&mut self) {
        let Range { start, end } = self.automaton.span();
        let letter_follows = self.automaton.remainder().starts_with(char::is_alphabetic);

        if letter_follows && self.automaton.slice().ends_with('.') {
            self.push(TokenKind::Integer, start..end - 1);
            self.push(TokenKind::Dot, end - 1..end);
        } else {
            self.push(TokenKind::Float, start..end);
        }
    }

    /// Reads on from an opening quote, which may be a curly one.
    fn quoted(&mut self, kind: TokenKind, quote: char) {
        let start = self.automaton.span().start;
        let opens_straight = self.automaton.slice().starts_with(quote);
        let rest = self.automaton.remainder();

        // Curly quotes are ordinary text inside straight ones, if those are closed.
        let straight = || find_closing(rest, |next| next == quote).ok();
        let closing = opens_straight
            .then(straight)
            .flatten()
            .map_or_else(|| find_closing(rest, |next| lookalike::ascii(next) == quote), Ok);

        let (Ok(length) | Err(length)) = closing;
        self.automaton.bump(length);

        let bytes = self.automaton.span();
        let text = self.automaton.slice();

        if closing.is_err() {
            let headline = message!("syntax-unclosed-quote", quote = quote);
            let error = Diagnostic::error(bytes.into(), headline);
            self.push_faulty(TokenKind::Invalid, start, Some(error));
        } else if opens_straight && text.ends_with(quote) {
            self.push(kind, bytes);
        } else {
            self.push_faulty(kind, start, Some(lookalike::curly_quotes(bytes.into(), text, quote)));
        }
    }

    fn foreign_character(&mut self) {
        let character = self.automaton.slice().chars().next().expect("a token is never empty");

        match lookalike::ascii(character) {
            _ if is_space(character) => {}
            '"' => self.quoted(TokenKind::String, '"'),
            '\'' => self.quoted(TokenKind::Char, '\''),
            _ if character.is_alphanumeric() => self.foreign_word(),
            _ => match lookalike::punctuation(self.automaton.slice()) {
                Some(kind) => self.foreign_punctuation(kind),
                None => self.unknown_characters(character),
            },
        }
    }

    fn foreign_word(&mut self) {
        let mut start = self.automaton.span().start;

        if let Some(name) = self.tokens.pop_if(|last| ends_at(last, start) && last.kind.is_name()) {
            start = name.span.start as usize;
        }
        self.take_while(|next| next.is_alphanumeric() || next == '_');

        let bytes = start..self.automaton.span().end;
        let word = &self.source[bytes.clone()];
        let error = lookalike::foreign_word(bytes.into(), word);

        let is_spelling_slip = error.fix.is_some();
        let is_news = self.foreign_words.insert(word) || is_spelling_slip;
        self.push_faulty(TokenKind::Invalid, start, is_news.then_some(error));
    }

    /// Takes the character for the one that it looks like, which may be half of `->` or `==`.
    fn foreign_punctuation(&mut self, mut kind: TokenKind) {
        let Range { mut start, end } = self.automaton.span();
        let next_length = self.automaton.remainder().chars().next().map_or(0, char::len_utf8);

        let previous = self.tokens.last().filter(|last| ends_at(last, start) && !last.reported);
        let previous_start = previous.map(|last| last.span.start as usize);
        let with_previous = previous_start
            .and_then(|from| Some((from, lookalike::punctuation(&self.source[from..end])?)));

        if let Some(joined) = with_previous {
            self.tokens.pop();
            (start, kind) = joined;
        } else if let Some(joined) = lookalike::punctuation(&self.source[start..end + next_length])
        {
            self.automaton.bump(next_length);
            kind = joined;
        }

        let bytes = start..self.automaton.span().end;
        let error = lookalike::wrong_form(bytes.clone().into(), &self.source[bytes]);
        self.push_faulty(kind, start, Some(error));
    }

    fn unknown_characters(&mut self, first: char) {
        let start = self.automaton.span().start;

        // An emoji can be several characters.
        self.take_while(|next| {
            next == first || (!lookalike::ascii(next).is_ascii() && !is_space(next))
        });

        let code = format!("U+{:04X}", u32::from(first));
        let headline = if first.escape_debug().len() > 2 {
            message!("syntax-invisible-character", code = code)
        } else {
            message!("syntax-unknown-character", character = first, code = code)
        };

        let error = Diagnostic::error(Span::from(self.automaton.span()), headline);
        self.push_faulty(TokenKind::Invalid, start, Some(error));
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) {
        let rest = self.automaton.remainder();

        self.automaton.bump(rest.len() - rest.trim_start_matches(belongs).len());
    }
}

/// The length of `text` up to and including its closing quote, or else that of its first line.
fn find_closing(text: &str, is_quote: impl Fn(char) -> bool) -> Result<usize, usize> {
    let mut escaped = false;

    for (offset, character) in text.char_indices() {
        if matches!(character, '\n' | '\r') {
            return Err(offset);
        }
        if !escaped && is_quote(character) {
            return Ok(offset + character.len_utf8());
        }
        escaped = !escaped && character == '\\';
    }

    Err(text.len())
}

fn ends_at(token: &Token, offset: usize) -> bool {
    token.span.end as usize == offset
}

/// A byte-order mark or a zero-width space.
fn has_no_width(character: char) -> bool {
    matches!(character, '\u{feff}' | '\u{200b}')
}

fn is_space(character: char) -> bool {
    character.is_whitespace() || has_no_width(character)
}

fn width(indentation: &str) -> u16 {
    let columns = |space| if space == '\t' { TAB_WIDTH } else { usize::from(!has_no_width(space)) };

    indentation.chars().map(columns).sum::<usize>().try_into().unwrap_or(u16::MAX)
}
