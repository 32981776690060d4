//! Register promotion: a cell that a loop keeps storing to lives in a register while the loop runs.
//!
//! ```text
//! for … { c[i][j] = c[i][j] + x }      =>      t = c[i][j];  for … { t = t + x };  c[i][j] = t
//! ```
//!
//! The cell's address must not change, nothing else in the loop may touch the cell, and it must be
//! safe to load in front of the loop. A trap may leave the cell out of date, but nothing can read
//! it then. The accesses become those of a stack slot, which SSA construction turns into values.

use cranelift_entity::EntitySet;
use strata_base::{IndexMap, message};
use strata_tir::analysis::Loop;
use strata_tir::{At, Editor, Op, Slot, SlotData, Value};

use super::ssa::promote;
use crate::Context;
use crate::analysis::alias::{Cell, is_static, may_read, may_write};
use crate::analysis::loop_form::{FirstTurn, Nest};

/// Each takes a register, and each is compared with every access in the loop.
const MOST_CELLS_PER_LOOP: usize = 8;

/// The loads and stores of one cell.
#[derive(Default)]
struct Accesses {
    all: Vec<Value>,
    /// A store that runs on every turn, which is what pays for the promotion.
    store: Option<Value>,
    is_safe_in_front: bool,
}

pub fn run(editor: &mut Editor, context: &Context) {
    let Some(nest) = Nest::with_preheaders(editor) else { return };
    let mut slots = EntitySet::new();

    let has_inner_loop =
        |id| nest.loops[id].blocks.iter().any(|&it| nest.loops.innermost(it) != Some(id));
    let mut promotions = Vec::new();

    // The stores at the exits change the graph, so all is decided before anything is done.
    for id in nest.loops.inner_first().filter(|&id| !has_inner_loop(id)) {
        promotions.push((id, promotable(editor, context, &nest, id)));
    }

    for (id, cells) in promotions {
        for (cell, accesses) in cells {
            slots.insert(keep_in_slot(editor, &nest, id, cell, &accesses));
        }
    }

    if !slots.is_empty() {
        promote(editor, |slot| slots.contains(slot));
    }
}

fn promotable(
    editor: &mut Editor,
    context: &Context,
    nest: &Nest,
    id: Loop,
) -> Vec<(Cell, Accesses)> {
    let blocks = &nest.loops[id].blocks;
    let mut cells = invariant_cells(editor, context, nest, id);

    cells.retain(|_, accesses| accesses.store.is_some() && accesses.is_safe_in_front);
    cells.truncate(MOST_CELLS_PER_LOOP);

    cells.retain(|cell, accesses| {
        let rival = blocks.iter().flat_map(|&block| editor.instructions(block)).find(|&other| {
            let is_own = Cell::of(editor, other) == Some(*cell)
                && has_fixed_address(editor, nest, id, other);

            !is_own
                && (may_read(editor, context, other, cell)
                    || may_write(editor, context, other, cell))
        });

        if let (Some(rival), Some(store)) = (rival, accesses.store) {
            editor.refuse(store, |editor| {
                let [store, rival] = [store, rival].map(|it| editor.instruction_text(it));

                message!("promote-memory-shared", store = store, rival = rival)
            });
        }
        rival.is_none()
    });

    cells.into_iter().collect()
}

fn invariant_cells(
    editor: &Editor,
    context: &Context,
    nest: &Nest,
    id: Loop,
) -> IndexMap<Cell, Accesses> {
    let mut cells: IndexMap<Cell, Accesses> = IndexMap::default();
    let mut turn = FirstTurn::default();

    for &block in &nest.loops[id].blocks {
        turn.enter(editor, nest, id, block);

        for instruction in editor.instructions(block) {
            if let Some(cell) = Cell::of(editor, instruction)
                && has_fixed_address(editor, nest, id, instruction)
            {
                let accesses = cells.entry(cell).or_default();
                let is_store = matches!(editor.op(instruction), Op::Store { .. });

                accesses.all.push(instruction);
                accesses.is_safe_in_front |=
                    turn.is_unguarded() || is_static(editor, context, &cell);

                if is_store && nest.is_on_every_turn(id, block) {
                    accesses.store = Some(instruction);
                }
            }
            turn.pass(editor, context, instruction);
        }
    }
    cells
}

fn has_fixed_address(editor: &Editor, nest: &Nest, id: Loop, access: Value) -> bool {
    nest.is_invariant(editor, id, editor.argument(access, 0))
}

fn keep_in_slot(
    editor: &mut Editor,
    nest: &Nest,
    id: Loop,
    cell: Cell,
    accesses: &Accesses,
) -> Slot {
    let store = accesses.store.expect("only a cell that is stored to is chosen");
    let Op::Store { region, offset } = editor.op(store) else { unreachable!("it is a store") };
    let (address, origin, ty) = (editor.argument(store, 0), editor.origin(store), Some(cell.ty));

    let front = At::End(nest.preheader(editor, id));
    let blocks = nest.loops[id].blocks.iter();
    let exits: Vec<_> = blocks.flat_map(|&block| nest.exits(editor, id, block)).collect();

    let slot = editor.slot(SlotData { ty: cell.ty, variable: None });
    let mut rewrite = editor.rewrite(store, |editor| {
        message!("promote-memory-kept", store = editor.instruction_text(store))
    });

    let first = rewrite.insert(front, Op::Load { region, offset }, &[address], ty, origin);
    rewrite.insert(front, Op::WriteSlot(slot), &[first], None, origin);

    for &access in &accesses.all {
        match rewrite.arguments(access)[..] {
            [_, stored] => rewrite.change(access, Op::WriteSlot(slot), &[stored]),
            _ => rewrite.change(access, Op::ReadSlot(slot), &[]),
        }
    }

    for exit in exits {
        let outside = At::End(rewrite.split_edge(exit));
        let last = rewrite.insert(outside, Op::ReadSlot(slot), &[], ty, origin);

        rewrite.insert(outside, Op::Store { region, offset }, &[address, last], None, origin);
    }
    slot
}
