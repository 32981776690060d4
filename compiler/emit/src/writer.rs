//! Turns lines of generated code into marked, coloured listings.

use strata_base::{DECLARATION, Invention, Listing, NodeId, Origin, Provenance, Style, TokenRange};
use strata_tir::{Data, ENTRY_POINT, Function};

/// A piece of the output. The pieces, end to end, are the translation.
pub struct Part {
    /// What the origins in the listing are counted in.
    pub provenance: Provenance,
    pub listing: Listing,
}

/// Enough of a language's spelling to colour it.
pub(crate) struct Dialect {
    pub comment: &'static str,
    /// What a word may hold apart from letters, digits and `_`.
    pub word_punctuation: &'static str,
    pub style_of: fn(word: &str) -> Style,
}

pub(crate) struct Writer {
    dialect: &'static Dialect,
    part: Part,
}

impl Writer {
    pub fn for_function(dialect: &'static Dialect, blank: &Listing, function: &Function) -> Writer {
        Writer::new(dialect, blank, function.provenance.clone())
    }

    fn new(dialect: &'static Dialect, blank: &Listing, provenance: Provenance) -> Writer {
        Writer { dialect, part: Part { provenance, listing: blank.clone() } }
    }

    pub fn data(dialect: &'static Dialect, blank: &Listing, data: &Data, text: &str) -> Part {
        let mut writer = Writer::new(dialect, blank, Provenance::new(data.item.clone()));

        writer.declaration(data.origin, text);
        writer.finish()
    }

    /// Text that the whole program needs, and that no one piece of source caused.
    pub fn support(dialect: &'static Dialect, blank: &Listing, text: &str) -> Part {
        let mut writer = Writer::new(dialect, blank, Provenance::new(ENTRY_POINT.into()));
        let origin = Origin::at(TokenRange::default()).invented(Invention::EntryPoint);

        writer.declaration(origin, text);
        writer.finish()
    }

    pub fn declaration(&mut self, origin: Origin, text: &str) {
        self.node(DECLARATION, origin, text);
    }

    /// Appends the lines that stand for one node.
    pub fn node(&mut self, node: NodeId, origin: Origin, text: &str) {
        if text.is_empty() {
            return;
        }

        self.part.listing.open(node, origin);
        for line in text.lines() {
            self.line(line);
        }
        self.part.listing.close();
    }

    pub fn finish(self) -> Part {
        self.part
    }

    fn line(&mut self, mut rest: &str) {
        while !rest.is_empty() {
            let (length, style) = self.dialect.first_token(rest);
            let token;
            (token, rest) = rest.split_at(length);

            match style {
                Some(style) => self.part.listing.styled(style, token),
                None => self.part.listing.plain(token),
            };
        }
        self.part.listing.end_line();
    }
}

impl Dialect {
    fn first_token(&self, text: &str) -> (usize, Option<Style>) {
        let is_in_word = |character: char| {
            character.is_alphanumeric()
                || character == '_'
                || self.word_punctuation.contains(character)
        };
        let first = text.chars().next().expect("there is text left");

        if text.starts_with(self.comment) {
            (text.len(), Some(Style::Comment))
        } else if first == '"' {
            (string_length(text), Some(Style::String))
        } else if first.is_ascii_digit() {
            let end = text.find(|it: char| !it.is_ascii_alphanumeric() && it != '.');

            (end.unwrap_or(text.len()), Some(Style::Number))
        } else if is_in_word(first) {
            let end = text.find(|it| !is_in_word(it)).unwrap_or(text.len());

            (end, Some((self.style_of)(&text[..end])))
        } else {
            (first.len_utf8(), None)
        }
    }
}

/// The length of the string literal that a text begins with.
fn string_length(text: &str) -> usize {
    let mut bytes = text.bytes().enumerate().skip(1);

    while let Some((index, byte)) = bytes.next() {
        match byte {
            b'"' => return index + 1,
            b'\\' => _ = bytes.next(),
            _ => {}
        }
    }
    text.len()
}

/// Whether a word is a prefix and a number, such as `b12`, perhaps with more after it.
pub(crate) fn is_numbered(word: &str, prefix: &str) -> bool {
    word.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(|it: char| it.is_ascii_digit()))
}

pub(crate) fn comma_separated(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut text = String::new();

    for item in items {
        if !text.is_empty() {
            text.push_str(", ");
        }
        text.push_str(item.as_ref());
    }
    text
}
