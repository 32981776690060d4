//! What running some code may do, apart from giving its result.

use std::ops::BitOr;

use serde::{Deserialize, Serialize};
use strata_base::{HashSet, Message, Name, message};
use strata_runtime::{Builtin, Effect};
use strata_tir::{Callee, Function, Op, Value};

use crate::Context;
use crate::analysis::termination::loops_end;

/// A set of effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effects(u8);

impl Effects {
    pub const NONE: Effects = Effects(0);
    /// It reads memory that can change.
    pub const READS: Effects = Effects(1);
    pub const WRITES: Effects = Effects(1 << 1);
    pub const ALLOCATES: Effects = Effects(1 << 2);
    pub const INPUT_OUTPUT: Effects = Effects(1 << 3);
    /// A check may fail. Running out of stack or heap does not count.
    pub const TRAPS: Effects = Effects(1 << 4);
    pub const MAY_NOT_END: Effects = Effects(1 << 5);
    /// What is assumed of code that is not known.
    pub const ALL: Effects = Effects((1 << 6) - 1);

    pub fn any_of(self, others: Effects) -> bool {
        self.0 & others.0 != 0
    }

    /// Whether the code must run even if its result is not used.
    pub fn is_observable(self) -> bool {
        self.any_of(Self::WRITES | Self::INPUT_OUTPUT | Self::TRAPS | Self::MAY_NOT_END)
    }

    /// A phrase that says why observable code must run.
    pub(crate) fn why_observable(self) -> Message {
        if self == Self::ALL {
            message!("effect-unknown")
        } else if self.any_of(Self::INPUT_OUTPUT) {
            message!("effect-input-output")
        } else if self.any_of(Self::WRITES) {
            message!("effect-writes")
        } else if self.any_of(Self::TRAPS) {
            message!("effect-traps")
        } else {
            message!("effect-may-not-end")
        }
    }

    /// The effects of one instruction. Those on the function's own slots are not counted.
    pub fn of_instruction(function: &Function, value: Value, context: &Context) -> Effects {
        match function[value].op {
            Op::New(_) => Self::ALLOCATES,
            Op::Load { region, .. } if context.may_change(&function[region]) => Self::READS,
            Op::Store { .. } => Self::WRITES,
            Op::Check(_) => Self::TRAPS,
            Op::Call(callee) | Op::TailCall(callee) => {
                Self::of_call(callee, callee.symbol().map(|symbol| &function[symbol]), context)
            }
            _ => Self::NONE,
        }
    }

    /// `function` is the callee's name, if the call is direct.
    pub(crate) fn of_call(callee: Callee, function: Option<&Name>, context: &Context) -> Effects {
        match callee {
            Callee::Builtin(builtin) => match builtin.effect() {
                Effect::None => Self::NONE,
                Effect::Allocates if builtin == Builtin::GrowBuffer => {
                    Self::ALLOCATES | Self::READS
                }
                Effect::Allocates => Self::ALLOCATES,
                Effect::InputOutput => Self::INPUT_OUTPUT,
                Effect::Traps => Self::TRAPS,
            },
            _ => function.map_or(Self::ALL, |name| context.effects(name)),
        }
    }

    /// What the callers of mutually recursive functions can see, which is the same for them all.
    pub(crate) fn of_group(group: &[&Function], context: &Context) -> Effects {
        let members: HashSet<&Name> = group.iter().map(|function| &function.name).collect();
        let mut effects = Self::NONE;

        for function in group {
            if !loops_end(function) {
                effects = effects | Self::MAY_NOT_END;
            }

            for value in function.blocks().iter().flat_map(|&block| function.instructions(block)) {
                let own = match function[value].op.callee() {
                    Some(Callee::Function(callee)) if members.contains(&function[callee]) => {
                        Self::MAY_NOT_END
                    }
                    _ if object_filled_by(function, value).is_some() => Self::NONE,
                    _ => Self::of_instruction(function, value, context),
                };
                effects = effects | own;
            }
        }

        effects
    }
}

impl BitOr for Effects {
    type Output = Effects;

    fn bitor(self, other: Effects) -> Effects {
        Effects(self.0 | other.0)
    }
}

/// If an instruction plainly stores to an object that this function allocated, that allocation.
pub(crate) fn object_filled_by(function: &Function, value: Value) -> Option<Value> {
    let Op::Store { .. } = function[value].op else { return None };

    let mut object = function[value].arguments[0];
    if let Op::Element { .. } = function[object].op {
        object = function[object].arguments[0];
    }

    is_allocation(function[object].op).then_some(object)
}

/// Whether an instruction's value is an object that did not exist before.
pub(crate) fn is_allocation(op: Op) -> bool {
    match op {
        Op::New(_) => true,
        Op::Call(Callee::Builtin(builtin)) => builtin.effect() == Effect::Allocates,
        _ => false,
    }
}
