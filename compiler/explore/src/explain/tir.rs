//! A sentence for each TIR operation.

use strata_base::arithmetic::Conversion;
use strata_base::{Message, NodeId, Style, message};
use strata_tir::{Callee, Check, Function, Op, Value};

use super::Word;
use super::arithmetic::{binary, comparison, set, unary};

/// `words` are those that follow the operation's name.
pub fn sentences(function: &Function, node: NodeId, words: &[Word]) -> Vec<Message> {
    let value = Value::from_u32(node);
    let (op, result) = (function[value].op, &value.to_string());

    let is_operand = |word: &&Word| !matches!(word.0, Style::Keyword | Style::Operation);
    let operands: Vec<&str> = words.iter().filter(is_operand).map(|word| word.1).collect();
    let [a, b, c] = [0, 1, 2].map(|index| operands.get(index).copied().unwrap_or_default());

    let sentence = match op {
        Op::Constant(_) | Op::Address(_) | Op::Bind(_) => return Vec::new(),
        Op::Parameter => message!("does-phi", result = result, block = a, value = b),

        Op::Unary(op) => set(result, unary(op, a)),
        Op::Binary(op) => set(result, binary(op, a, b)),
        Op::Compare(test) => {
            message!("does-compare", result = result, test: Phrase = comparison(test, a, b))
        }
        Op::Convert(conversion) => set(result, converted(conversion, a)),
        Op::Element { stride } => {
            message!("does-element", result = result, base = a, index = b, stride = stride)
        }

        Op::ReadSlot(_) => message!("does-read-slot", result = result, slot = a),
        Op::WriteSlot(_) => message!("does-write-slot", slot = a, value = b),
        Op::New(shape) => {
            message!("does-new", result = result, name = a, bytes = function[shape].bytes)
        }
        Op::Load { region, offset } => {
            let place = place(&function[region].name, a, offset);

            message!("does-load-field", result = result, place: Phrase = place)
        }
        Op::Store { region, offset } => {
            let place = place(&function[region].name, a, offset);
            let stored = operands[operands.len() - 1];

            message!("does-store-field", value = stored, place: Phrase = place)
        }

        Op::Check(Check::Bounds) => message!("does-check-bounds", index = a, length = b),
        Op::Check(Check::NonZero) => message!("does-check-nonzero", value = a),
        Op::Check(Check::Length) => message!("does-check-length", value = a),

        Op::Call(callee) if function[value].ty.is_some() => {
            message!("does-call-for", result = result, callee: Phrase = called(callee, &operands))
        }
        Op::Call(callee) => message!("does-call", callee: Phrase = called(callee, &operands)),
        Op::TailCall(callee) => {
            message!("does-tail-call", callee: Phrase = called(callee, &operands))
        }

        Op::Jump => message!("does-jump", target = a),
        Op::Branch => message!("does-branch-on", condition = a, yes = b, no = c),
        Op::Switch => message!("does-switch", value = a),
        Op::Return if operands.is_empty() => message!("does-return"),
        Op::Return => message!("does-return-value", value = a),
        Op::Unreachable => message!("does-unreachable"),
    };

    vec![sentence]
}

fn converted(conversion: Conversion, a: &str) -> Message {
    match conversion {
        Conversion::SignExtend => message!("value-sign-extended", a = a),
        Conversion::ZeroExtend => message!("value-zero-extended", a = a),
        Conversion::Truncate => message!("value-truncated", a = a),
        Conversion::SignedToFloat => message!("value-signed-as-float", a = a),
        Conversion::UnsignedToFloat => message!("value-unsigned-as-float", a = a),
        Conversion::FloatToSigned => message!("value-float-as-signed", a = a),
        Conversion::FloatToUnsigned => message!("value-float-as-unsigned", a = a),
        Conversion::FloatToFloat => message!("value-other-float", a = a),
        Conversion::Reinterpret => message!("value-bits", a = a),
    }
}

fn place(region: &str, pointer: &str, offset: i32) -> Message {
    match offset {
        0 => message!("place-at-pointer", region = region, pointer = pointer),
        _ => message!("place-at-offset", region = region, pointer = pointer, offset = offset),
    }
}

fn called(callee: Callee, operands: &[&str]) -> Message {
    let name = match callee {
        Callee::Indirect => message!("callee-indirect", register = operands[0]),
        _ => message!("callee-named", name = operands[0]),
    };

    match operands[1..].join("`, `") {
        arguments if arguments.is_empty() => name,
        arguments => message!("callee-with", callee: Phrase = name, arguments = arguments),
    }
}
