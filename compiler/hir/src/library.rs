//! The types, functions and methods that every program has, and the symbols that `extern` may name.

use std::sync::Arc;

use strata_base::arithmetic::{Conversion, UnaryOp};

use crate::{Builtin, Signature, Type};

/// A function that is one node of the HIR.
#[derive(Clone, Debug)]
pub(crate) struct Primitive {
    pub operation: Operation,
    /// It may mention one type parameter.
    pub signature: Arc<Signature>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    Builtin(Builtin),
    Unary(UnaryOp),
    Convert(Option<Conversion>),
    Identity,
}

pub(crate) const SYMBOLS: [&str; 19] = [
    "print_int",
    "print_char",
    "print_bool",
    "print_string",
    "print_endline",
    "read_int",
    "read_char",
    "float_of_int",
    "int_of_float",
    "truncate",
    "abs_float",
    "fabs",
    "floor",
    "sqrt",
    "sin",
    "cos",
    "tan",
    "atan",
    "pow",
];

/// A built-in type. That of `Array` has a type parameter.
pub(crate) fn type_named(name: &str) -> Option<Type> {
    match name {
        "Array" => Some(Type::array(any())),
        _ => Type::PRIMITIVES.into_iter().find(|(each, _)| *each == name).map(|(_, ty)| ty),
    }
}

/// A function of the outermost scope.
pub(crate) fn function(name: &str) -> Option<Primitive> {
    use Type::{Bool, Double, Int};

    Some(match name {
        "print_int" => primitive(Operation::Builtin(Builtin::Print), &[Int], Type::Unit),
        "truncate" => Builtin::IntOfFloat.into(),
        "float_of_int" => convert(Int, Double),
        "abs_float" => primitive(Operation::Unary(UnaryOp::Absolute), &[Double], Double),
        "sqrt" => primitive(Operation::Unary(UnaryOp::SquareRoot), &[Double], Double),
        "not" => primitive(Operation::Unary(UnaryOp::Not), &[Bool], Bool),
        "to_string" | "tan" | "pow" => return None,
        _ => Builtin::from_name(name)?.into(),
    })
}

/// One of [`SYMBOLS`].
pub(crate) fn symbol(name: &str) -> Option<Primitive> {
    let print = |ty| primitive(Operation::Builtin(Builtin::Print), &[ty], Type::Unit);

    match name {
        _ if !SYMBOLS.contains(&name) => None,
        // These saturate, where the built-in functions of the same names give 0.
        "int_of_float" | "truncate" => Some(convert(Type::Double, Type::Int)),
        "print_bool" => Some(print(Type::Bool)),
        "print_string" => Some(print(Type::String)),
        "fabs" => function("abs_float"),
        "tan" => Some(Builtin::Tan.into()),
        "pow" => Some(Builtin::Pow.into()),
        _ => function(name),
    }
}

/// `Owner::name`, of a built-in type.
pub(crate) fn member(owner: &str, name: &str) -> Option<Primitive> {
    let owner = type_named(owner)?;

    Some(match (&owner, name) {
        (Type::Array(_), "make") => Builtin::ArrayMake.into(),
        (Type::Array(_), "length") => Builtin::ArrayLength.into(),
        (Type::Array(_), "push") => Builtin::ArrayPush.into(),
        (Type::String, "length") => Builtin::StringLength.into(),
        (Type::String, "to_string") => primitive(Operation::Identity, &[owner], Type::String),
        (_, "to_string") if owner.scalar().is_some() => {
            primitive(Operation::Builtin(Builtin::ToString), &[owner], Type::String)
        }
        (Type::Double, "sqrt") => return function("sqrt"),
        (Type::Char, "to_int") => convert(owner, Type::Int),
        _ if owner.is_number() => match name.strip_prefix("to_") {
            Some(target) => convert(owner, number_named(target)?),
            None => reinterpret(owner, number_named(name.strip_prefix("reinterpret_as_")?)?)?,
        },
        _ => return None,
    })
}

impl Builtin {
    /// It may mention one type parameter.
    pub fn signature(self) -> Signature {
        use Type::{Bool, Double, Int, String, Unit};

        let (parameters, result) = match self {
            Self::ReadInt | Self::ReadChar => (vec![], Int),
            Self::Print | Self::PrintLine => (vec![any()], Unit),
            Self::PrintEndline => (vec![], Unit),
            Self::PrintChar => (vec![Int], Unit),
            Self::ToString => (vec![any()], String),
            Self::IntOfFloat => (vec![Double], Int),
            Self::Floor | Self::Sin | Self::Cos | Self::Tan | Self::Atan => (vec![Double], Double),
            Self::Pow => (vec![Double, Double], Double),
            Self::StringLength => (vec![String], Int),
            Self::StringEqual => (vec![String, String], Bool),
            Self::ArrayMake => (vec![Int, any()], Type::array(any())),
            Self::ArrayLength => (vec![Type::array(any())], Int),
            Self::ArrayPush => (vec![Type::array(any()), any()], Unit),
        };

        Signature { parameters, result }
    }
}

impl From<Builtin> for Primitive {
    fn from(builtin: Builtin) -> Primitive {
        Primitive { operation: Operation::Builtin(builtin), signature: builtin.signature().into() }
    }
}

fn any() -> Type {
    Type::parameter(0, "T".into())
}

fn primitive(operation: Operation, parameters: &[Type], result: Type) -> Primitive {
    Primitive { operation, signature: Signature { parameters: parameters.into(), result }.into() }
}

/// A numeric type as the name of a conversion spells it.
fn number_named(name: &str) -> Option<Type> {
    let mut numbers = Type::PRIMITIVES.into_iter().filter(|(_, ty)| ty.is_number());

    numbers.find(|(each, _)| each.to_ascii_lowercase() == name).map(|(_, ty)| ty)
}

fn convert(from: Type, to: Type) -> Primitive {
    let conversion = match (from.is_float(), to.is_float()) {
        _ if from.scalar() == to.scalar() => None,
        (true, true) => Some(Conversion::FloatToFloat),
        (true, false) if to.is_unsigned() => Some(Conversion::FloatToUnsigned),
        (true, false) => Some(Conversion::FloatToSigned),
        (false, true) if from.is_unsigned() => Some(Conversion::UnsignedToFloat),
        (false, true) => Some(Conversion::SignedToFloat),
        (false, false) if width(&from) > width(&to) => Some(Conversion::Truncate),
        (false, false) if from.is_unsigned() => Some(Conversion::ZeroExtend),
        (false, false) => Some(Conversion::SignExtend),
    };
    let operation = if from == to { Operation::Identity } else { Operation::Convert(conversion) };

    primitive(operation, &[from], to)
}

fn reinterpret(from: Type, to: Type) -> Option<Primitive> {
    let conversion = (from.scalar() != to.scalar()).then_some(Conversion::Reinterpret);

    (width(&from) == width(&to)).then(|| primitive(Operation::Convert(conversion), &[from], to))
}

fn width(ty: &Type) -> Option<u32> {
    ty.scalar().map(|scalar| scalar.bytes())
}
