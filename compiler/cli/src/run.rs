//! `strata run`: joins a program to the command's standard streams.

use std::io::{self, BufRead, Write};
use std::rc::Rc;
use std::time::Instant;

use strata_driver::{Execution, Status};

use crate::arguments::{Program, RunSettings};
use crate::failure::Failure;
use crate::input;
use crate::report::Reporter;

/// Output appears after each slice, so this is a few milliseconds of work.
const SLICE: u64 = 4_000_000;

pub fn run(program: &Program, settings: &RunSettings) -> Result<(), Failure> {
    let compilation = Rc::new(input::compile(program)?);
    let reporter = Reporter::new(&program.file, compilation.source());

    let mut execution =
        Execution::start(compilation.clone(), settings.engine).map_err(|diagnostics| {
            reporter.diagnostics(&diagnostics);
            Failure::Diagnostics
        })?;

    let started = Instant::now();
    let outcome = run_to_end(&mut execution, &reporter);

    if settings.stats {
        let stats = serde_json::json!({
            "instructions": execution.instructions(),
            "seconds": started.elapsed().as_secs_f64(),
        });
        writeln!(io::stderr(), "{stats}")?;
    }
    outcome
}

fn run_to_end(execution: &mut Execution, reporter: &Reporter) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();

    loop {
        let status = execution.resume(SLICE);

        stdout.write_all(&execution.take_output())?;
        stdout.flush()?;

        match status {
            Status::Running => {}
            Status::WaitingForInput => pass_input(execution)?,
            Status::Exited(0) => return Ok(()),
            Status::Exited(status) => return Err(Failure::Exit(status)),
            Status::Trapped(trap) => {
                reporter.trap(&trap);
                return Err(Failure::Trap);
            }
        }
    }
}

/// Hands over as much input as has arrived, so that a program can hold a conversation.
fn pass_input(execution: &mut Execution) -> io::Result<()> {
    let mut stdin = io::stdin().lock();
    let arrived = stdin.fill_buf()?;
    let length = arrived.len();

    match length {
        0 => execution.end_input(),
        _ => execution.give_input(arrived),
    }

    stdin.consume(length);
    Ok(())
}
