//! Scalar replacement: an object that never leaves its function becomes one value for each field.
//!
//! ```text
//! v2 = new Point(v0, 0)
//! store [v2+4] Point.y, v1
//! v3 = load [v2] Point.x       ->     v5 = add v0, v1
//! v4 = load [v2+4] Point.y
//! v5 = add v3, v4
//! ```
//!
//! Each field becomes a stack slot, and SSA construction does the rest. Objects that meet in a phi
//! are split too if they are only read: the phi becomes one phi for each field. Splitting an object
//! may free those that it held, as a closure holds a box or a handle its buffer, so it repeats.
//!
//! It leaves the graph alone. A variable that held a split object becomes unavailable.

use cranelift_entity::EntitySet;
use strata_base::arithmetic::{Scalar, Type};
use strata_base::{HashMap, IndexMap, IndexSet, Invention, Message, message};
use strata_tir::analysis::Uses;
use strata_tir::{At, EdgeId, Editor, Op, Rewrite, Slot, SlotData, Value};

use super::ssa;
use crate::Context;
use crate::analysis::alias::{Cell, is_never_null};
use crate::analysis::contents::{first_value, is_filled_buffer};
use crate::analysis::escape::{Accesses, Escape, Web, accesses};

/// How deep objects may lie within one another.
const MOST_ROUNDS: usize = 6;
/// More values than this would not stay in registers.
const MOST_VALUES: usize = 16;

pub fn run(editor: &mut Editor, context: &Context) {
    let mut objects = editor.all_instructions();
    objects.retain(|&value| is_candidate(editor, value));
    let mut refusals = Vec::new();

    for _ in 0..MOST_ROUNDS {
        let changes = editor.changes();
        if !objects.is_empty() {
            refusals = split_all(editor, context, &objects);
        }

        objects.retain(|&object| editor.block_of(object).is_some());
        if editor.changes() == changes {
            break;
        }
    }

    for (object, escape) in refusals {
        editor.refuse(object, |editor| why_kept(editor, object, escape));
    }
}

fn is_candidate(editor: &Editor, value: Value) -> bool {
    let length = || editor.as_constant(editor.argument(value, 0));

    match editor.op(value) {
        Op::New(_) => true,
        op => {
            is_filled_buffer(op) && length().is_some_and(|it| it.unsigned() <= MOST_VALUES as u64)
        }
    }
}

/// One round. It gives the objects that stay, and why.
fn split_all(editor: &mut Editor, context: &Context, objects: &[Value]) -> Vec<(Value, Escape)> {
    // Every decision is made first, while the uses are true. A pointer that is put into another
    // object escapes for this round, so no split disturbs another.
    let uses = Uses::new(editor.function());
    let (mut lone, mut webs, mut refusals) = (Vec::new(), Vec::new(), Vec::new());
    let mut in_a_web = EntitySet::new();

    for &object in objects {
        match accesses(editor, &uses, object) {
            _ if in_a_web.contains(object) => {}
            Ok(accesses) => lone.push((object, accesses)),
            Err(Escape::Meets(phi)) if matches!(editor.op(object), Op::New(_)) => {
                let web = Web::around(editor, &uses, object);
                in_a_web.extend(web.objects.iter().copied());

                match web.escape {
                    None if can_split(editor, context, &web) => webs.push(web),
                    _ => refusals.push((object, Escape::Meets(phi))),
                }
            }
            Err(escape) => refusals.push((object, escape)),
        }
    }

    for web in webs {
        split_web(editor, context, &web);
    }

    let mut slots = EntitySet::new();
    for (object, accesses) in lone {
        slots.extend(split_object(editor, context, object, &accesses));
    }
    if !slots.is_empty() {
        ssa::promote(editor, |slot| slots.contains(slot));
    }

    refusals
}

/// Gives each cell that is used a slot, and returns the slots.
fn split_object(
    editor: &mut Editor,
    context: &Context,
    object: Value,
    accesses: &Accesses,
) -> Vec<Slot> {
    let origin = editor.origin(object);
    let mut rewrite = editor.rewrite(object, |editor| {
        message!("scalar-replacement-split", code = editor.instruction_text(object))
    });

    let is_store = |&&(access, _): &&(Value, Cell)| rewrite.ty(access).is_none();
    let stored: IndexSet<Cell> = accesses.cells.iter().filter(is_store).map(|it| it.1).collect();

    let mut slots = IndexMap::default();
    for cell in stored {
        let slot = rewrite.slot(SlotData { ty: cell.ty, variable: None });
        let first = first_or_zero(&mut rewrite, context, &cell);

        rewrite.insert(At::Before(object), Op::WriteSlot(slot), &[first], None, origin);
        slots.insert(cell, slot);
    }

    for &(access, cell) in &accesses.cells {
        match (rewrite.op(access), slots.get(&cell)) {
            (Op::Load { .. }, Some(&slot)) => rewrite.change(access, Op::ReadSlot(slot), &[]),
            (_, Some(&slot)) => {
                let value = rewrite.argument(access, 1);
                rewrite.change(access, Op::WriteSlot(slot), &[value]);
            }
            (_, None) => {
                let value = first_or_zero(&mut rewrite, context, &cell);
                rewrite.replace(access, value);
            }
        }
    }

    accesses.addresses.iter().for_each(|&address| rewrite.remove(address));
    rewrite.remove(object);
    slots.into_values().collect()
}

