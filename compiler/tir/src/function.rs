//! A function's storage, and the ways to read it.
//!
//! Constants, parameters and instructions are all nodes of one arena, and a node's id names the
//! value that it makes. A node that is removed stays in the arena, so no id is ever reused.

use std::ops::Index;

use cranelift_entity::{EntityRef, EntitySet, PrimaryMap};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use strata_base::arithmetic::{Scalar, Type};
use strata_base::{IndexMap, IndexSet, Name, NodeId, Origin, Provenance, id};

use crate::{Op, Region, RegionData, Shape, ShapeData};

id! {
    /// A node, and the value that it makes if it makes one.
    pub struct Value = "v"
}

id! {
    pub struct Block = "b"
}

id! {
    /// A cell in the stack frame. Its address cannot be taken.
    pub struct Slot = "slot"
}

id! {
    /// A variable of the source program.
    pub struct Variable = "variable"
}

id! {
    /// An index into one function's table of the functions and data that it names.
    pub struct Symbol = "symbol"
}

pub type Values = SmallVec<[Value; 4]>;

impl From<Value> for NodeId {
    fn from(value: Value) -> NodeId {
        value.as_u32()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Signature {
    pub parameters: Vec<Type>,
    pub result: Option<Type>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Node {
    pub op: Op,
    pub arguments: Values,
    /// `None` for an instruction that makes no value.
    pub ty: Option<Type>,
    pub origin: Origin,
    /// `None` for a constant, and for a node that was removed.
    pub block: Option<Block>,
    pub(crate) previous: Option<Value>,
    pub(crate) next: Option<Value>,
}

/// A way out of a block, with a value for each parameter of the block that it leads to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edge {
    pub to: Block,
    pub arguments: Values,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct BlockData {
    pub parameters: Vec<Value>,
    /// The ends of a linked list of instructions. The last one is the terminator.
    pub first: Option<Value>,
    pub last: Option<Value>,
    pub edges: SmallVec<[Edge; 2]>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SlotData {
    pub ty: Type,
    /// The variable that lives here, or `None` for a temporary such as the result of an `if`.
    pub variable: Option<Variable>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct VariableData {
    pub name: Name,
    /// Its type as the source writes it, which is the key to its layout.
    pub source_type: Name,
    /// Whether the value bound to it is a pointer to a box, shared with a closure.
    pub boxed: bool,
    /// Its declaration. The frame says which inlined call it belongs to.
    pub origin: Origin,
    /// The token, in the same item, before which it goes out of scope.
    pub scope_end: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Function {
    pub name: Name,
    pub signature: Signature,
    /// The declaration.
    pub origin: Origin,
    pub provenance: Provenance,
    pub slots: PrimaryMap<Slot, SlotData>,
    pub variables: PrimaryMap<Variable, VariableData>,

    pub(crate) nodes: PrimaryMap<Value, Node>,
    pub(crate) blocks: PrimaryMap<Block, BlockData>,
    /// The blocks that are in use, in the order of printing. The entry is first; no edge leads to it.
    pub(crate) order: Vec<Block>,
    pub(crate) constants: IndexMap<Op, Value>,
    pub(crate) symbols: IndexSet<Name>,
    pub(crate) regions: IndexSet<RegionData>,
    pub(crate) shapes: IndexSet<ShapeData>,
}

impl Function {
    pub fn entry(&self) -> Block {
        self.order[0]
    }

    pub fn blocks(&self) -> &[Block] {
        &self.order
    }

    /// One more than the largest value id, for sizing side tables.
    pub fn value_limit(&self) -> usize {
        self.nodes.len()
    }

    /// One more than the largest block id.
    pub fn block_limit(&self) -> usize {
        self.blocks.len()
    }

    pub fn parameters(&self, block: Block) -> &[Value] {
        &self.blocks[block].parameters
    }

    /// A block's instructions, with its terminator and without its binds.
    pub fn instructions(&self, block: Block) -> impl Iterator<Item = Value> + '_ {
        self.instructions_and_binds(block).filter(|&value| !self[value].op.is_bind())
    }

    pub fn instructions_and_binds(&self, block: Block) -> impl Iterator<Item = Value> + '_ {
        std::iter::successors(self.blocks[block].first, |&value| self[value].next)
    }

    /// A block's parameters, and then its instructions and binds.
    pub fn nodes_in(&self, block: Block) -> impl Iterator<Item = Value> + '_ {
        self.parameters(block).iter().copied().chain(self.instructions_and_binds(block))
    }

    /// A node's arguments and, if it is a terminator, those of its edges.
    pub fn operands(&self, value: Value) -> impl Iterator<Item = Value> + '_ {
        let node = &self[value];
        let ended = node.block.filter(|_| node.op.is_terminator());
        let edges = ended.map_or(&[][..], |block| self.edges(block));

        node.arguments.iter().chain(edges.iter().flat_map(|edge| &edge.arguments)).copied()
    }

    pub fn terminator(&self, block: Block) -> Value {
        self.blocks[block].last.expect("every block ends in a terminator")
    }

    pub fn edges(&self, block: Block) -> &[Edge] {
        &self.blocks[block].edges
    }

    pub fn successors(&self, block: Block) -> impl Iterator<Item = Block> + '_ {
        self.edges(block).iter().map(|edge| edge.to)
    }

    /// A quick test: a cycle must have an edge that leads backwards in the order of printing.
    pub fn may_loop(&self) -> bool {
        let mut passed = EntitySet::with_capacity(self.block_limit());

        self.order.iter().any(|&block| {
            passed.insert(block);
            self.successors(block).any(|successor| passed.contains(successor))
        })
    }

    /// The type of a node that makes a value.
    pub fn type_of(&self, value: Value) -> Type {
        self[value].ty.expect("the node makes a value")
    }

    pub fn as_constant(&self, value: Value) -> Option<Scalar> {
        match self[value].op {
            Op::Constant(scalar) => Some(scalar),
            _ => None,
        }
    }
}

impl Index<Value> for Function {
    type Output = Node;

    fn index(&self, value: Value) -> &Node {
        &self.nodes[value]
    }
}

impl Index<Symbol> for Function {
    type Output = Name;

    fn index(&self, symbol: Symbol) -> &Name {
        &self.symbols[symbol.index()]
    }
}

impl Index<Region> for Function {
    type Output = RegionData;

    fn index(&self, region: Region) -> &RegionData {
        &self.regions[region.index()]
    }
}

impl Index<Shape> for Function {
    type Output = ShapeData;

    fn index(&self, shape: Shape) -> &ShapeData {
        &self.shapes[shape.index()]
    }
}
