//! Loop-invariant code motion: what gives the same result on every turn is done once, in front.
//!
//! ```text
//! b1:                              b0:
//!   v3 = mul v0, v1         =>       v3 = mul v0, v1
//!   v4 = add v2, v3                b1:
//!                                    v4 = add v2, v3
//! ```
//!
//! Arithmetic can always move. A load can if nothing in the loop may write its cell, and if it
//! cannot fault in its new place. A check can if the first turn is sure to reach it with nothing
//! to be seen before it, so that the program still stops in the same way.
//!
//! Inner loops go first, so an instruction climbs as far out of a nest as it can.

use strata_base::{Message, message};
use strata_tir::analysis::Loop;
use strata_tir::{At, Editor, Op, Value};

use crate::analysis::alias::{Cell, Writes, is_safe_to_speculate, is_static};
use crate::analysis::loop_form::{FirstTurn, Nest, effects_of_call};
use crate::{Context, Effects};

/// Why an instruction stays in its loop, although its operands do not change.
enum Refusal {
    WrittenBy(Value),
    MayFault,
    MayNotRun,
    WouldOvertake(Value),
    HasEffect(Effects),
}

pub fn run(editor: &mut Editor, context: &Context) {
    let Some(nest) = Nest::with_preheaders(editor) else { return };

    for id in nest.loops.inner_first() {
        hoist_from(editor, context, &nest, id);
    }
}

fn hoist_from(editor: &mut Editor, context: &Context, nest: &Nest, id: Loop) {
    let (header, blocks) = (nest.loops[id].header, &nest.loops[id].blocks);
    let preheader = nest.preheader(editor, id);
    let writes = Writes::of(editor, context, blocks.iter().flat_map(|&it| editor.instructions(it)));
    let mut turn = FirstTurn::default();

    for &block in blocks {
        turn.enter(editor, nest, id, block);

        // What an inner loop kept cannot leave this one either.
        let is_own = nest.loops.innermost(block) == Some(id);

        for instruction in editor.instructions(block).collect::<Vec<_>>() {
            let is_invariant =
                || editor.operands(instruction).all(|it| nest.is_invariant(editor, id, it));
            let verdict = (is_own && is_invariant())
                .then(|| judge(editor, context, &writes, &turn, instruction));

            match verdict.flatten() {
                Some(Ok(())) => {
                    let reason = |editor: &Editor| {
                        message!(
                            "hoist-moved",
                            instruction = editor.instruction_text(instruction),
                            header = header
                        )
                    };
                    editor.rewrite(instruction, reason).move_to(instruction, At::End(preheader));
                    continue;
                }
                Some(Err(refusal)) => {
                    editor.refuse(instruction, |editor| refusal.explain(editor, instruction))
                }
                None => {}
            }

            turn.pass(editor, context, instruction);
        }
    }
}

/// `None` for an instruction that nobody would expect to move.
fn judge(
    editor: &Editor,
    context: &Context,
    writes: &Writes,
    turn: &FirstTurn,
    instruction: Value,
) -> Option<Result<(), Refusal>> {
    Some(match editor.op(instruction) {
        Op::Unary(_) | Op::Binary(_) | Op::Compare(_) | Op::Convert(_) | Op::Element { .. } => {
            Ok(())
        }

        Op::Load { .. } => {
            let cell = Cell::of(editor, instruction)?;
            let is_safe = turn.is_unguarded()
                || is_safe_to_speculate(editor, instruction)
                || is_static(editor, context, &cell);

            match writes.writer(editor, context, &cell) {
                Some(writer) => Err(Refusal::WrittenBy(writer)),
                None if is_safe => Ok(()),
                None => Err(Refusal::MayFault),
            }
        }

        Op::Check(_) => match turn.obstacle {
            _ if !turn.is_reached => Err(Refusal::MayNotRun),
            Some(obstacle) => Err(Refusal::WouldOvertake(obstacle)),
            None => Ok(()),
        },

        Op::Call(_) => match effects_of_call(editor, context, instruction)? {
            Effects::NONE if turn.is_unguarded() => Ok(()),
            Effects::NONE => Err(Refusal::MayNotRun),
            effects if effects.is_observable() => Err(Refusal::HasEffect(effects)),
            _ => return None,
        },

        _ => return None,
    })
}

impl Refusal {
    fn explain(self, editor: &Editor, instruction: Value) -> Message {
        let text = |value| editor.instruction_text(value);

        let because = match self {
            Refusal::WrittenBy(writer) => message!("hoist-written", writer = text(writer)),
            Refusal::MayFault => message!("hoist-may-fault"),
            Refusal::MayNotRun => message!("hoist-may-not-run"),
            Refusal::WouldOvertake(earlier) => message!("hoist-overtakes", earlier = text(earlier)),
            Refusal::HasEffect(effects) => effects.why_observable(),
        };

        message!("hoist-stays", instruction = text(instruction), because: Phrase = because)
    }
}
