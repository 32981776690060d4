//! How constants and operators are written.

use strata_base::arithmetic::{BinaryOp, Comparison, Scalar};

use crate::{Operator, Type};

/// A Bool, Char or number as source spells it.
pub fn constant(value: Scalar, ty: &Type) -> String {
    match ty {
        Type::UInt => format!("{}U", value.unsigned()),
        Type::UInt64 => format!("{}UL", value.unsigned()),
        Type::Char if let Some(character) = char::from_u32(value.unsigned() as u32) => {
            format!("{character:?}")
        }
        _ => value.to_string(),
    }
}

/// An operator's symbol, with `u` if it is unsigned, and how tightly it binds.
pub(super) fn spelling(operator: Operator) -> (&'static str, u8) {
    match operator {
        Operator::Compare(comparison) => {
            let symbol = match comparison {
                Comparison::Equal => "==",
                Comparison::NotEqual => "!=",
                Comparison::Less => "<",
                Comparison::LessOrEqual => "<=",
                Comparison::Greater => ">",
                Comparison::GreaterOrEqual => ">=",
                Comparison::LessUnsigned => "<u",
                Comparison::LessOrEqualUnsigned => "<=u",
                Comparison::GreaterUnsigned => ">u",
                Comparison::GreaterOrEqualUnsigned => ">=u",
            };

            (symbol, 1)
        }
        Operator::Concatenate => ("++", 6),
        Operator::Arithmetic(operation) => match operation {
            BinaryOp::Or => ("|", 2),
            BinaryOp::Xor => ("^", 3),
            BinaryOp::And => ("&", 4),
            BinaryOp::ShiftLeft => ("<<", 5),
            BinaryOp::ShiftRight => (">>", 5),
            BinaryOp::ShiftRightUnsigned => (">>u", 5),
            BinaryOp::Add => ("+", 6),
            BinaryOp::Subtract => ("-", 6),
            BinaryOp::Multiply => ("*", 7),
            BinaryOp::Divide => ("/", 7),
            BinaryOp::DivideUnsigned => ("/u", 7),
            BinaryOp::Remainder => ("%", 7),
            BinaryOp::RemainderUnsigned => ("%u", 7),
            BinaryOp::MultiplyHigh | BinaryOp::MultiplyHighUnsigned => (operation.name(), 7),
        },
    }
}
