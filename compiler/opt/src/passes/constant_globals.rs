//! Constant globals: a top-level variable that can be worked out now is not read from memory.
//!
//! ```text
//! let next = [1]
//!
//! v0 = load [@let.next]
//! v1 = load [v0] length
//! check bounds 0, v1          ->     check bounds 0, 1
//! v2 = load [v0+8] buffer
//! v3 = load [v2] element             v3 = load [@let.next.object0] element
//! ```
//!
//! [`Global`] says what is known of each. In the entry point, the pass puts that value in place of
//! the initialiser's call, so code that still reads the variable finds the very same object.

use strata_base::{Message, Name, message};
use strata_tir::analysis::Flow;
use strata_tir::{Datum, ENTRY_POINT, Editor, Op, RegionKind, Value};

use crate::analysis::alias::Cell;
use crate::analysis::contents::first_value;
use crate::{Context, Global};

pub fn run(editor: &mut Editor, context: &Context) {
    if editor.name() == ENTRY_POINT {
        return skip_initialisers(editor, context);
    }

    // In this order a pointer is folded before the loads through it.
    let flow = Flow::new(editor.function());
    let code = flow.reverse_postorder().iter().flat_map(|&block| editor.instructions(block));
    let loads: Vec<Value> = code.filter(|&it| matches!(editor.op(it), Op::Load { .. })).collect();

    for load in loads {
        match global_accessed_by(editor, load) {
            Some(name) => fold_global(editor, context, load, &name),
            None => fold_part(editor, context, load),
        }
    }
}

fn skip_initialisers(editor: &mut Editor, context: &Context) {
    for store in editor.all_instructions() {
        if let Op::Store { .. } = editor.op(store)
            && let Some(name) = global_accessed_by(editor, store)
            && let call = editor.argument(store, 1)
            && let Op::Call(_) = editor.op(call)
            && let Some(value) = value_of(editor, context, &name)
        {
            let reason = |editor: &Editor| {
                let value = editor.operand_text(value);
                message!("constant-globals-initialiser", name = name, value = value)
            };
            editor.rewrite(call, reason).replace(call, value);
        }
    }
}

fn fold_global(editor: &mut Editor, context: &Context, load: Value, name: &Name) {
    match value_of(editor, context, name).filter(|&value| editor.ty(value) == editor.ty(load)) {
        Some(value) => replace(editor, load, value, |_, value| {
            message!("constant-globals-value", name = name, value = value)
        }),
        None => editor.refuse(load, |_| message!("constant-globals-computed", name = name)),
    }
}

/// Folds a load from static data, or from the object that a global points to.
fn fold_part(editor: &mut Editor, context: &Context, load: Value) {
    let cell = Cell::of(editor, load).expect("it is a load");
    if context.may_change(&editor[cell.region]) {
        return;
    }

    let value = match editor.op(cell.base) {
        Op::Address(_) => first_value(editor, context, &cell),
        _ => fixed_field(editor, context, &cell),
    };

    if let Some(value) = value {
        replace(editor, load, value, |code, value| {
            message!("constant-globals-part", code = code, value = value)
        });
    }
}

fn fixed_field(editor: &mut Editor, context: &Context, cell: &Cell) -> Option<Value> {
    let name = global_accessed_by(editor, cell.base).filter(|_| cell.index.is_none())?;
    let Global::Fields(fields) = context.global(&name)? else { return None };

    let wanted = (&editor[cell.region].name, cell.offset, cell.ty);
    let &(.., value) = fields
        .iter()
        .find(|(region, offset, value)| (region, i64::from(*offset), value.ty()) == wanted)?;

    Some(editor.constant(value))
}

/// The top-level variable that an instruction loads or stores.
fn global_accessed_by(editor: &Editor, access: Value) -> Option<Name> {
    let cell = Cell::of(editor, access)?;
    let Op::Address(symbol) = editor.op(cell.base) else { return None };

    let is_whole = cell.offset == 0 && cell.index.is_none();
    (is_whole && editor[cell.region].kind == RegionKind::Global).then(|| editor[symbol].clone())
}

fn value_of(editor: &mut Editor, context: &Context, name: &Name) -> Option<Value> {
    match context.global(name)? {
        Global::Constant(Datum::Scalar(scalar)) => Some(editor.constant(*scalar)),
        Global::Constant(Datum::Address(target)) => Some(editor.address(target.clone())),
        _ => None,
    }
}

/// `reason` is given the text of the load and of the value.
fn replace(
    editor: &mut Editor,
    load: Value,
    value: Value,
    reason: impl FnOnce(String, String) -> Message,
) {
    editor
        .rewrite(load, |editor| reason(editor.instruction_text(load), editor.operand_text(value)))
        .replace(load, value);
}
