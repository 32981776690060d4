//! The tokens of TIR text, and the spelling of a name or string as one token.

use std::fmt::{self, Display, Write};

use strata_base::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Quoted,
    Number,
    /// Punctuation, and whatever is no other token.
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Span,
    pub starts_line: bool,
}

pub fn tokenize(text: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut line_start = 0;

    for line in text.split_inclusive('\n') {
        let mut starts_line = tokens.last().is_none_or(|last| last.text != ",");
        let mut rest = line;

        loop {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            if rest.is_empty() || rest.starts_with("//") {
                break;
            }

            let (kind, length) = next_token(rest);
            let start = line_start + line.len() - rest.len();
            let span = (start..start + length).into();

            tokens.push(Token { kind, text: &rest[..length], span, starts_line });
            rest = &rest[length..];
            starts_line = false;
        }

        line_start += line.len();
    }

    tokens
}

fn next_token(text: &str) -> (Kind, usize) {
    let first = text.chars().next().expect("the text is not empty");
    let (kind, length) = match first {
        '"' => (Kind::Quoted, quoted_length(text)),
        '-' if text.starts_with("->") => (Kind::Other, Some(2)),
        '-' | '0'..='9' => (Kind::Number, Some(number_length(text))),
        _ if starts_word(first) => (Kind::Word, word_length(text)),
        _ => (Kind::Other, Some(first.len_utf8())),
    };

    // What is opened and never closed takes the rest of the line with it.
    length.map_or_else(|| (Kind::Other, text.trim_end().len()), |length| (kind, length))
}

fn starts_word(first: char) -> bool {
    first.is_alphabetic() || matches!(first, '_' | '<')
}

/// A word may hold anything between square brackets, as `map[Int, Bool].helper` does.
fn word_length(text: &str) -> Option<usize> {
    let mut depth = 0;

    for (index, character) in text.char_indices() {
        let is_path = || text[index..].starts_with("::") || text[..index].ends_with(':');

        match character {
            '[' => depth += 1,
            ']' if depth > 0 => depth -= 1,
            _ if depth > 0 && !needs_escape(character) => {}
            '_' | '.' | '<' | '>' | '$' => {}
            ':' if is_path() => {}
            _ if character.is_alphanumeric() => {}
            _ => return (depth == 0).then_some(index),
        }
    }

    (depth == 0).then_some(text.len())
}

fn number_length(text: &str) -> usize {
    let continues = |pair: &&[u8]| {
        pair[1].is_ascii_alphanumeric() || pair[1] == b'.' || matches!(pair, [b'e', b'-'])
    };

    1 + text.as_bytes().windows(2).take_while(continues).count()
}

fn quoted_length(text: &str) -> Option<usize> {
    let mut characters = text.char_indices().skip(1);

    loop {
        match characters.next()? {
            (index, '"') => return Some(index + 1),
            (_, '\\') => _ = characters.next(),
            _ => {}
        }
    }
}

/// The contents of a quoted token, or `None` if it has an unknown escape.
pub fn unquote(token: &str) -> Option<String> {
    let mut characters = token[1..token.len() - 1].chars();
    let mut contents = String::new();

    while let Some(character) = characters.next() {
        if character != '\\' {
            contents.push(character);
            continue;
        }

        contents.push(match characters.next()? {
            'n' => '\n',
            'u' => {
                let (digits, rest) = characters.as_str().strip_prefix('{')?.split_once('}')?;
                characters = rest.chars();
                char::from_u32(u32::from_str_radix(digits, 16).ok()?)?
            }
            escaped @ ('"' | '\\') => escaped,
            _ => return None,
        });
    }

    Some(contents)
}

fn needs_escape(character: char) -> bool {
    character.is_control() || matches!(character, '"' | '\\' | '\u{2028}' | '\u{2029}')
}

/// Prints text in quotes.
pub struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_char('"')?;

        for character in self.0.chars() {
            match character {
                '\n' => out.write_str("\\n")?,
                '"' | '\\' => write!(out, "\\{character}")?,
                _ if needs_escape(character) => write!(out, "\\u{{{:x}}}", u32::from(character))?,
                _ => out.write_char(character)?,
            }
        }

        out.write_char('"')
    }
}

/// Prints a name, in quotes unless it reads back as one word.
pub struct Spelled<'a>(pub &'a str);

impl Display for Spelled<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = self.0;
        let is_word = name.starts_with(starts_word)
            && word_length(name) == Some(name.len())
            && !name.ends_with(':');

        if is_word { out.write_str(name) } else { Quoted(name).fmt(out) }
    }
}
