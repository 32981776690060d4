//! How each value is used, which decides whether it needs an instruction of its own.

use cranelift_entity::SecondaryMap;
use strata_base::arithmetic::{Comparison, Type, UnaryOp};
use strata_base::side_table;
use strata_tir::{Block, Function, Op, Value};

use crate::opcode::fits_immediate;

/// What all the uses of a value have in common. A bind is not a use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Usage {
    #[default]
    Unused,
    /// It is a constant distance from a pointer, and each use is a load or store with room for that.
    Offset,
    /// Each use is a branch on it, or on its negation.
    Condition,
    /// No use reads more than its low 32 bits.
    LowHalf,
    General,
}

pub struct Usages(SecondaryMap<Value, Usage>);

impl Usages {
    /// `order` has each block after its dominator, so walking it backwards meets uses first.
    pub fn of(function: &Function, order: &[Block]) -> Usages {
        let mut usages = Usages(side_table(function.value_limit()));
        let mut instructions = Vec::new();

        for &block in order.iter().rev() {
            for &argument in function.edges(block).iter().flat_map(|edge| &edge.arguments) {
                usages.0[argument] = Usage::General;
            }

            instructions.extend(function.instructions(block));

            for user in instructions.drain(..).rev() {
                for (index, &argument) in function[user].arguments.iter().enumerate() {
                    let usage = usages.usage_by(function, user, index);

                    usages.0[argument] = match usages.0[argument] {
                        so_far if so_far == Usage::Unused || so_far == usage => usage,
                        _ => Usage::General,
                    };
                }
            }
        }
        usages
    }

    pub fn get(&self, value: Value) -> Usage {
        self.0[value]
    }

    /// Whether each of its users does its work, so that it gets no instruction.
    pub fn is_absorbed(&self, function: &Function, value: Value) -> bool {
        let node = &function[value];

        match (self.0[value], node.op) {
            (Usage::Offset, _) | (Usage::Condition, Op::Unary(UnaryOp::Not)) => true,
            (Usage::Condition, Op::Compare(test)) => {
                test == Comparison::NotEqual || !function.type_of(node.arguments[0]).is_float()
            }
            _ => false,
        }
    }

    fn usage_by(&self, function: &Function, user: Value, index: usize) -> Usage {
        use strata_base::arithmetic::BinaryOp::{And, Or, Xor};

        let argument = function[user].arguments[index];

        match (function[user].op, index) {
            (Op::Load { offset, .. } | Op::Store { offset, .. }, 0) => {
                match constant_distance(function, argument) {
                    Some(bytes) if fits_immediate(bytes.wrapping_add(offset.into())) => {
                        Usage::Offset
                    }
                    _ => Usage::General,
                }
            }
            (Op::Branch, _) => Usage::Condition,
            (Op::Unary(UnaryOp::Not), _) if self.0[user] == Usage::Condition => Usage::Condition,

            // These have no `w` form, so they pass on whatever is in the upper half.
            (Op::Binary(And | Or | Xor), _) => Usage::General,
            (Op::Binary(_) | Op::Unary(_) | Op::Store { .. } | Op::WriteSlot(_), _)
                if function.type_of(argument) == Type::I32 =>
            {
                Usage::LowHalf
            }
            _ => Usage::General,
        }
    }
}

/// For the address of an element at a constant index, its distance from the pointer.
pub fn constant_distance(function: &Function, address: Value) -> Option<i64> {
    let Op::Element { stride } = function[address].op else { return None };
    let index = function.as_constant(function[address].arguments[1])?;

    Some(index.signed().wrapping_mul(stride.into()))
}
