//! The dominator tree. One block dominates another if every path to the other passes through it.
//!
//! The algorithm is Semi-NCA. It finds semidominators as Lengauer and Tarjan do, and then each
//! immediate dominator as the nearest common ancestor of a block's parent and its semidominator.

use std::ops::Range;

use cranelift_entity::SecondaryMap;

use super::Flow;
use crate::Block;

pub struct Dominators {
    nodes: SecondaryMap<Block, TreeNode>,
    preorder: Vec<Block>,
}

/// A block's subtree is a run of the preorder, which is what makes a query take constant time.
#[derive(Clone, Copy, Default)]
struct TreeNode {
    parent: Option<Block>,
    start: u32,
    /// Zero for an unreachable block.
    size: u32,
}

impl Dominators {
    pub fn new(flow: &Flow) -> Dominators {
        let mut nodes: SecondaryMap<Block, TreeNode> = SecondaryMap::new();

        for (index, parent) in immediate_dominators(flow).into_iter().enumerate().skip(1) {
            nodes[flow.preorder[index].0].parent = Some(flow.preorder[parent].0);
        }

        let blocks = flow.reverse_postorder();
        for &block in blocks.iter().rev() {
            nodes[block].size += 1;

            if let Some(parent) = nodes[block].parent {
                nodes[parent].size += nodes[block].size;
            }
        }

        let mut preorder = blocks.to_vec();
        let mut placed_below: SecondaryMap<Block, u32> = SecondaryMap::new();
        for &block in blocks {
            let Some(parent) = nodes[block].parent else { continue };

            nodes[block].start = nodes[parent].start + 1 + placed_below[parent];
            placed_below[parent] += nodes[block].size;
            preorder[nodes[block].start as usize] = block;
        }

        Dominators { nodes, preorder }
    }

    /// A reachable block dominates itself. An unreachable one is on neither side of the relation.
    pub fn dominates(&self, above: Block, below: Block) -> bool {
        let (above, below) = (self.nodes[above], self.nodes[below]);

        below.size > 0 && (above.start..above.start + above.size).contains(&below.start)
    }

    /// The immediate dominator.
    pub fn parent(&self, block: Block) -> Option<Block> {
        self.nodes[block].parent
    }

    pub fn children(&self, block: Block) -> impl Iterator<Item = Block> + '_ {
        let mut rest = self.subtree(block).get(1..).unwrap_or_default();

        std::iter::from_fn(move || {
            let child = *rest.first()?;
            rest = &rest[self.nodes[child].size as usize..];
            Some(child)
        })
    }

    /// The blocks that a block dominates, starting with itself.
    pub fn subtree(&self, block: Block) -> &[Block] {
        &self.preorder[self.span(block)]
    }

    /// Where a block's subtree lies in the preorder. It is empty for an unreachable block.
    pub fn span(&self, block: Block) -> Range<usize> {
        let TreeNode { start, size, .. } = self.nodes[block];

        start as usize..(start + size) as usize
    }

    /// Every reachable block, each followed by the others that it dominates.
    pub fn preorder(&self) -> &[Block] {
        &self.preorder
    }
}

/// Blocks are known here by their index in the depth-first search's preorder.
fn immediate_dominators(flow: &Flow) -> Vec<usize> {
    let mut index_of: SecondaryMap<Block, usize> = SecondaryMap::new();
    for (index, &(block, _)) in flow.preorder.iter().enumerate() {
        index_of[block] = index;
    }

    let mut dominator: Vec<usize> = flow.preorder.iter().map(|&(_, parent)| parent).collect();
    let mut semidominator = dominator.clone();
    let mut forest = Forest {
        ancestor: dominator.clone(),
        least: (0..dominator.len()).collect(),
        path: Vec::new(),
    };

    for index in (1..dominator.len()).rev() {
        for &predecessor in flow.predecessors(flow.preorder[index].0) {
            let candidate = forest.least_above(index_of[predecessor], index);
            semidominator[index] = semidominator[index].min(candidate);
        }
        forest.least[index] = semidominator[index];
    }

    for index in 1..dominator.len() {
        while dominator[index] > semidominator[index] {
            dominator[index] = dominator[dominator[index]];
        }
    }

    dominator
}

/// The search tree, whose paths are shortened as they are walked.
struct Forest {
    ancestor: Vec<usize>,
    /// The least semidominator between a block and its `ancestor`.
    least: Vec<usize>,
    path: Vec<usize>,
}

impl Forest {
    /// The least semidominator among `start` and those of its ancestors that come after `current`.
    fn least_above(&mut self, start: usize, current: usize) -> usize {
        let mut top = start;
        while self.ancestor[top] > current {
            self.path.push(top);
            top = self.ancestor[top];
        }

        while let Some(below) = self.path.pop() {
            self.least[below] = self.least[below].min(self.least[top]);
            self.ancestor[below] = self.ancestor[top];
            top = below;
        }

        self.least[start]
    }
}
