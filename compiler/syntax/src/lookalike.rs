//! Characters that look like ASCII and are not: the full-width forms that Chinese and Japanese
//! keyboards type, and the curly quotes and long dashes of slides and word processors.

use logos::Logos;
use strata_base::{Diagnostic, Span, message};

use crate::literal::between_quotes;
use crate::token::TokenKind;

/// How far the full-width forms lie above their ASCII twins.
const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;

/// The ASCII character that this one looks like, or else the character itself.
pub fn ascii(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - FULL_WIDTH_OFFSET) as u8),
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '‐' | '‑' | '–' | '—' | '−' => '-',
        '。' => '.',
        '、' => ',',
        '【' => '[',
        '】' => ']',
        '《' => '<',
        '》' => '>',
        '×' => '*',
        '÷' => '/',
        _ => character,
    }
}

/// The punctuation or operator that the whole of `text` looks like.
pub fn punctuation(text: &str) -> Option<TokenKind> {
    let text = to_ascii(text);
    let mut automaton = TokenKind::lexer(&text);
    let kind = automaton.next()?.ok()?;

    let is_whole = automaton.slice() == text;
    (is_whole && text.chars().all(|part| part.is_ascii_punctuation())).then_some(kind)
}

pub fn wrong_form(span: Span, text: &str) -> Diagnostic {
    let wanted = to_ascii(text);
    let is_full_width = text.chars().any(|character| character >= '\u{3000}');

    let headline = if is_full_width {
        message!("syntax-full-width", found = text, wanted = wanted)
    } else {
        message!("syntax-typographic", found = text, wanted = wanted)
    };

    Diagnostic::error(span, headline).with_fix(span, wanted)
}

pub fn curly_quotes(span: Span, text: &str, quote: char) -> Diagnostic {
    Diagnostic::error(span, message!("syntax-curly-quotes", quote = quote))
        .with_fix(span, format!("{quote}{}{quote}", between_quotes(text)))
}

pub fn foreign_word(span: Span, word: &str) -> Diagnostic {
    if to_ascii(word).is_ascii() {
        return wrong_form(span, word);
    }

    Diagnostic::error(span, message!("syntax-foreign-name", name = word))
        .with_hint(message!("syntax-foreign-name-hint"))
}

fn to_ascii(text: &str) -> String {
    text.chars().map(ascii).collect()
}
