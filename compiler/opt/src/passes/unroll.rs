//! Loop unrolling: copies of a loop's body run one after another, with no test between them.
//!
//! ```text
//! for i in 0..<3 { f(i) }       ->     f(0); f(1); f(2)
//! for i in 0..<99 { f(i) }      ->     for i in 0, 3, .. 96 { f(i); f(i + 1); f(i + 2) }
//! ```
//!
//! It takes innermost loops with one exit and a constant number of turns. The copies go in front
//! of the original body, which stays last and keeps the exit, so code after the loop needs no repair.

use strata_base::message;
use strata_tir::{Block, Edge, EdgeId, Editor, Op, Rewrite};

use crate::Context;
use crate::analysis::induction::{ExitTest, Induction};

/// The most instructions that one loop may become.
const LARGEST_RESULT: i64 = 128;
/// The most instructions that one function may gain.
const GROWTH_BUDGET: i64 = 1024;
/// The most copies of the body in a loop that stays a loop.
const LARGEST_FACTOR: i64 = 5;

pub fn run(editor: &mut Editor, _: &Context) {
    let mut budget = GROWTH_BUDGET;

    for induction in Induction::of_innermost_loops(editor) {
        let (Some(test), [_]) = (induction.test, &induction.exits[..]) else { continue };
        let (subject, header) = (test.condition, induction.header());

        let Some(trips) = induction.trips(editor) else {
            editor.refuse(subject, |_| message!("unroll-unknown", header = header));
            continue;
        };

        let size = induction.instructions(editor).count() as i64;
        let most_copies = LARGEST_RESULT.min(budget) / size;

        if trips <= most_copies {
            let reason = |_: &Editor| message!("unroll-fully", header = header, trips = trips);
            unroll_fully(&mut editor.rewrite(subject, reason), &induction, test, trips);
            budget -= (trips - 1) * size;
        } else if let Some(factor) = factor(editor, &induction, trips, most_copies) {
            let reason = |_: &Editor| {
                message!("unroll-partly", header = header, trips = trips, factor = factor)
            };
            unroll_by(&mut editor.rewrite(subject, reason), &induction, test, factor);
            budget -= (factor - 1) * size;
        } else {
            editor.refuse(subject, |_| message!("unroll-no-gain", header = header, trips = trips));
        }
    }
}

/// A factor that divides the turns. Beside a call or a check, the test that it saves would hardly count.
fn factor(editor: &Editor, induction: &Induction, trips: i64, most_copies: i64) -> Option<i64> {
    let calls = induction.instructions(editor).any(|it| matches!(editor.op(it), Op::Call(_)));
    if calls || induction.remaining_check(editor).is_some() {
        return None;
    }

    (2..=LARGEST_FACTOR.min(most_copies)).rev().find(|factor| trips % factor == 0)
}

fn unroll_fully(rewrite: &mut Rewrite, induction: &Induction, test: ExitTest, trips: i64) {
    copy_in_front(rewrite, induction, test, trips - 1);
    rewrite.keep_only(test.leave);

    // The last turn ends at the test, so what lies beyond it never runs.
    for &block in &induction.blocks[1..] {
        if rewrite.incoming(block).is_empty() {
            rewrite.remove_block(block);
        }
    }
}

fn unroll_by(rewrite: &mut Rewrite, induction: &Induction, test: ExitTest, factor: i64) {
    let first = copy_in_front(rewrite, induction, test, factor - 1);

    retarget(rewrite, induction.back, first);
}

/// Puts turns that never leave between the loop's entry and its header. Returns where they start.
fn copy_in_front(
    rewrite: &mut Rewrite,
    induction: &Induction,
    test: ExitTest,
    turns: i64,
) -> Block {
    let header = induction.header();
    let mut ways_in = rewrite.incoming(header).iter().copied();
    let entry = ways_in.find(|&edge| edge != induction.back).expect("it has an entry");
    let mut first = header;

    for _ in 0..turns {
        let copies = rewrite.copy_blocks(&induction.blocks, entry.from);
        let copy_of = |edge: EdgeId| EdgeId { from: copies.block(edge.from), ..edge };

        retarget(rewrite, copy_of(induction.back), first);
        rewrite.keep_only(copy_of(test.stay));
        first = copies.block(header);
    }

    retarget(rewrite, entry, first);
    first
}

fn retarget(rewrite: &mut Rewrite, edge: EdgeId, to: Block) {
    let arguments = rewrite.edge(edge).arguments;

    rewrite.redirect(edge, Edge { to, arguments });
}
