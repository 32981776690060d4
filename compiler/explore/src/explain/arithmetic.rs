//! Phrases for the operations that TIR and the machine have in common.

use strata_base::arithmetic::{BinaryOp, Comparison, UnaryOp};
use strata_base::{Message, message};

pub fn set(result: &str, value: Message) -> Message {
    message!("does-set", result = result, value: Phrase = value)
}

pub fn unary(op: UnaryOp, operand: &str) -> Message {
    match op {
        UnaryOp::Negate => message!("value-negated", a = operand),
        UnaryOp::Not => message!("value-not", a = operand),
        UnaryOp::Absolute => message!("value-absolute", a = operand),
        UnaryOp::SquareRoot => message!("value-square-root", a = operand),
    }
}

pub fn binary(op: BinaryOp, a: &str, b: &str) -> Message {
    use BinaryOp::*;

    match op {
        Add => message!("value-sum", a = a, b = b),
        Subtract => message!("value-difference", a = a, b = b),
        Multiply => message!("value-product", a = a, b = b),
        Divide => message!("value-quotient", a = a, b = b),
        Remainder => message!("value-remainder", a = a, b = b),
        MultiplyHigh => message!("value-high-product", a = a, b = b),
        DivideUnsigned => unsigned(binary(Divide, a, b)),
        RemainderUnsigned => unsigned(binary(Remainder, a, b)),
        MultiplyHighUnsigned => unsigned(binary(MultiplyHigh, a, b)),
        And => message!("value-and", a = a, b = b),
        Or => message!("value-or", a = a, b = b),
        Xor => message!("value-xor", a = a, b = b),
        ShiftLeft => message!("value-shifted-left", a = a, b = b),
        ShiftRight => message!("value-shifted-right", a = a, b = b),
        ShiftRightUnsigned => message!("value-shifted-right-unsigned", a = a, b = b),
    }
}

pub fn comparison(test: Comparison, a: &str, b: &str) -> Message {
    use Comparison::*;

    match test {
        Equal => message!("test-equal", a = a, b = b),
        NotEqual => message!("test-not-equal", a = a, b = b),
        Less => message!("test-less", a = a, b = b),
        LessOrEqual => message!("test-at-most", a = a, b = b),
        Greater => message!("test-greater", a = a, b = b),
        GreaterOrEqual => message!("test-at-least", a = a, b = b),
        LessUnsigned => unsigned(comparison(Less, a, b)),
        LessOrEqualUnsigned => unsigned(comparison(LessOrEqual, a, b)),
        GreaterUnsigned => unsigned(comparison(Greater, a, b)),
        GreaterOrEqualUnsigned => unsigned(comparison(GreaterOrEqual, a, b)),
    }
}

fn unsigned(phrase: Message) -> Message {
    message!("value-unsigned", phrase: Phrase = phrase)
}
