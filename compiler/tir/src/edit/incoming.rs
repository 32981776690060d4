//! The edges into each block, kept true through edits at a constant cost for each.

use std::ops::Index;

use strata_base::Lists;

use crate::{Block, Edge, Function};

/// An edge, known by its place among those that leave a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EdgeId {
    pub from: Block,
    pub index: u32,
}

impl Function {
    pub fn outgoing(&self, from: Block) -> impl Iterator<Item = EdgeId> + use<> {
        (0..self.edges(from).len() as u32).map(move |index| EdgeId { from, index })
    }

    pub(super) fn edge_mut(&mut self, edge: EdgeId) -> &mut Edge {
        &mut self.blocks[edge.from].edges[edge.index as usize]
    }
}

impl Index<EdgeId> for Function {
    type Output = Edge;

    fn index(&self, edge: EdgeId) -> &Edge {
        &self.edges(edge.from)[edge.index as usize]
    }
}

pub(super) struct Incoming {
    edges: Lists<Block, EdgeId>,
    /// For each edge out of a block, where it stands in its target's list.
    places: Lists<Block, u32>,
}

impl Incoming {
    pub fn new(function: &Function) -> Incoming {
        let mut incoming = Incoming {
            edges: Lists::new(function.block_limit()),
            places: Lists::new(function.block_limit()),
        };

        for edge in function.blocks().iter().flat_map(|&block| function.outgoing(block)) {
            incoming.add(edge, function[edge].to);
        }
        incoming
    }

    pub fn of(&self, block: Block) -> &[EdgeId] {
        &self.edges[block]
    }

    pub fn add(&mut self, edge: EdgeId, to: Block) {
        let (places, index) = (&mut self.places[edge.from], edge.index as usize);

        while places.len() <= index {
            places.push(0);
        }
        places[index] = self.edges[to].len() as u32;
        self.edges[to].push(edge);
    }

    pub fn remove(&mut self, edge: EdgeId, to: Block) {
        let place = self.places[edge.from][edge.index as usize];
        self.edges[to].swap_remove(place as usize);

        if let Some(moved) = self.edges[to].get(place as usize) {
            self.places[moved.from][moved.index as usize] = place;
        }
    }
}
