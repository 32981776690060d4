//! Known closures: a call through a closure becomes direct when its code address is known.
//!
//! ```text
//! v1 = new add(@add, v0)             v1 = new add(@add, v0)
//! v2 = load [v1] fn.code      ->     v2 = load [v1] fn.code
//! v3 = call *v2(v1, 5)               v3 = call @add(v1, 5)
//! ```
//!
//! A closure never changes, so its code is known if it was made here, or is static data, or was
//! taken from an unchanging part of such an object. The direct call can then be inlined.

use strata_base::message;
use strata_tir::{Callee, Editor, Op, Signature, Value};

use crate::Context;
use crate::analysis::alias::Cell;
use crate::analysis::contents::first_value;

/// How many objects, each inside the next, are looked through.
const DEEPEST_LOOK: usize = 8;

pub fn run(editor: &mut Editor, context: &Context) {
    for call in editor.all_instructions() {
        if editor.op(call).callee() != Some(Callee::Indirect) {
            continue;
        }

        let arguments = editor.arguments(call);
        let code = look_through_loads(editor, context, arguments[0], DEEPEST_LOOK);

        match editor.op(code) {
            // Code that can never run may call anything, and a direct call must fit its callee.
            Op::Address(symbol)
                if context.signature(&editor[symbol]) == Some(&signature(editor, call)) =>
            {
                let direct = match editor.op(call) {
                    Op::TailCall(_) => Op::TailCall(Callee::Function(symbol)),
                    _ => Op::Call(Callee::Function(symbol)),
                };
                let reason = |editor: &Editor| {
                    let code = editor.instruction_text(call);
                    message!("known-closures-direct", code = code, name = editor[symbol])
                };
                editor.rewrite(call, reason).change(call, direct, &arguments[1..]);
            }
            _ => editor.refuse(call, |editor| {
                message!("known-closures-unknown", code = editor.instruction_text(call))
            }),
        }
    }
}

/// What was put in the cell that a value is loaded from, if that is known, or else the value.
fn look_through_loads(editor: &mut Editor, context: &Context, value: Value, depth: usize) -> Value {
    let Some(cell) = Cell::of(editor, value) else { return value };
    if depth == 0 || context.may_change(&editor[cell.region]) {
        return value;
    }

    let base = look_through_loads(editor, context, cell.base, depth - 1);

    match first_value(editor, context, &Cell { base, ..cell }) {
        Some(first) => look_through_loads(editor, context, first, depth / 2),
        None => value,
    }
}

/// The signature that an indirect call expects.
fn signature(editor: &Editor, call: Value) -> Signature {
    let parameters = editor.arguments(call)[1..].iter().map(|&it| editor.type_of(it)).collect();
    let result = match editor.op(call) {
        Op::TailCall(_) => editor.signature().result,
        _ => editor.ty(call),
    };

    Signature { parameters, result }
}
