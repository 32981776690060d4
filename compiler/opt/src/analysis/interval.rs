//! Intervals of signed integers, and what arithmetic does to them.
//!
//! The ends are worked out exactly, in 128 bits. A result that does not fit its type may have
//! wrapped, and then nothing is known of it.

use strata_base::arithmetic::{BinaryOp, Type};

/// Both ends are included. In code that cannot run, it may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub fn new(low: impl Into<i128>, high: impl Into<i128>) -> Interval {
        Interval { low: low.into(), high: high.into() }
    }

    /// Every value of a type.
    pub fn of_type(ty: Type) -> Interval {
        match ty {
            Type::Bool => Interval::new(0, 1),
            Type::I32 => Interval::new(i32::MIN, i32::MAX),
            _ => Interval::new(i64::MIN, i64::MAX),
        }
    }

    pub fn contains(self, number: i128) -> bool {
        self.low <= number && number <= self.high
    }

    pub fn fits(self, ty: Type) -> bool {
        let all = Interval::of_type(ty);

        all.contains(self.low) && all.contains(self.high)
    }

    pub fn union(self, other: Interval) -> Interval {
        Interval::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn intersection(self, other: Interval) -> Interval {
        Interval::new(self.low.max(other.low), self.high.min(other.high))
    }

    /// The results of an operation, or `None` if it may wrap or nothing is known.
    pub fn apply(self, op: BinaryOp, right: Interval, ty: Type) -> Option<Interval> {
        use BinaryOp::*;

        let corners = |op: fn(i128, i128) -> i128| {
            let row = |left| [op(left, right.low), op(left, right.high)];
            let [[a, b], [c, d]] = [row(self.low), row(self.high)];

            Interval::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
        };

        let width = i128::from(ty.bytes() * 8);
        let is_count = (0..width).contains(&right.low) && (0..width).contains(&right.high);
        let is_positive = right.low > 0 && right.high > 0;

        let result = match op {
            Add => corners(|a, b| a + b),
            Subtract => corners(|a, b| a - b),
            Multiply => corners(|a, b| a * b),
            Divide if is_positive => corners(|a, b| a / b),
            DivideUnsigned if is_positive && self.low >= 0 => corners(|a, b| a / b),
            Remainder if is_positive => {
                Interval::new(self.low.clamp(1 - right.high, 0), self.high.clamp(0, right.high - 1))
            }
            RemainderUnsigned if is_positive => Interval::new(0, right.high - 1),
            And if right.low >= 0 => Interval::new(0, right.high),
            And if self.low >= 0 => Interval::new(0, self.high),
            ShiftLeft if is_count => corners(|a, b| a << b),
            ShiftRight if is_count => corners(|a, b| a >> b),
            ShiftRightUnsigned if is_count && self.low >= 0 => corners(|a, b| a >> b),
            ShiftRightUnsigned if is_count => {
                Interval::new(0, ((1_i128 << width) - 1) >> right.low)
            }
            _ => return None,
        };

        result.fits(ty).then_some(result)
    }
}

#[cfg(test)]
mod tests {
    use strata_base::arithmetic::Scalar;

    use super::*;

    #[test]
    fn every_result_lies_in_its_interval() {
        let edges = [i32::MIN, -33, -2, -1, 0, 1, 2, 7, 31, 32, i32::MAX];
        let runs = || (1..=4).flat_map(|length| edges.windows(length));
        let around = |run: &[i32]| Interval::new(run[0], run[run.len() - 1]);

        for &op in BinaryOp::ALL {
            for (lefts, rights) in runs().flat_map(|left| runs().map(move |right| (left, right))) {
                let Some(result) = around(lefts).apply(op, around(rights), Type::I32) else {
                    continue;
                };

                for (&a, &b) in lefts.iter().flat_map(|a| rights.iter().map(move |b| (a, b))) {
                    let exact = op.evaluate(Scalar::from(a), Scalar::from(b)).signed();
                    assert!(result.contains(exact.into()), "{op} {a}, {b} is not in {result:?}");
                }
            }
        }
    }
}
