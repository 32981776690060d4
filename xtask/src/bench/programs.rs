//! The programs that are measured: the public suite's heavy ones.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::Shell;

use crate::suites::{HEAVY_PROGRAMS, NEEDS_A_COLLECTOR};

/// Sources, inputs and whatever is made from them stay here, to be read afterwards.
const FOLDER: &str = "target/bench";

/// For `--quick`. Most programs read their size.
const SMALL_INPUTS: &[(&str, &str)] = &[
    ("cholesky", "80"),
    ("eigen", "40"),
    ("fpquicksort", "400"),
    ("lu", "80"),
    ("nbody", "10000"),
    ("queen", "10"),
    ("svd", "60"),
];

/// The others have theirs written in, so their source is edited: a smaller image, shrunk less.
const SMALL_SIZES: &[(&str, &str)] =
    &[("4096", "96"), ("2048", "64"), ("stride = 2", "stride = 1")];

pub struct Program {
    pub name: String,
    pub source: PathBuf,
    pub input: PathBuf,
    /// What it prints. A program that has been made smaller has no published answer.
    pub answer: Option<String>,
}

pub fn prepare(shell: &Shell, names: &[String], quick: bool) -> Result<Vec<Program>> {
    let folder = shell.create_dir(if quick { format!("{FOLDER}/quick") } else { FOLDER.into() })?;
    let mut programs = Vec::new();

    for file in shell.read_dir(HEAVY_PROGRAMS)? {
        let file_name = file.file_name().unwrap_or_default().to_string_lossy();
        let Some(name) = file_name.strip_suffix(".mbt") else { continue };
        let is_chosen = names.is_empty() || names.iter().any(|part| name.contains(part));

        if is_chosen && name != NEEDS_A_COLLECTOR {
            programs.push(stage(shell, name, &file, &folder, quick)?);
        }
    }

    ensure!(!programs.is_empty(), "no program in {HEAVY_PROGRAMS} has such a name");
    Ok(programs)
}

fn stage(shell: &Shell, name: &str, file: &Path, folder: &Path, quick: bool) -> Result<Program> {
    let mut source = shell.read_file(file)?;
    let mut input = shell.read_file(file.with_extension("in"))?;
    let answer = shell.read_file(file.with_extension("ans"))?;

    if quick {
        match SMALL_INPUTS.iter().find(|(program, _)| *program == name) {
            Some((_, small)) => input = small.to_string(),
            None => {
                source = SMALL_SIZES.iter().fold(source, |text, (old, new)| text.replace(old, new));
            }
        }
    }

    let program = Program {
        name: name.into(),
        source: folder.join(format!("{name}.mbt")),
        input: folder.join(format!("{name}.in")),
        answer: (!quick).then_some(answer),
    };

    shell.write_file(&program.source, source)?;
    shell.write_file(&program.input, input)?;
    Ok(program)
}
