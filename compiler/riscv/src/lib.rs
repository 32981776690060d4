//! The RV64IMFD back end: from a TIR function to assembly text, under the LP64D convention.
//!
//! [`compile`] runs the [`STEPS`], which each rewrite one function in Machine IR. Then
//! [`print_function`] spells the result, and [`FrameStates`] tells how to unwind through it.

mod assembly;
mod convention;
mod frame;
mod graph;
mod layout;
mod opcode;
mod redundant;
mod register;
mod saves;
mod select;
mod tails;
mod unwind;

use strata_base::{Journal, Message, message};
use strata_mir::{AllocationOptions, Function, Target};
use strata_tir as tir;

pub use assembly::{print_data, print_function, symbol_name};
pub use unwind::{FrameState, FrameStates, SavedRegister};

pub static TARGET: Target = Target {
    registers: &register::REGISTERS,
    opcodes: opcode::OPCODES,
    allocatable: &register::ALLOCATABLE,
    scratch: [register::T6, register::FT11],
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Whether to run the steps that are not required.
    pub optimise: bool,
    pub allocation: AllocationOptions,
}

/// All that a step may read, apart from the function that it rewrites.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub source: &'a tir::Function,
    pub options: Options,
}

pub struct Step {
    pub name: &'static str,
    pub summary: fn() -> Message,
    pub required: bool,
    /// The subjects of its notes are nodes of the Machine IR.
    pub run: fn(&mut Function, Input, &mut Journal<Function>),
}

/// The first step fills in the function that [`declare`] gives.
pub static STEPS: &[Step] = &[
    Step {
        name: "select",
        summary: || message!("step-select"),
        required: true,
        run: |function, input, journal| select::select(input.source, function, journal),
    },
    Step {
        name: "allocate",
        summary: || message!("step-allocate"),
        required: true,
        run: |function, input, journal| {
            strata_mir::allocate(function, &TARGET, input.options.allocation, journal);
        },
    },
    Step {
        name: "copy-exits",
        summary: || message!("step-copy-exits"),
        required: false,
        run: |function, _, journal| tails::copy_exits(function, journal),
    },
    Step {
        name: "redundant-moves",
        summary: || message!("step-redundant-moves"),
        required: false,
        run: |function, _, journal| redundant::remove(function, journal),
    },
    Step {
        name: "frame",
        summary: || message!("step-frame"),
        required: true,
        run: |function, input, journal| frame::build(function, input.options.optimise, journal),
    },
    Step {
        name: "layout",
        summary: || message!("step-layout"),
        required: false,
        run: |function, _, journal| layout::arrange(function, journal),
    },
    Step {
        name: "copy-tests",
        summary: || message!("step-copy-tests"),
        required: false,
        run: |function, _, journal| tails::copy_tests(function, journal),
    },
];

/// Turns a function into Machine IR that is ready to print as assembly.
pub fn compile(source: &tir::Function, options: Options) -> Function {
    let mut function = declare(source);

    for step in steps(options) {
        (step.run)(&mut function, Input { source, options }, &mut Journal::off());
    }
    function
}

/// The steps that [`compile`] runs.
pub fn steps(options: Options) -> impl Iterator<Item = &'static Step> {
    STEPS.iter().filter(move |step| step.required || options.optimise)
}

/// The function before the first step: it has a name and no code.
pub fn declare(source: &tir::Function) -> Function {
    let mut provenance = source.provenance.clone();
    // These speak of TIR's nodes. Selection carries them over to the nodes that it makes.
    provenance.merged.clear();

    Function::new(source.name.clone(), source.origin, provenance)
}
