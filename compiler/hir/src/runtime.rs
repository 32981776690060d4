//! Which runtime function does the work of a built-in.

use strata_runtime::Builtin as Runtime;

use crate::{Builtin, Type};

impl Builtin {
    /// `None` for the operations on arrays and lengths, which need no call. `operand` is the type
    /// of the first argument. `PrintLine` gives the function that prints, without the line's end.
    pub fn runtime_function(self, operand: Option<&Type>) -> Option<Runtime> {
        Some(match self {
            Builtin::Print | Builtin::PrintLine => printer(operand?),
            Builtin::ToString => formatter(operand?),
            Builtin::ReadInt => Runtime::ReadInt,
            Builtin::ReadChar => Runtime::ReadChar,
            Builtin::PrintEndline => Runtime::PrintEndline,
            Builtin::PrintChar => Runtime::PrintChar,
            Builtin::IntOfFloat => Runtime::IntOfFloat,
            Builtin::Floor => Runtime::Floor,
            Builtin::Sin => Runtime::Sin,
            Builtin::Cos => Runtime::Cos,
            Builtin::Tan => Runtime::Tan,
            Builtin::Atan => Runtime::Atan,
            Builtin::Pow => Runtime::Pow,
            Builtin::StringEqual => Runtime::StringEqual,
            Builtin::StringLength
            | Builtin::ArrayMake
            | Builtin::ArrayLength
            | Builtin::ArrayPush => {
                return None;
            }
        })
    }
}

fn printer(ty: &Type) -> Runtime {
    match ty {
        Type::Bool => Runtime::PrintBool,
        Type::Char => Runtime::PrintUnicode,
        Type::Int => Runtime::PrintInt,
        Type::UInt => Runtime::PrintUInt,
        Type::Int64 => Runtime::PrintInt64,
        Type::UInt64 => Runtime::PrintUInt64,
        Type::Float | Type::Double => Runtime::PrintDouble,
        Type::String => Runtime::PrintString,
        _ => unreachable!("`{ty}` cannot be printed"),
    }
}

fn formatter(ty: &Type) -> Runtime {
    match ty {
        Type::Bool => Runtime::BoolToString,
        Type::Char => Runtime::CharToString,
        Type::Int => Runtime::IntToString,
        Type::UInt => Runtime::UIntToString,
        Type::Int64 => Runtime::Int64ToString,
        Type::UInt64 => Runtime::UInt64ToString,
        Type::Float => Runtime::FloatToString,
        Type::Double => Runtime::DoubleToString,
        _ => unreachable!("`{ty}` has no `to_string`"),
    }
}
