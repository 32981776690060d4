//! Predecessors, and the orders that one depth-first search gives.

use strata_base::Lists;

use crate::{Block, Function};

pub struct Flow {
    predecessors: Lists<Block, Block>,
    reverse_postorder: Vec<Block>,
    /// The blocks as the search first met them, each with the index of the one it came from.
    pub(super) preorder: Vec<(Block, usize)>,
}

impl Flow {
    pub fn new(function: &Function) -> Flow {
        let entry = function.entry();
        let mut predecessors: Lists<Block, Block> = Lists::new(function.block_limit());
        let mut preorder = Vec::with_capacity(function.blocks().len());
        let mut postorder = Vec::with_capacity(function.blocks().len());
        let mut path = vec![(entry, 0, function.edges(entry))];

        preorder.push((entry, 0));

        while let Some(&mut (block, index, ref mut edges)) = path.last_mut() {
            // Taking the last edge first puts the true side of a branch first in the end.
            let Some(edge) = edges.split_off_last() else {
                postorder.push(block);
                path.pop();
                continue;
            };

            if predecessors[edge.to].is_empty() && edge.to != entry {
                path.push((edge.to, preorder.len(), function.edges(edge.to)));
                preorder.push((edge.to, index));
            }
            predecessors[edge.to].push(block);
        }

        postorder.reverse();
        Flow { predecessors, reverse_postorder: postorder, preorder }
    }

    /// The reachable blocks that lead to a block, once for each edge.
    pub fn predecessors(&self, block: Block) -> &[Block] {
        &self.predecessors[block]
    }

    /// The reachable blocks, each before its successors except along an edge that closes a cycle.
    pub fn reverse_postorder(&self) -> &[Block] {
        &self.reverse_postorder
    }

    pub fn is_reachable(&self, block: Block) -> bool {
        block == self.reverse_postorder[0] || !self.predecessors[block].is_empty()
    }
}
