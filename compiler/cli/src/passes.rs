//! `strata passes`: each step's changes and refusals, with their reasons.

use std::io::{self, BufWriter, Write};

use strata_base::{Name, NoteKind, message};
use strata_driver::{Compilation, Lines};
use strata_explore::replay::{Replay, Step};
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

        for step in Replay::new(&compilation, &function).into_iter().flat_map(|it| it.steps) {
            write_step(&step, &compilation, &lines, &mut out)?;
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

fn write_step(
    step: &Step,
    compilation: &Compilation,
    lines: &Lines,
    out: &mut impl Write,
) -> io::Result<()> {
    if step.notes.is_empty() {
        return Ok(());
    }

    match step.run {
        1 => writeln!(out, "  {}", step.name)?,
        run => writeln!(out, "  {} #{run}", step.name)?,
    }

    for note in &step.notes {
        let position =
            step.source(compilation, note).map(|at| lines.position(at.start).to_string());
        let sentence = match note.kind {
            NoteKind::Change => word(&note.reason),
            NoteKind::Refusal => {
                word(&message!("command-why-not", reason: Phrase = note.reason.clone()))
            }
        };

        writeln!(out, "    {:<8}{sentence}", position.unwrap_or_default())?;
    }
    Ok(())
}
