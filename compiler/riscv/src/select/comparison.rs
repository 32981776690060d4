//! Comparisons, as values and as the conditions of branches.
//!
//! RISC-V has only `<` as a value and `==`, `!=`, `<` and `>=` as branches. The others swap their
//! operands or negate the answer.

use strata_base::arithmetic::Comparison::{self, *};
use strata_mir::{Class, Immediate, Register};
use strata_tir::Value;

use super::arithmetic::by_width;
use super::{Selector, ZERO};
use crate::opcode::Opcode::{self, *};
use crate::opcode::fits_immediate;

/// A branch instruction and its operands.
pub type Condition = (Opcode, [Register; 2]);

impl Selector<'_> {
    pub(super) fn compare(&mut self, test: Comparison, left: Value, right: Value) -> Register {
        let (test, left, right) = self.constant_last(test, left, right);

        let (answer, is_opposite) = match test {
            _ if self.source.type_of(left).is_float() => {
                (self.compare_floats(test, left, right), test == NotEqual)
            }
            Equal => return self.test_difference(Seqz, left, right),
            NotEqual => return self.test_difference(Snez, left, right),
            _ => self.order_integers(test, left, right),
        };

        if is_opposite { self.compute_with(Xori, answer, 1) } else { answer }
    }

    /// The branch that is taken when a comparison holds.
    pub(super) fn condition(&mut self, test: Comparison, left: Value, right: Value) -> Condition {
        if self.source.type_of(left).is_float() {
            let opcode = if test == NotEqual { Beq } else { Bne };

            return (opcode, [self.compare_floats(test, left, right), ZERO]);
        }

        let (test, left, right) = self.constant_last(test, left, right);
        let left = self.read(left);

        // A comparison with zero needs no register for its constant.
        let (test, right) = match (test, self.integer(right)) {
            (Less, Some(1)) => (LessOrEqual, ZERO),
            (GreaterOrEqual, Some(1)) => (Greater, ZERO),
            (Greater, Some(-1)) => (GreaterOrEqual, ZERO),
            (LessOrEqual, Some(-1)) => (Less, ZERO),
            _ => (test, self.read(right)),
        };

        match test {
            Equal => (Beq, [left, right]),
            NotEqual => (Bne, [left, right]),
            Less => (Blt, [left, right]),
            GreaterOrEqual => (Bge, [left, right]),
            Greater => (Blt, [right, left]),
            LessOrEqual => (Bge, [right, left]),
            LessUnsigned => (Bltu, [left, right]),
            GreaterOrEqualUnsigned => (Bgeu, [left, right]),
            GreaterUnsigned => (Bltu, [right, left]),
            LessOrEqualUnsigned => (Bgeu, [right, left]),
        }
    }

    fn constant_last(
        &self,
        test: Comparison,
        left: Value,
        right: Value,
    ) -> (Comparison, Value, Value) {
        match self.integer(left) {
            Some(_) => (test.swapped(), right, left),
            None => (test, left, right),
        }
    }

    /// For `ne` this gives the opposite answer.
    fn compare_floats(&mut self, test: Comparison, left: Value, right: Value) -> Register {
        let ty = self.source.type_of(left);
        let (left, right) = (self.read(left), self.read(right));

        let opcode = match test {
            Equal | NotEqual => by_width(ty, FeqS, FeqD),
            Less | Greater => by_width(ty, FltS, FltD),
            _ => by_width(ty, FleS, FleD),
        };
        let operands =
            if matches!(test, Greater | GreaterOrEqual) { [right, left] } else { [left, right] };

        self.define(Class::Integer, opcode.into(), &operands, Immediate::None)
    }

    fn test_difference(&mut self, opcode: Opcode, left: Value, right: Value) -> Register {
        let left = self.read(left);

        let difference = match self.integer(right) {
            Some(0) => left,
            Some(number) if fits_immediate(number) => self.compute_with(Xori, left, number),
            _ => {
                let right = self.read(right);

                self.compute(Xor, &[left, right])
            }
        };

        self.compute(opcode, &[difference])
    }

    /// The result of a `<`, and whether the comparison wants its opposite.
    fn order_integers(&mut self, test: Comparison, left: Value, right: Value) -> (Register, bool) {
        let is_signed = matches!(test, Less | LessOrEqual | Greater | GreaterOrEqual);
        let (on_registers, on_immediate) = if is_signed { (Slt, Slti) } else { (Sltu, Sltiu) };

        let is_above = matches!(test, Greater | GreaterUnsigned);
        let is_at_most = matches!(test, LessOrEqual | LessOrEqualUnsigned);
        let is_at_least = matches!(test, GreaterOrEqual | GreaterOrEqualUnsigned);
        let left = self.read(left);

        // `x <= n` is `x < n + 1`, unless `n` is the largest number there is.
        let bound = match self.integer(right) {
            Some(-1) if is_at_most && !is_signed => None,
            Some(number) if !is_above => number.checked_add(is_at_most.into()),
            _ => None,
        };

        if let Some(bound) = bound.filter(|&bound| fits_immediate(bound)) {
            let answer = self.compute_with(on_immediate, left, bound);

            self.explain_immediate(on_immediate, bound);
            return (answer, is_at_least);
        }

        let right = self.read(right);
        let operands = if is_above || is_at_most { [right, left] } else { [left, right] };

        (self.compute(on_registers, &operands), is_at_most || is_at_least)
    }
}
