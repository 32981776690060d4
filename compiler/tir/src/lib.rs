//! TIR: a typed, three-address control-flow graph in SSA form, with explicit memory layout.
//!
//! A [`Function`] is made by a [`Builder`] or by [`parse`], and changed only by an [`Editor`].
//! Its blocks take parameters, which print as the phis that textbooks show.

pub mod analysis;
mod builder;
mod dot;
mod edit;
mod function;
mod interpreter;
mod memory;
mod module;
mod op;
mod text;
mod verify;

pub use builder::Builder;
pub use dot::{dot, graph};
pub use edit::{At, Copies, EdgeId, Editor, Rewrite};
pub use function::{
    Block, Edge, Function, Node, Signature, Slot, SlotData, Symbol, Value, Values, Variable,
    VariableData,
};
pub use interpreter::Interpreter;
pub use memory::{Field, Region, RegionData, RegionKind, Shape, ShapeData};
pub use module::{Data, DataType, Datum, ENTRY_POINT, Module};
pub use op::{Callee, Check, Op};
pub use text::{Binds, Parsed, highlight, parse, print_data, print_function, print_module};
pub use verify::{verify_function, verify_module};
