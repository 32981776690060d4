//! Loop versioning: one test in front of a loop stands for the checks of all its turns.
//!
//! ```text
//! for i in 0..<n { check i, len; … }      =>      if n - 1 <u len { the loop without the check }
//!                                                 else            { the loop as it was }
//! ```
//!
//! A check cannot simply move out of a loop, since the turns before a bad index must still run. So
//! the loop is copied, and a program that is going to trap takes the copy that still checks.
//!
//! It needs an innermost, rotated loop that counts by one. A check can go if its operands never
//! change, or if its index moves with the counter and so lies between its first and last values.
//! The tests form a chain, because in `m[i][k]` the row's length may be loaded only once `i` is
//! known to be in range. `hoist` and `strength-reduction` then have a loop with nothing in their way.

use cranelift_entity::EntitySet;
use strata_base::arithmetic::{BinaryOp, Comparison, Type};
use strata_base::{HashMap, HashSet, Origin, message};
use strata_tir::analysis::Uses;
use strata_tir::{At, Block, Check, Copies, Edge, Editor, Op, Rewrite, Value};

use super::ssa::promote;
use crate::Context;
use crate::analysis::alias::{Cell, Writes, is_safe_to_speculate};
use crate::analysis::induction::{Affine, ExitTest, Induction};
use crate::ssa_repair::pass_through_slots;

/// The most instructions in a loop that is copied, and in all the copies in one function.
const LARGEST_LOOP: usize = 80;
const MOST_GROWTH: usize = 600;

/// The tests in front cost about as much as the checks of this many turns.
const FEWEST_TRIPS: i64 = 4;

pub fn run(editor: &mut Editor, context: &Context) {
    let plans = choose(editor, context);
    if plans.is_empty() {
        return;
    }

    // Every loop gets its tests first, since those may use what an earlier loop made.
    let copies: Vec<_> = plans.iter().map(|plan| version(editor, plan)).collect();
    let uses = Uses::new(editor.function());
    let mut slots = EntitySet::new();

    for (Plan { induction, .. }, copies) in plans.iter().zip(&copies) {
        let header = induction.header();
        let reason = |_: &Editor| message!("version-loops-results", header = header);
        let mut rewrite = editor.rewrite(editor.terminator(header), reason);

        for (value, slot) in pass_through_slots(&mut rewrite, &induction.blocks, &uses, &mut slots)
        {
            let (copy, origin) = (copies.value(value), rewrite.origin(value));
            let home = At::End(rewrite.block_of(copy).expect("the copy is in the other version"));

            rewrite.insert(home, Op::WriteSlot(slot), &[copy], None, origin);
        }
    }

    promote(editor, |slot| slots.contains(slot));
}

struct Plan {
    induction: Induction,
    test: ExitTest,
    /// Those that can go, in the order in which they run.
    checks: Vec<Value>,
}

fn choose(editor: &mut Editor, context: &Context) -> Vec<Plan> {
    let mut budget = MOST_GROWTH;
    let mut plans = Vec::new();

    for induction in Induction::of_innermost_loops(editor) {
        let is_check = |&it: &Value| matches!(editor.op(it), Op::Check(_));
        let Some(check) = induction.instructions(editor).find(is_check) else { continue };

        let size = induction.instructions(editor).count();
        let calls = induction.instructions(editor).any(|it| matches!(editor.op(it), Op::Call(_)));
        let is_short = induction.trips(editor).is_some_and(|trips| trips < FEWEST_TRIPS);

        match induction.test.filter(|test| counts_by_one(editor, &induction, test)) {
            None => editor.refuse(check, |_| message!("version-loops-not-counted")),
            Some(_) if calls || is_short => {
                editor.refuse(check, |_| message!("version-loops-no-gain"))
            }
            Some(_) if size > LARGEST_LOOP.min(budget) => {
                editor.refuse(check, |_| message!("version-loops-too-large", size = size));
            }
            Some(test) => {
                let checks = removable_checks(editor, context, &induction, &test);

                if !checks.is_empty() {
                    budget -= size;
                    plans.push(Plan { induction, test, checks });
                }
            }
        }
    }
    plans
}

/// Whether the test is at the bottom, and the counter cannot step over the value that ends it.
fn counts_by_one(editor: &Editor, induction: &Induction, test: &ExitTest) -> bool {
    use Comparison::*;

    let meets_its_end = matches!(
        (test.stays_while, test.step),
        (Less | LessOrEqual | NotEqual, 1) | (Greater | GreaterOrEqual | NotEqual, -1)
    );

    meets_its_end && test.stay == induction.back && editor.type_of(test.counter) == Type::I32
}

fn removable_checks(
    editor: &Editor,
    context: &Context,
    induction: &Induction,
    test: &ExitTest,
) -> Vec<Value> {
    let writes = Writes::of(editor, context, induction.instructions(editor));
    let mut checks = Vec::new();

    // The instructions that would be invariant with those checks gone.
    let mut steady = HashSet::default();
    let mut is_guarded = false;

    for instruction in induction.instructions(editor) {
        let is_steady = |value| induction.is_invariant(editor, value) || steady.contains(&value);
        let operands_are_steady = editor.operands(instruction).all(is_steady);
        let is_certain = induction.runs_on_every_turn(editor, instruction);

        match editor.op(instruction) {
            Op::Check(Check::Bounds) => {
                let (index, length) =
                    (editor.argument(instruction, 0), editor.argument(instruction, 1));
                let moves_by_one = following_counter(induction, test, index).is_some();

                if is_certain && is_steady(length) && (is_steady(index) || moves_by_one) {
                    checks.push(instruction);
                } else {
                    is_guarded = true;
                }
            }
            Op::Check(_) | Op::Branch | Op::Switch => is_guarded = true,

            Op::Load { .. } if operands_are_steady => {
                let is_safe = !is_guarded || is_safe_to_speculate(editor, instruction);
                let writer = Cell::of(editor, instruction)
                    .and_then(|cell| writes.writer(editor, context, &cell));

                steady.extend((is_safe && writer.is_none()).then_some(instruction));
            }
            Op::Binary(_) | Op::Element { .. } if operands_are_steady => {
                _ = steady.insert(instruction)
            }
            _ => {}
        }
    }
    checks
}

