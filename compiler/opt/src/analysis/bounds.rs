//! What is known of the size of each integer, for a walk down the dominator tree.
//!
//! A value has an interval, and ceilings: other values that it is known to lie below. Both speak of
//! true signed numbers, so a sum says something about its operands only if it cannot wrap.

use cranelift_entity::SecondaryMap;
use strata_base::arithmetic::{BinaryOp, Comparison, Conversion};
use strata_tir::analysis::Dominators;
use strata_tir::{Block, Check, EdgeId, Editor, Op, Value};

use super::induction::facts_on;
use super::interval::Interval;

/// These limits make each question take constant time.
const LONGEST_CHAIN: u32 = 3;
const NEWEST_CEILINGS: usize = 4;
const MOST_GUARDS: usize = 24;

/// A comparison that is known to hold.
type Fact = (Value, Comparison, Value);

pub struct Bounds<'a> {
    dominators: &'a Dominators,
    block: Block,
    intervals: SecondaryMap<Value, Option<Interval>>,
    /// Each `(ceiling, gap)` says that `value + gap <= ceiling`.
    ceilings: SecondaryMap<Value, Vec<(Value, i128)>>,
    /// How to forget each fact on leaving the block that it came with.
    undo: Vec<(Block, Undo)>,
}

enum Undo {
    Interval(Value, Option<Interval>),
    Ceiling(Value),
}

impl<'a> Bounds<'a> {
    pub fn new(editor: &Editor, dominators: &'a Dominators) -> Self {
        let (intervals, ceilings) = (SecondaryMap::new(), SecondaryMap::new());

        Bounds { dominators, block: editor.entry(), intervals, ceilings, undo: Vec::new() }
    }

    /// Moves to the next block of the dominator tree's preorder.
    pub fn enter(&mut self, editor: &Editor, block: Block) {
        let dominators = self.dominators;
        self.block = block;

        while let Some((_, undo)) = self.undo.pop_if(|it| !dominators.dominates(it.0, block)) {
            match undo {
                Undo::Interval(value, before) => self.intervals[value] = before,
                Undo::Ceiling(value) => _ = self.ceilings[value].pop(),
            }
        }

        let way_in = self.only_way_in(editor, block);
        for fact in way_in.into_iter().flat_map(|edge| facts_on(editor, edge)) {
            self.assume(editor, fact);
        }

        match (way_in, editor.incoming(block)) {
            (Some(entry), &[first, second]) => {
                self.learn_counters(editor, entry, if first == entry { second } else { first });
            }
            _ => self.learn_joins(editor),
        }
    }

    /// Moves past an instruction.
    pub fn learn(&mut self, editor: &Editor, value: Value) {
        let argument = |index| editor.argument(value, index);

        match editor.op(value) {
            Op::Check(Check::Bounds) => {
                self.at_least(editor, argument(0), 0);
                self.order(editor, argument(0), 1, argument(1));
            }
            Op::Check(Check::Length) => self.at_least(editor, argument(0), 0),
            Op::Check(Check::NonZero) => self.exclude(editor, argument(0), 0),
            _ if !editor.ty(value).is_some_and(|ty| ty.is_integer()) => {}
            Op::Binary(op) => self.learn_arithmetic(editor, value, op),
            Op::Convert(Conversion::SignExtend | Conversion::ZeroExtend | Conversion::Truncate) => {
                let operand = self.interval(editor, argument(0));

                if operand.low >= 0 && operand.fits(editor.type_of(value)) {
                    self.intervals[value] = Some(operand);
                }
            }
            Op::Load { region, .. } if editor[region].is_array_length() => {
                self.intervals[value] = Some(Interval::new(0, i32::MAX));
            }
            _ => {}
        }
    }

    pub fn interval(&self, editor: &Editor, value: Value) -> Interval {
        match editor.as_constant(value) {
            Some(constant) => Interval::new(constant.signed(), constant.signed()),
            None => {
                self.intervals[value].unwrap_or_else(|| Interval::of_type(editor.type_of(value)))
            }
        }
    }

