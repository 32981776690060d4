//! The values of literals.

use std::num::IntErrorKind;
use std::str::Chars;

use strata_base::{Message, Name, message};

use crate::ast::Literal;
use crate::token::TokenKind;

/// The value of a literal token, negated if `negative`, which only an integer may be.
pub fn value(kind: TokenKind, text: &str, negative: bool) -> Result<Literal, Message> {
    match kind {
        TokenKind::Integer => integer(text, negative),
        TokenKind::Float => float(text),
        TokenKind::Char => character(text),
        TokenKind::String => string(text).map(Literal::String),
        _ => Ok(Literal::Bool(text == "true")),
    }
}

pub fn between_quotes(text: &str) -> &str {
    let mut characters = text.chars();
    characters.next();
    characters.next_back();

    characters.as_str()
}

fn integer(text: &str, negative: bool) -> Result<Literal, Message> {
    let number = text.trim_end_matches(['U', 'L']);
    let suffix = &text[number.len()..];
    let malformed = || message!("syntax-malformed-number", text = text);

    let (radix, digits) = match number.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (16, digits),
        Some(("0o" | "0O", digits)) => (8, digits),
        Some(("0b" | "0B", digits)) => (2, digits),
        _ => (10, number),
    };

    let digits: Name = digits.chars().filter(|&digit| digit != '_').collect();
    let magnitude = match u64::from_str_radix(&digits, radix) {
        Ok(magnitude) => i128::from(magnitude),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => i128::MAX,
        Err(_) => return Err(malformed()),
    };
    let value = if negative { -magnitude } else { magnitude };

    let (literal, type_name, least, most): (_, _, i64, u64) = match suffix {
        "" => (value.try_into().map(Literal::Int), "Int", i32::MIN.into(), i32::MAX as u64),
        "L" => (value.try_into().map(Literal::Int64), "Int64", i64::MIN, i64::MAX as u64),
        "U" => (value.try_into().map(Literal::UInt), "UInt", 0, u32::MAX.into()),
        "UL" => (value.try_into().map(Literal::UInt64), "UInt64", 0, u64::MAX),
        _ => return Err(malformed()),
    };

    literal.map_err(|_| {
        message!("syntax-integer-range", type_name = type_name, least = least, most = most)
    })
}

fn float(text: &str) -> Result<Literal, Message> {
    let digits: Name = text.chars().filter(|&digit| digit != '_').collect();

    // A Float is rounded once, straight from the decimal digits.
    let (literal, type_name) = match digits.strip_suffix('F') {
        Some(digits) => {
            (digits.parse().ok().filter(|x: &f32| x.is_finite()).map(Literal::Float), "Float")
        }
        None => {
            (digits.parse().ok().filter(|x: &f64| x.is_finite()).map(Literal::Double), "Double")
        }
    };

    literal.ok_or_else(|| message!("syntax-float-range", type_name = type_name))
}

fn character(text: &str) -> Result<Literal, Message> {
    let content = string(text)?;

    content.parse().map(Literal::Char).map_err(|_| message!("syntax-char-length"))
}

pub fn string(text: &str) -> Result<Name, Message> {
    let mut rest = between_quotes(text).chars();

    std::iter::from_fn(|| match rest.next()? {
        '\\' => Some(escape(&mut rest)),
        plain => Some(Ok(plain)),
    })
    .collect()
}

/// Reads what follows a backslash.
fn escape(rest: &mut Chars) -> Result<char, Message> {
    match rest.next().expect("the lexer does not end a literal after a backslash") {
        'n' => Ok('\n'),
        't' => Ok('\t'),
        'r' => Ok('\r'),
        'u' => code_point(rest).ok_or_else(|| message!("syntax-bad-code-point")),
        itself @ ('\\' | '\'' | '"') => Ok(itself),
        other => Err(message!("syntax-unknown-escape", escape = format!("\\{other}"))),
    }
}

/// Reads the `{1F600}` of `\u{1F600}`.
fn code_point(rest: &mut Chars) -> Option<char> {
    let (digits, after) = rest.as_str().strip_prefix('{')?.split_once('}')?;
    *rest = after.chars();

    char::from_u32(u32::from_str_radix(digits, 16).ok()?)
}
