//! Dominance frontiers: the blocks at which a block's dominance ends, because another path joins.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::{Dominators, Flow};
use crate::Block;

pub struct Frontiers {
    frontiers: SecondaryMap<Block, SmallVec<[Block; 2]>>,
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
}
