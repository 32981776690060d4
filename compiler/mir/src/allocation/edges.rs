//! Finds room for the moves on an edge.
//!
//! They go at the end of the edge's source if it is the only way out, or at the start of its
//! target if it is the only way in. Any other edge is critical and needs a block of its own, with
//! a jump. To save that jump, above all on a loop's back edge, we make the moves before the branch
//! whenever they do no harm on its other edge.

use cranelift_entity::SecondaryMap;
use strata_base::side_table;

use super::transfers::{End, Site, Transfers};
use super::{Analysis, Assignment};
use crate::{Block, Function};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Room {
    BeforeTerminator,
    StartOfTarget,
    OwnBlock,
}

/// The share of a latch's runs that go round the loop again.
const BACK_EDGE_SHARE: f32 = 0.9;

/// The edges that have moves, each as its source and its index there, and where those moves go.
pub fn find_room(
    function: &Function,
    analysis: &Analysis,
    assignment: &Assignment,
    transfers: &Transfers,
) -> Vec<(Block, usize, Room)> {
    let mut entries = side_table::<Block, u32>(function.blocks.len());

    for successor in function.order.iter().flat_map(|&block| function.successors(block)) {
        entries[successor] += 1;
    }

    let finder = RoomFinder { function, analysis, assignment, transfers, entries };
    let mut rooms = Vec::new();

    for &block in &function.order {
        let edges = &function[block].edges;
        let mut may_hoist = true;

        for (index, edge) in edges.iter().enumerate() {
            let room = if transfers.at(Site::Edge(block, index)).is_empty() {
                continue;
            } else if edges.len() == 1 {
                Room::BeforeTerminator
            } else if finder.entries[edge.to] == 1 && function[edge.to].parameters.is_empty() {
                Room::StartOfTarget
            } else if may_hoist
                && finder.can_hoist(block, index)
                && finder.hoisting_pays(block, index)
            {
                may_hoist = false;
                Room::BeforeTerminator
            } else {
                Room::OwnBlock
            };

            rooms.push((block, index, room));
        }
    }
    rooms
}

struct RoomFinder<'a> {
    function: &'a Function,
    analysis: &'a Analysis,
    assignment: &'a Assignment<'a>,
    transfers: &'a Transfers,
    /// How many edges lead to each block.
    entries: SecondaryMap<Block, u32>,
}

impl RoomFinder<'_> {
    /// Whether an edge's moves overwrite nothing that the branch or its other edge reads.
    fn can_hoist(&self, block: Block, index: usize) -> bool {
        let function = self.function;
        let position = self.analysis.timeline.span(block).end - 2;
        let mut in_use = self.transfers.occupied[function[block].edges[1 - index].to];

        for transfer in self.transfers.at(Site::Edge(block, 1 - index)) {
            in_use |= transfer.from.register_bit();
        }
        for &operand in &function[function.terminator(block)].arguments {
            let register = self.assignment.register_at(operand, position);
            in_use |= End { operand, register }.register_bit();
        }

        self.transfers.at(Site::Edge(block, index)).iter().all(|transfer| {
            match transfer.to.register {
                Some(_) => in_use & transfer.to.register_bit() == 0,
                None => transfer.is_spill(),
            }
        })
    }

    /// Hoisted moves run on both edges, which has to cost no more than the jump that they save.
    fn hoisting_pays(&self, block: Block, index: usize) -> bool {
        let timeline = &self.analysis.timeline;
        let source = timeline.span(block);
        let [taken, other] =
            [index, 1 - index].map(|index| timeline.span(self.function[block].edges[index].to));

        let share = if taken.start <= source.start {
            BACK_EDGE_SHARE
        } else if other.start <= source.start {
            1.0 - BACK_EDGE_SHARE
        } else if self.entries[other.block] == 1 {
            1.0 - other.frequency / source.frequency
        } else {
            0.5
        };

        let moves = self.transfers.at(Site::Edge(block, index)).len() as f32;
        moves <= (moves + 1.0) * share
    }
}
