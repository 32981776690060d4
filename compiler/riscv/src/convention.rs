//! Where the LP64D calling convention puts each argument.

use strata_base::arithmetic::Type;
use strata_mir::{Class, PhysicalRegister};

use crate::register::{self, ARGUMENT_REGISTERS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    /// For a float this is an integer register, once the float registers are used up.
    Register(PhysicalRegister),
    /// The nth eight bytes above the stack pointer.
    Stack(u32),
}

/// A location for each argument, in order.
pub fn locate(types: impl IntoIterator<Item = Type>) -> impl Iterator<Item = Location> {
    let (mut integers, mut floats, mut stacked) = (0, 0, 0);

    types.into_iter().map(move |ty| {
        if ty.is_float() && floats < ARGUMENT_REGISTERS {
            floats += 1;
            Location::Register(register::argument(Class::Float, floats - 1))
        } else if integers < ARGUMENT_REGISTERS {
            integers += 1;
            Location::Register(register::argument(Class::Integer, integers - 1))
        } else {
            stacked += 1;
            Location::Stack(stacked - 1)
        }
    })
}

/// How many arguments go on the stack.
pub fn stack_words(types: impl IntoIterator<Item = Type>) -> usize {
    locate(types).filter(|location| matches!(location, Location::Stack(_))).count()
}

pub fn result_register(ty: Type) -> PhysicalRegister {
    register::argument(class_of(ty), 0)
}

pub fn class_of(ty: Type) -> Class {
    if ty.is_float() { Class::Float } else { Class::Integer }
}
