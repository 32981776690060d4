//! The names of a function's variables, slots and layouts, which need not be unique until printed.

use std::fmt::{self, Display};

use cranelift_entity::{EntitySet, PrimaryMap};
use strata_base::{HashMap, Name};

use super::lexer::Spelled;
use crate::{Function, Shape, Slot, Variable};

/// The `ordinal`th thing of its kind that is called `name`, counting from 1.
///
/// Things that are no longer used still count, so that a name stays the same from pass to pass.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Local {
    /// `None` for a slot that holds no variable.
    pub name: Option<Name>,
    pub ordinal: u32,
}

impl Display for Local {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (&self.name, self.ordinal) {
            (Some(name), 1) => Spelled(name).fmt(out),
            (Some(name), ordinal) => write!(out, "{}#{ordinal}", Spelled(name)),
            (None, ordinal) => write!(out, "#{ordinal}"),
        }
    }
}

pub struct Locals {
    pub variables: PrimaryMap<Variable, Local>,
    pub slots: PrimaryMap<Slot, Local>,
    pub shapes: PrimaryMap<Shape, Local>,
}

impl Locals {
    pub fn new(function: &Function) -> Locals {
        let mut name_variable = namer();
        let variables: PrimaryMap<Variable, Local> =
            function.variables.values().map(|data| name_variable(Some(&data.name))).collect();

        let mut name_temporary = namer();
        let mut housed = EntitySet::new();
        let slots = function.slots.values().map(|data| match data.variable {
            Some(variable) if housed.insert(variable) => variables[variable].clone(),
            _ => name_temporary(None),
        });
        let slots = slots.collect();

        let mut name_shape = namer();
        let shapes = function.shapes.iter().map(|data| name_shape(Some(&data.name))).collect();

        Locals { variables, slots, shapes }
    }
}

fn namer<'a>() -> impl FnMut(Option<&'a Name>) -> Local {
    let mut counts = HashMap::default();

    move |name| {
        let count = counts.entry(name).or_insert(0);
        *count += 1;

        Local { name: name.cloned(), ordinal: *count }
    }
}
