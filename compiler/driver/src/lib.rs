//! The pipeline, from source text to a running program.
//!
//! [`compile`] gives a [`Compilation`], which shows any [`Layer`] of any function, and which an
//! [`Execution`] runs. Whatever can find an error is done at once. The rest is done when it is
//! first asked for, and then kept.

mod back_end;
mod backtrace;
mod compilation;
mod execution;
mod front_end;
mod layer;
mod lines;
mod link;
mod measure;
mod middle;
mod options;
mod outline;
mod view;

pub use backtrace::{Call, TrapReport};
pub use compilation::{Checked, Compilation, Syntax, compile};
pub use execution::{Engine, Execution, Status};
pub use front_end::{Instances, Instantiated};
pub use layer::Layer;
pub use lines::{Lines, Position};
pub use link::Executable;
pub use measure::{Clock, Measurement};
pub use middle::{Code, Unit};
pub use options::{Language, Options, most_registers};
pub use outline::FunctionEntry;
pub use strata_mir::{AllocationOptions, Allocator, FEWEST_REGISTERS};
pub use strata_opt::{Level, PASSES, Pass};
pub use view::{View, ViewMark, ViewPart};
