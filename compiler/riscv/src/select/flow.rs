//! What selection needs to know of the graph: an order, the loops, and how often each block runs.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;
use strata_base::arithmetic::Comparison;
use strata_base::side_table;
use strata_runtime::Builtin;
pub use strata_tir::analysis::Loop;
use strata_tir::analysis::{self, Dominators, Loops};
use strata_tir::{Block, Callee, Function, Op};

/// The guess at how many times a loop goes round, and at how much rarer an unlikely edge is.
const TRIPS: f32 = 16.0;
/// Deeper loops count as this deep, which keeps frequencies finite.
const DEEPEST: u32 = 8;
/// However many tests lead to a block, it is not thought rarer than this within its loop.
const RAREST: f32 = 1.0 / 1024.0;

pub struct Flow {
    /// The reachable blocks. Each is after its dominator, and those of each loop are together.
    pub order: Vec<Block>,
    dominators: Dominators,
    loops: Loops,
    frequencies: SecondaryMap<Block, f32>,
}

impl Flow {
    pub fn of(function: &Function) -> Flow {
        let graph = analysis::Flow::new(function);
        let dominators = Dominators::new(&graph);
        let loops = Loops::new(&graph, &dominators);

        let order = gather_loops(graph.reverse_postorder(), &loops);
        let mut flow = Flow { order, dominators, loops, frequencies: SecondaryMap::new() };

        flow.estimate_frequencies(function);
        flow
    }

    pub fn dominates(&self, above: Block, below: Block) -> bool {
        self.dominators.dominates(above, below)
    }

    pub fn depth(&self, block: Block) -> u32 {
        self.loops.innermost(block).map_or(0, |around| self.loops[around].depth)
    }

    pub fn frequency(&self, block: Block) -> f32 {
        self.frequencies[block]
    }

    pub fn is_loop_header(&self, block: Block) -> bool {
        self.loops.is_header(block)
    }

    pub fn contains(&self, around: Loop, block: Block) -> bool {
        self.loops.contains(around, block)
    }

    /// A block's innermost loop, and the last block that must run before that loop is entered.
    pub fn way_out(&self, block: Block) -> Option<(Loop, Block)> {
        let around = self.loops.innermost(block)?;
        let outside = self.dominators.parent(self.loops[around].header)?;

        // It may be in an earlier loop, and then there is nowhere between the two.
        (self.loops.innermost(outside) == self.loops[around].parent).then_some((around, outside))
    }

    /// Each block shares its frequency among its successors. What goes backwards is not counted:
    /// instead a header runs `TRIPS` times for each time that its loop is entered.
    fn estimate_frequencies(&mut self, function: &Function) {
        let mut inflow = side_table::<Block, f32>(function.block_limit());
        let mut is_unlikely = side_table::<Block, bool>(function.block_limit());

        inflow[function.entry()] = 1.0;
        for &block in &self.order {
            is_unlikely[block] = function.instructions(block).any(|value| {
                matches!(
                    function[value].op,
                    Op::Unreachable | Op::Call(Callee::Builtin(Builtin::GrowBuffer))
                )
            });
        }

        for &block in &self.order {
            let most = std::iter::repeat_n(TRIPS, self.depth(block).min(DEEPEST) as usize)
                .product::<f32>();
            let trips = if self.is_loop_header(block) { TRIPS } else { 1.0 };
            let frequency = (inflow[block] * trips).clamp(most * RAREST, most);

            let around = self.loops.innermost(block);
            let out_of_range = failed_range_test(function, block);
            let weight = |to: Block| {
                let leaves_loop = around.is_some_and(|around| !self.loops.contains(around, to));

                if leaves_loop || is_unlikely[to] || Some(to) == out_of_range {
                    1.0
                } else {
                    TRIPS - 1.0
                }
            };
            let total: f32 = function.successors(block).map(weight).sum();

            for to in function.successors(block) {
                inflow[to] += frequency * weight(to) / total;
            }
            self.frequencies[block] = frequency;
        }
    }
}

/// Where a block goes if an index is not below a length. An unsigned comparison is nearly always
/// such a test, and it nearly always holds.
fn failed_range_test(function: &Function, block: Block) -> Option<Block> {
    use Comparison::*;

    let branch = &function[function.terminator(block)];
    let condition = &function[*branch.arguments.first().filter(|_| branch.op == Op::Branch)?];

    let is_range_test = match condition.op {
        Op::Compare(LessUnsigned | LessOrEqualUnsigned) => true,
        // A constant index is kept on the right.
        Op::Compare(GreaterUnsigned | GreaterOrEqualUnsigned) => {
            function.as_constant(condition.arguments[1]).is_some()
        }
        _ => false,
    };

    is_range_test.then(|| function.edges(block)[1].to)
}

/// Moves the blocks of each loop up to its header, and otherwise keeps their order.
fn gather_loops(reverse_postorder: &[Block], loops: &Loops) -> Vec<Block> {
    let mut positions = SecondaryMap::<Block, u32>::new();
    let mut order = reverse_postorder.to_vec();

    for (&block, position) in order.iter().zip(0..) {
        positions[block] = position;
    }

    order.sort_by_cached_key(|&block| {
        let headers = loops.around(block).map(|around| loops[around].header);
        let mut path: SmallVec<[u32; 4]> =
            [block].into_iter().chain(headers).map(|block| positions[block]).collect();

        path.reverse();
        path
    });
    order
}
