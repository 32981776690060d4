//! Compiles and runs a program inside Strata.

use std::rc::Rc;

use strata_driver::{Compilation, Engine, Execution, Language, Level, Options, Status};
use strata_wording::word;

pub struct Outcome {
    pub output: String,
    pub status: Status,
    pub instructions: u64,
}

/// The options of a level, with the verifiers run after every step.
pub fn checked(level: Level) -> Options {
    Options { level, verify: true, ..Options::default() }
}

pub fn levels() -> [Options; 3] {
    [Level::O0, Level::O1, Level::O2].map(checked)
}

/// Compiles a program that must have no errors.
#[track_caller]
pub fn compile(source: &str, language: Language, options: &Options) -> Rc<Compilation> {
    let compilation = strata_driver::compile(source, language, options);

    if let Some(error) = compilation.diagnostics().iter().find(|it| it.is_error()) {
        panic!("{} at `{:.60}`", word(&error.headline), &source[error.at.start as usize..]);
    }
    Rc::new(compilation)
}

pub fn run(compilation: &Rc<Compilation>, input: &[u8]) -> Outcome {
    run_on(Engine::Riscv, compilation, input)
}

pub fn run_on(engine: Engine, compilation: &Rc<Compilation>, input: &[u8]) -> Outcome {
    let mut execution = Execution::start(compilation.clone(), engine).expect("the program starts");
    let mut output = Vec::new();

    execution.give_input(input);
    execution.end_input();

    let status = loop {
        let status = execution.resume(u64::MAX);
        output.extend(execution.take_output());

        if status != Status::Running {
            break status;
        }
    };

    let output = String::from_utf8_lossy(&output).into_owned();
    Outcome { output, status, instructions: execution.instructions() }
}
