//! Writes the arithmetic that runs once in front of a loop. None of it can trap.

use strata_base::Origin;
use strata_base::arithmetic::{BinaryOp, Comparison, Conversion, Scalar, Type};
use strata_tir::{At, Op, Rewrite, Value};

use crate::analysis::induction::{Affine, Counter, ExitTest, Induction, Step, facts_on};

/// How many blocks above a loop are searched for the test that guards it.
const FARTHEST_GUARD: usize = 8;

pub struct SetUp<'a, 'editor, 'function> {
    pub rewrite: &'a mut Rewrite<'editor, 'function>,
    pub induction: &'a Induction,
    pub origin: Origin,
}

impl SetUp<'_, '_, '_> {
    /// An affine value on the first turn, and what each turn adds to it.
    pub fn start_and_step(&mut self, affine: &Affine) -> (Value, Value) {
        let Counter { start, step } = self.induction.counter(affine);

        let mut first = self.times(start, affine.scale);
        for &(term, multiplier) in &affine.terms {
            let term = self.times(term, multiplier);
            first = self.binary(BinaryOp::Add, first, term);
        }

        let step = match step {
            Step::Constant(step) => self.constant_like(start, step),
            Step::Invariant(step) => step,
        };
        (self.plus(first, affine.constant), self.times(step, affine.scale))
    }

    /// How often an `i32` test passes, plus `extra`, as an `i64`. Unless the number of trips is a
    /// constant, the counter must move towards its bound by one, without wrapping.
    pub fn turns(&mut self, test: &ExitTest, extra: i64) -> Value {
        if let Some(trips) = self.induction.trips(self.rewrite) {
            return self.rewrite.constant(trips - 1 + extra);
        }

        let is_inclusive =
            matches!(test.stays_while, Comparison::LessOrEqual | Comparison::GreaterOrEqual);
        let extra_pass = i64::from(is_inclusive);

        if test.offset == test.step && self.is_guarded(test) {
            let distance = self.distance(test, test.start);
            return self.plus(distance, extra_pass - 1 + extra);
        }

        let first = self.plus(test.start, test.offset);
        let distance = self.distance(test, first);
        let passes = self.plus(distance, extra_pass);
        let passes = self.at_least_zero(passes);

        self.plus(passes, extra)
    }

    /// Whether the loop is entered only if the counter's start passes the test.
    fn is_guarded(&self, test: &ExitTest) -> bool {
        let editor = &**self.rewrite;
        let ways_in = std::iter::successors(Some(self.induction.entry), |edge| {
            if let [only] = editor.incoming(edge.from) { Some(*only) } else { None }
        });

        let mut facts = ways_in.take(FARTHEST_GUARD).flat_map(|edge| facts_on(editor, edge));
        facts.any(|fact| fact == (test.start, test.stays_while, test.bound))
    }

    fn distance(&mut self, test: &ExitTest, from: Value) -> Value {
        let (from, bound) = (self.widen(from), self.widen(test.bound));
        let (high, low) = if test.step > 0 { (bound, from) } else { (from, bound) };

        self.binary(BinaryOp::Subtract, high, low)
    }

    fn at_least_zero(&mut self, wide: Value) -> Value {
        let sign_bit = self.rewrite.constant(63);
        let sign = self.binary(BinaryOp::ShiftRight, wide, sign_bit);
        let if_negative = self.binary(BinaryOp::And, wide, sign);

        self.binary(BinaryOp::Subtract, wide, if_negative)
    }

    pub fn element(&mut self, base: Value, index: Value, stride: u32) -> Value {
        self.insert(Op::Element { stride }, &[base, index], Type::Ptr)
    }

    pub fn widen(&mut self, value: Value) -> Value {
        match self.rewrite.as_constant(value) {
            Some(constant) => self.rewrite.constant(constant.signed()),
            None => self.insert(Op::Convert(Conversion::SignExtend), &[value], Type::I64),
        }
    }

    pub fn times(&mut self, value: Value, factor: i64) -> Value {
        let factor = self.constant_like(value, factor);

        self.binary(BinaryOp::Multiply, value, factor)
    }

    fn plus(&mut self, value: Value, amount: i64) -> Value {
        let amount = self.constant_like(value, amount);

        self.binary(BinaryOp::Add, value, amount)
    }

    /// Writes no instruction where the result is plain without one.
    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        let neutral = match op {
            BinaryOp::Add | BinaryOp::Subtract => Some(0),
            BinaryOp::Multiply => Some(1),
            _ => None,
        };

        match (self.rewrite.as_constant(left), self.rewrite.as_constant(right)) {
            (Some(left), Some(right)) => self.rewrite.constant(op.evaluate(left, right)),
            (_, Some(right)) if Some(right.signed()) == neutral => left,
            (Some(_), None) if op.is_commutative() => self.binary(op, right, left),
            _ => self.insert(Op::Binary(op), &[left, right], self.rewrite.type_of(left)),
        }
    }

    fn constant_like(&mut self, value: Value, bits: i64) -> Value {
        let ty = self.rewrite.type_of(value);

        self.rewrite.constant(Scalar::new(ty, bits))
    }

    fn insert(&mut self, op: Op, arguments: &[Value], ty: Type) -> Value {
        self.rewrite.insert(
            At::End(self.induction.entry.from),
            op,
            arguments,
            Some(ty),
            self.origin,
        )
    }
}
