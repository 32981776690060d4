//! Reads the file that the command names, and compiles it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use strata_base::message;
use strata_driver::{Compilation, Language};

use crate::arguments::Program;
use crate::failure::Failure;
use crate::report::Reporter;

/// Reports what is wrong with the program, and gives its compilation if nothing is an error.
pub fn compile(program: &Program) -> Result<Compilation, Failure> {
    let source = read(&program.file)?;
    let language = program.language.unwrap_or_else(|| language_of(&program.file));
    let compilation = strata_driver::compile(&source, language, &program.options());

    Reporter::new(&program.file, compilation.source()).diagnostics(compilation.diagnostics());

    if compilation.has_errors() { Err(Failure::Diagnostics) } else { Ok(compilation) }
}

fn language_of(path: &Path) -> Language {
    Language::of_extension(&path.extension().unwrap_or_default().to_string_lossy())
}

fn read(path: &Path) -> Result<String, Failure> {
    let file = path.display();
    let bytes = read_bytes(path).map_err(|cause| {
        Failure::Usage(message!("command-cannot-read", file = file, cause = cause))
    })?;

    String::from_utf8(bytes)
        .map_err(|_| Failure::NotText(message!("command-not-utf8", file = file)))
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();

    if path == "-" {
        io::stdin().read_to_end(&mut bytes)?;
    } else {
        File::open(path)?.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
