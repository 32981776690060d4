//! The part of each edit that would take linear time, put off so that one sweep does it for all.

use std::cell::Cell;

use cranelift_entity::{EntitySet, SecondaryMap};

use crate::analysis::{Dominators, Flow};
use crate::{Block, Function, Value};

#[derive(Default)]
pub(super) struct Pending {
    /// What replaced each value. It is a cell so that reading can shorten a chain.
    forward: SecondaryMap<Value, Cell<Option<Value>>>,
    removed_blocks: EntitySet<Block>,
    /// The new blocks that are to be printed after each block, the nearest last.
    followers: SecondaryMap<Block, Vec<Block>>,
    is_behind: bool,
    /// Whether code has moved or a path has been added, which can leave a bind without its value.
    pub dominance_changed: bool,
}

impl Pending {
    pub fn resolve(&self, value: Value) -> Value {
        let mut last = value;
        while let Some(next) = self.forward[last].get() {
            last = next;
        }

        let mut link = value;
        while link != last {
            link = self.forward[link].replace(Some(last)).expect("the chain leads to `last`");
        }
        last
    }

    pub fn remove_value(&mut self, value: Value, replacement: Option<Value>) {
        self.forward[value] = Cell::new(replacement);
        self.is_behind = true;
    }

    pub fn add_block(&mut self, block: Block, after: Block) {
        self.followers[after].push(block);
        self.is_behind = true;
    }

    pub fn remove_block(&mut self, block: Block) {
        self.removed_blocks.insert(block);
        self.is_behind = true;
    }

    pub fn is_removed(&self, block: Block) -> bool {
        self.removed_blocks.contains(block)
    }

    pub fn order(&self, function: &Function) -> Vec<Block> {
        let mut stack: Vec<Block> = function.order.iter().rev().copied().collect();
        let mut order = Vec::with_capacity(stack.len());

        while let Some(block) = stack.pop() {
            if !self.is_removed(block) {
                order.push(block);
            }
            stack.extend(&self.followers[block]);
        }
        order
    }

    /// Sweeps the function that is being edited, so that editing can go on.
    pub fn catch_up(&mut self, function: &mut Function) {
        self.sweep(function);
        self.followers.clear();
        self.is_behind = false;
    }

    /// Completes the function that was edited, or a snapshot of it.
    pub fn finish(&self, function: &mut Function) {
        self.sweep(function);

        if self.dominance_changed && !function.variables.is_empty() {
            empty_undominated_binds(function);
        }
    }

    fn sweep(&self, function: &mut Function) {
        if !self.is_behind {
            return;
        }
        function.order = self.order(function);

        let Function { nodes, blocks, order, provenance, .. } = function;
        let resolve_all = |values: &mut [Value]| {
            values.iter_mut().for_each(|value| *value = self.resolve(*value));
        };

        for &block in order.iter() {
            blocks[block].edges.iter_mut().for_each(|edge| resolve_all(&mut edge.arguments));

            let mut next = blocks[block].first;
            while let Some(value) = next {
                resolve_all(&mut nodes[value].arguments);

                let is_gone =
                    |&it: &Value| nodes[it].block.is_none() && !nodes[it].op.is_constant();
                if nodes[value].op.is_bind() && nodes[value].arguments.iter().any(is_gone) {
                    nodes[value].arguments.clear();
                }
                next = nodes[value].next;
            }
        }

        provenance.merged.retain_mut(|(node, _)| {
            let value = self.resolve(Value::from_u32(*node));

            *node = value.into();
            nodes[value].block.is_some()
        });
    }
}

fn empty_undominated_binds(function: &mut Function) {
    let dominators = Dominators::new(&Flow::new(function));
    let mut seen = EntitySet::new();
    let mut stranded = Vec::new();

    for &block in dominators.preorder() {
        for value in function.nodes_in(block) {
            if function[value].op.is_bind()
                && let Some(&bound) = function[value].arguments.first()
                && let Some(home) = function[bound].block
                && !(seen.contains(bound) && dominators.dominates(home, block))
            {
                stranded.push(value);
            }
            seen.insert(value);
        }
    }

    for bind in stranded {
        function.nodes[bind].arguments.clear();
    }
}
