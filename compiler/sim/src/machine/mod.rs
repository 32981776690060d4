//! The simulated machine.
//!
//! The `interpreter` runs ordinary instructions, and stops short of any other: a jump into the
//! runtime, a system call, a bad access. The machine then carries that one out, or leaves it
//! undone. So whenever the machine is not running, it stands before an instruction that has had no
//! effect yet. That is how a read waits for input, and how a trap shows the state that caused it.

mod float;
mod interpreter;
mod step;
mod system;

use std::sync::Arc;

use strata_base::{Diagnostic, Span, message};
use strata_runtime::memory::{IMAGE_START, trap_for_access};
use strata_runtime::{Console, Heap, Interrupt, Memory, Runtime, Trap};

use crate::program::{EXIT_ADDRESS, Entry, TEXT_START};
use crate::{Program, Register};
use interpreter::{Pause, Registers, interpret};
use step::{Step, index_of};

/// The interpreter counts fuel in a `usize`, which in wasm has 32 bits.
const MAX_BURST: u64 = 1 << 30;

/// Zeros above the first frame, which Linux programs read as having no arguments or environment.
const ARGUMENT_BYTES: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The slice is over, because the fuel ran out or there is much output to take.
    Running,
    /// Run again after giving the console more input, or ending its input.
    NeedsInput,
    Exited(u8),
    /// [`Machine::pc`] is the instruction at fault. For a trap in the runtime, that is the jump
    /// or call to it, which has not changed `ra`.
    Trapped(Trap),
}

/// A program in the middle of its run. A clone is a checkpoint.
#[derive(Clone)]
pub struct Machine {
    words: Arc<[u32]>,
    steps: Arc<[Step]>,
    entry: Entry,
    registers: Box<Registers>,
    pc: u64,
    instructions: u64,
    exit_status: Option<u8>,
    runtime: Runtime,
}

impl Machine {
    /// A machine about to enter `minimbt_main`, or else `_start`, or else `main`.
    pub fn new(program: &Program, heap_limit: u64) -> Result<Machine, Box<Diagnostic>> {
        let no_entry = || Diagnostic::error(Span::default(), message!("asm-no-entry"));
        let (entry, pc) = program.entry().ok_or_else(no_entry)?;

        let words: Arc<[u32]> = program.words().collect();
        let steps = words.iter().enumerate().map(|(index, &word)| Step::new(word, index)).collect();

        let mut machine = Machine {
            words,
            steps,
            entry,
            registers: Box::new([0; _]),
            pc,
            instructions: 0,
            exit_status: None,
            runtime: Runtime::new(Memory::new(&program.image, program.zeroed), heap_limit),
        };

        machine.set_register(Register::SP, IMAGE_START - ARGUMENT_BYTES);

        if entry != Entry::Start {
            machine.set_register(Register::RA, EXIT_ADDRESS);
        }

        Ok(machine)
    }

    /// Runs at most `fuel` instructions. How a run is cut into slices never changes what it does.
    pub fn run(&mut self, fuel: u64) -> Status {
        let end = self.instructions.saturating_add(fuel);

        while self.exit_status.is_none() && self.instructions < end {
            match self.burst((end - self.instructions).min(MAX_BURST)) {
                Ok(()) if self.runtime.console.is_backed_up() => break,
                Ok(()) => {}
                Err(Interrupt::NeedsInput) => return Status::NeedsInput,
                Err(Interrupt::Trap(trap)) => return Status::Trapped(trap),
            }
        }

        self.exit_status.map_or(Status::Running, Status::Exited)
    }

    /// Where input goes in and output comes out.
    pub fn console(&mut self) -> &mut Console {
        &mut self.runtime.console
    }

    /// The address of the next instruction.
    pub fn pc(&self) -> u64 {
        self.pc
    }

    /// A register's bits. A single-precision value is in the low half.
    pub fn register(&self, register: Register) -> u64 {
        self.registers[usize::from(register.index())]
    }

    pub fn set_register(&mut self, register: Register, bits: u64) {
        if register != Register::ZERO {
            self.registers[usize::from(register.index())] = bits;
        }
    }

    pub fn memory(&self) -> &Memory {
        &self.runtime.memory
    }

    pub fn heap(&self) -> &Heap {
        &self.runtime.heap
    }

    /// How many instructions have completed. A built-in costs only the jump to it.
    pub fn instructions(&self) -> u64 {
        self.instructions
    }

    /// Runs ordinary instructions, and then the one that stopped them.
    fn burst(&mut self, fuel: u64) -> Result<(), Interrupt> {
        let Some(start) = index_of(self.pc, &self.steps) else {
            return Err(Trap::BadJump { address: self.pc }.into());
        };

        let memory = self.runtime.memory.bytes_mut();
        let stop = interpret(&self.steps, &mut self.registers, memory, start, fuel as usize);

        self.pc = TEXT_START + 4 * stop.index as u64;
        self.instructions += fuel - stop.fuel_left as u64;

        self.pc = match stop.pause {
            Pause::End => return Ok(()),
            Pause::BadAccess(address) => {
                return Err(trap_for_access(address, self.register(Register::SP)).into());
            }
            Pause::Leaves(target) => self.leave_code(self.steps[stop.index], target)?,
            Pause::System => self.system_instruction(self.words[stop.index])?,
        };

        self.instructions += 1;
        Ok(())
    }
}
