//! Where each value is used. A bind is not a use, and the uses of constants are not kept.

use cranelift_entity::SecondaryMap;
use strata_base::side_table;

use crate::{EdgeId, Function, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    /// An argument of this instruction.
    Argument(Value),
    /// What an edge gives to a phi.
    Input { edge: EdgeId, phi: Value },
}

/// A linked list for each value, all in one array.
pub struct Uses {
    first: SecondaryMap<Value, Option<u32>>,
    links: Vec<(Use, Option<u32>)>,
}

impl Uses {
    pub fn new(function: &Function) -> Uses {
        let mut first = side_table(function.value_limit());
        let mut links = Vec::with_capacity(function.value_limit());
        let mut add = |value: Value, place: Use| {
            if !function[value].op.is_constant() {
                let head: &mut Option<u32> = &mut first[value];
                links.push((place, head.replace(links.len() as u32)));
            }
        };

        for &block in function.blocks() {
            for user in function.instructions(block) {
                function[user].arguments.iter().for_each(|&value| add(value, Use::Argument(user)));
            }

            for edge in function.outgoing(block) {
                let phis = function.parameters(function[edge].to);

                for (&value, &phi) in function[edge].arguments.iter().zip(phis) {
                    add(value, Use::Input { edge, phi });
                }
            }
        }

        Uses { first, links }
    }

    pub fn of(&self, value: Value) -> impl Iterator<Item = Use> + '_ {
        let link = |index: Option<u32>| Some(self.links[index? as usize]);

        std::iter::successors(link(self.first[value]), move |&(_, next)| link(next))
            .map(|(place, _)| place)
    }
}
