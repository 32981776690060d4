//! Range analysis: a check that cannot fail is removed, and a comparison that cannot vary is decided.
//!
//! ```text
//! b1: i = phi(0, next)              b1: i = phi(0, next)
//!     branch i < n, b2, b3              branch i < n, b2, b3
//! b2: check bounds i, n       ->    b2: next = add i, 1
//!     next = add i, 1                   jump b1
//!     jump b1
//! ```
//!
//! One walk down the dominator tree gathers intervals, and facts of the form `a < b`, from
//! branches, checks and counters. It does not see through slots or memory.
//! See Bodík, Gupta and Sarkar, "ABCD: Eliminating Array Bounds Checks on Demand" (2000).

use strata_base::arithmetic::{BinaryOp, Comparison};
use strata_base::{Message, message};
use strata_tir::analysis::{Dominators, Flow};
use strata_tir::{Check, Editor, Op, Value};

use crate::Context;
use crate::analysis::bounds::Bounds;

pub fn run(editor: &mut Editor, _: &Context) {
    let dominators = Dominators::new(&Flow::new(editor.function()));
    let mut bounds = Bounds::new(editor, &dominators);
    let mut instructions = Vec::new();

    for &block in dominators.preorder() {
        bounds.enter(editor, block);
        instructions.extend(editor.instructions(block));

        for value in instructions.drain(..) {
            match editor.op(value) {
                Op::Check(check) => remove_check(editor, &bounds, value, check),
                Op::Compare(test) => decide(editor, &bounds, value, test),
                Op::Binary(op) => make_unsigned(editor, &bounds, value, op),
                _ => {}
            }

            if editor.block_of(value).is_some() {
                bounds.learn(editor, value);
            }
        }
    }
}

fn remove_check(editor: &mut Editor, bounds: &Bounds, value: Value, check: Check) {
    let subject = editor.argument(value, 0);
    let interval = bounds.interval(editor, subject);

    let is_safe = match check {
        Check::Bounds => {
            bounds.proves(editor, (subject, Comparison::LessUnsigned, editor.argument(value, 1)))
        }
        Check::NonZero => !interval.contains(0),
        Check::Length => interval.low >= 0,
    };

    let reason = |editor: &Editor| explain(editor, value, check, is_safe, interval.low < 0);
    if is_safe {
        editor.rewrite(value, reason).remove(value);
    } else {
        editor.refuse(value, reason);
    }
}

fn explain(editor: &Editor, at: Value, check: Check, is_safe: bool, is_signed: bool) -> Message {
    let code = editor.instruction_text(at);
    let value = editor.operand_text(editor.argument(at, 0));

    match (check, is_safe) {
        (Check::Bounds, true) => message!("ranges-in-bounds", code = code, value = value),
        (Check::NonZero, true) => message!("ranges-not-zero", code = code, value = value),
        (Check::Length, true) => message!("ranges-not-negative", code = code, value = value),
        (Check::NonZero, false) => message!("ranges-may-be-zero", code = code, value = value),
        _ if is_signed => message!("ranges-may-be-negative", code = code, value = value),
        _ => message!("ranges-may-be-too-large", code = code, value = value),
    }
}

fn decide(editor: &mut Editor, bounds: &Bounds, value: Value, test: Comparison) {
    let (left, right) = (editor.argument(value, 0), editor.argument(value, 1));
    if !editor.type_of(left).is_integer() {
        return;
    }

    let answer = bounds.proves(editor, (left, test, right));
    if !answer && !bounds.proves(editor, (left, test.negated(), right)) {
        return;
    }

    let constant = editor.constant(answer);
    let reason = |editor: &Editor| {
        message!("ranges-decided", code = editor.instruction_text(value), answer = answer)
    };
    editor.rewrite(value, reason).replace(value, constant);
}

fn make_unsigned(editor: &mut Editor, bounds: &Bounds, value: Value, op: BinaryOp) {
    let unsigned = match op {
        BinaryOp::Divide => BinaryOp::DivideUnsigned,
        BinaryOp::Remainder => BinaryOp::RemainderUnsigned,
        _ => return,
    };

    let operands = editor.arguments(value);
    let is_natural = |&operand: &Value| bounds.interval(editor, operand).low >= 0;

    if editor.type_of(value).is_integer() && operands.iter().all(is_natural) {
        editor
            .rewrite(value, |it| message!("ranges-unsigned", code = it.instruction_text(value)))
            .change(value, Op::Binary(unsigned), &operands);
    }
}
