//! What the branches on the way to a block have shown, for a walk down the dominator tree.

use std::collections::hash_map::Entry;

use strata_base::HashMap;
use strata_base::arithmetic::{Comparison, Scalar, UnaryOp};
use strata_tir::analysis::Dominators;
use strata_tir::{Block, Editor, Op, Value};

/// The ways in which two values can compare, as bits of a set.
type Outcomes = u8;

const LESS: Outcomes = 1;
const EQUAL: Outcomes = 1 << 1;
const GREATER: Outcomes = 1 << 2;
/// One of two floats is a NaN.
const UNORDERED: Outcomes = 1 << 3;

/// Two values, the lower id first, and whether they are compared as unsigned.
type Pair = (Value, Value, bool);

pub struct Conditions<'a> {
    dominators: &'a Dominators,
    values: HashMap<Value, Scalar>,
    excluded: HashMap<Pair, Outcomes>,
    /// How to forget each fact on leaving the block that it came with.
    undo: Vec<(Block, Undo)>,
}

enum Undo {
    Value(Value),
    Excluded(Pair, Outcomes),
}

impl<'a> Conditions<'a> {
    pub fn new(dominators: &'a Dominators) -> Self {
        let (values, excluded) = Default::default();

        Conditions { dominators, values, excluded, undo: Vec::new() }
    }

    /// Moves to the next block of the dominator tree's preorder.
    pub fn enter(&mut self, editor: &Editor, block: Block) {
        let dominators = self.dominators;

        while let Some((_, undo)) = self.undo.pop_if(|it| !dominators.dominates(it.0, block)) {
            match undo {
                Undo::Value(value) => _ = self.values.remove(&value),
                Undo::Excluded(pair, before) => _ = self.excluded.insert(pair, before),
            }
        }

        // A back edge cannot be taken before the way in has been.
        let mut ways_in =
            editor.incoming(block).iter().filter(|edge| !dominators.dominates(block, edge.from));
        let (Some(edge), None) = (ways_in.next(), ways_in.next()) else { return };
        let branch = editor.terminator(edge.from);

        match editor.op(branch) {
            Op::Branch => self.assume(editor, block, editor.argument(branch, 0), edge.index == 0),
            Op::Switch if editor.outgoing(edge.from).nth(edge.index as usize + 1).is_some() => {
                let case = editor.argument(branch, edge.index as usize + 1);

                self.equate(block, editor.argument(branch, 0), editor.as_constant(case));
            }
            _ => {}
        }
    }

    /// The constant that a value is in the current block.
    pub fn value(&self, editor: &Editor, value: Value) -> Option<Scalar> {
        editor.as_constant(value).or_else(|| self.values.get(&value).copied())
    }

    /// What a comparison or a `not` in the current block gives.
    pub fn answer(&self, editor: &Editor, value: Value) -> Option<bool> {
        let operand = |index| self.value(editor, editor.argument(value, index));
        let test = match editor.op(value) {
            Op::Unary(UnaryOp::Not) => return operand(0).map(|it| !it.is_true()),
            Op::Compare(test) => test,
            _ => return None,
        };

        if let (Some(left), Some(right)) = (operand(0), operand(1)) {
            return Some(test.evaluate(left, right));
        }

        let (pair, if_true, if_false) = outcomes(editor, value, test);
        let excluded = self.excluded.get(&pair)?;

        match (if_true & !excluded, if_false & !excluded) {
            (_, 0) => Some(true),
            (0, _) => Some(false),
            _ => None,
        }
    }

    fn assume(&mut self, editor: &Editor, block: Block, mut condition: Value, mut holds: bool) {
        self.equate(block, condition, Some(holds.into()));

        if editor.op(condition) == Op::Unary(UnaryOp::Not) {
            (condition, holds) = (editor.argument(condition, 0), !holds);
            self.equate(block, condition, Some(holds.into()));
        }

        let Op::Compare(test) = editor.op(condition) else { return };
        let (pair, if_true, if_false) = outcomes(editor, condition, test);
        let excluded = self.excluded.entry(pair).or_default();

        self.undo.push((block, Undo::Excluded(pair, *excluded)));
        *excluded |= if holds { if_false } else { if_true };

        // Equal floats need not be the same value: `0.0 == -0.0`.
        if *excluded == LESS | GREATER && !editor.type_of(pair.0).is_float() {
            self.equate(block, pair.0, editor.as_constant(pair.1));
            self.equate(block, pair.1, editor.as_constant(pair.0));
        }
    }

    fn equate(&mut self, block: Block, value: Value, constant: Option<Scalar>) {
        if let Some(constant) = constant
            && let Entry::Vacant(unknown) = self.values.entry(value)
        {
            unknown.insert(constant);
            self.undo.push((block, Undo::Value(value)));
        }
    }
}

/// What a comparison compares, the outcomes that make it true, and those that make it false.
fn outcomes(editor: &Editor, comparison: Value, test: Comparison) -> (Pair, Outcomes, Outcomes) {
    use Comparison::*;

    let (left, right) = (editor.argument(comparison, 0), editor.argument(comparison, 1));
    let test = if left <= right { test } else { test.swapped() };

    let is_unsigned = matches!(
        test,
        LessUnsigned | LessOrEqualUnsigned | GreaterUnsigned | GreaterOrEqualUnsigned
    );
    let unordered = if editor.type_of(left).is_float() { UNORDERED } else { 0 };
    let if_true = match test {
        Equal => EQUAL,
        NotEqual => LESS | GREATER | unordered,
        Less | LessUnsigned => LESS,
        LessOrEqual | LessOrEqualUnsigned => LESS | EQUAL,
        Greater | GreaterUnsigned => GREATER,
        GreaterOrEqual | GreaterOrEqualUnsigned => GREATER | EQUAL,
    };

    let pair = (left.min(right), left.max(right), is_unsigned);
    (pair, if_true, (LESS | EQUAL | GREATER | unordered) & !if_true)
}
