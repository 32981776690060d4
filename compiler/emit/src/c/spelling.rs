//! How C writes types and constants.

use strata_base::Style;
use strata_base::arithmetic::{Scalar, Type};

use super::helpers::is_helper;
use crate::writer::{Dialect, comma_separated, is_numbered};

pub const DIALECT: Dialect = Dialect { comment: "//", word_punctuation: "#", style_of };

/// The type that a closure's code is kept as. It is cast to its real type to be called.
pub const CODE_POINTER: &str = "void (*)(void)";

const KEYWORDS: &str = "alignas alignof asm auto break case const constexpr continue default do \
    else enum extern for goto if inline nullptr register restrict return sizeof static \
    static_assert struct switch thread_local typedef typeof typeof_unqual union volatile while";
const TYPES: &str = "bool char double float int long short signed unsigned void";
const FUNCTIONS: &str = "abort fabs fabsf isnan sqrt sqrtf";
const CONSTANTS: &str = "false true i386 linux math_errhandling unix";

/// Whatever C or our own output gives a meaning to has a style other than `Value`.
pub fn style_of(word: &str) -> Style {
    let is_among = |words: &str| words.split(' ').any(|it| it == word);
    let is_macro = word.starts_with("M_") || !word.contains(|it: char| it.is_ascii_lowercase());

    match word {
        _ if word.starts_with("mbt_") || word.starts_with("minimbt_") => Style::Symbol,
        _ if word.ends_with('_') || is_numbered(word, "_") => Style::Value,
        _ if word.starts_with(['#', '_']) || is_among(KEYWORDS) => Style::Keyword,
        _ if word.ends_with("_t") || is_among(TYPES) => Style::Type,
        _ if is_helper(word) || is_among(FUNCTIONS) => Style::Operation,
        _ if is_macro || is_among(CONSTANTS) => Style::Number,
        _ if is_numbered(word, "b") => Style::Label,
        _ => Style::Value,
    }
}

pub fn type_name(ty: Type) -> &'static str {
    match ty {
        Type::Bool => "bool",
        Type::I32 => "int32_t",
        Type::I64 => "int64_t",
        Type::F32 => "float",
        Type::F64 => "double",
        Type::Ptr => "void *",
    }
}

pub fn unsigned_type(ty: Type) -> &'static str {
    match ty {
        Type::I64 => "uint64_t",
        Type::Ptr => "uintptr_t",
        _ => "uint32_t",
    }
}

/// A type, and then what is declared to have it.
pub fn declarator(ty: impl Into<Option<Type>>, declared: &str) -> String {
    match ty.into() {
        Some(Type::Ptr) => format!("void *{declared}"),
        Some(ty) => format!("{} {declared}", type_name(ty)),
        None => format!("void {declared}"),
    }
}

pub fn prototype(name: &str, parameters: impl Iterator<Item = String>) -> String {
    let parameters = comma_separated(parameters);

    format!("{name}({})", if parameters.is_empty() { "void" } else { &parameters })
}

pub fn constant(scalar: Scalar) -> String {
    let (ty, bits) = (scalar.ty(), scalar.signed());

    match ty {
        Type::I32 if bits == i32::MIN.into() => "INT32_MIN".into(),
        Type::I64 if bits == i64::MIN => "INT64_MIN".into(),
        Type::I64 => format!("INT64_C({bits})"),
        Type::Ptr if bits == 0 => "NULL".into(),
        Type::Ptr => format!("(void *){scalar}"),
        Type::F32 | Type::F64 if !scalar.float().is_finite() => {
            let sign = if scalar.float() < 0.0 { "-" } else { "" };
            let name = if scalar.float().is_nan() { "NAN" } else { "INFINITY" };

            format!("{sign}({}){name}", type_name(ty))
        }
        _ => scalar.to_string(),
    }
}

/// A literal with 32-bit characters.
pub fn string_literal(text: &str) -> String {
    let mut literal = String::from("U\"");

    for character in text.chars() {
        match character {
            '"' | '\\' => literal.extend(['\\', character]),
            // Two in a row would begin a trigraph.
            '?' if literal.ends_with('?') => literal.push_str("\\?"),
            '\n' => literal.push_str("\\n"),
            ' '..='~' => literal.push(character),
            ..'\u{a0}' => literal.push_str(&format!("\\{:03o}", u32::from(character))),
            _ if character.is_alphanumeric() => literal.push(character),
            _ => literal.push_str(&format!("\\U{:08x}", u32::from(character))),
        }
    }
    literal + "\""
}
