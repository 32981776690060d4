//! A run of a compiled program. It moves in slices, so that its host can show output and stop it.

use std::rc::Rc;

use strata_base::{Diagnostic, Message, Span, keywords, message};
use strata_hir as hir;
use strata_runtime::{Console, DEFAULT_HEAP_LIMIT, Interrupt, Trap};
use strata_sim::{self as sim, Machine};
use strata_tir::{self as tir, ENTRY_POINT};

use crate::compilation::Checked;
use crate::middle::{Code, no_entry_point};
use crate::{Compilation, TrapReport, backtrace};

keywords! {
    /// The layer at which a program is run. All must agree, which makes each a judge of the rest.
    #[derive(Default)]
    pub enum Engine {
        Hir = "hir",
        Tir = "tir",
        #[default]
        Riscv = "riscv",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Running,
    /// Resume after giving more input, or ending it.
    WaitingForInput,
    Exited(i32),
    Trapped(TrapReport),
}

pub struct Execution {
    compilation: Rc<Compilation>,
    runner: Box<dyn Runner>,
}

/// What every engine can do.
trait Runner {
    fn resume(&mut self, fuel: u64, compilation: &Compilation) -> Status;
    fn console(&mut self) -> &mut Console;
    fn instructions(&self) -> u64;
}

impl Execution {
    pub fn start(
        compilation: Rc<Compilation>,
        engine: Engine,
    ) -> Result<Execution, Vec<Diagnostic>> {
        let runner: Box<dyn Runner> = match (engine, &compilation.checked) {
            (_, None) => return Err(compilation.diagnostics().to_vec()),
            (Engine::Hir, Some(Checked::Mbt { program, .. })) => {
                Box::new(hir::Interpreter::new(program, DEFAULT_HEAP_LIMIT))
            }
            (Engine::Tir, Some(Checked::Mbt { .. } | Checked::Tir(_))) => {
                let code = compilation.code().expect("the program is checked");
                Box::new(
                    interpret(code)
                        .map_err(|error| vec![Diagnostic::error(Span::default(), error)])?,
                )
            }
            (Engine::Riscv, _) => {
                let program = &compilation.executable()?.program;
                Box::new(Machine::new(program, DEFAULT_HEAP_LIMIT).map_err(|error| vec![*error])?)
            }
            _ => {
                let headline = message!("driver-no-such-engine", engine = engine);
                return Err(vec![Diagnostic::error(Span::default(), headline)]);
            }
        };

        Ok(Execution { compilation, runner })
    }

    /// Executes at most `fuel` instructions.
    pub fn resume(&mut self, fuel: u64) -> Status {
        self.runner.resume(fuel, &self.compilation)
    }

    pub fn give_input(&mut self, bytes: &[u8]) {
        self.runner.console().give_input(bytes);
    }

    pub fn end_input(&mut self) {
        self.runner.console().end_input();
    }

    /// What the program has printed since the last call.
    pub fn take_output(&mut self) -> Vec<u8> {
        self.runner.console().take_output()
    }

    /// Each engine counts its own kind of step.
    pub fn instructions(&self) -> u64 {
        self.runner.instructions()
    }
}

/// An interpreter of the optimised TIR, about to run the entry point.
fn interpret(code: &Code) -> Result<tir::Interpreter, Message> {
    let functions = code.units.values().map(|unit| &unit.optimised);
    let mut interpreter = tir::Interpreter::new(functions, code.data.values(), DEFAULT_HEAP_LIMIT)
        .map_err(Trap::message)?;

    interpreter.start(ENTRY_POINT, &[]).ok_or_else(no_entry_point)?;
    Ok(interpreter)
}

impl Runner for Machine {
    fn resume(&mut self, fuel: u64, compilation: &Compilation) -> Status {
        match self.run(fuel) {
            sim::Status::Running => Status::Running,
            sim::Status::NeedsInput => Status::WaitingForInput,
            sim::Status::Exited(status) => Status::Exited(status.into()),
            sim::Status::Trapped(trap) => {
                Status::Trapped(backtrace::report(trap, self, compilation))
            }
        }
    }

    fn console(&mut self) -> &mut Console {
        self.console()
    }

    fn instructions(&self) -> u64 {
        self.instructions()
    }
}

impl Runner for hir::Interpreter {
    fn resume(&mut self, fuel: u64, compilation: &Compilation) -> Status {
        status_of(self.run(fuel), |report| {
            for (function, item, origin) in self.calls() {
                report.push(&function, compilation.map.span(item, origin.range));
            }
        })
    }

    fn console(&mut self) -> &mut Console {
        &mut self.console
    }

    fn instructions(&self) -> u64 {
        self.steps
    }
}

impl Runner for tir::Interpreter {
    fn resume(&mut self, fuel: u64, compilation: &Compilation) -> Status {
        status_of(self.run(fuel), |report| {
            for (function, origin) in self.calls().filter(|(it, _)| it.name != ENTRY_POINT) {
                report.push_frame(&function.name, &function.provenance, origin, &compilation.map);
            }
        })
    }

    fn console(&mut self) -> &mut Console {
        &mut self.runtime.console
    }

    fn instructions(&self) -> u64 {
        self.steps
    }
}

/// How an interpreter's slice ended. After a trap, `unwind` fills in the call stack.
fn status_of(has_ended: Result<bool, Interrupt>, unwind: impl FnOnce(&mut TrapReport)) -> Status {
    match has_ended {
        Ok(false) => Status::Running,
        Ok(true) => Status::Exited(0),
        Err(Interrupt::NeedsInput) => Status::WaitingForInput,
        Err(Interrupt::Trap(trap)) => {
            let mut report = TrapReport::new(trap);

            unwind(&mut report);
            Status::Trapped(report)
        }
    }
}
