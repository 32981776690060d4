//! The assembler and the machine, by themselves and against the GNU tools and QEMU.

mod assembling;
mod peers;
mod running;

use strata_runtime::DEFAULT_HEAP_LIMIT;
use strata_sim::{Machine, Program, Status, assemble};

fn program(text: &str) -> Program {
    assemble(text).unwrap_or_else(|errors| {
        let lines: Vec<_> = errors.iter().map(|it| (&text[it.at.range()], &it.headline)).collect();

        panic!("{lines:?}")
    })
}

fn machine(text: &str) -> Machine {
    Machine::new(&program(text), DEFAULT_HEAP_LIMIT).unwrap()
}

/// Runs to the end, and gives the output.
fn finish(machine: &mut Machine) -> (Status, Vec<u8>) {
    let mut output = Vec::new();

    for _ in 0..1000 {
        let status = machine.run(1 << 20);
        output.extend(machine.console().take_output());

        if status != Status::Running {
            return (status, output);
        }
    }

    panic!("the program does not end")
}
