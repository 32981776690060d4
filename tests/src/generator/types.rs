//! The types that programs are made of.

use std::fmt;

use super::Generator;

#[derive(Clone, PartialEq)]
pub enum Type {
    /// A type that has no parts, by its name.
    Plain(&'static str),
    Array(Box<Type>),
    Tuple(Vec<Type>),
    Function(Vec<Type>, Box<Type>),
    Struct(usize),
    Enum(usize),
    /// The prelude's generic enum.
    List(Box<Type>),
    /// The prelude's generic struct.
    Pair(Box<Type>, Box<Type>),
}

pub const UNIT: Type = Type::Plain("Unit");
pub const BOOL: Type = Type::Plain("Bool");
pub const INT: Type = Type::Plain("Int");
pub const DOUBLE: Type = Type::Plain("Double");
pub const CHAR: Type = Type::Plain("Char");
pub const STRING: Type = Type::Plain("String");

pub const NUMBERS: [&str; 6] = ["Int", "UInt", "Int64", "UInt64", "Float", "Double"];

impl Type {
    pub fn array(&self) -> Type {
        Type::Array(Box::new(self.clone()))
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Type::Plain(name) if NUMBERS.contains(name))
    }

    pub fn is_printable(&self) -> bool {
        matches!(self, Type::Plain(_)) && *self != UNIT
    }
}

impl Generator {
    pub fn number_type(&mut self) -> Type {
        if self.one_in(2) { INT } else { Type::Plain(self.pick(&NUMBERS)) }
    }

    pub fn any_type(&mut self, depth: usize) -> Type {
        let part = |this: &mut Self| this.any_type(depth - 1);

        match self.rng.u8(..if depth == 0 { 10 } else { 20 }) {
            0..=2 => INT,
            3 => DOUBLE,
            4..=6 => self.number_type(),
            7 => BOOL,
            8..=9 => self.pick(&[BOOL, CHAR, STRING, UNIT]),
            10 => self.pick(&[INT, DOUBLE]).array().array(),
            11..=13 => part(self).array(),
            14 => Type::Tuple(self.several(2..4, part)),
            15 => Type::Function(self.several(0..3, part), Box::new(part(self))),
            16 if !self.structs.is_empty() => Type::Struct(self.rng.usize(..self.structs.len())),
            17 if !self.enums.is_empty() => Type::Enum(self.rng.usize(..self.enums.len())),
            18 => Type::Pair(Box::new(part(self)), Box::new(part(self))),
            _ => Type::List(Box::new(part(self))),
        }
    }

    /// The names and types of a struct's fields. Other types have none.
    pub fn fields(&self, ty: &Type) -> Vec<(String, Type)> {
        let types = match ty {
            Type::Struct(index) => self.structs[*index].clone(),
            Type::Pair(first, second) => vec![*first.clone(), *second.clone()],
            _ => Vec::new(),
        };

        types.into_iter().enumerate().map(|(index, ty)| (format!("f{index}"), ty)).collect()
    }

    /// The names and payloads of an enum's variants. Other types have none.
    pub fn variants(&self, ty: &Type) -> Vec<(String, Vec<Type>)> {
        match ty {
            Type::Enum(index) => {
                let payloads = self.enums[*index].iter().cloned().enumerate();
                payloads
                    .map(|(variant, payload)| (format!("V{index}_{variant}"), payload))
                    .collect()
            }
            Type::List(item) => {
                vec![("Nil".into(), vec![]), ("Cons".into(), vec![*item.clone(), ty.clone()])]
            }
            _ => Vec::new(),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Type::Plain(name) => write!(out, "{name}"),
            Type::Array(item) => write!(out, "Array[{item}]"),
            Type::Tuple(parts) => write!(out, "({})", commas(parts)),
            Type::Function(parameters, result) => {
                write!(out, "({}) -> {result}", commas(parameters))
            }
            Type::Struct(index) => write!(out, "S{index}"),
            Type::Enum(index) => write!(out, "E{index}"),
            Type::List(item) => write!(out, "List[{item}]"),
            Type::Pair(first, second) => write!(out, "Pair[{first}, {second}]"),
        }
    }
}

pub fn commas(items: impl IntoIterator<Item: ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// A constructor, with its payload if it has one.
pub fn applied(constructor: &str, payload: &[impl ToString]) -> String {
    match payload {
        [] => constructor.to_owned(),
        _ => format!("{constructor}({})", commas(payload.iter().map(ToString::to_string))),
    }
}
