//! What a caller needs in order to inline a function: its code, and the figures to decide by.

use cranelift_entity::EntitySet;
use serde::{Deserialize, Serialize};
use strata_base::Name;
use strata_tir::analysis::Flow;
use strata_tir::{Callee, Function, Op, Value};

/// A larger function is never inlined, so no summary holds more code than this.
pub const LARGEST: usize = 300;

/// Code can shrink to nothing, but each inlined call leaves a frame for the call stack.
pub const MOST_FRAMES: usize = 100;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Body {
    pub function: Function,
    pub size: usize,
    pub has_loop: bool,
    pub returns_new_object: bool,
    /// What it does with each parameter.
    pub roles: Vec<Role>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Unused,
    Used,
    /// It is called as a closure.
    Called,
}

/// Why no caller can inline a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NoBody {
    TooLarge {
        size: usize,
    },
    TooManyFrames {
        frames: usize,
    },
    Recursive,
    /// In a caller, the tail call would have to become one that uses stack.
    HasTailCall,
}

impl Body {
    /// `calls_back` says whether a callee may come to call this function in turn.
    pub fn of(function: &Function, calls_back: impl Fn(&Name) -> bool) -> Result<Body, NoBody> {
        let (size, frames) = (size_of(function), function.provenance.inlined.len());
        if size > LARGEST {
            return Err(NoBody::TooLarge { size });
        }
        if frames > MOST_FRAMES {
            return Err(NoBody::TooManyFrames { frames });
        }

        let (mut used, mut called) = (EntitySet::new(), EntitySet::new());
        let mut returns_new_object = false;

        for value in instructions(function) {
            let arguments = &function[value].arguments;
            used.extend(function.operands(value));

            match function[value].op {
                Op::TailCall(_) => return Err(NoBody::HasTailCall),
                Op::Call(Callee::Function(callee)) if calls_back(&function[callee]) => {
                    return Err(NoBody::Recursive);
                }
                Op::Call(Callee::Indirect) => called.extend(arguments.iter().take(2).copied()),
                Op::Return => {
                    returns_new_object |= arguments.iter().any(|&it| may_be_new(function, it));
                }
                _ => {}
            }
        }

        let role = |&parameter: &Value| match parameter {
            _ if called.contains(parameter) => Role::Called,
            _ if used.contains(parameter) => Role::Used,
            _ => Role::Unused,
        };

        Ok(Body {
            function: function.clone(),
            size,
            has_loop: has_cycle(function),
            returns_new_object,
            roles: function.parameters(function.entry()).iter().map(role).collect(),
        })
    }
}

/// How many instructions a function has. Jumps and returns mostly vanish, and are not counted.
pub fn size_of(function: &Function) -> usize {
    instructions(function).filter(|&it| !matches!(function[it].op, Op::Jump | Op::Return)).count()
}

fn instructions(function: &Function) -> impl Iterator<Item = Value> + '_ {
    function.blocks().iter().flat_map(|&block| function.instructions(block))
}

/// Whether a value is a `new`, or a phi that is given one.
fn may_be_new(function: &Function, value: Value) -> bool {
    let is_new = |value: Value| matches!(function[value].op, Op::New(_));
    let mut edges = function.blocks().iter().flat_map(|&block| function.edges(block));

    is_new(value)
        || edges.any(|edge| {
            let mut inputs = function.parameters(edge.to).iter().zip(&edge.arguments);
            inputs.any(|(&phi, &input)| phi == value && is_new(input))
        })
}

/// In a graph with no cycle, every edge leads forwards in reverse postorder.
fn has_cycle(function: &Function) -> bool {
    let mut passed = EntitySet::new();

    Flow::new(function).reverse_postorder().iter().any(|&block| {
        passed.insert(block);
        function.successors(block).any(|successor| passed.contains(successor))
    })
}
