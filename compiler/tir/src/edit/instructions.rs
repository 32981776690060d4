//! Edits to instructions and phis.

use strata_base::arithmetic::Type;
use strata_base::{Fate, Origin};

use super::{EdgeId, Editor, Rewrite};
use crate::{Block, Op, Value};

/// A place between instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum At {
    /// After the block's phis.
    Start(Block),
    Before(Value),
    /// In front of the block's terminator, if it has one yet.
    End(Block),
}

impl Rewrite<'_, '_> {
    pub fn insert(
        &mut self,
        at: At,
        op: Op,
        arguments: &[Value],
        ty: Option<Type>,
        origin: Origin,
    ) -> Value {
        let (block, next) = self.locate(at);
        let arguments = self.resolve_all(arguments);
        let value = self.function.new_node(op, &arguments, ty, origin);

        self.function.link(value, block, next);
        self.record(value, Fate::Made);
        value
    }

    /// Removes an instruction or phi, and gives its uses to `new`, which must dominate it.
    ///
    /// That takes every use, so `new` cannot itself be computed from `old`.
    pub fn replace(&mut self, old: Value, new: Value) {
        let new = self.resolve(new);
        assert_ne!(old, new, "a value cannot replace itself");

        self.take_out(old);
        self.pending.remove_value(old, Some(new));
        self.record(old, Fate::ReplacedBy(new.into()));
    }

    /// Replaces a node by one that does the same work, and which now leads back to both origins.
    pub fn merge(&mut self, absorbed: Value, kept: Value) {
        let origin = self.origin(absorbed);

        self.function.provenance.merged.push((kept.into(), origin));
        self.replace(absorbed, kept);
    }

    /// Removes an instruction or phi. By the end of the pass only binds may still name it.
    pub fn remove(&mut self, value: Value) {
        self.take_out(value);
        self.pending.remove_value(value, None);
        self.record(value, Fate::Removed);
    }

    pub fn move_to(&mut self, value: Value, at: At) {
        self.unlink(value);

        let (block, next) = self.locate(at);
        self.function.link(value, block, next);

        self.pending.dominance_changed |= self.ty(value).is_some();
        self.record(value, Fate::Moved);
    }

    /// Makes an instruction do something else. It keeps its id, type, origin and edges.
    pub fn change(&mut self, value: Value, op: Op, arguments: &[Value]) {
        let arguments = self.resolve_all(arguments);
        let node = &mut self.function.nodes[value];

        (node.op, node.arguments) = (op, arguments);
        self.record(value, Fate::Changed);
    }

    pub fn set_argument(&mut self, value: Value, index: usize, argument: Value) {
        self.function.nodes[value].arguments[index] = self.resolve(argument);
        self.record(value, Fate::Changed);
    }

    /// Changes the operands of one instruction or bind, those on a terminator's edges included.
    pub fn map_operands(&mut self, value: Value, mut map: impl FnMut(Value) -> Value) {
        let Editor { function, pending, .. } = self.editor;
        let node = &mut function.nodes[value];
        let edges = match node.block.filter(|_| node.op.is_terminator()) {
            Some(block) => function.blocks[block].edges.as_mut_slice(),
            None => &mut [],
        };

        let mut has_changed = false;
        let on_edges = edges.iter_mut().flat_map(|edge| &mut edge.arguments);
        for operand in node.arguments.iter_mut().chain(on_edges) {
            let old = pending.resolve(*operand);

            *operand = pending.resolve(map(old));
            has_changed |= *operand != old;
        }

        if has_changed {
            self.record(value, Fate::Changed);
        }
    }

    /// Adds a last phi to a block. `input` gives its value on each edge that leads there now.
    pub fn add_parameter(
        &mut self,
        block: Block,
        ty: Type,
        origin: Origin,
        mut input: impl FnMut(EdgeId) -> Value,
    ) -> Value {
        let Editor { function, pending, incoming, .. } = self.editor;
        let phi = function.new_node(Op::Parameter, &[], Some(ty), origin);

        function.nodes[phi].block = Some(block);
        function.blocks[block].parameters.push(phi);
        for &edge in incoming.of(block) {
            function.edge_mut(edge).arguments.push(pending.resolve(input(edge)));
        }

        self.record(phi, Fate::Made);
        phi
    }

    /// The block of a place, and the node that follows it.
    pub(super) fn locate(&self, at: At) -> (Block, Option<Value>) {
        match at {
            At::Start(block) => (block, self.function.blocks[block].first),
            At::Before(next) => (self.block_of(next).expect("it is in a block"), Some(next)),
            At::End(block) => {
                let last = self.function.blocks[block].last;

                (block, last.filter(|&last| self.op(last).is_terminator()))
            }
        }
    }

    /// A phi takes its edge arguments with it, and a terminator its edges.
    fn take_out(&mut self, value: Value) {
        let block = self.block_of(value).expect("it is in a block");

        if self.op(value).is_terminator() {
            self.take_edges(block);
        }
        if self.op(value) != Op::Parameter {
            return self.unlink(value);
        }

        assert_ne!(block, self.entry(), "a function keeps its parameters");
        let Editor { function, incoming, .. } = self.editor;
        let parameters = &mut function.blocks[block].parameters;
        let position = parameters.iter().rposition(|&it| it == value).expect("its block lists it");

        parameters.remove(position);
        for &edge in incoming.of(block) {
            function.edge_mut(edge).arguments.remove(position);
        }
        function.nodes[value].block = None;
    }

    pub(super) fn unlink(&mut self, value: Value) {
        let function = &mut *self.function;
        let node = &mut function.nodes[value];
        let block = node.block.take().expect("it is in a block");
        let (previous, next) = (node.previous.take(), node.next.take());

        match previous {
            Some(previous) => function.nodes[previous].next = next,
            None => function.blocks[block].first = next,
        }
        match next {
            Some(next) => function.nodes[next].previous = previous,
            None => function.blocks[block].last = previous,
        }
    }
}
