//! Algebraic simplification: small rules, each of which rewrites one instruction.
//!
//! ```text
//! v1 = add 2, v0
//! v2 = sub v1, 5        ->     v3 = add v0, -3
//! v3 = mul v2, 1
//! ```
//!
//! The rules are in [`rules`], by family. Those here make code shorter or more regular, so they
//! help every later pass. Instructions that lose their last use are left for `dead-code`.

use strata_base::arithmetic::UnaryOp;
use strata_base::message;
use strata_tir::{EdgeId, Editor, Op, Value};

use crate::Context;
use crate::rules::{self, comparisons, conversions, floats, integers};

/// A load or store holds an offset below this in the instruction itself.
const OFFSET_LIMIT: i64 = 2048;

pub fn run(editor: &mut Editor, _: &Context) {
    rules::apply(editor, |code, value| match code.op(value) {
        Op::Unary(_) | Op::Binary(_) if code.type_of(value).is_float() => floats::rule(code, value),
        Op::Unary(UnaryOp::Not) | Op::Compare(_) => comparisons::rule(code, value),
        Op::Unary(_) | Op::Binary(_) => integers::rule(code, value),
        Op::Convert(conversion) => conversions::rule(code, value, conversion),
        _ => None,
    });

    for value in editor.all_instructions() {
        match editor.op(value) {
            Op::Branch => drop_negation(editor, value),
            Op::Load { .. } | Op::Store { .. } => fold_constant_index(editor, value),
            Op::Binary(_) if editor.is_recording() => {
                if let Some(why) = floats::temptation(editor, value) {
                    editor.refuse(value, |editor| {
                        let code = editor.instruction_text(value);

                        message!("algebra-refused", code = code, why: Phrase = why)
                    });
                }
            }
            _ => {}
        }
    }
}

/// `branch (not c), b1, b2` is `branch c, b2, b1`.
fn drop_negation(editor: &mut Editor, branch: Value) {
    let negation = editor.argument(branch, 0);
    let Op::Unary(UnaryOp::Not) = editor.op(negation) else { return };

    let condition = editor.argument(negation, 0);
    let from = editor.block_of(branch).expect("it is in a block");
    let [yes, no] = [0, 1].map(|index| EdgeId { from, index });
    let (if_true, if_false) = (editor.edge(yes), editor.edge(no));

    let mut rewrite = editor.rewrite(branch, |editor| {
        message!("algebra-negated-branch", condition = editor.operand_text(condition))
    });
    rewrite.set_argument(branch, 0, condition);
    rewrite.redirect(yes, if_false);
    rewrite.redirect(no, if_true);
}

/// `load [element p, 3 * 8]` is `load [p+24]`.
fn fold_constant_index(editor: &mut Editor, access: Value) {
    let (mut op, mut arguments) = (editor.op(access), editor.arguments(access));
    let (Op::Load { offset, .. } | Op::Store { offset, .. }) = &mut op else { return };
    let Op::Element { stride } = editor.op(arguments[0]) else { return };
    let Some(index) = editor.as_constant(editor.argument(arguments[0], 1)) else { return };

    let bytes = index.signed().wrapping_mul(stride.into()).wrapping_add((*offset).into());
    if !(-OFFSET_LIMIT..OFFSET_LIMIT).contains(&bytes) {
        return;
    }

    *offset = bytes as i32;
    arguments[0] = editor.argument(arguments[0], 0);
    editor
        .rewrite(access, |_| message!("algebra-constant-index", index = index, offset = bytes))
        .change(access, op, &arguments);
}
