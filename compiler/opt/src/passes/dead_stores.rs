//! Dead store elimination: a store goes if no load could tell that it happened.
//!
//! ```text
//! store [v0] P.x, 1
//! v1 = load [v0+4] P.y      ->     v1 = load [v0+4] P.y
//! store [v0] P.x, v1               store [v0] P.x, v1
//! ```
//!
//! That is so if every path from it stores to the same cell again before anything may read it, or
//! if it only puts back the value that is there. A check in between does not matter: if it fails,
//! the program stops and nothing reads memory again.
//!
//! It leaves the graph alone, and looks only a fixed number of instructions ahead.

use strata_base::{HashMap, HashSet, message};
use strata_tir::{Editor, Op, Value};

use crate::Context;
use crate::analysis::alias::{Cell, may_read, may_write};

const MOST_STEPS: usize = 200;

pub fn run(editor: &mut Editor, context: &Context) {
    let mut stores = editor.all_instructions();
    stores.retain(|&value| matches!(editor.op(value), Op::Store { .. }));

    let cell_of = |editor: &Editor, store| Cell::of(editor, store).expect("it is a store");
    let mut stores_to: HashMap<Cell, usize> = HashMap::default();
    for &store in &stores {
        *stores_to.entry(cell_of(editor, store)).or_default() += 1;
    }

    for store in stores {
        let cell = cell_of(editor, store);
        let code = |editor: &Editor| editor.instruction_text(store);

        if puts_back(editor, context, store, &cell) {
            editor.rewrite(store, |it| message!("dead-stores-same", code = code(it))).remove(store);
        } else if stores_to[&cell] > 1 {
            match future(editor, context, store, &cell) {
                Future::Overwritten => editor
                    .rewrite(store, |it| message!("dead-stores-overwritten", code = code(it)))
                    .remove(store),
                Future::Read(reader) => editor.refuse(store, |it| {
                    let reader = it.instruction_text(reader);
                    message!("dead-stores-read", code = code(it), reader = reader)
                }),
                Future::Unknown => {}
            }
        }
    }
}

/// Whether the stored value was loaded from the cell, earlier in the block, and is still there.
fn puts_back(editor: &Editor, context: &Context, store: Value, cell: &Cell) -> bool {
    let stored = editor.argument(store, 1);
    let ends_search = |&it: &Value| it == store || may_write(editor, context, it, cell);

    Cell::of(editor, stored) == Some(*cell)
        && editor.following(stored).take(MOST_STEPS).find(ends_search) == Some(store)
}

/// What becomes of a stored value.
enum Future {
    Overwritten,
    Read(Value),
    Unknown,
}

fn future(editor: &Editor, context: &Context, store: Value, cell: &Cell) -> Future {
    let mut entered = HashSet::default();
    let mut pending: Vec<Value> = editor.following(store).take(1).collect();

    for _ in 0..MOST_STEPS {
        let Some(next) = pending.pop() else { return Future::Overwritten };

        match editor.op(next) {
            Op::Store { .. } if Cell::of(editor, next) == Some(*cell) => {}
            Op::Return | Op::TailCall(_) => return Future::Unknown,
            _ if may_read(editor, context, next, cell) => return Future::Read(next),
            op if op.is_terminator() => {
                for edge in editor.outgoing(editor.block_of(next).expect("it is in a block")) {
                    let target = editor.target(edge);

                    if cell.is_defined_in(editor, target) {
                        return Future::Unknown;
                    } else if entered.insert(target) {
                        pending.extend(editor.instructions(target).next());
                    }
                }
            }
            _ => pending.extend(editor.following(next).next()),
        }
    }

    Future::Unknown
}
