//! Machine IR and register allocation, for any target.

mod allocation;
mod check;
mod dot;
mod function;
mod print;
mod target;
mod verify;

pub use allocation::{
    AllocationOptions, Allocator, ColouringStep, FEWEST_REGISTERS, Graph, IntervalId, Partner,
    Piece, Position, Range, Round, Step, StepKind, Trace, TracedInterval, Vertex, VertexId,
    allocate, trace, trace_colouring,
};
pub use check::check_allocation;
pub use dot::{dot, graph};
pub use function::{
    Block, BlockData, Edge, Function, Immediate, Instruction, Node, Op, Operands, Register,
    Registers, Slot, SlotData, SlotKind, Symbol, SymbolData, Variable, VirtualRegister,
};
pub use print::print;
pub use target::{Class, Kind, Opcode, OpcodeInfo, PhysicalRegister, RegisterInfo, Role, Target};
pub use verify::verify;
