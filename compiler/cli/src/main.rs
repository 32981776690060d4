//! The `strata` command.

mod arguments;
mod failure;
mod input;
mod passes;
mod report;
mod run;

use std::io::{self, Write};
use std::panic;
use std::process::ExitCode;

use clap::Parser;
use strata_base::message;
use strata_driver::Layer;

use crate::arguments::{Arguments, Command, Program};
use crate::failure::Failure;

fn main() -> ExitCode {
    let arguments = Arguments::parse();

    match panic::catch_unwind(|| perform(arguments.command)) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(failure)) => failure.report(),
        Err(_) => Failure::Fault.report(),
    }
}

fn perform(command: Command) -> Result<(), Failure> {
    match command {
        Command::Check { program } => check(&program),
        Command::Run { program, settings } => run::run(&program, &settings),
        Command::Emit { layer, allocated: false, program } => emit(layer, &program),
        Command::Emit { layer: Layer::Mir, program, .. } => emit(Layer::Allocated, &program),
        Command::Emit { .. } => Err(Failure::Usage(message!("command-allocated-needs-mir"))),
        Command::Passes { program, function } => passes::explain(&program, function.as_deref()),
        Command::Runtime => print(strata_runtime::C_SOURCE),
    }
}

fn check(program: &Program) -> Result<(), Failure> {
    input::compile(program).map(drop)
}

fn emit(layer: Layer, program: &Program) -> Result<(), Failure> {
    let compilation = input::compile(program)?;
    let missing = || Failure::Usage(message!("command-no-such-layer", layer = layer));

    print(&compilation.emit(layer).ok_or_else(missing)?)
}

fn print(text: &str) -> Result<(), Failure> {
    Ok(io::stdout().write_all(text.as_bytes())?)
}
