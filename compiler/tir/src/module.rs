//! A whole program: functions and static data, which refer to each other by name.

use serde::{Deserialize, Serialize};
use strata_base::arithmetic::{Scalar, Type};
use strata_base::{Name, Origin};

use crate::Function;

/// The function that runs the top-level initialisers and then `main`.
pub const ENTRY_POINT: &str = "<start>";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Module {
    pub functions: Vec<Function>,
    pub data: Vec<Data>,
}

/// An 8-aligned static object: a global's cell, a string, or a constructor or closure that is empty.
/// Several functions may each define the same one; a program keeps one of each name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Data {
    pub name: Name,
    pub writable: bool,
    /// Known for an object that was built while compiling, in place of one on the heap.
    pub ty: Option<DataType>,
    /// Packed end to end.
    pub contents: Vec<Datum>,
    /// The item that `origin` is counted in.
    pub item: Name,
    pub origin: Origin,
}

/// How code reads a static object. Only a language with rules on aliasing needs to be told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DataType {
    /// As the fields of the shape of this name.
    Layout(Name),
    /// As elements of this type.
    Buffer(Type),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Datum {
    Scalar(Scalar),
    /// The eight-byte address of a function or of data.
    Address(Name),
    /// That many zero bytes.
    Zeros(u32),
}

impl Data {
    /// The text of data that is a length and then that many characters.
    pub fn as_string(&self) -> Option<String> {
        let word = |datum: &Datum| match datum {
            Datum::Scalar(scalar) if scalar.ty() == Type::I32 => Some(scalar.unsigned() as u32),
            _ => None,
        };
        let (length, characters) = self.contents.split_first()?;

        if self.ty.is_some() || characters.is_empty() || word(length)? as usize != characters.len()
        {
            return None;
        }
        characters.iter().map(|datum| char::from_u32(word(datum)?)).collect()
    }
}

impl Datum {
    pub fn bytes(&self) -> u32 {
        match self {
            Datum::Scalar(scalar) => scalar.ty().bytes(),
            Datum::Address(_) => 8,
            Datum::Zeros(bytes) => *bytes,
        }
    }
}
