//! Tail calls: a call that is a function's last act takes over that function's stack frame.
//!
//! ```text
//! v2 = call @is_odd(v1)      ->      tailcall @is_odd(v1)
//! return v2
//! ```
//!
//! Mutual recursion and chains of closures then run in constant stack. The price is that the
//! caller vanishes from the call stack, so two kinds of call stay as they are: those in `main` and
//! the initialisers, which run once, and those of the runtime, which never calls back.

use strata_base::message;
use strata_tir::{At, Callee, Editor, Op, Value};

use super::clean_up::drop_unreachable;
use super::self_tail_calls::work_after;
use crate::Context;

pub fn run(editor: &mut Editor, context: &Context) {
    // Only a block's last call can be in tail position.
    for block in editor.blocks() {
        let is_call = |&value: &Value| matches!(editor.op(value), Op::Call(_));
        let Some(call) = editor.instructions(block).filter(is_call).last() else { continue };
        let Op::Call(callee @ (Callee::Function(_) | Callee::Indirect)) = editor.op(call) else {
            continue;
        };

        if editor.ty(call) != editor.signature().result {
            continue;
        }

        if let Some(work) = work_after(editor, call) {
            editor.refuse(call, |editor| {
                let (code, work) = (editor.instruction_text(call), editor.instruction_text(work));
                message!("tail-calls-work-remains", code = code, work = work)
            });
        } else if context.runs_once(editor.name()) {
            editor.refuse(call, |editor| message!("tail-calls-runs-once", name = editor.name()));
        } else {
            give_frame_away(editor, call, callee);
        }
    }

    if editor.changes() > 0 {
        drop_unreachable(editor);
    }
}

fn give_frame_away(editor: &mut Editor, call: Value, callee: Callee) {
    let block = editor.block_of(call).expect("it is in a block");
    let (arguments, origin) = (editor.arguments(call), editor.origin(call));

    let mut rewrite = editor
        .rewrite(call, |editor| message!("tail-calls-made", code = editor.instruction_text(call)));

    // The call, the binds and the rest of the block go together.
    let rest = rewrite.split_block(At::Before(call), origin);
    rewrite.terminate(block, Op::TailCall(callee), &arguments, [], origin);
    rewrite.remove_block(rest);
}
