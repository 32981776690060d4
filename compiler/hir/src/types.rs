//! Types, and the definitions of structs and enums.
//!
//! A type is a small shared tree that names structs and enums rather than holding them. So it means
//! the same in any function, a copy is a pointer, and shared parts compare in one step.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strata_base::{IndexMap, Name, arithmetic, id};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Type {
    Unit,
    Bool,
    Int,
    UInt,
    Int64,
    UInt64,
    Float,
    Double,
    Char,
    String,
    Array(Arc<Type>),
    /// Of two or more.
    Tuple(Arc<[Type]>),
    Function(Arc<Signature>),
    /// A struct or enum.
    Named(Arc<NamedType>),
    /// A type parameter of the enclosing function or type definition.
    Parameter(Arc<TypeParameter>),
    /// A type that inference has not found yet. A checked program has none.
    Unknown(Unknown),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Signature {
    pub parameters: Vec<Type>,
    pub result: Type,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NamedType {
    /// Its key in [`TypeDefinitions`].
    pub name: Name,
    pub arguments: Vec<Type>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TypeParameter {
    pub index: u32,
    pub name: Name,
}

id!(
    /// A type variable.
    pub struct Unknown = "?"
);

impl Unknown {
    pub(crate) const ERROR: Unknown = Unknown(u32::MAX - 1);
}

impl Type {
    /// The most parts that a type may have when it is written out.
    pub const MAX_SIZE: usize = 1000;

    /// The deepest that a type may nest, which bounds every recursion over one.
    pub const MAX_DEPTH: usize = 100;

    /// The type of what has been reported as wrong. It fits anywhere, so no second error follows.
    pub(crate) const ERROR: Type = Type::Unknown(Unknown::ERROR);

    pub(crate) const PRIMITIVES: [(&str, Type); 10] = [
        ("Unit", Type::Unit),
        ("Bool", Type::Bool),
        ("Int", Type::Int),
        ("UInt", Type::UInt),
        ("Int64", Type::Int64),
        ("UInt64", Type::UInt64),
        ("Float", Type::Float),
        ("Double", Type::Double),
        ("Char", Type::Char),
        ("String", Type::String),
    ];

    pub fn array(element: Type) -> Type {
        Type::Array(Arc::new(element))
    }

    pub fn function(parameters: Vec<Type>, result: Type) -> Type {
        Type::Function(Arc::new(Signature { parameters, result }))
    }

    pub fn named(name: Name, arguments: Vec<Type>) -> Type {
        Type::Named(Arc::new(NamedType { name, arguments }))
    }

    pub fn parameter(index: u32, name: Name) -> Type {
        Type::Parameter(Arc::new(TypeParameter { index, name }))
    }

    /// The name of a built-in type that has no parts.
    pub(crate) fn primitive_name(&self) -> Option<&'static str> {
        Type::PRIMITIVES.iter().find(|(_, ty)| ty == self).map(|(name, _)| *name)
    }

    pub(crate) fn is_unknown(&self) -> bool {
        matches!(self, Type::Unknown(_))
    }

    /// How a Bool, Char or number is held in a register.
    pub fn scalar(&self) -> Option<arithmetic::Type> {
        match self {
            Type::Bool => Some(arithmetic::Type::Bool),
            Type::Int | Type::UInt | Type::Char => Some(arithmetic::Type::I32),
            Type::Int64 | Type::UInt64 => Some(arithmetic::Type::I64),
            Type::Float => Some(arithmetic::Type::F32),
            Type::Double => Some(arithmetic::Type::F64),
            _ => None,
        }
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Type::Int | Type::UInt | Type::Int64 | Type::UInt64)
    }

    pub fn is_unsigned(&self) -> bool {
        matches!(self, Type::UInt | Type::UInt64)
    }

    pub fn is_float(&self) -> bool {
        matches!(self, Type::Float | Type::Double)
    }

    pub fn is_number(&self) -> bool {
        self.is_integer() || self.is_float()
    }

    /// The types directly inside this one.
    pub fn parts(&self) -> impl Iterator<Item = &Type> {
        let (list, last): (&[Type], _) = match self {
            Type::Array(element) => (&[], Some(&**element)),
            Type::Tuple(fields) => (fields, None),
            Type::Function(signature) => (&signature.parameters, Some(&signature.result)),
            Type::Named(named) => (&named.arguments, None),
            _ => (&[], None),
        };

        list.iter().chain(last)
    }

    /// The same shape, with each of its [`parts`](Self::parts) changed.
    pub fn map_parts(&self, mut change: impl FnMut(&Type) -> Type) -> Type {
        match self {
            Type::Array(element) => Type::array(change(element)),
            Type::Tuple(fields) => Type::Tuple(fields.iter().map(change).collect()),
            Type::Function(signature) => {
                let parameters = signature.parameters.iter().map(&mut change).collect();

                Type::function(parameters, change(&signature.result))
            }
            Type::Named(named) if !named.arguments.is_empty() => {
                Type::named(named.name.clone(), named.arguments.iter().map(change).collect())
            }
            _ => self.clone(),
        }
    }

    /// Whether this type, or one anywhere inside it, passes the test.
    pub fn contains(&self, test: &impl Fn(&Type) -> bool) -> bool {
        test(self) || self.parts().any(|part| part.contains(test))
    }

    /// Replaces each type parameter by its argument. The result may be past the limits.
    pub fn substitute(&self, arguments: &[Type]) -> Type {
        match self {
            _ if arguments.is_empty() => self.clone(),
            Type::Parameter(parameter) => arguments[parameter.index as usize].clone(),
            _ => self.map_parts(|part| part.substitute(arguments)),
        }
    }

    /// Whether it keeps to [`MAX_SIZE`](Self::MAX_SIZE) and [`MAX_DEPTH`](Self::MAX_DEPTH). The
    /// answer is quick however large the type is.
    pub fn is_within_limits(&self) -> bool {
        self.fits(&mut 0, 1)
    }

    fn fits(&self, size: &mut usize, depth: usize) -> bool {
        *size += 1;

        *size <= Type::MAX_SIZE
            && depth <= Type::MAX_DEPTH
            && self.parts().all(|part| part.fits(size, depth + 1))
    }
}

