//! Questions about the control-flow graph that the steps after allocation share.

use cranelift_entity::SecondaryMap;
use strata_base::side_table;
use strata_mir::{Block, Function, Kind, Op};

use crate::TARGET;

pub fn ends_in(function: &Function, block: Block, kind: Kind) -> bool {
    TARGET.kind(&function[function.terminator(block)]) == Some(kind)
}

pub fn incoming_edge_counts(function: &Function) -> SecondaryMap<Block, u32> {
    let mut counts = side_table(function.blocks.len());

    for successor in function.order.iter().flat_map(|&block| function.successors(block)) {
        counts[successor] += 1;
    }
    counts
}

/// Where control really goes on entering each block.
///
/// A *hollow* block holds nothing but binds and a jump. It stays in the graph for the debugger's
/// sake, but it has no code: an edge that leads to it goes straight on to its destination.
pub struct Destinations(SecondaryMap<Block, Option<Block>>);

impl Destinations {
    pub fn of(function: &Function) -> Destinations {
        let mut destinations = SecondaryMap::<Block, Option<Block>>::new();
        let mut path = Vec::new();

        for &start in &function.order {
            let mut block = start;

            // Marking each block as its own destination first ends the walk round an empty loop.
            while destinations[block].is_none() {
                destinations[block] = Some(block);

                if block != function.entry() && only_jumps(function, block) {
                    path.push(block);
                    block = function[block].edges[0].to;
                }
            }

            for hollow in path.drain(..) {
                destinations[hollow] = destinations[block];
            }
        }
        Destinations(destinations)
    }

    pub fn get(&self, block: Block) -> Block {
        self.0[block].unwrap_or(block)
    }

    pub fn is_hollow(&self, block: Block) -> bool {
        self.get(block) != block
    }

    /// Each block that has code, in order, with the one that it runs on into.
    pub fn sequence(&self, function: &Function) -> Vec<(Block, Option<Block>)> {
        let solid = function.order.iter().copied().filter(|&block| !self.is_hollow(block));
        let following = solid.clone().skip(1).map(Some).chain([None]);

        solid.zip(following).collect()
    }
}

fn only_jumps(function: &Function, block: Block) -> bool {
    function.code(block).all(|node| function[node].op == Op::Jump)
}

/// Drops the blocks that no path from the entry leads to.
pub fn drop_unreachable(function: &mut Function) {
    let mut reached = side_table::<Block, bool>(function.blocks.len());

    mark_reachable(function, vec![function.entry()], &mut reached);
    function.order.retain(|&block| reached[block]);
}

pub fn mark_reachable(
    function: &Function,
    mut pending: Vec<Block>,
    reached: &mut SecondaryMap<Block, bool>,
) {
    while let Some(block) = pending.pop() {
        if !std::mem::replace(&mut reached[block], true) {
            pending.extend(function.successors(block));
        }
    }
}
