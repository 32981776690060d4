//! The analyses against their definitions, on random graphs.

use std::collections::BTreeSet;

use strata_tir::analysis::{Dominators, Flow, Frontiers, Loops};
use strata_tir::{Block, Function};

use crate::valid;

fn random_graph(seed: u64) -> Function {
    let mut random = fastrand::Rng::with_seed(seed);
    let count = random.usize(2..14);
    let mut text = String::from("fn @f(c: bool) {\n");

    for block in 0..count {
        let (yes, no) = (random.usize(1..count), random.usize(1..count));

        text += &match random.usize(..8) {
            0 => format!("b{block}:\n return\n"),
            1..4 => format!("b{block}:\n jump b{yes}\n"),
            _ => format!("b{block}:\n branch c, b{yes}, b{no}\n"),
        };
    }

    valid(&(text + "}")).functions.remove(0)
}

fn reached_avoiding(function: &Function, start: Block, avoided: Block) -> BTreeSet<Block> {
    let mut reached = BTreeSet::new();
    let mut pending = vec![start];

    while let Some(block) = pending.pop() {
        if block != avoided && reached.insert(block) {
            pending.extend(function.successors(block));
        }
    }
    reached
}

#[test]
fn dominators_frontiers_and_loops_meet_their_definitions() {
    for function in (0..1000).map(random_graph) {
        let flow = Flow::new(&function);
        let tree = Dominators::new(&flow);
        let (frontiers, loops) = (Frontiers::new(&flow, &tree), Loops::new(&flow, &tree));

        for &above in flow.reverse_postorder() {
            let bypassed = reached_avoiding(&function, function.entry(), above);
            let dominated = |block: &&Block| !bypassed.contains(block);
            let latches: Vec<_> = flow.predecessors(above).iter().filter(dominated).collect();

            assert_eq!(loops.is_header(above), !latches.is_empty());
            assert!(tree.children(above).all(|child| tree.parent(child) == Some(above)));

            for &block in flow.reverse_postorder() {
                let strictly = block != above && dominated(&&block);
                let borders = flow.predecessors(block).iter().any(|source| dominated(&source));

                assert_eq!(tree.dominates(above, block), dominated(&&block), "{function}");
                assert_eq!(frontiers.of(above).contains(&block), borders && !strictly);

                if let Some(id) = loops.innermost(above).filter(|_| !latches.is_empty()) {
                    let onwards = reached_avoiding(&function, block, above);
                    let inside = block == above || latches.iter().any(|it| onwards.contains(it));

                    assert_eq!(loops.contains(id, block), inside, "{function}");
                    assert_eq!(loops[id].blocks.contains(&block), inside);
                }
            }
        }
    }
}
