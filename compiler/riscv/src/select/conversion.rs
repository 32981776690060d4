//! Conversions between types. Those that only change how a register is read cost nothing.

use strata_base::arithmetic::{BinaryOp, Conversion, Type};
use strata_base::message;
use strata_mir::{Class, Immediate, Register};
use strata_tir::{Op, Value};

use super::Selector;
use super::arithmetic::by_width;
use super::usage::Usage;
use crate::opcode::Opcode::*;

impl Selector<'_> {
    pub(super) fn convert(&mut self, conversion: Conversion, operand: Value) -> Register {
        use Conversion::*;

        let (from, to) = (self.source.type_of(operand), self.source.type_of(self.value));
        let register = self.read(operand);

        // Picks by the width of the result, and then by that of the operand.
        let pick = |[[a, b], [c, d]]: [[_; 2]; 2]| {
            by_width(to, by_width(from, a, b), by_width(from, c, d))
        };

        let opcode = match conversion {
            ZeroExtend if from == Type::I32 => {
                let raised = self.compute_with(Slli, register, 32);

                return self.compute_with(Srli, raised, 32);
            }
            SignExtend | ZeroExtend => {
                return self.alias(register, || message!("select-already-extended"));
            }
            Truncate if self.is_shifted_to_32_bits(operand) => {
                return self.alias(register, || message!("select-already-narrow"));
            }
            Truncate if self.usages.get(self.value) == Usage::LowHalf => {
                return self.alias(register, || message!("select-low-half-only"));
            }
            Truncate => SextW,

            SignedToFloat => pick([[FcvtSW, FcvtSL], [FcvtDW, FcvtDL]]),
            UnsignedToFloat => pick([[FcvtSWu, FcvtSLu], [FcvtDWu, FcvtDLu]]),
            FloatToSigned => pick([[FcvtWS, FcvtWD], [FcvtLS, FcvtLD]]),
            FloatToUnsigned => pick([[FcvtWuS, FcvtWuD], [FcvtLuS, FcvtLuD]]),
            FloatToFloat => by_width(to, FcvtSD, FcvtDS),

            // A NaN's bits can be seen only by the next case, so they need no mending here.
            Reinterpret if to.is_float() => by_width(to, FmvWX, FmvDX),
            Reinterpret => {
                let minimum = by_width(from, FminS, FminD).into();
                let canonical = self.define(Class::Float, minimum, &[register; 2], Immediate::None);

                self.explain(|| message!("select-canonical-nan"));
                return self.compute(by_width(from, FmvXW, FmvXD), &[canonical]);
            }
        };

        self.compute(opcode, &[register])
    }

    /// Whether an `i64` was shifted so far right that it is a sign-extended `i32` already.
    fn is_shifted_to_32_bits(&self, value: Value) -> bool {
        let least = match self.source[value].op {
            Op::Binary(BinaryOp::ShiftRight) => 32,
            Op::Binary(BinaryOp::ShiftRightUnsigned) => 33,
            _ => return false,
        };

        self.integer(self.source[value].arguments[1]).is_some_and(|count| count & 63 >= least)
    }
}
