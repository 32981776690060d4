//! A run of a compiled program. It moves in slices, so that its host can show output and stop it.

use std::rc::Rc;

use strata_base::Diagnostic;
use strata_runtime::DEFAULT_HEAP_LIMIT;
use strata_sim::{self as sim, Machine};

use crate::{Compilation, TrapReport, backtrace};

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
    machine: Machine,
}

impl Execution {
    pub fn start(compilation: Rc<Compilation>) -> Result<Execution, Vec<Diagnostic>> {
        let program = &compilation.executable()?.program;
        let machine = Machine::new(program, DEFAULT_HEAP_LIMIT).map_err(|error| vec![*error])?;

        Ok(Execution { compilation, machine })
    }

    /// Executes at most `fuel` instructions.
    pub fn resume(&mut self, fuel: u64) -> Status {
        match self.machine.run(fuel) {
            sim::Status::Running => Status::Running,
            sim::Status::NeedsInput => Status::WaitingForInput,
            sim::Status::Exited(status) => Status::Exited(status.into()),
            sim::Status::Trapped(trap) => {
                Status::Trapped(backtrace::report(trap, &self.machine, &self.compilation))
            }
        }
    }

    pub fn give_input(&mut self, bytes: &[u8]) {
        self.machine.console().give_input(bytes);
    }

    pub fn end_input(&mut self) {
        self.machine.console().end_input();
    }

    /// What the program has printed since the last call.
    pub fn take_output(&mut self) -> Vec<u8> {
        self.machine.console().take_output()
    }

    pub fn instructions(&self) -> u64 {
        self.machine.instructions()
    }
}