/// As it is written in source, with `_` for what is not known.
impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Type::Array(element) => write!(out, "Array[{element}]"),
            Type::Tuple(fields) => write!(out, "({})", TypeList(fields)),
            Type::Function(signature) => {
                write!(out, "({}) -> {}", TypeList(&signature.parameters), signature.result)
            }
            Type::Named(named) if named.arguments.is_empty() => out.write_str(&named.name),
            Type::Named(named) => write!(out, "{}[{}]", named.name, TypeList(&named.arguments)),
            Type::Parameter(parameter) => out.write_str(&parameter.name),
            _ => out.write_str(self.primitive_name().unwrap_or("_")),
        }
    }
}

/// Prints types with commas between them.
pub(crate) struct TypeList<'a>(pub &'a [Type]);

impl fmt::Display for TypeList<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, ty)| match index {
            0 => write!(out, "{ty}"),
            _ => write!(out, ", {ty}"),
        })
    }
}

/// Every struct and enum of a program, by name.
pub type TypeDefinitions = IndexMap<Name, TypeDefinition>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TypeDefinition {
    pub name: Name,
    /// The item that holds its text.
    pub item: Name,
    pub type_parameters: Vec<Name>,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    /// A reference to fields, each of which can be assigned.
    Struct(Vec<Field>),
    /// A variant's index is its tag.
    Enum(Vec<Variant>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    pub name: Name,
    pub ty: Type,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variant {
    pub name: Name,
    pub payload: Vec<Type>,
}

impl TypeDefinition {
    /// Empty for an enum.
    pub fn fields(&self) -> &[Field] {
        match &self.shape {
            Shape::Struct(fields) => fields,
            Shape::Enum(_) => &[],
        }
    }

    /// Empty for a struct.
    pub fn variants(&self) -> &[Variant] {
        match &self.shape {
            Shape::Struct(_) => &[],
            Shape::Enum(variants) => variants,
        }
    }
}
