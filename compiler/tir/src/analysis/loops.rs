//! Natural loops, and how they nest.
//!
//! An edge to a block that dominates its source is a back edge, and that block is a header. Its
//! loop is what can reach a back edge without passing the header. A cycle that can be entered at
//! two places has no header, and is not a loop here.

use std::ops::Index;

use cranelift_entity::{PrimaryMap, SecondaryMap};
use strata_base::id;

use super::{Dominators, Flow};
use crate::Block;

id! {
    pub struct Loop = "loop"
}

pub struct LoopData {
    pub header: Block,
    /// The source of each back edge.
    pub latches: Vec<Block>,
    /// In reverse postorder, so the header is first. Those of inner loops are included.
    pub blocks: Vec<Block>,
    pub parent: Option<Loop>,
    /// An outermost loop has depth 1.
    pub depth: u32,
}

#[derive(Default)]
pub struct Loops {
    loops: PrimaryMap<Loop, LoopData>,
    innermost: SecondaryMap<Block, Option<Loop>>,
}

impl Loops {
    pub fn new(flow: &Flow, dominators: &Dominators) -> Loops {
        let mut forest = Loops::default();

        for &header in flow.reverse_postorder().iter().rev() {
            let sources = flow.predecessors(header).iter().copied();
            let latches: Vec<_> =
                sources.filter(|&source| dominators.dominates(header, source)).collect();

            if !latches.is_empty() {
                forest.discover(header, latches, flow);
            }
        }

        for &block in flow.reverse_postorder() {
            let mut around = forest.innermost[block];
            let depth = forest.around(block).count() as u32;

            while let Some(data) = around.map(|id| &mut forest.loops[id]) {
                if data.header == block {
                    data.depth = depth;
                }
                data.blocks.push(block);
                around = data.parent;
            }
        }

        forest
    }

    /// Every loop, each before the one that holds it.
    pub fn inner_first(&self) -> impl DoubleEndedIterator<Item = Loop> + use<> {
        self.loops.keys()
    }

    pub fn innermost(&self, block: Block) -> Option<Loop> {
        self.innermost[block]
    }

    /// The loops that hold a block, from the innermost outwards.
    pub fn around(&self, block: Block) -> impl Iterator<Item = Loop> + '_ {
        std::iter::successors(self.innermost[block], |&inner| self.loops[inner].parent)
    }

    pub fn contains(&self, id: Loop, block: Block) -> bool {
        self.around(block).any(|around| around == id)
    }

    pub fn is_header(&self, block: Block) -> bool {
        self.innermost[block].is_some_and(|id| self.loops[id].header == block)
    }

    /// Walks back from the latches. Inner loops were found earlier, and are crossed in one step.
    fn discover(&mut self, header: Block, latches: Vec<Block>, flow: &Flow) {
        let mut pending = latches.clone();
        let id = self.loops.push(LoopData {
            header,
            latches,
            blocks: Vec::new(),
            parent: None,
            depth: 0,
        });
        self.innermost[header] = Some(id);

        while let Some(block) = pending.pop() {
            match self.around(block).last() {
                None => {
                    self.innermost[block] = Some(id);
                    pending.extend(flow.predecessors(block));
                }
                Some(inner) if inner != id => {
                    self.loops[inner].parent = Some(id);
                    pending.extend(flow.predecessors(self.loops[inner].header));
                }
                Some(_) => {}
            }
        }
    }
}

impl Index<Loop> for Loops {
    type Output = LoopData;

    fn index(&self, id: Loop) -> &LoopData {
        &self.loops[id]
    }
}
