//! Dead code elimination, by marking what is needed and removing the rest.
//!
//! ```text
//! v1 = mul v0, v0
//! v2 = new Point(v1, 0)     ->     return v0
//! return v0
//! ```
//!
//! An instruction is needed if the program could tell that it ran, or if a needed one uses its
//! value. Starting from what is needed, and not from what is unused, also removes cycles of phis
//! that feed only each other. A store into a fresh object is needed only if that object is.
//!
//! It leaves the graph alone, and keeps every check and every call that may not end.

use cranelift_entity::{EntitySet, SecondaryMap};
use strata_base::{HashMap, Message, message};
use strata_tir::{Editor, Function, Op, Value};

use crate::effects::object_filled_by;
use crate::{Context, Effects};

pub fn run(editor: &mut Editor, context: &Context) {
    let function = editor.function();
    let roots = Roots::find(function, context);
    let (needed, used) = mark(editor, &roots);

    for &(call, effects) in roots.calls.iter().filter(|(call, _)| !used.contains(*call)) {
        editor.refuse(call, |editor| {
            let code = editor.instruction_text(call);
            message!("dead-code-kept", code = code, effect: Phrase = effects.why_observable())
        });
    }

    // Backwards, so that a value's uses mostly go before it does.
    for block in editor.blocks().into_iter().rev() {
        let phis = if block == editor.entry() { &[] } else { editor.parameters(block) };
        let nodes = phis.iter().copied().chain(editor.instructions(block));
        let dead: Vec<Value> = nodes.filter(|&value| !needed.contains(value)).collect();

        for value in dead.into_iter().rev() {
            editor.rewrite(value, |editor| reason(editor, value)).remove(value);
        }
    }
}

#[derive(Default)]
struct Roots {
    always: Vec<Value>,
    /// The stores into each fresh object.
    stores: HashMap<Value, Vec<Value>>,
    /// Those calls in `always` that have a result.
    calls: Vec<(Value, Effects)>,
}

impl Roots {
    fn find(function: &Function, context: &Context) -> Roots {
        let mut roots = Roots::default();

        for value in function.blocks().iter().flat_map(|&block| function.instructions(block)) {
            let op = function[value].op;
            let effects = Effects::of_instruction(function, value, context);

            if let Some(object) = object_filled_by(function, value) {
                roots.stores.entry(object).or_default().push(value);
            } else if effects.is_observable()
                || op.is_terminator()
                || matches!(op, Op::WriteSlot(_))
            {
                roots.always.push(value);
                roots.calls.extend(function[value].ty.map(|_| (value, effects)));
            }
        }

        roots
    }
}

/// The nodes that are needed, and those of them whose value is.
fn mark(editor: &Editor, roots: &Roots) -> (EntitySet<Value>, EntitySet<Value>) {
    let mut positions: SecondaryMap<Value, usize> = SecondaryMap::new();
    for block in editor.blocks() {
        for (position, &phi) in editor.parameters(block).iter().enumerate() {
            positions[phi] = position;
        }
    }

    let (mut needed, mut used) = (EntitySet::new(), EntitySet::new());
    let mut pending = roots.always.clone();

    while let Some(value) = pending.pop() {
        let Some(block) = editor.block_of(value).filter(|_| needed.insert(value)) else { continue };
        let first_operand = pending.len();

        if editor.op(value) == Op::Parameter {
            let edges = editor.incoming(block).iter();
            pending.extend(edges.map(|&edge| editor.edge_argument(edge, positions[value])));
        } else {
            pending.extend(editor.arguments(value));
        }

        used.extend(pending[first_operand..].iter().copied());
        pending.extend(roots.stores.get(&value).into_iter().flatten());
    }

    (needed, used)
}

fn reason(editor: &Editor, value: Value) -> Message {
    let code = || editor.instruction_text(value);

    match editor.op(value) {
        Op::Parameter => message!("dead-code-phi", phi = value),
        Op::Call(_) => message!("dead-code-call", code = code()),
        Op::New(_) => message!("dead-code-object", code = code()),
        Op::Store { .. } => message!("dead-code-store", code = code()),
        _ => message!("dead-code-value", code = code()),
    }
}
