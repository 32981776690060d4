//! Takes a machine instruction apart into the bit fields of the RISC-V manual.
//!
//! The simulator's table says which bits each operand owns. The rest choose the operation.

use strata_base::{Message, message};
use strata_sim::isa::{self, Field, Instruction, Operand, Slot};

#[derive(Debug)]
pub struct Encoded {
    pub word: u32,
    /// The instruction under its real name. A jump's target is a distance in bytes.
    pub text: String,
    /// From bit 31 down to bit 0.
    pub fields: Vec<BitField>,
}

#[derive(Debug)]
pub struct BitField {
    /// Such as `rd` or `imm[12|10:5]`.
    pub name: String,
    /// In binary.
    pub bits: String,
    /// The operand that it holds, or holds a part of. Empty if it chooses the operation.
    pub operand: String,
}

pub fn take_apart(word: u32) -> Option<Encoded> {
    let instruction = isa::decode(word)?;
    let operands = instruction.mnemonic.operands();

    let positions: Vec<u32> = (0..u32::BITS).rev().collect();
    let runs = positions.chunk_by(|&high, &low| owner(operands, high) == owner(operands, low));

    let fields = runs.map(|run| {
        let owner = owner(operands, run[0]);
        let bits = run.iter().map(|&bit| if word >> bit & 1 == 1 { '1' } else { '0' }).collect();
        let operand = match owner {
            Owner::Fixed(_) => String::new(),
            Owner::Operand(operand) => spell(operand, &instruction),
        };

        BitField { name: field_name(owner, run), bits, operand }
    });

    Some(Encoded { word, text: disassemble(&instruction), fields: fields.collect() })
}

/// Says that a line is a pseudo-instruction, if it is.
pub fn shorthand(written: &str, encodings: &[Encoded]) -> Option<Message> {
    let shape = |text: &str| (text.split(' ').next().map(str::to_owned), text.split(',').count());
    let is_real = matches!(encodings, [only] if shape(&only.text) == shape(written));

    (!is_real && !encodings.is_empty())
        .then(|| message!("note-pseudo-instruction", count: Count = encodings.len()))
}

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Fixed(&'static str),
    Operand(Operand),
}

fn owner(operands: &[Operand], bit: u32) -> Owner {
    let owns = |operand: &&Operand| operand.mask() >> bit & 1 == 1;
    let is_long_shift = operands.contains(&Operand::Number(Field::Shift64));

    match (operands.iter().find(owns), bit) {
        (Some(Operand::Address(_)), 15..=19) => Owner::Operand(Operand::Integer(Slot::Rs1)),
        (Some(&Operand::Address(field)), _) => Owner::Operand(Operand::Number(field)),
        (Some(&operand), _) => Owner::Operand(operand),
        (None, 0..=6) => Owner::Fixed("opcode"),
        (None, 12..=14) => Owner::Fixed("funct3"),
        (None, 20..=24) => Owner::Fixed("rs2"),
        (None, _) if is_long_shift => Owner::Fixed("funct6"),
        (None, _) => Owner::Fixed("funct7"),
    }
}

fn field_name(owner: Owner, run: &[u32]) -> String {
    let name = match owner {
        Owner::Fixed(name) => name,
        Owner::Operand(Operand::Integer(slot) | Operand::Float(slot)) => {
            ["rd", "rs1", "rs2", "rs3"][slot as usize]
        }
        Owner::Operand(Operand::Number(Field::Shift64 | Field::Shift32)) => "shamt",
        Owner::Operand(Operand::Number(field)) => return immediate_name(field, run),
        Owner::Operand(Operand::Rounding(_)) => "rm",
        Owner::Operand(_) => "csr",
    };

    name.to_owned()
}

/// Lists the bits of the number that lie at these positions of the word.
fn immediate_name(field: Field, run: &[u32]) -> String {
    let lowest = if field == Field::U { 12 } else { 0 };
    let source_of = |&position: &u32| (0..32).find(|bit| field.place(1 << bit) == 1 << position);
    let sources: Vec<u32> = run.iter().filter_map(source_of).map(|bit| bit + lowest).collect();

    let ranges = sources.chunk_by(|&high, &low| high == low + 1).map(|range| match range {
        [high, .., low] => format!("{high}:{low}"),
        _ => range[0].to_string(),
    });

    format!("imm[{}]", ranges.collect::<Vec<_>>().join("|"))
}

fn disassemble(instruction: &Instruction) -> String {
    let is_written = |operand: &&Operand| **operand != Operand::Rounding(instruction.rounding);
    let operands = instruction.mnemonic.operands().iter().filter(is_written);
    let operands: Vec<String> = operands.map(|&operand| spell(operand, instruction)).collect();

    format!("{} {}", instruction.mnemonic, operands.join(", "))
}

fn spell(operand: Operand, instruction: &Instruction) -> String {
    let Instruction { rd, rs1, rs2, rs3, rounding, immediate, .. } = *instruction;

    match operand {
        Operand::Integer(slot) | Operand::Float(slot) => {
            [rd, rs1, rs2, rs3][slot as usize].to_string()
        }
        Operand::Number(Field::B | Field::J) => format!("{immediate:+}"),
        Operand::Address(_) => format!("{immediate}({rs1})"),
        Operand::Rounding(_) => rounding.to_string(),
        _ => immediate.to_string(),
    }
}
