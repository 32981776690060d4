//! A sentence for each instruction of Machine IR and of assembly.
//!
//! The two differ little. `t0 = add a0, a1` has the operands of `add t0, a0, a1`, in the same order.

use strata_base::arithmetic::{BinaryOp, Comparison, UnaryOp};
use strata_base::{Message, message};

use super::arithmetic::{binary, comparison, set, unary};

/// `text` has single spaces and no comment.
pub fn sentences(text: &str) -> Vec<Message> {
    let (result, code) = text.split_once(" = ").map_or((None, text), |(to, code)| (Some(to), code));
    let (mnemonic, rest) = code.split_once(' ').unwrap_or((code, ""));

    if let Some(sentence) = leaving(mnemonic, rest) {
        let note = result.map(|register| message!("note-result-in", register = register));

        return [sentence].into_iter().chain(note).collect();
    }

    let operands: Vec<&str> = result.into_iter().chain(split_operands(rest)).collect();

    if let Some(sentence) = branch(mnemonic, &operands, rest.contains(" -> ")) {
        return vec![sentence];
    }

    let sentences = memory(mnemonic, &operands)
        .or_else(|| integer(mnemonic, &operands))
        .or_else(|| float(mnemonic, &operands))
        .or_else(|| simple(mnemonic, &operands).map(|sentence| vec![sentence]));

    sentences.unwrap_or_default()
}

/// Splits at each comma or arrow that is outside all brackets. A function's name can hold both.
fn split_operands(text: &str) -> Vec<&str> {
    let mut operands = Vec::new();
    let (mut start, mut depth) = (0, 0);

    for (at, character) in text.char_indices() {
        match character {
            '(' | '[' => depth += 1,
            ')' | ']' => depth -= 1,
            ',' | '>' if depth == 0 => {
                operands.push(text[start..at].trim_end_matches(" -").trim());
                start = at + 1;
            }
            _ => {}
        }
    }

    operands.extend(Some(text[start..].trim()).filter(|last| !last.is_empty()));
    operands
}

/// Takes apart `8(sp)` or `gcd(a0, a1)`. The brackets of `%lo(name)` are not of that kind.
fn split_registers(operand: &str) -> Option<(&str, &str)> {
    let (front, registers) = operand.strip_suffix(')')?.rsplit_once('(')?;

    (front != "%lo").then_some((front, registers))
}

/// Calls and returns. Machine IR also lists the registers that they read.
fn leaving(mnemonic: &str, rest: &str) -> Option<Message> {
    let named = message!("callee-named", name = split_registers(rest).map_or(rest, |it| it.0));
    let indirect = message!("callee-indirect", register = rest.split(',').next()?);

    Some(match mnemonic {
        "call" => message!("does-call-linking", callee: Phrase = named),
        "jalr" => message!("does-call-linking", callee: Phrase = indirect),
        "tail" => message!("does-tail-call", callee: Phrase = named),
        "jr" => message!("does-tail-call", callee: Phrase = indirect),
        "ret" if rest.is_empty() => message!("does-return-through-ra"),
        "ret" => message!("does-return-in", register = rest),
        _ => return None,
    })
}

fn branch(mnemonic: &str, operands: &[&str], has_arrow: bool) -> Option<Message> {
    let name = mnemonic.strip_prefix('b')?;

    let (name, a, b, targets) = match (name.strip_suffix('z'), operands) {
        (Some(name), [a, targets @ ..]) => (name, a, &"0", targets),
        (None, [a, b, targets @ ..]) => (name, a, b, targets),
        _ => return None,
    };

    let test = match name {
        "ltu" => Comparison::LessUnsigned,
        "geu" => Comparison::GreaterOrEqualUnsigned,
        _ => Comparison::from_name(name)?,
    };
    let test = comparison(test, a, b);

    Some(match targets {
        [yes, no] => {
            let no = no.trim_start_matches("else ");

            message!("does-branch-either", test: Phrase = test, yes = yes, no = no)
        }
        [reporter] if has_arrow => message!("does-check", test: Phrase = test, reporter = reporter),
        _ => message!("does-branch", test: Phrase = test, target = targets.first()?),
    })
}

fn memory(mnemonic: &str, operands: &[&str]) -> Option<Vec<Message>> {
    let (is_load, bytes) = match mnemonic {
        "lbu" => (true, 1),
        "lw" | "flw" => (true, 4),
        "ld" | "fld" | "reload" => (true, 8),
        "sb" => (false, 1),
        "sw" | "fsw" => (false, 4),
        "sd" | "fsd" | "spill" => (false, 8),
        _ => return None,
    };
    let [register, address, scratch @ ..] = operands else { return None };

    let place = match split_registers(address) {
        Some(("0", base)) => message!("place-in-register", base = base),
        Some((offset, base)) => message!("place-from-register", base = base, offset = offset),
        None if address.starts_with("slot") => message!("place-slot", slot = address),
        None => message!("place-constant", label = address),
    };

    let sentence = match is_load {
        true => message!("does-load", to = register, bytes: Count = bytes, place: Phrase = place),
        false => {
            message!("does-store", value = register, bytes: Count = bytes, place: Phrase = place)
        }
    };
    let note = match (mnemonic, scratch) {
        ("lw", _) => Some(message!("note-sign-filled")),
        ("lbu", _) => Some(message!("note-zero-filled")),
        (_, [scratch]) => Some(message!("note-scratch", register = scratch)),
        _ => None,
    };

    Some([sentence].into_iter().chain(note).collect())
}

