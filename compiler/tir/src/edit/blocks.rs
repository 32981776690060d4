//! Edits to the graph.

use smallvec::SmallVec;
use strata_base::{Fate, Invention, Origin};

use super::{At, EdgeId, Editor, Rewrite};
use crate::function::BlockData;
use crate::{Block, Edge, Op, Value};

impl Rewrite<'_, '_> {
    /// An empty block that prints directly after another. It needs [`terminate`](Self::terminate).
    pub fn new_block(&mut self, after: Block) -> Block {
        let block = self.function.blocks.push(BlockData::default());

        self.pending.add_block(block, after);
        block
    }

    /// Ends a block, in place of any terminator that it has.
    pub fn terminate(
        &mut self,
        block: Block,
        op: Op,
        arguments: &[Value],
        edges: impl IntoIterator<Item = Edge>,
        origin: Origin,
    ) -> Value {
        if let (_, Some(old)) = self.locate(At::End(block)) {
            self.remove(old);
        }

        self.give_edges(block, edges);
        self.pending.dominance_changed = true;
        self.insert(At::End(block), op, arguments, None, origin)
    }

    /// Turns a branch or switch into a jump along one of its edges.
    pub fn keep_only(&mut self, edge: EdgeId) {
        let kept = self.take_edges(edge.from).swap_remove(edge.index as usize);

        self.give_edges(edge.from, [kept]);
        self.change(self.terminator(edge.from), Op::Jump, &[]);
    }

    /// Gives an edge another target, and the arguments for it.
    pub fn redirect(&mut self, edge: EdgeId, new: Edge) {
        let (to, arguments) = (new.to, self.resolve_all(&new.arguments));
        let old = std::mem::replace(self.function.edge_mut(edge), Edge { to, arguments });

        self.incoming.remove(edge, old.to);
        self.incoming.add(edge, to);

        self.pending.dominance_changed = true;
        self.record(self.terminator(edge.from), Fate::Changed);
    }

    /// Changes what an edge gives to the parameter at `position` of its target.
    pub fn set_edge_argument(&mut self, edge: EdgeId, position: usize, argument: Value) {
        self.function.edge_mut(edge).arguments[position] = self.resolve(argument);
        self.record(self.parameters(self.target(edge))[position], Fate::Changed);
    }

    /// Puts a block on an edge, and returns it.
    pub fn split_edge(&mut self, edge: EdgeId) -> Block {
        let origin = self.origin(self.terminator(edge.from)).invented(Invention::EdgeBlock);
        let middle = self.new_block(edge.from);

        self.terminate(middle, Op::Jump, &[], [self.edge(edge)], origin);
        self.redirect(edge, middle.into());
        middle
    }

    /// Moves what follows a place to a new block, jumps there, and returns it.
    ///
    /// It takes time for each node that moves, so make several cuts in one block from last to first.
    pub fn split_block(&mut self, at: At, jump_origin: Origin) -> Block {
        let (block, first) = self.locate(at);
        let rest = self.new_block(block);

        self.move_rest(block, first, rest);
        self.give_edges(block, [rest.into()]);
        self.insert(At::End(block), Op::Jump, &[], None, jump_origin);
        rest
    }

    /// Appends to a block the one that it jumps to, which has no other way in.
    pub fn absorb_successor(&mut self, block: Block) {
        let Edge { to, arguments } = self.edge(EdgeId { from: block, index: 0 });
        assert_eq!(self.incoming(to).len(), 1, "the successor has no other way in");

        self.remove(self.terminator(block));
        for (phi, argument) in self.parameters(to).to_vec().into_iter().zip(arguments).rev() {
            self.replace(phi, argument);
        }

        self.move_rest(to, self.function.blocks[to].first, block);
        self.pending.remove_block(to);
    }

    /// Removes a block and all that is in it. By the end of the pass no edge may lead to it.
    pub fn remove_block(&mut self, block: Block) {
        let nodes: Vec<Value> = self.function.nodes_in(block).collect();

        for value in nodes.into_iter().rev() {
            self.remove(value);
        }
        self.pending.remove_block(block);
    }

    /// Moves the nodes from `first` on, and the edges, to the end of another block.
    fn move_rest(&mut self, from: Block, first: Option<Value>, to: Block) {
        let mut next = first;
        while let Some(value) = next {
            next = self.function[value].next;

            self.unlink(value);
            self.function.link(value, to, None);
        }

        let edges = self.take_edges(from);
        self.give_edges(to, edges);
    }

    pub(super) fn take_edges(&mut self, block: Block) -> SmallVec<[Edge; 2]> {
        let Editor { function, incoming, .. } = self.editor;

        for edge in function.outgoing(block) {
            incoming.remove(edge, function[edge].to);
        }
        std::mem::take(&mut function.blocks[block].edges)
    }

    /// The block has none yet.
    pub(super) fn give_edges(&mut self, block: Block, edges: impl IntoIterator<Item = Edge>) {
        let resolved = |edge: Edge| Edge { arguments: self.resolve_all(&edge.arguments), ..edge };
        let edges = edges.into_iter().map(resolved).collect();

        let Editor { function, incoming, .. } = self.editor;
        function.blocks[block].edges = edges;
        for edge in function.outgoing(block) {
            incoming.add(edge, function[edge].to);
        }
    }
}
