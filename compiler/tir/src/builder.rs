//! Makes a function from nothing, a block at a time. Every node must be given an origin.

use cranelift_entity::{EntityRef, PrimaryMap};
use strata_base::arithmetic::{Scalar, Type};
use strata_base::{IndexMap, IndexSet, Name, Origin, Provenance};

use crate::function::BlockData;
use crate::{
    Block, Edge, Function, Node, Op, Region, RegionData, Shape, ShapeData, Signature, Symbol, Value,
};

pub struct Builder {
    /// The function so far. Its slots, variables and tables are added to directly.
    pub function: Function,
    current: Option<Block>,
}

impl Builder {
    /// Starts in an entry block with no parameters.
    pub fn new(name: Name, item: Name, result: Option<Type>, origin: Origin) -> Builder {
        let function = Function::empty(name, item, result, origin);
        let mut builder = Builder { function, current: None };
        let entry = builder.new_block();
        builder.start(entry);
        builder
    }

    /// A block that edges can lead to. It is part of the function once it is started.
    pub fn new_block(&mut self) -> Block {
        self.function.blocks.push(BlockData::default())
    }

    pub fn start(&mut self, block: Block) {
        self.function.order.push(block);
        self.current = Some(block);
    }

    /// The block being filled, or `None` after a terminator.
    pub fn current(&self) -> Option<Block> {
        self.current
    }

    /// Adds a parameter to a block. Those of the entry block are the function's.
    pub fn parameter(&mut self, block: Block, ty: Type, origin: Origin) -> Value {
        let value = self.function.new_node(Op::Parameter, &[], Some(ty), origin);
        self.function.nodes[value].block = Some(block);
        self.function.blocks[block].parameters.push(value);

        if block == self.function.entry() {
            self.function.signature.parameters.push(ty);
        }
        value
    }

    pub fn append(
        &mut self,
        op: Op,
        arguments: &[Value],
        ty: Option<Type>,
        origin: Origin,
    ) -> Value {
        let block = self.current.expect("a block is open");
        let value = self.function.new_node(op, arguments, ty, origin);

        self.function.link(value, block, None);
        value
    }

    /// Ends the current block.
    pub fn terminate(
        &mut self,
        op: Op,
        arguments: &[Value],
        edges: impl IntoIterator<Item = Edge>,
        origin: Origin,
    ) {
        self.append(op, arguments, None, origin);

        let block = self.current.take().expect("a block is open");
        self.function.blocks[block].edges = edges.into_iter().collect();
    }

    pub fn finish(self) -> Function {
        self.function
    }
}

impl From<Block> for Edge {
    fn from(to: Block) -> Edge {
        Edge { to, arguments: crate::Values::new() }
    }
}

impl Function {
    /// A function that does not have even an entry block yet.
    pub(crate) fn empty(name: Name, item: Name, result: Option<Type>, origin: Origin) -> Function {
        Function {
            name,
            signature: Signature { parameters: Vec::new(), result },
            origin,
            provenance: Provenance::new(item),
            slots: PrimaryMap::new(),
            variables: PrimaryMap::new(),
            nodes: PrimaryMap::new(),
            blocks: PrimaryMap::new(),
            order: Vec::new(),
            constants: IndexMap::default(),
            symbols: IndexSet::default(),
            regions: IndexSet::default(),
            shapes: IndexSet::default(),
        }
    }
}

/// Adding to a function's tables changes no code, so it needs no reason.
impl Function {
    pub fn constant(&mut self, scalar: impl Into<Scalar>) -> Value {
        let scalar = scalar.into();

        self.intern_constant(Op::Constant(scalar), scalar.ty())
    }

    pub fn address(&mut self, name: Name) -> Value {
        let symbol = self.symbol(name);

        self.intern_constant(Op::Address(symbol), Type::Ptr)
    }

    pub fn symbol(&mut self, name: Name) -> Symbol {
        Symbol::new(self.symbols.insert_full(name).0)
    }

    pub fn region(&mut self, region: RegionData) -> Region {
        Region::new(self.regions.insert_full(region).0)
    }

    pub fn shape(&mut self, shape: ShapeData) -> Shape {
        Shape::new(self.shapes.insert_full(shape).0)
    }

    /// A constant is shared by its uses, so it belongs to the function as a whole.
    fn intern_constant(&mut self, op: Op, ty: Type) -> Value {
        if let Some(&value) = self.constants.get(&op) {
            return value;
        }

        let value = self.new_node(op, &[], Some(ty), self.origin);
        self.constants.insert(op, value);
        value
    }

    pub(crate) fn new_node(
        &mut self,
        op: Op,
        arguments: &[Value],
        ty: Option<Type>,
        origin: Origin,
    ) -> Value {
        let arguments = crate::Values::from_slice(arguments);

        self.nodes.push(Node { op, arguments, ty, origin, block: None, previous: None, next: None })
    }

    /// Puts an instruction that is in no block in front of `next`, or at the end of `block`.
    pub(crate) fn link(&mut self, value: Value, block: Block, next: Option<Value>) {
        let previous = match next {
            Some(next) => self.nodes[next].previous.replace(value),
            None => self.blocks[block].last.replace(value),
        };

        match previous {
            Some(previous) => self.nodes[previous].next = Some(value),
            None => self.blocks[block].first = Some(value),
        }

        let node = &mut self.nodes[value];
        (node.block, node.previous, node.next) = (Some(block), previous, next);
    }
}
