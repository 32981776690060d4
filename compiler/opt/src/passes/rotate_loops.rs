//! Loop rotation: moves a loop's test from its top to its bottom.
//!
//! ```text
//! while test { body }      =>      if test { do { body } while test }
//! ```
//!
//! Each turn then takes one branch, where it took a branch and a jump. It also makes the body
//! certain to run once the loop is entered, which is what lets `hoist` move checks and loads.
//!
//! The header is copied to serve as the `if`, and the original is left with only the back edges.

use cranelift_entity::EntitySet;
use strata_base::message;
use strata_tir::analysis::{Loop, Uses};
use strata_tir::{Block, Edge, EdgeId, Editor, Op};

use super::ssa::promote;
use crate::Context;
use crate::analysis::loop_form::Nest;
use crate::ssa_repair::pass_through_slots;

/// The most instructions in a header that is copied.
const LARGEST_TEST: usize = 24;

pub fn run(editor: &mut Editor, _: &Context) {
    let Some(nest) = Nest::find(editor) else { return };

    let rotation = |id| Some((id, way_on(editor, &nest, id)?));
    let rotations: Vec<_> = nest.loops.inner_first().filter_map(rotation).collect();
    if rotations.is_empty() {
        return;
    }

    // The next block becomes the header, and must not be that of an inner loop too. A split moves
    // the edge's arguments out of the header, so it comes before the uses are listed.
    for &(_, onward) in &rotations {
        if editor.incoming(editor.target(onward)).len() > 1 {
            let header = onward.from;

            editor
                .rewrite(editor.terminator(header), |_| {
                    message!("rotate-new-header", header = header)
                })
                .split_edge(onward);
        }
    }

    let uses = Uses::new(editor.function());
    let mut slots = EntitySet::new();

    // All of this comes before any copying, which would make uses that `uses` does not list.
    for &(_, onward) in &rotations {
        let header = onward.from;
        let mut rewrite = editor
            .rewrite(editor.terminator(header), |_| message!("rotate-slots", header = header));

        pass_through_slots(&mut rewrite, &[header], &uses, &mut slots);
    }

    // Outer loops come first, because `nest` takes every new block to be outside the loop.
    for (id, onward) in rotations.into_iter().rev() {
        let entries = nest.entries(editor, id);
        rotate(editor, &entries, onward.from);
    }

    promote(editor, |slot| slots.contains(slot));
}

/// The edge from the header into the body, if the loop is worth rotating.
fn way_on(editor: &mut Editor, nest: &Nest, id: Loop) -> Option<EdgeId> {
    let data = &nest.loops[id];
    let test = editor.terminator(data.header);

    let is_bottom_test = |&latch: &_| {
        editor.op(editor.terminator(latch)) != Op::Jump
            && nest.exits(editor, id, latch).next().is_some()
    };
    if data.latches.iter().all(is_bottom_test) {
        return None;
    }

    let staying = |&edge: &EdgeId| nest.loops.contains(id, editor.target(edge));
    let onward: Vec<_> = editor.outgoing(data.header).filter(staying).collect();
    let has_exit = nest.exits(editor, id, data.header).next().is_some();
    let size = editor.instructions(data.header).count();

    match onward[..] {
        [only] if has_exit && editor.target(only) != data.header && size <= LARGEST_TEST => {
            return Some(only);
        }
        [_] if has_exit => {
            editor.refuse(test, |_| message!("rotate-too-large", size = size, limit = LARGEST_TEST))
        }
        _ => editor.refuse(test, |_| message!("rotate-no-test", header = data.header)),
    }
    None
}

fn rotate(editor: &mut Editor, entries: &[EdgeId], header: Block) {
    let mut rewrite =
        editor.rewrite(editor.terminator(header), |_| message!("rotate-rotated", header = header));

    let guard = rewrite.copy_blocks(&[header], entries[0].from).block(header);

    for &entry in entries {
        let edge = Edge { to: guard, ..rewrite.edge(entry) };
        rewrite.redirect(entry, edge);
    }
}
