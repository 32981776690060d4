//! Turns lines of generated code into marked, coloured listings.

use strata_base::{DECLARATION, Invention, Listing, NodeId, Origin, Provenance, Style, TokenRange};
use strata_tir::{Data, ENTRY_POINT, Function, Value};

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

/// Bracket a node's id and then its text, within a line. Users' text is escaped, so never has them.
const MARK_START: char = '\u{1}';
const MARK_TEXT: char = '\u{2}';
const MARK_END: char = '\u{3}';

/// The text of a value that is written inside another instruction.
pub(crate) fn marked(value: Value, text: &str) -> String {
    format!("{MARK_START}{}{MARK_TEXT}{text}{MARK_END}", value.as_u32())
}

pub(crate) struct Writer<'a> {
    dialect: &'static Dialect,
    function: Option<&'a Function>,
    listing: Listing,
}

impl<'a> Writer<'a> {
    pub fn for_function(
        dialect: &'static Dialect,
        blank: &Listing,
        function: &'a Function,
    ) -> Self {
        Writer { dialect, function: Some(function), listing: blank.clone() }
    }

    pub fn data(dialect: &'static Dialect, blank: &Listing, data: &Data, text: &str) -> Part {
        let mut writer = Writer { dialect, function: None, listing: blank.clone() };

        writer.declaration(data.origin, text);
        Part { provenance: Provenance::new(data.item.clone()), listing: writer.listing }
    }

    /// Text that the whole program needs, and that no one piece of source caused.
    pub fn support(dialect: &'static Dialect, blank: &Listing, text: &str) -> Part {
        let mut writer = Writer { dialect, function: None, listing: blank.clone() };

        writer.declaration(Origin::at(TokenRange::default()).invented(Invention::Support), text);
        Part { provenance: Provenance::new(ENTRY_POINT.into()), listing: writer.listing }
    }

    pub fn declaration(&mut self, origin: Origin, text: &str) {
        self.lines(DECLARATION, origin, text);
    }

    /// Appends the lines that stand for one node.
    pub fn instruction(&mut self, value: Value, text: &str) {
        self.lines(value.into(), self.function()[value].origin, text);
    }

    pub fn finish(self) -> Part {
        Part { provenance: self.function().provenance.clone(), listing: self.listing }
    }

    fn function(&self) -> &'a Function {
        self.function.expect("only a function has nodes")
    }

    fn lines(&mut self, node: NodeId, origin: Origin, text: &str) {
        if text.is_empty() {
            return;
        }

        self.listing.open(node, origin);
        for mut rest in text.lines() {
            while !rest.is_empty() {
                rest = self.token(rest);
            }
            self.listing.end_line();
        }
        self.listing.close();
    }

    /// Appends the first token of a text, and gives the rest.
    fn token<'text>(&mut self, text: &'text str) -> &'text str {
        if let Some((id, rest)) =
            text.strip_prefix(MARK_START).and_then(|it| it.split_once(MARK_TEXT))
        {
            let value = Value::from_u32(id.parse().expect("`marked` wrote a number"));

            self.listing.open(value.into(), self.function()[value].origin);
            return rest;
        }

        if let Some(rest) = text.strip_prefix(MARK_END) {
            self.listing.close();
            return rest;
        }

        let (length, style) = self.dialect.first_token(text);
        let (token, rest) = text.split_at(length);

        match style {
            Some(style) => self.listing.styled(style, token),
            None => self.listing.plain(token),
        };
        rest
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
