//! A function in Machine IR: the target's instructions, in a control-flow graph.
//!
//! Before allocation it is in SSA form over virtual registers, and blocks take parameters.
//! Physical registers then appear in only two ways: reserved ones, which may be read anywhere, and
//! those that the calling convention fixes, which live between a [`Op::Copy`] and the call, exit
//! or function entry next to it, within one block. After allocation every register is physical and
//! no block has parameters.
//!
//! An instruction that is dropped from its block stays in the arena, so no id is ever reused.

use std::ops::{Index, IndexMut};

use cranelift_entity::{PrimaryMap, SecondaryMap};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use strata_base::arithmetic::Scalar;
use strata_base::{Name, NodeId, Origin, Provenance, id, side_table};

use crate::{Class, Opcode, PhysicalRegister, Target};

id! {
    /// An instruction or a block parameter.
    pub struct Node = "i"
}

id! {
    pub struct Block = "b"
}

id! {
    pub struct VirtualRegister = "%"
}

id! {
    /// Eight bytes of the stack frame.
    pub struct Slot = "slot"
}

id! {
    /// A variable of the source program. It has the number that it has in TIR.
    pub struct Variable = "variable"
}

id! {
    /// An index into one function's table of the things that it names.
    pub struct Symbol = "symbol"
}

impl From<Node> for NodeId {
    fn from(node: Node) -> NodeId {
        node.as_u32()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Register {
    Virtual(VirtualRegister),
    Physical(PhysicalRegister),
}

impl Register {
    pub fn as_virtual(self) -> Option<VirtualRegister> {
        match self {
            Register::Virtual(register) => Some(register),
            Register::Physical(_) => None,
        }
    }
}

pub type Registers = SmallVec<[Register; 2]>;

/// What an instruction does. Each case lists its arguments in brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Op {
    /// One of the target's instructions. Its [`Kind`](crate::Kind) says how it behaves.
    Machine(Opcode),
    /// A branch in mid-block to code that never returns. The immediate names the function that
    /// reports the failure, which is given the arguments.
    Check(Opcode),
    /// A parameter of a block: a phi. The entry block has none.
    Parameter,
    /// `[source]`, within one class.
    Copy,
    /// `[value]`: stores the whole register in the slot that the immediate names.
    Spill,
    /// Loads a whole register from the slot that the immediate names.
    Reload,
    /// `[register]`, or `[]` and an immediate: from here on, the source variable's value is there.
    /// With neither, it is unavailable. This is not a use, and it must never affect the code.
    Bind(Variable),
    /// Takes its one edge.
    Jump,
    /// Control never gets here.
    Unreachable,
}

/// The operand that is not a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Immediate {
    None,
    /// A number, or an offset from the last argument of a load or store.
    Integer(i64),
    Float(Scalar),
    /// The address of a function or of data.
    Symbol(Symbol),
    /// The upper bits of a symbol's address plus an offset: `%hi(name+8)`.
    High(Symbol, i32),
    /// The bits that `High` leaves out: `%lo(name+8)`.
    Low(Symbol, i32),
    /// A slot's address. A load or store with this immediate has no base register.
    Slot(Slot),
}

/// It reads all its arguments before it writes its result, so the two may share a register.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Instruction {
    pub op: Op,
    pub result: Option<Register>,
    pub arguments: Registers,
    pub immediate: Immediate,
    pub origin: Origin,
}

impl Instruction {
    pub fn new(op: Op, result: Option<Register>, arguments: &[Register], origin: Origin) -> Self {
        let arguments = Registers::from_slice(arguments);

        Instruction { op, result, arguments, immediate: Immediate::None, origin }
    }

    pub fn with(self, immediate: Immediate) -> Instruction {
        Instruction { immediate, ..self }
    }

    pub fn copy(to: Register, from: Register, origin: Origin) -> Instruction {
        Instruction::new(Op::Copy, Some(to), &[from], origin)
    }

    pub fn spill(to: Slot, from: Register, origin: Origin) -> Instruction {
        Instruction::new(Op::Spill, None, &[from], origin).with(Immediate::Slot(to))
    }

    pub fn reload(to: Register, from: Slot, origin: Origin) -> Instruction {
        Instruction::new(Op::Reload, Some(to), &[], origin).with(Immediate::Slot(from))
    }

    pub fn is_bind(&self) -> bool {
        matches!(self.op, Op::Bind(_))
    }
}

/// A way out of a block, with a register, virtual or reserved, for each parameter of its target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edge {
    pub to: Block,
    pub arguments: Registers,
}

