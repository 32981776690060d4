//! Dominance frontiers: the blocks at which a block's dominance ends, because another path joins.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;
use strata_base::{IndexMap, IndexSet};

use super::{Dominators, Flow};
use crate::Block;

pub struct Frontiers {
    frontiers: SecondaryMap<Block, SmallVec<[Block; 2]>>,
}

/// Where the values that some blocks define can first meet other values.
pub struct IteratedFrontier {
    /// The first blocks and then the other joins, in the order in which their frontiers were added.
    pub visited: IndexSet<Block>,
    /// Each join, with the block in whose frontier it was first found.
    pub joins: IndexMap<Block, Block>,
}

impl Frontiers {
    /// A join is in the frontier of each block from a predecessor up to the join's own dominator.
    pub fn new(flow: &Flow, dominators: &Dominators) -> Frontiers {
        let mut frontiers: SecondaryMap<Block, SmallVec<_>> = SecondaryMap::new();

        for &join in flow.reverse_postorder() {
            for &predecessor in flow.predecessors(join) {
                let climb = std::iter::successors(Some(predecessor), |&at| dominators.parent(at));

                for block in climb.take_while(|&block| Some(block) != dominators.parent(join)) {
                    // The climb from another predecessor has already been this way.
                    if frontiers[block].last() == Some(&join) {
                        break;
                    }
                    frontiers[block].push(join);
                }
            }
        }

        Frontiers { frontiers }
    }

    pub fn of(&self, block: Block) -> &[Block] {
        &self.frontiers[block]
    }

    /// The frontiers of these blocks, the frontiers of the joins in those, and so on.
    pub fn iterated(&self, blocks: impl IntoIterator<Item = Block>) -> IteratedFrontier {
        let mut visited: IndexSet<Block> = blocks.into_iter().collect();
        let mut joins = IndexMap::default();

        let mut next = 0;
        while let Some(&block) = visited.get_index(next) {
            for &join in self.of(block) {
                joins.entry(join).or_insert(block);
                visited.insert(join);
            }
            next += 1;
        }

        IteratedFrontier { visited, joins }
    }
}
