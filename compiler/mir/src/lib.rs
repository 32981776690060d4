//! Machine IR and register allocation, for any target.

mod function;
mod print;
mod target;
mod verify;

pub use function::{
    Block, BlockData, Edge, Function, Immediate, Instruction, Node, Op, Operands, Register,
    Registers, Slot, SlotData, SlotKind, Symbol, SymbolData, Variable, VirtualRegister,
};
pub use print::print;
pub use target::{Class, Kind, Opcode, OpcodeInfo, PhysicalRegister, RegisterInfo, Role, Target};
pub use verify::verify;

/// The choices that register allocation reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AllocationOptions {
    /// The most registers of each class that may be handed out.
    pub register_limit: Option<usize>,
}

/// The signature of `allocate`, which replaces virtual registers with physical ones and spill
/// slots, and block parameters with copies. It may add blocks on edges, anywhere in the order.
pub type Allocate =
    fn(&mut Function, &Target, AllocationOptions, &mut strata_base::Journal<Function>);
