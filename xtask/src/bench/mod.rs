//! `cargo xtask bench`: Strata beside its peers, all measured in one run.
//!
//! To add a table, write a function from a [`Bench`] to a [`Table`] and give it a [`Measure`].

mod against_clang;
mod programs;
mod table;

use std::path::PathBuf;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use xshell::{Shell, cmd};

use self::programs::Program;
use self::table::Table;
use crate::build::Builder;
use crate::install::CLANG;

/// The least of several times is the one that other work disturbed least.
const TIMED_RUNS: usize = 5;

#[derive(Args)]
pub struct Settings {
    /// Only the programs whose names contain one of these.
    names: Vec<String>,

    /// Only these tables.
    #[arg(long, value_delimiter = ',')]
    tables: Vec<Measure>,

    /// Measure this `strata` command, and build none.
    #[arg(long)]
    strata: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Measure {
    /// The time to compile, against clang.
    CompileTime,
    /// Instructions executed, against clang's code.
    Instructions,
}

impl Measure {
    fn table(self, bench: &Bench) -> Result<Table> {
        match self {
            Measure::CompileTime => against_clang::compile_time(bench),
            Measure::Instructions => against_clang::instructions(bench),
        }
    }
}

/// What every table has to work with.
struct Bench {
    strata: PathBuf,
    clang: PathBuf,
    programs: Vec<Program>,
}

pub fn run(shell: &Shell, builder: &Builder, quick: bool, settings: Settings) -> Result<()> {
    let strata = match settings.strata {
        Some(path) => path,
        None if quick => {
            cmd!(shell, "cargo build -p strata-cli").run()?;
            eprintln!("This is the development build, which compiles more slowly than a release.");
            shell.current_dir().join("target/debug/strata")
        }
        None => builder.command().map(|()| shell.current_dir().join("target/release/strata"))?,
    };

    let programs = programs::prepare(shell, &settings.names, quick)?;
    let bench = Bench { strata, clang: CLANG.install(shell)?, programs };

    for measure in Measure::value_variants() {
        if settings.tables.is_empty() || settings.tables.contains(measure) {
            println!("\n{}", measure.table(&bench)?);
        }
    }
    Ok(())
}

/// Runs a command that must succeed.
fn output_of(command: &mut Command) -> Result<Output> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);

    ensure!(output.status.success(), "{command:?} ended with {}:\n{complaint}", output.status);
    Ok(output)
}

/// The best time of each command. They take turns, so that a busy moment slows them alike.
fn best_times<const COUNT: usize>(mut commands: [Command; COUNT]) -> Result<[Duration; COUNT]> {
    let mut best = [Duration::MAX; COUNT];

    for _ in 0..TIMED_RUNS {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let start = Instant::now();

            output_of(command)?;
            *best = start.elapsed().min(*best);
        }
    }
    Ok(best)
}
