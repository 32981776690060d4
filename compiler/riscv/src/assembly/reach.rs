//! Branches of any distance.
//!
//! A branch reaches 4 KiB either way, and `j` reaches 1 MiB. A branch that may fall short becomes
//! the opposite branch over a jump, and a jump that may fall short goes through a register.
//! Distances assume the longest form of every line, so one pass settles them all.

use smallvec::smallvec;
use strata_base::HashMap;

use super::line::{Branch, Label, Line, Operand, Statement};
use crate::opcode::fits_immediate;
use crate::register::T5;

const BRANCH_REACH: usize = 1 << 12;
const JUMP_REACH: usize = 1 << 20;

pub fn lengthen_far_branches(lines: Vec<Line>) -> Vec<Line> {
    let size = |jump_bytes| lines.iter().map(|line| most_bytes(line, jump_bytes)).sum::<usize>();

    let jump_bytes = match size(4) {
        ..BRANCH_REACH => return lines,
        BRANCH_REACH..JUMP_REACH => 4,
        _ => 8,
    };

    let mut labels = HashMap::default();
    let mut address = 0;

    for line in &lines {
        if let Statement::Label(label) = line.statement {
            labels.insert(label, address);
        }
        address += most_bytes(line, jump_bytes);
    }

    let mut lengthened = Vec::with_capacity(lines.len());
    let (mut address, mut skips) = (0_usize, 0);

    for line in lines {
        let bytes = most_bytes(&line, jump_bytes);
        let Line { node, origin, statement } = line;

        let mut push = |statement| lengthened.push(Line { node, origin, statement });
        let distance = |label| address.abs_diff(labels[&label]) + bytes;
        let jump = |label| match distance(label) {
            ..JUMP_REACH => Statement::Jump(label),
            _ => Statement::Instruction(
                "jump",
                smallvec![Operand::Label(label), Operand::Register(T5)],
            ),
        };

        match statement {
            Statement::Jump(label) => push(jump(label)),
            Statement::Branch(branch) if distance(branch.to) >= BRANCH_REACH => {
                let (opcode, to) = (branch.opcode.inverted(), Label::Skip(skips));
                skips += 1;

                push(Statement::Branch(Branch { opcode, to, ..branch }));
                push(jump(branch.to));
                push(Statement::Label(to));
            }
            other => push(other),
        }
        address += bytes;
    }
    lengthened
}

/// The most that a line can take up, once it is lengthened and its pseudo-instruction expanded.
fn most_bytes(line: &Line, jump_bytes: usize) -> usize {
    let needs_two = |operand: &Operand| match *operand {
        Operand::Label(_) | Operand::Symbol(_) => true,
        Operand::Number(number) => !fits_immediate(number),
        _ => false,
    };

    match &line.statement {
        Statement::Label(_) => 0,
        Statement::Jump(_) => jump_bytes,
        Statement::Branch(_) => 4 + jump_bytes,
        Statement::Instruction(_, operands) if operands.iter().any(needs_two) => 8,
        Statement::Instruction(..) => 4,
    }
}
