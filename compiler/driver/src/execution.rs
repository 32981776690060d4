//! A run of a compiled program. It moves in slices, so that its host can show output and stop it.

use std::rc::Rc;

use strata_base::{Diagnostic, Span, keywords, message};
use strata_hir as hir;
use strata_runtime::{Console, DEFAULT_HEAP_LIMIT, Interrupt};
use strata_sim::{self as sim, Machine};

use crate::compilation::Checked;
use crate::{Compilation, TrapReport, backtrace};

keywords! {
    /// The layer at which a program is run. All must agree, which makes each a judge of the rest.
    #[derive(Default)]
    pub enum Engine {
        Hir = "hir",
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
        match self.run(fuel) {
            Ok(false) => Status::Running,
            Ok(true) => Status::Exited(0),
            Err(Interrupt::NeedsInput) => Status::WaitingForInput,
            Err(Interrupt::Trap(trap)) => {
                let mut report = TrapReport::new(trap);

                for (function, item, origin) in self.calls() {
                    report.push(&function, compilation.map.span(item, origin.range));
                }
                Status::Trapped(report)
            }
        }
    }

    fn console(&mut self) -> &mut Console {
        &mut self.console
    }

    fn instructions(&self) -> u64 {
        self.steps
    }
}
