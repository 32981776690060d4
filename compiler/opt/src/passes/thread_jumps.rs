//! Jump threading: an edge that decides the next test goes straight to where that test leads.
//!
//! ```text
//! b1: jump b3                              b1: jump b5
//! b2: jump b3                       ->     b2: jump b3
//! b3: v4 = phi(b1: false, b2: v2)          b3: branch v2, b4, b5
//!     branch v4, b4, b5
//! ```
//!
//! This is what `&&`, `||` and a `match` on an inlined call's result leave behind. The deciding
//! edges get a copy of the block that ends in a jump, and `clean-up` then tidies it away.
//!
//! It never copies a loop's header, because the loop would gain a second way in.

use cranelift_entity::EntitySet;
use strata_base::arithmetic::Scalar;
use strata_base::{IndexMap, message};
use strata_tir::analysis::{Dominators, Flow, Uses};
use strata_tir::{Block, Edge, EdgeId, Editor, Op, Slot, Value};

use super::clean_up::drop_unreachable;
use super::constants::edge_taken;
use super::ssa::promote;
use crate::Context;
use crate::analysis::alias::Cell;
use crate::analysis::contents::first_value;
use crate::ssa_repair::pass_through_slots;

/// The most instructions that are copied to save one test.
const LARGEST_BLOCK: usize = 8;

/// How many instructions may stand between the phi and the test.
const DEEPEST_LOOK: u32 = 3;

pub fn run(editor: &mut Editor, context: &Context) {
    if !editor.blocks().into_iter().any(|block| is_join_with_test(editor, block)) {
        return;
    }

    let flow = Flow::new(editor.function());
    let dominators = Dominators::new(&flow);
    let mut uses = None;
    let mut slots = EntitySet::new();

    // In this order no use of a block's values has been copied yet, so `uses` lists them all.
    for &block in flow.reverse_postorder() {
        let shortcuts = find_shortcuts(editor, context, block);
        let test = editor.terminator(block);

        if shortcuts.is_empty() {
            continue;
        } else if flow.predecessors(block).iter().any(|&from| dominators.dominates(block, from)) {
            editor.refuse(test, |_| message!("thread-jumps-header", block = block));
        } else if editor.instructions(block).count() > LARGEST_BLOCK {
            editor.refuse(test, |_| message!("thread-jumps-large", block = block));
        } else {
            let uses = uses.get_or_insert_with(|| Uses::new(editor.function()));

            thread(editor, block, shortcuts, uses, &mut slots);
        }
    }

    if uses.is_some() {
        drop_unreachable(editor);
        promote(editor, |slot| slots.contains(slot));
    }
}

fn is_join_with_test(editor: &Editor, block: Block) -> bool {
    matches!(editor.op(editor.terminator(block)), Op::Branch | Op::Switch)
        && editor.incoming(block).len() > 1
        && !editor.parameters(block).is_empty()
}

/// For each way out of a block, the ways in that are sure to take it.
type Shortcuts = IndexMap<EdgeId, Vec<EdgeId>>;

fn find_shortcuts(editor: &mut Editor, context: &Context, block: Block) -> Shortcuts {
    let mut shortcuts = Shortcuts::default();

    if is_join_with_test(editor, block) {
        let tested = editor.argument(editor.terminator(block), 0);

        for way_in in editor.incoming(block).to_vec() {
            if let Some(constant) = constant_along(editor, context, way_in, tested, DEEPEST_LOOK) {
                shortcuts.entry(edge_taken(editor, block, constant)).or_default().push(way_in);
            }
        }
    }

    shortcuts
}

/// The constant that a value is when control comes along an edge.
fn constant_along(
    editor: &mut Editor,
    context: &Context,
    edge: EdgeId,
    value: Value,
    depth: u32,
) -> Option<Scalar> {
    let op = editor.op(value);
    let mut operand = |index| {
        let argument = editor.argument(value, index);

        constant_along(editor, context, edge, argument, depth.checked_sub(1)?)
    };

    match op {
        Op::Constant(scalar) => Some(scalar),
        Op::Unary(op) => Some(op.evaluate(operand(0)?)),
        Op::Binary(op) => Some(op.evaluate(operand(0)?, operand(1)?)),
        Op::Compare(test) => Some(test.evaluate(operand(0)?, operand(1)?).into()),
        Op::Parameter => editor.as_constant(input_along(editor, edge, value)?),
        Op::Load { region, .. } if !context.may_change(&editor[region]) => {
            let cell = Cell::of(editor, value)?;
            let cell = Cell { base: input_along(editor, edge, cell.base)?, ..cell };
            let contents = first_value(editor, context, &cell)?;

            editor.as_constant(contents)
        }
        _ => None,
    }
}

/// `None` unless the value is a phi of the edge's target.
fn input_along(editor: &Editor, edge: EdgeId, phi: Value) -> Option<Value> {
    let position = editor.parameters(editor.target(edge)).iter().position(|&it| it == phi)?;

    Some(editor.edge_argument(edge, position))
}

/// Makes one copy of the block for each way out that is decided.
fn thread(
    editor: &mut Editor,
    block: Block,
    shortcuts: Shortcuts,
    uses: &Uses,
    slots: &mut EntitySet<Slot>,
) {
    for (number, (way_out, ways_in)) in shortcuts.into_iter().enumerate() {
        let (from, target) = (ways_in[0].from, editor.target(way_out));
        let mut rewrite = editor.rewrite(editor.terminator(block), |_| {
            let others = ways_in.len() - 1;

            message!("thread-jumps-decided", from = from, others: Count = others, block = block, target = target)
        });

        if number == 0 {
            pass_through_slots(&mut rewrite, &[block], uses, slots);
        }

        let copy = rewrite.copy_blocks(&[block], block).block(block);
        rewrite.keep_only(EdgeId { from: copy, ..way_out });

        for way_in in ways_in {
            let edge = Edge { to: copy, ..rewrite.edge(way_in) };

            rewrite.redirect(way_in, edge);
        }
    }
}
