//! Colours for assembly text, which need not be valid. It is read with the assembler's own cursor.

use strata_base::{Style, Styled};

use super::cursor::Cursor;
use crate::Register;

/// The styled pieces of a text, in order.
pub fn highlight(text: &str) -> Vec<Styled> {
    let mut cursor = Cursor::new(text);
    let mut styled = Vec::new();
    let mut starts_statement = true;
    let mut end = 0;

    loop {
        let start = cursor.position();
        styled.extend(comment_between(text, end, start));

        if cursor.is_at_end() {
            return styled;
        }

        let (length, style) = next_piece(cursor, starts_statement);
        let is_before_colon = text[start + length..].starts_with(':');

        starts_statement = cursor.is_at_statement_end()
            || cursor.peek() == b':'
            || (starts_statement && is_before_colon);

        end = start + length;
        styled.extend(style.map(|style| Styled { span: (start..end).into(), style }));
        cursor.advance(length);
    }
}

/// The cursor skips nothing but white space and comments.
fn comment_between(text: &str, start: usize, end: usize) -> Option<Styled> {
    let skipped = text[start..end].trim_end();
    let span = (start + skipped.find(['#', '/'])?..start + skipped.len()).into();

    Some(Styled { span, style: Style::Comment })
}

fn next_piece(cursor: Cursor, starts_statement: bool) -> (usize, Option<Style>) {
    let word = cursor.peek_word();
    let is_defined_here = cursor.rest()[word.len()..].starts_with(':');

    let style = match cursor.peek() {
        b'"' => return (cursor.quoted_length().0, Some(Style::String)),
        b'%' => {
            let letters = cursor.rest()[1..].bytes();
            let name = letters.take_while(|&byte| byte.is_ascii_lowercase() || byte == b'_');

            return (1 + name.count(), Some(Style::Keyword));
        }
        _ if word.is_empty() => return (cursor.width(), None),
        b'0'..=b'9' => Style::Number,
        b'.' if starts_statement && !is_defined_here => Style::Keyword,
        b'.' => Style::Label,
        _ if is_defined_here => Style::Symbol,
        _ if starts_statement => Style::Operation,
        _ if Register::from_name(word).is_some() => Style::Register,
        _ => Style::Symbol,
    };

    (word.len(), Some(style))
}
