//! Self tail calls: a function that ends by calling itself goes round a loop instead.
//!
//! ```text
//! fn @count(v0)                     b0: jump b3
//! b0: ...                           b3: v7 = phi(b0: v0, b2: v3)
//! b2: v4 = call @count(v3)    ->        ...
//!     return v4                     b2: jump b3
//! ```
//!
//! Many programs loop this way and would overflow the stack without it, so it runs at every level.
//! That means that it cannot count on SSA construction: it follows the call's result to the
//! `return` through slots as well as through phis.

use strata_base::{HashMap, HashSet, Invention, message};
use strata_tir::{At, Block, Callee, Edge, EdgeId, Editor, Op, Value};

use super::clean_up::drop_unreachable;
use crate::Context;

pub fn run(editor: &mut Editor, _: &Context) {
    let mut calls = editor.all_instructions();
    calls.retain(|&value| match editor.op(value).callee() {
        Some(Callee::Function(callee)) => editor[callee] == *editor.name(),
        _ => false,
    });

    calls.retain(|&call| {
        let Some(obstacle) = work_after(editor, call) else { return true };

        editor.refuse(call, |editor| {
            message!("self-tail-calls-work-remains", code = editor.instruction_text(obstacle))
        });
        false
    });

    let Some(&first) = calls.first() else { return };
    let header = make_header(editor, first);

    for call in calls {
        jump_instead(editor, call, header);
    }
    drop_unreachable(editor);
}

/// The first instruction after a call that does more than carry its result to a `return`.
pub fn work_after(editor: &Editor, call: Value) -> Option<Value> {
    let mut values = HashSet::from_iter([call]);
    let mut slots = HashSet::default();
    let mut visited = HashSet::default();
    let mut next = editor.following(call).next();

    while let Some(value) = next {
        let carries_result = editor.arguments(value).iter().all(|it| values.contains(it));
        next = editor.following(value).next();

        match editor.op(value) {
            Op::Return if carries_result => {}
            Op::WriteSlot(slot) if carries_result => _ = slots.insert(slot),
            Op::WriteSlot(slot) => _ = slots.remove(&slot),
            Op::ReadSlot(slot) => values.extend(slots.contains(&slot).then_some(value)),
            Op::Jump if visited.insert(value) => {
                let from = editor.block_of(value).expect("it is in a block");
                let Edge { to, arguments } = editor.edge(EdgeId { from, index: 0 });

                let inputs = editor.parameters(to).iter().zip(arguments);
                let carriers: Vec<_> = inputs.filter(|(_, input)| values.contains(input)).collect();

                values.extend(carriers.into_iter().map(|(&phi, _)| phi));
                next = editor.instructions(to).next();
            }
            _ => return Some(value),
        }
    }

    None
}

/// Moves the entry block's code to a block that has a phi in place of each parameter.
fn make_header(editor: &mut Editor, call: Value) -> Block {
    let (entry, origin) = (editor.entry(), editor.origin(call).invented(Invention::EdgeBlock));
    let mut rewrite = editor.rewrite(call, |_| message!("self-tail-calls-header"));
    let header = rewrite.split_block(At::Start(entry), origin);

    let mut phis = HashMap::default();
    for parameter in rewrite.parameters(entry).to_vec() {
        let ty = rewrite.type_of(parameter);
        let origin = rewrite.origin(parameter).invented(Invention::Phi);

        phis.insert(parameter, rewrite.add_parameter(header, ty, origin, |_| parameter));
    }

    for block in rewrite.blocks().into_iter().filter(|&block| block != entry) {
        for user in rewrite.instructions(block).chain(rewrite.binds(block)).collect::<Vec<_>>() {
            rewrite.map_operands(user, |operand| phis.get(&operand).copied().unwrap_or(operand));
        }
    }

    header
}

fn jump_instead(editor: &mut Editor, call: Value, header: Block) {
    let block = editor.block_of(call).expect("it is in a block");
    let edge = Edge { to: header, arguments: editor.arguments(call) };
    let origin = editor.origin(call);

    let mut rewrite = editor.rewrite(call, |editor| {
        message!("self-tail-calls-jump", name = editor.name(), block = header)
    });

    // The call, the binds and the rest of the block go together.
    let rest = rewrite.split_block(At::Before(call), origin);
    rewrite.redirect(EdgeId { from: block, index: 0 }, edge);
    rewrite.remove_block(rest);
}
