//! What dominates a block, what it dominates, and where that ends.

use std::iter::successors;

use strata_base::message;
use strata_tir::Block;

use super::{Dominance, Role, Step, set};

impl Dominance<'_> {
    /// `None` if no block has that label.
    pub fn explain_block(&self, label: &str) -> Option<Vec<Step>> {
        let block = *self.function.blocks().iter().find(|block| block.to_string() == label)?;

        let mut steps = match self.flow.is_reachable(block) {
            true => vec![self.above(block), self.below(block), self.frontier(block)],
            false => {
                vec![Step::new("unreachable", message!("dominance-unreachable", block = block))]
            }
        };

        steps[0].roles.push((block, Role::Chosen));
        steps[0].focus = Some(block);
        Some(steps)
    }

    fn above(&self, block: Block) -> Step {
        let parent = |&block: &Block| self.dominators.parent(block);
        let above: Vec<_> = successors(parent(&block), parent).collect();

        let sentence = match above.first() {
            None => message!("dominance-entry", block = block),
            Some(parent) => message!(
                "dominance-dominators",
                block = block,
                parent = parent,
                blocks = set(&above),
                count: Count = above.len(),
            ),
        };

        Step::new("dominators", sentence).giving(Role::Dominator, &above)
    }

    fn below(&self, block: Block) -> Step {
        let below = &self.dominators.subtree(block)[1..];

        let sentence = message!(
            "dominance-dominated",
            block = block,
            blocks = set(below),
            count: Count = below.len(),
        );

        Step::new("dominated", sentence).giving(Role::Dominated, below)
    }

    fn frontier(&self, block: Block) -> Step {
        let frontier = self.frontiers.of(block);

        let sentence = match frontier {
            [] => message!("dominance-no-frontier", block = block),
            _ if frontier.contains(&block) => {
                message!("dominance-own-frontier", block = block, blocks = set(frontier))
            }
            _ => message!("dominance-frontier", block = block, blocks = set(frontier)),
        };
        let edges = frontier.iter().flat_map(|&join| self.edges_into(join, block)).collect();

        Step { edges, ..Step::new("frontier", sentence).giving(Role::Frontier, frontier) }
    }
}
