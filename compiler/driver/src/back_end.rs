//! From optimised TIR to finished Machine IR, a step at a time.

use strata_base::Journal;
use strata_mir::{self as mir, Function};
use strata_riscv::{Input, Step, TARGET};
use strata_tir as tir;

use crate::Options;

/// The steps before register allocation.
pub(crate) fn select(source: &tir::Function, options: &Options) -> Function {
    let mut function = strata_riscv::declare(source);

    for (step, told) in options.back_end_steps().take_while(precedes_allocation) {
        run(step, &mut function, Input { source, options: told }, options);
    }
    function
}

/// Register allocation, and the steps after it.
pub(crate) fn finish(
    mut function: Function,
    source: &tir::Function,
    options: &Options,
) -> Function {
    for (step, told) in options.back_end_steps().skip_while(precedes_allocation) {
        run(step, &mut function, Input { source, options: told }, options);
    }
    function
}

fn precedes_allocation((step, _): &(&Step, strata_riscv::Options)) -> bool {
    step.name != "allocate"
}

fn run(step: &Step, function: &mut Function, input: Input, options: &Options) {
    let unallocated = (options.verify && !function.is_allocated).then(|| function.clone());

    (step.run)(function, input, &mut Journal::off());

    let verdict = match unallocated {
        Some(before) if function.is_allocated => mir::check_allocation(&before, function, &TARGET),
        _ if options.verify => mir::verify(function, &TARGET),
        _ => Ok(()),
    };

    if let Err(fault) = verdict {
        panic!("`{}` broke `{}`: {fault}", step.name, function.name);
    }
}
