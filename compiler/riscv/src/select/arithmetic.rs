//! Unary and binary operations.

use strata_base::arithmetic::{BinaryOp, Type, UnaryOp};
use strata_base::message;
use strata_mir::Register;
use strata_tir::Value;

use super::Selector;
use crate::opcode::Opcode::{self, *};
use crate::opcode::fits_immediate;

/// Picks the instruction for a 32-bit type, or the one for any other.
pub fn by_width(ty: Type, narrow: Opcode, wide: Opcode) -> Opcode {
    if ty.bytes() == 4 { narrow } else { wide }
}

impl Selector<'_> {
    pub(super) fn unary(&mut self, op: UnaryOp, operand: Value) -> Register {
        let ty = self.source.type_of(operand);
        let operand = self.read(operand);

        let opcode = match op {
            UnaryOp::Not => return self.compute_with(Xori, operand, 1),
            UnaryOp::Negate if ty.is_float() => by_width(ty, FnegS, FnegD),
            UnaryOp::Negate => by_width(ty, Negw, Neg),
            UnaryOp::Absolute => by_width(ty, FabsS, FabsD),
            UnaryOp::SquareRoot => by_width(ty, FsqrtS, FsqrtD),
        };

        self.compute(opcode, &[operand])
    }

    pub(super) fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Register {
        let ty = self.source.type_of(left);
        let (left, right) = match self.integer(left) {
            Some(_) if op.is_commutative() => (right, left),
            _ => (left, right),
        };

        let left = self.read(left);

        if let Some((opcode, number)) = self.integer(right).and_then(|n| immediate_form(op, ty, n))
        {
            let result = self.compute_with(opcode, left, number);

            self.explain_immediate(opcode, number);
            return result;
        }

        let right = self.read(right);
        self.compute(register_form(op, ty), &[left, right])
    }

    pub(super) fn explain_immediate(&mut self, opcode: Opcode, number: i64) {
        self.explain(|| {
            message!("select-immediate", instruction = opcode.mnemonic(), number = number)
        });
    }
}

/// The instruction that holds the right operand itself, if there is one and the operand fits.
fn immediate_form(op: BinaryOp, ty: Type, right: i64) -> Option<(Opcode, i64)> {
    let count = right & i64::from(ty.bytes() * 8 - 1);

    let (opcode, number) = match op {
        BinaryOp::Add => (by_width(ty, Addiw, Addi), right),
        BinaryOp::Subtract => (by_width(ty, Addiw, Addi), right.wrapping_neg()),
        BinaryOp::And => (Andi, right),
        BinaryOp::Or => (Ori, right),
        BinaryOp::Xor => (Xori, right),
        BinaryOp::ShiftLeft => (by_width(ty, Slliw, Slli), count),
        BinaryOp::ShiftRight => (by_width(ty, Sraiw, Srai), count),
        BinaryOp::ShiftRightUnsigned => (by_width(ty, Srliw, Srli), count),
        _ => return None,
    };

    fits_immediate(number).then_some((opcode, number))
}

fn register_form(op: BinaryOp, ty: Type) -> Opcode {
    let (narrow, wide) = match op {
        BinaryOp::Add if ty.is_float() => (FaddS, FaddD),
        BinaryOp::Subtract if ty.is_float() => (FsubS, FsubD),
        BinaryOp::Multiply if ty.is_float() => (FmulS, FmulD),
        BinaryOp::Divide if ty.is_float() => (FdivS, FdivD),

        BinaryOp::Add => (Addw, Add),
        BinaryOp::Subtract => (Subw, Sub),
        BinaryOp::Multiply => (Mulw, Mul),
        BinaryOp::Divide => (Divw, Div),
        BinaryOp::DivideUnsigned => (Divuw, Divu),
        BinaryOp::Remainder => (Remw, Rem),
        BinaryOp::RemainderUnsigned => (Remuw, Remu),
        BinaryOp::ShiftLeft => (Sllw, Sll),
        BinaryOp::ShiftRight => (Sraw, Sra),
        BinaryOp::ShiftRightUnsigned => (Srlw, Srl),

        BinaryOp::MultiplyHigh => return Mulh,
        BinaryOp::MultiplyHighUnsigned => return Mulhu,
        BinaryOp::And => return And,
        BinaryOp::Or => return Or,
        BinaryOp::Xor => return Xor,
    };

    by_width(ty, narrow, wide)
}