    /// Whether a comparison of integers is certain to hold.
    pub fn proves(&self, editor: &Editor, (left, test, right): Fact) -> bool {
        use Comparison::*;

        let holds = |test| self.proves(editor, (left, test, right));

        match test {
            Less => self.is_below(editor, left, 1, right, LONGEST_CHAIN),
            LessOrEqual => self.is_below(editor, left, 0, right, LONGEST_CHAIN),
            Equal => holds(LessOrEqual) && holds(GreaterOrEqual),
            NotEqual => holds(Less) || holds(Greater),
            LessUnsigned => self.interval(editor, left).low >= 0 && holds(Less),
            LessOrEqualUnsigned => self.interval(editor, left).low >= 0 && holds(LessOrEqual),
            _ => self.proves(editor, (right, test.swapped(), left)),
        }
    }

    /// Whether `value + gap <= limit`, by a chain of at most `links` ceilings.
    fn is_below(&self, editor: &Editor, value: Value, gap: i128, limit: Value, links: u32) -> bool {
        let mut ceilings = self.ceilings[value].iter().rev().take(NEWEST_CEILINGS);

        (value == limit && gap <= 0)
            || self.interval(editor, value).high + gap <= self.interval(editor, limit).low
            || links > 0
                && ceilings.any(|&(ceiling, known)| {
                    self.is_below(editor, ceiling, gap - known, limit, links - 1)
                })
    }

    fn learn_arithmetic(&mut self, editor: &Editor, value: Value, op: BinaryOp) {
        use BinaryOp::*;

        let (left, right) = (editor.argument(value, 0), editor.argument(value, 1));
        let (lefts, rights) = (self.interval(editor, left), self.interval(editor, right));
        let Some(result) = lefts.apply(op, rights, editor.type_of(value)) else { return };

        // This holds wherever the value can be used, so it is never forgotten.
        self.intervals[value] = Some(result);

        match op {
            Add => {
                self.order(editor, value, -rights.high, left);
                self.order(editor, left, rights.low, value);
            }
            Subtract => {
                self.order(editor, value, rights.low, left);

                if self.proves(editor, (right, Comparison::LessOrEqual, left)) {
                    let is_less = self.proves(editor, (right, Comparison::Less, left));
                    self.at_least(editor, value, is_less.into());
                }
            }
            Remainder | RemainderUnsigned => self.order(editor, value, 1, right),
            Divide | DivideUnsigned | ShiftRight | ShiftRightUnsigned if lefts.low >= 0 => {
                self.order(editor, value, 0, left);
            }
            _ => {}
        }
    }

    /// A phi is one of its inputs. One that the walk has not met yet may be anything.
    fn learn_joins(&mut self, editor: &Editor) {
        for (position, &phi) in editor.parameters(self.block).iter().enumerate() {
            if editor.type_of(phi).is_integer() {
                let input = |&edge| self.interval(editor, editor.edge_argument(edge, position));
                let inputs = editor.incoming(self.block).iter().map(input);

                self.intervals[phi] = inputs.reduce(Interval::union);
            }
        }
    }

    /// Reasons by induction on the turns of a loop.
    fn learn_counters(&mut self, editor: &Editor, entry: EdgeId, back: EdgeId) {
        let header = self.block;
        let blocks = std::iter::successors(Some(back.from), |&it| self.dominators.parent(it));
        let inside = blocks.take_while(|&block| block != header).take(MOST_GUARDS);
        let edges = inside.filter_map(|block| self.only_way_in(editor, block)).chain([back]);
        let guards: Vec<Fact> = edges.flat_map(|edge| facts_on(editor, edge)).collect();

        for (position, &phi) in editor.parameters(header).iter().enumerate() {
            let start = editor.edge_argument(entry, position);
            let next = editor.edge_argument(back, position);

            // What holds on the way in and on the way back holds at the top.
            for &(tested, test, limit) in &guards {
                if tested == next && self.is_above(editor, limit) {
                    let holding = [test, weakened(test)]
                        .into_iter()
                        .find(|&test| self.proves(editor, (start, test, limit)));

                    if let Some(test) = holding {
                        self.assume(editor, (phi, test, limit));
                        self.assume(editor, (limit, test.swapped(), phi));
                    }
                }
            }

            // A counter that cannot wrap never comes back past its start.
            match step(editor, phi, next) {
                Some(step) if !self.cannot_wrap(editor, phi, step, &guards) => {}
                Some(1..) => self.order(editor, start, 0, phi),
                Some(_) => self.order(editor, phi, 0, start),
                None => {}
            }
        }
    }