fn following_counter<'a>(
    induction: &'a Induction,
    test: &ExitTest,
    index: Value,
) -> Option<&'a Affine> {
    induction.affine(index).filter(|it| it.counter == test.counter && matches!(it.scale, 1 | -1))
}

fn version(editor: &mut Editor, plan: &Plan) -> Copies {
    let Plan { induction, test, checks } = plan;
    let header = induction.header();

    let reason = |_: &Editor| message!("version-loops-tested", header = header, checks: Count = checks.len());
    let mut rewrite = editor.rewrite(checks[0], reason);

    let last_block = *induction.blocks.last().expect("a loop has a header");
    let copies = rewrite.copy_blocks(&induction.blocks, last_block);
    let way_in = rewrite.edge(induction.entry);

    let mut tests = Tests {
        block: rewrite.split_edge(induction.entry),
        origin: rewrite.origin(checks[0]),
        failure: Edge { to: copies.block(header), ..way_in.clone() },
        in_front: HashMap::default(),
        rewrite: &mut rewrite,
        induction,
    };

    let last = tests.last_counter(test);
    for &check in checks {
        tests.stand_in_for(check, test, last);
    }

    let Tests { block, origin, .. } = tests;
    rewrite.terminate(block, Op::Jump, &[], [way_in], origin);
    checks.iter().for_each(|&check| rewrite.remove(check));
    copies
}

/// Writes the chain of tests.
struct Tests<'a, 'editor, 'function> {
    rewrite: &'a mut Rewrite<'editor, 'function>,
    induction: &'a Induction,
    /// The end of the chain so far.
    block: Block,
    failure: Edge,
    origin: Origin,
    /// The copies that the tests have needed of the loop's own instructions.
    in_front: HashMap<Value, Value>,
}

impl Tests<'_, '_, '_> {
    /// The counter on the last turn that there can be. Wrapping or not, it gets there by ones.
    fn last_counter(&mut self, test: &ExitTest) -> Value {
        let bound = test.bound;
        let is_inclusive =
            matches!(test.stays_while, Comparison::LessOrEqual | Comparison::GreaterOrEqual);
        let beyond = if is_inclusive { test.step } else { 0 };

        // Every value passes a test against the largest, so such a loop has no last turn.
        if is_inclusive {
            let extreme = self.rewrite.constant(if test.step > 0 { i32::MAX } else { i32::MIN });
            self.require(bound, Comparison::NotEqual, extreme);
        }

        self.plus(bound, beyond - test.offset)
    }

    fn stand_in_for(&mut self, check: Value, test: &ExitTest, last_counter: Value) {
        self.origin = self.rewrite.origin(check);

        let index = self.rewrite.argument(check, 0);
        let length = self.in_front(self.rewrite.argument(check, 1));

        let highest = match following_counter(self.induction, test, index) {
            None => self.in_front(index),
            Some(affine) => {
                let [first, last] =
                    [test.start, last_counter].map(|counter| self.at(index, test, counter));
                let (lowest, highest) =
                    if affine.scale == test.step { (first, last) } else { (last, first) };

                if self.rewrite.as_constant(lowest).is_none_or(|it| it.signed() != 0) {
                    self.require(lowest, Comparison::LessOrEqualUnsigned, highest);
                }
                highest
            }
        };

        self.require(highest, Comparison::LessUnsigned, length);
    }

    /// A value that follows the counter, on the turn when the counter has some value.
    fn at(&mut self, value: Value, test: &ExitTest, counter: Value) -> Value {
        if value == test.counter {
            return counter;
        }
        if self.induction.affine(value).is_none() {
            return self.in_front(value);
        }

        let operands: Vec<_> =
            self.rewrite.arguments(value).iter().map(|&it| self.at(it, test, counter)).collect();
        self.insert(self.rewrite.op(value), &operands, Type::I32)
    }

    /// A value that never changes, computed ahead of the loop if it is the loop's own.
    fn in_front(&mut self, value: Value) -> Value {
        if self.induction.is_invariant(self.rewrite, value) {
            return value;
        }
        if let Some(&copy) = self.in_front.get(&value) {
            return copy;
        }

        let operands: Vec<_> =
            self.rewrite.arguments(value).iter().map(|&it| self.in_front(it)).collect();
        let copy = self.insert(self.rewrite.op(value), &operands, self.rewrite.type_of(value));

        self.in_front.insert(value, copy);
        copy
    }

    fn require(&mut self, left: Value, comparison: Comparison, right: Value) {
        let holds = self.insert(Op::Compare(comparison), &[left, right], Type::Bool);
        let next = self.rewrite.new_block(self.block);

        self.rewrite.terminate(
            self.block,
            Op::Branch,
            &[holds],
            [next.into(), self.failure.clone()],
            self.origin,
        );
        self.block = next;
    }

    fn plus(&mut self, value: Value, amount: i64) -> Value {
        let amount = self.rewrite.constant(amount as i32);

        self.insert(Op::Binary(BinaryOp::Add), &[value, amount], Type::I32)
    }

    fn insert(&mut self, op: Op, operands: &[Value], ty: Type) -> Value {
        self.rewrite.insert(At::End(self.block), op, operands, Some(ty), self.origin)
    }
}