/// Whether a web has few enough fields, and those of its other inputs can be had as they enter it.
fn can_split(editor: &Editor, context: &Context, web: &Web) -> bool {
    if loads_by_field(editor, web).len() > MOST_VALUES {
        return false;
    }

    let is_early_load_safe = |&load: &Value| {
        let region = &editor[Cell::of(editor, load).expect("it is a load").region];
        !region.kind.is_guarded() && !context.may_change(region)
    };
    let mut loaded = web.others.iter().filter(|&&it| !is_constant_object(editor, context, it));

    loaded.clone().next().is_none()
        || web.loads.iter().all(is_early_load_safe) && loaded.all(|&it| is_never_null(editor, it))
}

/// Read-only data, or the null that stands for a value which is never used.
fn is_constant_object(editor: &Editor, context: &Context, pointer: Value) -> bool {
    match editor.op(pointer) {
        Op::Address(symbol) => context.data(&editor[symbol]).is_some_and(|data| !data.writable),
        op => op.is_constant(),
    }
}

fn split_web(editor: &mut Editor, context: &Context, web: &Web) {
    let mut rewrite = editor.rewrite(web.phis[0], |_| {
        message!("scalar-replacement-phi", phi = web.phis[0], objects: Count = web.objects.len())
    });

    for loads in loads_by_field(&rewrite, web).values() {
        split_field(&mut rewrite, context, web, loads);
    }
    web.phis.iter().chain(&web.objects).for_each(|&member| rewrite.remove(member));
}

fn loads_by_field(editor: &Editor, web: &Web) -> IndexMap<(Op, Type), Vec<Value>> {
    let mut fields: IndexMap<_, Vec<Value>> = IndexMap::default();

    for &load in &web.loads {
        fields.entry((editor.op(load), editor.type_of(load))).or_default().push(load);
    }
    fields
}

/// Gives one field a phi beside each of the web's, and replaces the loads of that field.
fn split_field(rewrite: &mut Rewrite, context: &Context, web: &Web, loads: &[Value]) {
    let cell = Cell::of(rewrite, loads[0]).expect("it is a load");
    let (load, origin) = (rewrite.op(loads[0]), rewrite.origin(loads[0]));
    let zero = rewrite.constant(Scalar::new(cell.ty, 0));

    let mut values = HashMap::default();
    for &object in &web.objects {
        values.insert(object, first_or_zero(rewrite, context, &Cell { base: object, ..cell }));
    }

    let mut positions = Vec::new();
    for &phi in &web.phis {
        let block = rewrite.block_of(phi).expect("it is in a block");
        let origin = origin.invented(Invention::Phi);

        positions.push(rewrite.parameters(block).len());
        values.insert(phi, rewrite.add_parameter(block, cell.ty, origin, |_| zero));
    }

    for (&phi, position) in web.phis.iter().zip(positions) {
        for (edge, base) in rewrite.inputs(phi).collect::<Vec<(EdgeId, Value)>>() {
            let value = match values.get(&base) {
                Some(&value) => value,
                None if is_constant_object(rewrite, context, base) => {
                    first_or_zero(rewrite, context, &Cell { base, ..cell })
                }
                None => rewrite.insert(At::End(edge.from), load, &[base], Some(cell.ty), origin),
            };
            rewrite.set_edge_argument(edge, position, value);
        }
    }

    for &load in loads {
        rewrite.replace(load, values[&rewrite.argument(load, 0)]);
    }
}

/// An object lacks the payloads of other constructors, but a test of its tag keeps those unused.
fn first_or_zero(editor: &mut Editor, context: &Context, cell: &Cell) -> Value {
    first_value(editor, context, cell).unwrap_or_else(|| editor.constant(Scalar::new(cell.ty, 0)))
}

fn why_kept(editor: &Editor, object: Value, escape: Escape) -> Message {
    let code = editor.instruction_text(object);

    match escape {
        Escape::Through(user) => {
            message!(
                "scalar-replacement-escapes",
                code = code,
                user = editor.instruction_text(user)
            )
        }
        Escape::Indexed(user) => {
            message!(
                "scalar-replacement-indexed",
                code = code,
                user = editor.instruction_text(user)
            )
        }
        Escape::Meets(phi) => message!("scalar-replacement-meets", code = code, phi = phi),
    }
}
