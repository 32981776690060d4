//! Colours for TIR text, which need not be valid. A word's style follows from its neighbours.

use strata_base::{Style, Styled};

use super::lexer::{Kind, Token, tokenize};

const KEYWORDS: &[&str] = &[
    "fn", "data", "global", "slot", "variable", "boxed", "layout", "buffer", "bytes", "zeros",
    "else", "field",
];

const CONSTANTS: &[&str] = &["true", "false", "null", "NaN", "inf"];

/// The styled pieces of a text, in order.
pub fn highlight(text: &str) -> Vec<Styled> {
    let tokens = tokenize(text);
    let mut styled = Vec::new();
    let mut end = 0;

    for line in tokens.chunk_by(|_, next| !next.starts_line) {
        for (index, token) in line.iter().enumerate() {
            let span = token.span;

            add_comments(text, end, span.start as usize, &mut styled);
            styled.extend(style_of(line, index).map(|style| Styled { span, style }));
            end = span.end as usize;
        }
    }

    add_comments(text, end, text.len(), &mut styled);
    styled
}

/// Between two tokens there is nothing but white space and comments.
fn add_comments(text: &str, mut start: usize, end: usize, styled: &mut Vec<Styled>) {
    for line in text[start..end].split_inclusive('\n') {
        if let Some(slashes) = line.find("//") {
            let span = (start + slashes..start + line.trim_end().len()).into();

            styled.push(Styled { span, style: Style::Comment });
        }
        start += line.len();
    }
}

fn style_of(line: &[Token], index: usize) -> Option<Style> {
    let token = line[index];
    let before = line[..index].last().map_or("", |token| token.text);

    match token.kind {
        _ if token.text == "@" || before == "@" => Some(Style::Symbol),
        _ if token.text == "#" || before == "#" => Some(Style::Value),
        Kind::Number => Some(Style::Number),
        Kind::Quoted => Some(Style::String),
        Kind::Word => Some(style_of_word(line, index, before)),
        Kind::Other => None,
    }
}

fn style_of_word(line: &[Token], index: usize, before: &str) -> Style {
    let word = line[index].text;
    let after = line.get(index + 1).map_or("", |token| token.text);

    let is_numbered =
        |prefix| word.strip_prefix(prefix).is_some_and(|it| it.parse::<u32>().is_ok());
    let is_declaration = KEYWORDS.contains(&line[0].text);
    let names_region = word == "element" && before != "=";
    let has_layout = |token: &Token| matches!(token.text, "field" | "element" | "layout" | "new");

    match (before, after) {
        _ if KEYWORDS.contains(&word) || names_region => Style::Keyword,
        _ if CONSTANTS.contains(&word) => Style::Number,
        _ if is_numbered('v') => Style::Value,
        _ if is_numbered('b') => Style::Label,
        ("", ":") if line.len() == 2 => Style::Label,
        ("", ":") => Style::Value,
        ("" | "=" | "check", _) => Style::Operation,
        ("call" | "tailcall", _) => Style::Symbol,
        (":", "=" | "field") | ("->" | "buffer", _) => Style::Type,
        (":", _) if is_declaration => Style::Type,
        _ if has_layout(&line[index - 1]) && after != "," => Style::Type,
        ("layout", _) => Style::Type,
        _ => Style::Value,
    }
}