/// A final `w` means 32 bits, and an `i` before it a constant operand.
fn integer(mnemonic: &str, operands: &[&str]) -> Option<Vec<Message>> {
    let narrow = mnemonic.strip_suffix('w');
    let name = narrow.unwrap_or(mnemonic);

    let value = match (name.trim_end_matches('i'), operands) {
        ("neg", [_, a]) => unary(UnaryOp::Negate, a),
        (name, [_, a, b]) => binary(binary_operation(name)?, a, b),
        _ => return None,
    };

    let note = narrow.map(|_| message!("note-32-bits"));
    Some([set(operands[0], value)].into_iter().chain(note).collect())
}

fn binary_operation(name: &str) -> Option<BinaryOp> {
    match name {
        "divu" => Some(BinaryOp::DivideUnsigned),
        "remu" => Some(BinaryOp::RemainderUnsigned),
        "mulhu" => Some(BinaryOp::MultiplyHighUnsigned),
        "sll" => Some(BinaryOp::ShiftLeft),
        "sra" => Some(BinaryOp::ShiftRight),
        "srl" => Some(BinaryOp::ShiftRightUnsigned),
        _ => BinaryOp::from_name(name),
    }
}

/// After the dots come the formats: the result's, and for a conversion then the operand's.
fn float(mnemonic: &str, operands: &[&str]) -> Option<Vec<Message>> {
    let parts: Vec<&str> = mnemonic.strip_prefix('f')?.split('.').collect();

    let sentence = match (parts.as_slice(), operands) {
        (["mv", _], [to, from]) => message!("does-copy", to = to, from = from),
        (["mv", _, _], [to, from]) => set(to, message!("value-bits", a = from)),
        (["cvt", wanted, given], [to, from, ..]) => {
            let note = matches!(*wanted, "w" | "wu" | "l" | "lu");
            let note = note.then(|| message!("note-toward-zero"));
            let sentence = message!(
                "does-convert",
                to = to,
                from = from,
                wanted: Phrase = format(wanted),
                given: Phrase = format(given)
            );

            return Some([sentence].into_iter().chain(note).collect());
        }

        (["min", _], [to, a, b]) => set(to, message!("value-minimum", a = a, b = b)),
        ([name, _], [to, a]) => set(to, unary(UnaryOp::from_name(name)?, a)),
        ([name, _], [to, a, b]) => match Comparison::from_name(name) {
            Some(test) => set_if(to, test, a, b),
            None => set(to, binary(BinaryOp::from_name(name)?, a, b)),
        },
        _ => return None,
    };

    let note = (parts[0] != "mv").then(|| message!("note-float", kind: Phrase = format(parts[1])));
    Some([sentence].into_iter().chain(note).collect())
}

fn format(letters: &str) -> Message {
    match letters {
        "s" => message!("format-float", bits = 32),
        "d" => message!("format-float", bits = 64),
        "w" => message!("format-signed", bits = 32),
        "l" => message!("format-signed", bits = 64),
        "wu" => message!("format-unsigned", bits = 32),
        _ => message!("format-unsigned", bits = 64),
    }
}

fn simple(mnemonic: &str, operands: &[&str]) -> Option<Message> {
    Some(match (mnemonic, operands) {
        ("li" | "li.s" | "li.d", [to, number]) => set(to, message!("value-constant", a = number)),
        ("lui", [to, part]) if part.starts_with("%hi") => {
            message!("does-upper-address", result = to, part = part)
        }
        ("lui", [to, number]) => set(to, binary(BinaryOp::ShiftLeft, number, "12")),
        ("lla", [to, symbol]) => set(to, message!("value-address", a = symbol)),
        ("mv" | "copy", [to, from]) => message!("does-copy", to = to, from = from),
        ("sext.w", [to, from]) => set(to, message!("value-low-half-extended", a = from)),

        ("slt" | "slti", [to, a, b]) => set_if(to, Comparison::Less, a, b),
        ("sltu" | "sltiu", [to, a, b]) => set_if(to, Comparison::LessUnsigned, a, b),
        ("seqz", [to, a]) => set_if(to, Comparison::Equal, a, "0"),
        ("snez", [to, a]) => set_if(to, Comparison::NotEqual, a, "0"),

        ("phi", [to, first, ..]) => {
            let (block, value) = first.trim_matches(['[', ']']).split_once(": ")?;

            message!("does-phi", result = to, block = block, value = value)
        }
        ("j" | "jump", [target]) => message!("does-jump", target = target),
        ("unimp" | "unreachable", []) => message!("does-unreachable"),
        _ => return None,
    })
}

fn set_if(result: &str, test: Comparison, a: &str, b: &str) -> Message {
    message!("does-set-if", result = result, test: Phrase = comparison(test, a, b))
}

#[cfg(test)]
mod tests {
    use strata_mir::Kind;

    use super::*;

    #[test]
    fn every_opcode_of_the_back_end_has_a_sentence() {
        for opcode in strata_riscv::TARGET.opcodes {
            let spellings: &[&str] = match opcode.kind {
                Kind::Compute => &["t0, t1", "t0, t1, t2"],
                Kind::Load | Kind::Store => &["t0, 8(sp)"],
                Kind::Branch => &["t0, t1, there"],
                _ => &["t0, 1"],
            };
            let explained = |it| !sentences(&format!("{} {it}", opcode.mnemonic)).is_empty();

            assert!(spellings.iter().any(explained), "{}", opcode.mnemonic);
        }
    }
}
