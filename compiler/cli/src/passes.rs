//! `strata passes`: each step's changes and refusals, with their reasons.

use std::io::{self, BufWriter, Write};

use strata_base::{Name, NoteKind, message};
use strata_driver::{Compilation, Lines, StepRecord};
use strata_wording::word;

use crate::arguments::Program;
use crate::failure::Failure;
use crate::input;

pub fn explain(program: &Program, only: Option<&str>) -> Result<(), Failure> {
    let compilation = input::compile(program)?;
    let lines = Lines::new(compilation.source());
    let mut out = BufWriter::new(io::stdout().lock());

    for function in chosen(&compilation, only)? {
        writeln!(out, "fn {function}")?;

        for step in compilation.history(&function).unwrap_or_default() {
            write_step(&step, &lines, &mut out)?;
        }
    }
    Ok(out.flush()?)
}

fn chosen(compilation: &Compilation, only: Option<&str>) -> Result<Vec<Name>, Failure> {
    let all: Vec<Name> = compilation.functions().into_iter().map(|it| it.name).collect();

    match only {
        None => Ok(all),
        Some(name) if all.iter().any(|it| it == name) => Ok(vec![name.into()]),
        Some(name) => {
            let names = all.join(", ");
            Err(Failure::Usage(message!("command-no-such-function", name = name, names = names)))
        }
    }
}

fn write_step(step: &StepRecord, lines: &Lines, out: &mut impl Write) -> io::Result<()> {
    if !step.remarks.is_empty() {
        writeln!(out, "  {}", step.name)?;
    }

    for remark in &step.remarks {
        let position = remark.source.map(|at| lines.position(at.start).to_string());
        let sentence = match remark.kind {
            NoteKind::Change => word(&remark.reason),
            NoteKind::Refusal => {
                word(&message!("command-why-not", reason: Phrase = remark.reason.clone()))
            }
        };

        writeln!(out, "    {:<8}{sentence}", position.unwrap_or_default())?;
    }
    Ok(())
}