    /// Whether a step is safe on every turn that goes round again.
    fn cannot_wrap(&self, editor: &Editor, counter: Value, step: i128, guards: &[Fact]) -> bool {
        let mut known = self.interval(editor, counter);

        for &(_, test, limit) in guards.iter().filter(|guard| guard.0 == counter) {
            let limit = self.interval(editor, limit);

            match test {
                Comparison::Less => known.high = known.high.min(limit.high - 1),
                Comparison::LessOrEqual => known.high = known.high.min(limit.high),
                Comparison::Greater => known.low = known.low.max(limit.low + 1),
                Comparison::GreaterOrEqual => known.low = known.low.max(limit.low),
                _ => {}
            }
        }

        Interval::new(known.low + step, known.high + step).fits(editor.type_of(counter))
    }

    /// Whether a value is made before the current block is entered.
    fn is_above(&self, editor: &Editor, value: Value) -> bool {
        let is_above = |home| home != self.block && self.dominators.dominates(home, self.block);

        editor.block_of(value).is_none_or(is_above)
    }

    /// A back edge does not count, since it cannot be taken before the way in has been.
    fn only_way_in(&self, editor: &Editor, block: Block) -> Option<EdgeId> {
        let edges = editor.incoming(block).iter().copied();
        let mut ways_in = edges.filter(|edge| !self.dominators.dominates(block, edge.from));

        ways_in.next().filter(|_| ways_in.next().is_none())
    }

    /// Each fact comes both ways round, so this need only learn from one of them.
    fn assume(&mut self, editor: &Editor, (left, test, right): Fact) {
        use Comparison::*;

        let limit = self.interval(editor, right);

        match test {
            Less => self.order(editor, left, 1, right),
            LessOrEqual | Equal => self.order(editor, left, 0, right),
            NotEqual if limit.low == limit.high => self.exclude(editor, left, limit.low),
            LessUnsigned | LessOrEqualUnsigned if limit.low >= 0 => {
                self.at_least(editor, left, 0);
                self.order(editor, left, (test == LessUnsigned).into(), right);
            }
            _ => {}
        }
    }

    /// Learns that `value + gap <= limit`.
    fn order(&mut self, editor: &Editor, value: Value, gap: i128, limit: Value) {
        let (below, above) = (self.interval(editor, value), self.interval(editor, limit));

        self.narrow(editor, value, Interval::new(below.low, above.high - gap));
        self.narrow(editor, limit, Interval::new(below.low + gap, above.high));

        if editor.as_constant(value).is_none() && editor.as_constant(limit).is_none() {
            self.ceilings[value].push((limit, gap));
            self.undo.push((self.block, Undo::Ceiling(value)));
        }
    }

    fn at_least(&mut self, editor: &Editor, value: Value, low: i128) {
        self.narrow(editor, value, Interval::new(low, i64::MAX));
    }

    /// An interval can lose only its ends.
    fn exclude(&mut self, editor: &Editor, value: Value, number: i128) {
        let Interval { low, high } = self.interval(editor, value);
        let (low, high) = (low + i128::from(low == number), high - i128::from(high == number));

        self.narrow(editor, value, Interval { low, high });
    }

    /// A contradiction means that the code cannot run, and is ignored.
    fn narrow(&mut self, editor: &Editor, value: Value, to: Interval) {
        let before = self.interval(editor, value);
        let after = before.intersection(to);

        if after != before && after.low <= after.high {
            self.undo.push((self.block, Undo::Interval(value, self.intervals[value])));
            self.intervals[value] = Some(after);
        }
    }
}

/// The constant that is added to a phi to make its next value.
fn step(editor: &Editor, phi: Value, next: Value) -> Option<i128> {
    let sign = match editor.op(next) {
        Op::Binary(BinaryOp::Add) => 1,
        Op::Binary(BinaryOp::Subtract) => -1,
        _ => return None,
    };
    let amount = editor.as_constant(editor.argument(next, 1))?;

    (editor.argument(next, 0) == phi && amount.ty().is_integer())
        .then(|| sign * i128::from(amount.signed()))
}

fn weakened(test: Comparison) -> Comparison {
    match test {
        Comparison::Less => Comparison::LessOrEqual,
        Comparison::Greater => Comparison::GreaterOrEqual,
        _ => test,
    }
}
