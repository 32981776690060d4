//! Checks the rule of SSA form: a definition dominates its uses. Unreachable code is exempt.

use cranelift_entity::EntitySet;
use strata_base::message;

use super::Report;
use crate::Value;
use crate::analysis::{Dominators, Flow};

pub(super) fn check(report: &mut Report) {
    let function = report.function;
    let dominators = Dominators::new(&Flow::new(function));
    let mut seen = EntitySet::new();

    for &block in dominators.preorder() {
        let is_missing = |value: Value, seen: &EntitySet<Value>| {
            let home = function[value].block;

            home.is_some_and(|home| !seen.contains(value) || !dominators.dominates(home, block))
        };

        for value in function.nodes_in(block) {
            for &argument in &function[value].arguments {
                if is_missing(argument, &seen) {
                    report.fail(value, message!("tir-not-dominated", value = argument));
                }
            }
            seen.insert(value);
        }

        for edge in function.edges(block) {
            for (&argument, &phi) in edge.arguments.iter().zip(function.parameters(edge.to)) {
                if is_missing(argument, &seen) {
                    let problem =
                        message!("tir-phi-not-dominated", value = argument, block = block);
                    report.fail(phi, problem);
                }
            }
        }
    }
}
