//! Reading code that is being edited. No value that comes out of here has been replaced.

use std::ops::Index;

use strata_base::arithmetic::{Scalar, Type};
use strata_base::{Name, Origin};

use super::{EdgeId, Editor};
use crate::{
    Block, Edge, Function, Op, Region, RegionData, Shape, ShapeData, Signature, Slot, SlotData,
    Symbol, Value, Values, Variable, VariableData,
};

impl Editor<'_> {
    pub fn name(&self) -> &Name {
        &self.function.name
    }

    pub fn signature(&self) -> &Signature {
        &self.function.signature
    }

    /// What now stands for a value that was read before it was replaced.
    pub fn resolve(&self, value: Value) -> Value {
        self.pending.resolve(value)
    }

    pub fn op(&self, value: Value) -> Op {
        self.function[value].op
    }

    /// `None` for an instruction that makes no value.
    pub fn ty(&self, value: Value) -> Option<Type> {
        self.function[value].ty
    }

    pub fn type_of(&self, value: Value) -> Type {
        self.function.type_of(value)
    }

    pub fn origin(&self, value: Value) -> Origin {
        self.function[value].origin
    }

    /// `None` for a constant, and for a node that was removed or replaced.
    pub fn block_of(&self, value: Value) -> Option<Block> {
        self.function[value].block
    }

    pub fn as_constant(&self, value: Value) -> Option<Scalar> {
        self.function.as_constant(self.resolve(value))
    }

    pub fn argument(&self, value: Value, index: usize) -> Value {
        self.resolve(self.function[value].arguments[index])
    }

    pub fn arguments(&self, value: Value) -> Values {
        self.resolve_all(&self.function[value].arguments)
    }

    /// A node's arguments and, if it is a terminator, those of its edges.
    pub fn operands(&self, value: Value) -> impl Iterator<Item = Value> + '_ {
        self.function.operands(value).map(|operand| self.resolve(operand))
    }

    pub fn entry(&self) -> Block {
        self.function.entry()
    }

    /// The blocks in use, in the order of printing. It is a copy, so a loop over it may edit.
    pub fn blocks(&self) -> Vec<Block> {
        self.pending.order(self.function)
    }

    pub fn is_removed(&self, block: Block) -> bool {
        self.pending.is_removed(block)
    }

    pub fn parameters(&self, block: Block) -> &[Value] {
        self.function.parameters(block)
    }

    /// A block's instructions, without its binds. To edit in the loop, collect them first.
    pub fn instructions(&self, block: Block) -> impl Iterator<Item = Value> + '_ {
        self.function.instructions(block)
    }

    pub fn binds(&self, block: Block) -> impl Iterator<Item = Value> + '_ {
        self.function.instructions_and_binds(block).filter(|&value| self.op(value).is_bind())
    }

    /// Every instruction but the binds, in the order of printing.
    pub fn all_instructions(&self) -> Vec<Value> {
        self.blocks().into_iter().flat_map(|block| self.instructions(block)).collect()
    }

    /// The instructions after one in its block, without binds.
    pub fn following(&self, value: Value) -> impl Iterator<Item = Value> + '_ {
        let next = |&value: &Value| self.function[value].next;

        std::iter::successors(next(&value), next).filter(|&value| !self.op(value).is_bind())
    }

    pub fn terminator(&self, block: Block) -> Value {
        self.function.terminator(block)
    }

    pub fn outgoing(&self, from: Block) -> impl Iterator<Item = EdgeId> + use<> {
        self.function.outgoing(from)
    }

    /// The edges into a block, unreachable ones included. Editing an edge may reorder them.
    pub fn incoming(&self, block: Block) -> &[EdgeId] {
        self.incoming.of(block)
    }

    pub fn target(&self, edge: EdgeId) -> Block {
        self.function[edge].to
    }

    pub fn edge(&self, edge: EdgeId) -> Edge {
        Edge { to: self.target(edge), arguments: self.resolve_all(&self.function[edge].arguments) }
    }

    /// What an edge gives to the parameter at `position` of its target.
    pub fn edge_argument(&self, edge: EdgeId, position: usize) -> Value {
        self.resolve(self.function[edge].arguments[position])
    }

    /// What a phi is given along each edge into its block.
    pub fn inputs(&self, phi: Value) -> impl Iterator<Item = (EdgeId, Value)> + '_ {
        let block = self.block_of(phi).expect("it is in a block");
        let position = self.parameters(block).iter().position(|&it| it == phi);
        let position = position.expect("its block lists it");

        self.incoming(block).iter().map(move |&edge| (edge, self.edge_argument(edge, position)))
    }

    /// A value as it prints where it is used, for a reason.
    pub fn operand_text(&self, value: Value) -> String {
        self.function.operand_text(value)
    }

    /// An instruction or phi as it prints, for a reason.
    pub fn instruction_text(&self, value: Value) -> String {
        self.function.forwarded_text(value, &|operand| self.resolve(operand))
    }

    pub(super) fn resolve_all(&self, values: &[Value]) -> Values {
        let mut resolved = Values::from_slice(values);

        resolved.iter_mut().for_each(|value| *value = self.resolve(*value));
        resolved
    }
}

macro_rules! tables {
    ($($id:ty => $data:ty = $read:expr;)*) => {$(
        impl Index<$id> for Editor<'_> {
            type Output = $data;

            fn index(&self, id: $id) -> &$data {
                let read: fn(&Function, $id) -> &$data = $read;
                read(self.function, id)
            }
        }
    )*};
}

tables! {
    Symbol => Name = |function, id| &function[id];
    Region => RegionData = |function, id| &function[id];
    Shape => ShapeData = |function, id| &function[id];
    Slot => SlotData = |function, id| &function.slots[id];
    Variable => VariableData = |function, id| &function.variables[id];
}
