//! That the steps of colouring are what they claim to be.

use std::collections::HashSet;

use strata_mir::*;

use crate::generate::random_function;
use crate::toy::{TOY, allocated_with, looping, text};

fn options(register_limit: Option<usize>) -> AllocationOptions {
    AllocationOptions { allocator: Allocator::GraphColouring, register_limit }
}

#[test]
fn the_copies_of_a_loop_are_coalesced() {
    let before = looping(|code, [sum, index]| [code.int(&[sum, index]), code.int(&[index])]);
    let rounds = trace_colouring(&before, &TOY, options(None));
    let is_merge = |step: &&(_, _)| matches!(step.0, ColouringStep::Coalesce { .. });

    assert_eq!(rounds.len(), 1);
    assert_eq!(rounds[0].steps.iter().filter(is_merge).count(), 4);
    assert!(!text(&allocated_with(&before, options(None))).contains("copy"));
}

#[test]
fn only_a_vertex_that_was_at_risk_is_spilled() {
    let mut kinds = HashSet::new();

    for seed in 0..100 {
        for round in trace_colouring(&random_function(seed, 10), &TOY, options(Some(4))) {
            let mut at_risk = HashSet::new();

            for (step, _) in round.steps {
                kinds.insert(std::mem::discriminant(&step));

                match step {
                    ColouringStep::RiskSpill { vertex, .. } => assert!(at_risk.insert(vertex)),
                    ColouringStep::Spill { vertex } => assert!(at_risk.contains(&vertex)),
                    _ => {}
                }
            }
        }
    }
    assert!(kinds.len() >= 7, "every step but crowding out is taken");
}

#[test]
fn the_graph_of_a_long_function_stays_small() {
    let rounds = trace_colouring(&random_function(1, 500), &TOY, options(Some(4)));

    assert!(matches!(rounds[0].steps[0].0, ColouringStep::CrowdOut { .. }));
    assert!(rounds.len() <= 8, "{} rounds", rounds.len());

    for Round { graph, .. } in rounds {
        let ranges: usize = graph.vertices.values().map(|vertex| vertex.ranges.len()).sum();

        assert!(graph.neighbours.values().map(Vec::len).sum::<usize>() <= 128 * ranges);
    }
}
