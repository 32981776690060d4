//! Global value numbering: what has been computed on every path here is not computed again.
//!
//! ```text
//! v2 = add v0, v1              v2 = add v0, v1
//! v3 = add v1, v0       ->     v4 = mul v2, v2
//! v4 = mul v2, v3
//! ```
//!
//! It walks down the dominator tree with a table of the expressions that it has met. Operands are
//! replaced before their users are looked up, so the first node to compute a value is its number.
//! A branch counts too: below one of its edges, its condition is known.
//!
//! It does not see through slots, or memory that can change.
//! See Briggs, Cooper and Simpson, "Value Numbering" (1997).

use strata_base::arithmetic::{BinaryOp, Scalar, Type};
use strata_base::{HashMap, Message, message};
use strata_tir::analysis::{Dominators, Flow};
use strata_tir::{Block, EdgeId, Editor, Op, Value, Values};

use super::clean_up::drop_unreachable;
use super::constants::edge_taken;
use crate::analysis::conditions::Conditions;
use crate::{Context, Effects};

pub fn run(editor: &mut Editor, context: &Context) {
    let dominators = Dominators::new(&Flow::new(editor.function()));
    let mut conditions = Conditions::new(&dominators);
    let mut has_cut_edges = false;

    // In this order, a node that does not dominate the current block dominates no later one.
    let mut latest: HashMap<Expression, (Block, Value)> = HashMap::default();
    let mut instructions = Vec::new();

    for &block in dominators.preorder() {
        merge_equal_phis(editor, block);
        conditions.enter(editor, block);
        instructions.extend(editor.instructions(block));

        for value in instructions.drain(..) {
            if !is_repeatable(editor, context, value) || decide_test(editor, &conditions, value) {
                continue;
            }

            let met = latest.entry(Expression::of(editor, value)).or_insert((block, value));
            match *met {
                (above, earlier) if earlier != value && dominators.dominates(above, block) => {
                    editor.rewrite(value, |it| reason(it, value, earlier)).merge(value, earlier);
                }
                _ => *met = (block, value),
            }
        }

        has_cut_edges |= decide_branch(editor, &conditions, block);
    }

    if has_cut_edges {
        drop_unreachable(editor);
    }
}

/// What an instruction computes, with operands that may change places put in one order.
#[derive(PartialEq, Eq, Hash)]
struct Expression(Op, Values, Option<Type>);

impl Expression {
    fn of(editor: &Editor, value: Value) -> Expression {
        let (mut op, mut arguments) = (editor.op(value), editor.arguments(value));

        match op {
            Op::Binary(binary) if binary.is_commutative() => arguments.sort(),
            Op::Compare(test) if arguments[0] > arguments[1] => {
                op = Op::Compare(test.swapped());
                arguments.reverse();
            }
            _ => {}
        }

        Expression(op, arguments, editor.ty(value))
    }
}

/// Whether running it a second time gives the same result and does nothing more. It may trap or
/// never end, because then there is no second time.
fn is_repeatable(editor: &Editor, context: &Context, value: Value) -> bool {
    match editor.op(value) {
        Op::Unary(_) | Op::Binary(_) | Op::Compare(_) | Op::Convert(_) => true,
        Op::Element { .. } | Op::Check(_) => true,
        Op::Load { region, .. } => !context.may_change(&editor[region]),
        Op::Call(callee) => {
            let name = callee.symbol().map(|symbol| &editor[symbol]);
            let unrepeatable =
                Effects::READS | Effects::WRITES | Effects::ALLOCATES | Effects::INPUT_OUTPUT;

            !Effects::of_call(callee, name, context).any_of(unrepeatable)
        }
        _ => false,
    }
}

fn reason(editor: &Editor, value: Value, earlier: Value) -> Message {
    let code = editor.instruction_text(value);

    match editor.op(value) {
        Op::Check(_) => message!("value-numbering-check", code = code),
        Op::Call(_) => message!("value-numbering-call", code = code),
        Op::Load { .. } => message!("value-numbering-load", code = code, earlier = earlier),
        _ => message!("value-numbering-same", code = code, earlier = earlier),
    }
}

/// A phi's input, described without naming the phi, so that twin counters look alike.
#[derive(PartialEq, Eq, Hash)]
enum Input {
    Itself,
    ItselfWith(BinaryOp, Value),
    Other(Value),
}

fn merge_equal_phis(editor: &mut Editor, block: Block) {
    if block == editor.entry() || editor.parameters(block).len() < 2 {
        return;
    }

    let mut first_with = HashMap::default();
    let mut twins = Vec::new();

    for (position, &phi) in editor.parameters(block).iter().enumerate() {
        let describe = |&edge: &EdgeId| {
            let input = editor.edge_argument(edge, position);

            match editor.op(input) {
                _ if input == phi => Input::Itself,
                Op::Binary(op) if editor.argument(input, 0) == phi => {
                    Input::ItselfWith(op, editor.argument(input, 1))
                }
                _ => Input::Other(input),
            }
        };

        let inputs: Vec<Input> = editor.incoming(block).iter().map(describe).collect();
        let first = *first_with.entry((editor.type_of(phi), inputs)).or_insert(phi);
        twins.extend((first != phi).then_some((phi, first)));
    }

    for (phi, first) in twins.into_iter().rev() {
        editor
            .rewrite(phi, |_| message!("value-numbering-phi", phi = phi, earlier = first))
            .merge(phi, first);
    }
}

/// Returns whether it was a comparison whose answer the branches above have given.
fn decide_test(editor: &mut Editor, conditions: &Conditions, value: Value) -> bool {
    let Some(answer) = conditions.answer(editor, value) else { return false };
    let constant = editor.constant(answer);

    let reason = |editor: &Editor| {
        message!("value-numbering-decided", code = editor.instruction_text(value), answer = answer)
    };
    editor.rewrite(value, reason).replace(value, constant);
    true
}

/// Returns whether the block's branch or switch became a jump.
fn decide_branch(editor: &mut Editor, conditions: &Conditions, from: Block) -> bool {
    let branch = editor.terminator(from);
    let (Op::Branch | Op::Switch) = editor.op(branch) else { return false };

    let operand = editor.argument(branch, 0);
    let answer = || conditions.answer(editor, operand).map(Scalar::from);
    let Some(tested) = conditions.value(editor, operand).or_else(answer) else { return false };

    let edge = edge_taken(editor, from, tested);
    let target = editor.target(edge);

    editor
        .rewrite(branch, |_| message!("value-numbering-branch", tested = tested, block = target))
        .keep_only(edge);
    true
}
