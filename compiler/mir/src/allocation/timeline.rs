//! A function laid out on a line, which is what live ranges are measured along.
//!
//! Each block's heading and each instruction takes two positions. An instruction reads its
//! arguments at the first, which is even, and writes its result at the second. A block's
//! parameters are written at the second position of its heading. Binds take no room.
//! The allocator's own moves go in the gap in front of an even position.

use cranelift_entity::SecondaryMap;
use strata_base::side_table;

use crate::{Block, Function};

pub type Position = u32;

/// The position at which the instruction that holds `position` reads its arguments.
pub fn gap_before(position: Position) -> Position {
    position & !1
}

/// The positions from a loop's header to the end of its last block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loop {
    pub start: Position,
    pub end: Position,
    parent: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct BlockSpan {
    pub block: Block,
    pub start: Position,
    pub end: Position,
    pub frequency: f32,
    innermost_loop: Option<usize>,
}

pub struct Timeline {
    /// In the function's order.
    pub spans: Vec<BlockSpan>,
    ranks: SecondaryMap<Block, u32>,
    /// For each pair of positions, the index of the span that holds it.
    ranks_by_position: Vec<u32>,
    loops: Vec<Loop>,
}

impl Timeline {
    pub fn new(function: &Function) -> Timeline {
        let mut timeline = Timeline {
            spans: Vec::with_capacity(function.order.len()),
            ranks: side_table(function.blocks.len()),
            ranks_by_position: Vec::with_capacity(function.nodes.len() + function.order.len()),
            loops: Vec::new(),
        };

        for (rank, &block) in (0..).zip(&function.order) {
            let start = timeline.end();
            let lines = 1 + function.code(block).count();
            timeline.ranks_by_position.extend(std::iter::repeat_n(rank, lines));

            // Frequencies are divided by each other, so none may be zero.
            let frequency = function[block].frequency.max(1e-6);
            let end = timeline.end();

            timeline.ranks[block] = rank;
            timeline.spans.push(BlockSpan { block, start, end, frequency, innermost_loop: None });
        }

        timeline.find_loops(function);
        timeline
    }

    pub fn end(&self) -> Position {
        2 * self.ranks_by_position.len() as Position
    }

    /// A block's index in the function's order.
    pub fn rank(&self, block: Block) -> usize {
        self.ranks[block] as usize
    }

    pub fn rank_at(&self, position: Position) -> usize {
        self.ranks_by_position[position as usize / 2] as usize
    }

    pub fn span(&self, block: Block) -> &BlockSpan {
        &self.spans[self.rank(block)]
    }

    pub fn span_at(&self, position: Position) -> &BlockSpan {
        &self.spans[self.rank_at(position)]
    }

    pub fn frequency_at(&self, position: Position) -> f32 {
        self.span_at(position).frequency
    }

    /// How often an edge is taken. A branch shares out its runs by how often its targets run.
    pub fn edge_frequency(&self, function: &Function, from: Block, to: Block) -> f32 {
        let source = self.span(from).frequency;
        let weight = |target| self.span(target).frequency.min(source);

        source * weight(to) / function.successors(from).map(weight).sum::<f32>()
    }

    /// The loops that hold a position, innermost first.
    pub fn loops_around(&self, position: Position) -> impl Iterator<Item = &Loop> {
        let lookup = |index: Option<usize>| index.map(|index| &self.loops[index]);
        let innermost = lookup(self.span_at(position).innermost_loop);

        std::iter::successors(innermost, move |inner| lookup(inner.parent))
    }

    /// The outermost loop that holds `position` and starts at or after `earliest`.
    pub fn outermost_loop(&self, position: Position, earliest: Position) -> Option<&Loop> {
        self.loops_around(position).take_while(|around| around.start >= earliest).last()
    }

    /// Every backward edge makes a loop. One that overlaps a later loop grows to hold it.
    fn find_loops(&mut self, function: &Function) {
        let mut ends = vec![0; self.spans.len()];

        for span in &self.spans {
            for header in function.successors(span.block) {
                if self.span(header).start <= span.start {
                    ends[self.rank(header)] = span.end;
                }
            }
        }

        let mut open = None::<usize>;

        for (span, end) in self.spans.iter_mut().zip(ends) {
            while let Some(finished) = open.filter(|&index| self.loops[index].end <= span.start) {
                open = self.loops[finished].parent;
            }

            if end > 0 {
                let mut outer = open;
                while let Some(index) = outer.filter(|&index| self.loops[index].end < end) {
                    self.loops[index].end = end;
                    outer = self.loops[index].parent;
                }

                self.loops.push(Loop { start: span.start, end, parent: open });
                open = Some(self.loops.len() - 1);
            }
            span.innermost_loop = open;
        }
    }
}
