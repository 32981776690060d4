//! Algebraic rules, one file for each family, and the loop that applies them.
//!
//! A rule is a `match` arm: a pattern, its guard, the key of its sentence, and a [`Term`] that
//! gives the same value for every operand. Rules only read; [`apply`] does the editing.

pub mod comparisons;
pub mod conversions;
pub mod division;
pub mod floats;
pub mod integers;
mod term;

use std::ops::Deref;

use cranelift_entity::SecondaryMap;
use strata_base::arithmetic::{BinaryOp, Scalar};
use strata_base::{Message, message, side_table};
use strata_tir::analysis::Flow;
use strata_tir::{Editor, Op, Value};

use term::Term;

/// Why an instruction may be rewritten, and what it becomes.
pub type Rule = (Message, Term);

/// Rewrites each instruction until no rule fits. Its operands have been rewritten by then.
pub fn apply(editor: &mut Editor, find_rule: impl Fn(&Code, Value) -> Option<Rule>) {
    let function = editor.function();
    let mut uses: SecondaryMap<Value, u8> = side_table(function.value_limit());
    let mut instructions = Vec::new();

    for &block in Flow::new(function).reverse_postorder() {
        instructions.extend(function.instructions(block));
    }
    for operand in instructions.iter().flat_map(|&value| function.operands(value)) {
        uses[operand] = uses[operand].saturating_add(1);
    }

    for value in instructions {
        while editor.block_of(value).is_some()
            && let Some((rule, term)) = find_rule(&Code { editor, uses: &uses }, value)
        {
            let mut rewrite = editor.rewrite(value, |editor| {
                message!("algebra-rule", code = editor.instruction_text(value), rule: Phrase = rule)
            });

            term.replace(&mut rewrite, value);
        }
    }
}

/// The function as rules see it. It reads as the editor does.
pub struct Code<'a> {
    editor: &'a Editor<'a>,
    /// As they were before the pass, so they may decide what pays but never what is correct.
    uses: &'a SecondaryMap<Value, u8>,
}

/// What a pattern can ask about a value.
#[derive(Clone, Copy)]
enum Form {
    Constant(Scalar),
    /// `neg` or `not`.
    Opposite(Value),
    WithConstant(BinaryOp, Value, Scalar),
    Binary(BinaryOp, Value, Value),
    Other,
}

impl Code<'_> {
    fn form(&self, value: Value) -> Form {
        use strata_base::arithmetic::UnaryOp::{Negate, Not};

        match self.op(value) {
            Op::Constant(scalar) => Form::Constant(scalar),
            Op::Unary(Negate | Not) => Form::Opposite(self.argument(value, 0)),
            Op::Binary(op) => {
                let (left, right) = self.pair(value);

                match self.as_constant(right) {
                    Some(constant) => Form::WithConstant(op, left, constant),
                    None => Form::Binary(op, left, right),
                }
            }
            _ => Form::Other,
        }
    }

    fn pair(&self, value: Value) -> (Value, Value) {
        (self.argument(value, 0), self.argument(value, 1))
    }

    /// Whether an operand dies once its user stops naming it.
    fn is_used_once(&self, value: Value) -> bool {
        self.uses[value] <= 1
    }
}

impl<'a> Deref for Code<'a> {
    type Target = Editor<'a>;

    fn deref(&self) -> &Editor<'a> {
        self.editor
    }
}
