//! Strata at `-O2` against clang at `-O2`.
//!
//! Clang is given Strata's unoptimised LLVM IR, so both start from the same code and call the same
//! runtime. Both results run in Strata's simulator.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::programs::Program;
use super::table::{Table, grouped};
use super::{Bench, best_times, output_of};

const CLANG_OPTIONS: &[&str] = &[
    "-O2",
    // A loop must not become a call to `memset`, where its work would go uncounted.
    "-mllvm",
    "-disable-loop-idiom-all",
    // A fused multiply-add rounds once, and so would give other answers.
    "-ffp-contract=off",
    "--target=riscv64-linux-gnu",
    "-march=rv64imfd",
    "-mabi=lp64d",
    "-fno-pic",
    "-Wno-override-module",
    "-S",
];

pub fn compile_time(bench: &Bench) -> Result<Table> {
    let title = "Time to compile to assembly, as whole commands";
    let mut table = Table::new(title, &["Program", "Strata", "clang", "clang / Strata"]);
    let mut ratios = Vec::new();

    let milliseconds = |time: Duration| format!("{:.1} ms", time.as_secs_f64() * 1000.0);
    let format = |ratio: f64| format!("{ratio:.1}");

    for program in &bench.programs {
        let mut strata = Command::new(&bench.strata);
        strata.args(["emit", "asm", "-O2"]).arg(&program.source);

        let [ours, theirs] = best_times([strata, clang(bench, program)?])?;
        let ratio = theirs.div_duration_f64(ours);

        ratios.push(ratio);
        table.add_row([
            program.name.clone(),
            milliseconds(ours),
            milliseconds(theirs),
            format(ratio),
        ]);
    }

    table.add_geometric_mean(&ratios, format);
    Ok(table)
}

pub fn instructions(bench: &Bench) -> Result<Table> {
    let title = "Instructions executed";
    let mut table = Table::new(title, &["Program", "Strata", "clang", "Strata / clang"]);
    let mut ratios = Vec::new();

    let format = |ratio: f64| format!("{ratio:.3}");
    let counts =
        bench.programs.par_iter().with_max_len(1).map(|program| count_both(bench, program));

    for (program, (ours, theirs)) in bench.programs.iter().zip(counts.collect::<Result<Vec<_>>>()?)
    {
        let ratio = ours as f64 / theirs as f64;

        ratios.push(ratio);
        table.add_row([program.name.clone(), grouped(ours), grouped(theirs), format(ratio)]);
    }

    table.add_geometric_mean(&ratios, format);
    Ok(table)
}

/// Strata's count and clang's, if both print the right thing.
fn count_both(bench: &Bench, program: &Program) -> Result<(u64, u64)> {
    output_of(&mut clang(bench, program)?)?;

    let (ours, theirs) = rayon::join(
        || simulate(bench, &program.source, &program.input),
        || simulate(bench, &clang_assembly(program), &program.input),
    );
    let (ours, theirs) = (ours?, theirs?);

    let name = &program.name;
    let answer = program.answer.as_ref().unwrap_or(&theirs.output).trim_end();

    for (compiler, run) in [("Strata", &ours), ("clang", &theirs)] {
        let output = run.output.trim_end();

        ensure!(output == answer, "{compiler}'s `{name}` printed `{output}`, not `{answer}`");
    }
    Ok((ours.instructions, theirs.instructions))
}

/// Writes the program's LLVM IR, and gives the command that compiles it.
fn clang(bench: &Bench, program: &Program) -> Result<Command> {
    let llvm_file = program.source.with_extension("ll");
    let mut emit = Command::new(&bench.strata);

    fs::write(
        &llvm_file,
        output_of(emit.args(["emit", "llvm", "-O0"]).arg(&program.source))?.stdout,
    )?;

    let mut command = Command::new(&bench.clang);
    command.args(CLANG_OPTIONS).arg(llvm_file).arg("-o").arg(clang_assembly(program));
    Ok(command)
}

fn clang_assembly(program: &Program) -> PathBuf {
    program.source.with_extension("clang.s")
}

struct Run {
    output: String,
    instructions: u64,
}

fn simulate(bench: &Bench, file: &Path, input: &Path) -> Result<Run> {
    let mut command = Command::new(&bench.strata);
    let done =
        output_of(command.args(["run", "-O2", "--stats"]).arg(file).stdin(File::open(input)?))?;

    let errors = String::from_utf8_lossy(&done.stderr);
    let statistics: serde_json::Value = serde_json::from_str(errors.lines().last().unwrap_or(""))?;

    Ok(Run {
        output: String::from_utf8_lossy(&done.stdout).into_owned(),
        instructions: statistics["instructions"].as_u64().context("`--stats` gave no count")?,
    })
}