impl From<Block> for Edge {
    fn from(to: Block) -> Edge {
        Edge { to, arguments: Registers::new() }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct BlockData {
    pub parameters: Vec<Node>,
    /// The last one is the terminator.
    pub instructions: Vec<Node>,
    /// A branch takes the first if its condition holds, and else the second. Edges may be critical.
    pub edges: SmallVec<[Edge; 2]>,
    pub loop_depth: u32,
    /// An estimate of how often it runs for each call of the function.
    pub frequency: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SlotKind {
    Variable(Variable),
    /// A TIR slot that holds no source variable, such as the result of an `if`.
    Temporary,
    Spill,
    SavedRegister(PhysicalRegister),
    ReturnAddress,
    /// The nth of this function's arguments that did not fit in registers. Its caller owns it.
    IncomingArgument(u32),
    /// The nth argument of a call that does not fit in registers.
    OutgoingArgument(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SlotData {
    pub kind: SlotKind,
    /// Its distance from the stack pointer at entry, once the frame is laid out.
    pub offset: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum SymbolData {
    /// A function or data of the program.
    Program(Name),
    /// A function of the runtime, by its linker name.
    Runtime(Name),
}

impl SymbolData {
    pub fn name(&self) -> &Name {
        let (SymbolData::Program(name) | SymbolData::Runtime(name)) = self;

        name
    }
}

/// The registers that an instruction named before allocation. For a copy, spill or reload that
/// the allocator added, they are the value that it delivers and the value that it reads.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Operands {
    pub result: Option<Register>,
    pub arguments: Registers,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Function {
    pub name: Name,
    /// The declaration.
    pub origin: Origin,
    pub provenance: Provenance,

    pub nodes: PrimaryMap<Node, Instruction>,
    pub blocks: PrimaryMap<Block, BlockData>,
    /// The blocks that are in use. The entry is first, and no edge leads to it. Selection leaves
    /// every block after its dominator, and the blocks of each loop together.
    pub order: Vec<Block>,

    pub registers: PrimaryMap<VirtualRegister, Class>,
    pub slots: PrimaryMap<Slot, SlotData>,
    pub symbols: PrimaryMap<Symbol, SymbolData>,
    pub variables: PrimaryMap<Variable, Name>,
    /// For each call that allocates an object, what the source calls the object's type.
    pub allocations: Vec<(Node, Name)>,

    /// Whether registers have been allocated.
    pub is_allocated: bool,
    /// After allocation, which values each instruction handles. A debugger follows them.
    pub virtual_operands: SecondaryMap<Node, Operands>,
}

impl Function {
    /// A function with no blocks.
    pub fn new(name: Name, origin: Origin, provenance: Provenance) -> Function {
        Function {
            name,
            origin,
            provenance,
            nodes: PrimaryMap::new(),
            blocks: PrimaryMap::new(),
            order: Vec::new(),
            registers: PrimaryMap::new(),
            slots: PrimaryMap::new(),
            symbols: PrimaryMap::new(),
            variables: PrimaryMap::new(),
            allocations: Vec::new(),
            is_allocated: false,
            virtual_operands: SecondaryMap::new(),
        }
    }

    pub fn entry(&self) -> Block {
        self.order[0]
    }

    pub fn terminator(&self, block: Block) -> Node {
        *self[block].instructions.last().expect("every block ends in a terminator")
    }

    pub fn successors(&self, block: Block) -> impl Iterator<Item = Block> + '_ {
        self[block].edges.iter().map(|edge| edge.to)
    }

    /// For each block, the edges that lead to it: where each starts, and its index there.
    pub fn incoming_edges(&self) -> SecondaryMap<Block, SmallVec<[(Block, usize); 2]>> {
        let mut incoming = side_table::<Block, SmallVec<_>>(self.blocks.len());

        for &block in &self.order {
            for (index, successor) in self.successors(block).enumerate() {
                incoming[successor].push((block, index));
            }
        }
        incoming
    }

    /// A block's instructions, without its binds.
    pub fn code(&self, block: Block) -> impl DoubleEndedIterator<Item = Node> + '_ {
        self[block].instructions.iter().copied().filter(|&node| !self[node].is_bind())
    }

    pub fn class_of(&self, register: Register, target: &Target) -> Class {
        match register {
            Register::Virtual(value) => self.registers[value],
            Register::Physical(id) => target.register(id).class,
        }
    }

    pub fn new_register(&mut self, class: Class) -> Register {
        Register::Virtual(self.registers.push(class))
    }

    pub fn new_slot(&mut self, kind: SlotKind) -> Slot {
        self.slots.push(SlotData { kind, offset: None })
    }

    pub fn append(&mut self, block: Block, instruction: Instruction) -> Node {
        let node = self.nodes.push(instruction);

        self[block].instructions.push(node);
        node
    }
}

impl Index<Node> for Function {
    type Output = Instruction;

    fn index(&self, node: Node) -> &Instruction {
        &self.nodes[node]
    }
}

impl IndexMut<Node> for Function {
    fn index_mut(&mut self, node: Node) -> &mut Instruction {
        &mut self.nodes[node]
    }
}

impl Index<Block> for Function {
    type Output = BlockData;

    fn index(&self, block: Block) -> &BlockData {
        &self.blocks[block]
    }
}

impl IndexMut<Block> for Function {
    fn index_mut(&mut self, block: Block) -> &mut BlockData {
        &mut self.blocks[block]
    }
}
