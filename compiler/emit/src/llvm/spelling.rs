//! How LLVM writes types, constants and names.

use strata_base::Style;
use strata_base::arithmetic::{Scalar, Type};

use crate::writer::{Dialect, is_numbered};

pub const DIALECT: Dialect = Dialect { comment: ";", word_punctuation: "%@!#.$", style_of };

const OPERATIONS: &[&str] = &[
    "add",
    "alloca",
    "and",
    "ashr",
    "bitcast",
    "br",
    "call",
    "fadd",
    "fcmp",
    "fdiv",
    "fmul",
    "fneg",
    "fpext",
    "fptosi",
    "fptoui",
    "fptrunc",
    "fsub",
    "getelementptr",
    "icmp",
    "load",
    "lshr",
    "mul",
    "or",
    "phi",
    "ret",
    "sdiv",
    "select",
    "sext",
    "shl",
    "sitofp",
    "srem",
    "store",
    "sub",
    "switch",
    "trunc",
    "udiv",
    "uitofp",
    "unreachable",
    "urem",
    "xor",
    "zext",
];

fn style_of(word: &str) -> Style {
    match word {
        _ if is_numbered(word, "b") || is_numbered(word, "%b") => Style::Label,
        _ if word.starts_with('%') => Style::Value,
        _ if word.starts_with('@') => Style::Symbol,
        _ if word.starts_with(['!', '#']) => Style::Comment,
        _ if is_numbered(word, "i") => Style::Type,
        _ if OPERATIONS.contains(&word) => Style::Operation,
        "void" | "ptr" | "float" | "double" | "label" => Style::Type,
        "true" | "false" | "null" => Style::Number,
        _ => Style::Keyword,
    }
}

pub fn value_type(ty: Type) -> &'static str {
    match ty {
        Type::Bool => "i1",
        Type::I32 => "i32",
        Type::I64 => "i64",
        Type::F32 => "float",
        Type::F64 => "double",
        Type::Ptr => "ptr",
    }
}

pub fn stored_type(ty: Type) -> &'static str {
    if ty == Type::Bool { "i8" } else { value_type(ty) }
}

/// A parameter's type, with how the calling convention fills the rest of its register.
pub fn parameter_type(ty: Type) -> &'static str {
    match ty {
        Type::Bool => "i1 zeroext",
        Type::I32 => "i32 signext",
        _ => value_type(ty),
    }
}

pub fn result_type(ty: Option<Type>) -> &'static str {
    match ty {
        None => "void",
        Some(Type::Bool) => "zeroext i1",
        Some(Type::I32) => "signext i32",
        Some(ty) => value_type(ty),
    }
}

pub fn constant(scalar: Scalar) -> String {
    match scalar.ty() {
        Type::Bool => scalar.is_true().to_string(),
        Type::I32 | Type::I64 => scalar.signed().to_string(),
        Type::F32 | Type::F64 => float(scalar.float()),
        Type::Ptr if scalar.signed() == 0 => "null".into(),
        Type::Ptr => format!("inttoptr (i64 {} to ptr)", scalar.signed()),
    }
}

/// A float of either width is written as a double: in decimal if that has a point, else by its bits.
pub fn float(number: f64) -> String {
    let number = Scalar::from(number);
    let decimal = number.to_string();

    if decimal.contains('.') { decimal } else { format!("0x{:016X}", number.unsigned()) }
}

/// The same symbol as in our own assembly.
pub fn symbol(name: &str) -> String {
    format!("@{}", strata_riscv::symbol_name(name))
}

/// Any text, between quotes.
pub fn quoted(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b' '..=b'~' if !matches!(byte, b'"' | b'\\') => char::from(byte).to_string(),
        _ => format!("\\{byte:02X}"),
    };

    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}
