//! The TIR interpreter: what a module means, before any back end could get it wrong.
//!
//! Objects and static data lie in guest memory, just as they do for machine code. Values and slots
//! have no addresses, so they lie in a stack of cells outside it. Calls do not recurse on the host,
//! so a run can stop after any instruction and go on later.
//!
//! The module must be one that the verifier accepts.

mod control;
mod load;
mod operations;

use std::rc::Rc;

use strata_base::Origin;
use strata_base::arithmetic::Scalar;
use strata_runtime::{Interrupt, Runtime, Trap};

use self::load::{Home, Program, Routine};
use crate::{Data, Function, Value};

pub struct Interpreter {
    program: Rc<Program>,
    frames: Vec<Frame>,
    /// The bits of the slots and values of every frame. The function knows their types.
    cells: Vec<i64>,
    pub runtime: Runtime,
    /// What the outermost call returned, once it has.
    pub result: Option<Scalar>,
    /// How many instructions have been executed. Binds do not count.
    pub steps: u64,
}

#[derive(Clone, Copy)]
struct Frame {
    routine: usize,
    /// The index of its first cell.
    base: usize,
    /// The instruction to execute next, which in a caller is the call.
    at: Value,
}

impl Interpreter {
    /// Loads a module, unless its static data alone is larger than the heap may be.
    pub fn new<'a>(
        functions: impl IntoIterator<Item = &'a Function>,
        data: impl IntoIterator<Item = &'a Data>,
        heap_limit: u64,
    ) -> Result<Interpreter, Trap> {
        let (program, memory) = load::load(functions, data, heap_limit)?;

        Ok(Interpreter {
            program: Rc::new(program),
            frames: Vec::new(),
            cells: Vec::new(),
            runtime: Runtime::new(memory, heap_limit),
            result: None,
            steps: 0,
        })
    }

    /// Drops any calls in progress and begins this one, or gives `None` if there is no such
    /// function. Memory stays as it is.
    #[must_use]
    pub fn start(&mut self, function: &str, arguments: &[Scalar]) -> Option<()> {
        let program = self.program.clone();
        let routine = program.routines.get_index_of(function)?;

        self.frames.clear();
        self.cells.clear();
        self.result = None;

        self.enter(&program, routine, arguments);
        Some(())
    }

    /// Executes at most `fuel` instructions, and says whether the outermost call has returned.
    /// An instruction that is interrupted is still the next one.
    pub fn run(&mut self, fuel: u64) -> Result<bool, Interrupt> {
        let program = self.program.clone();

        for _ in 0..fuel {
            let Some(&frame) = self.frames.last() else { break };

            self.execute(&program, frame)?;
            self.steps += 1;

            if self.runtime.console.is_backed_up() {
                break;
            }
        }
        Ok(self.frames.is_empty())
    }

    /// Innermost first: each running function, and the origin of what it is doing. The function's
    /// provenance adds the calls that were inlined.
    pub fn calls(&self) -> impl Iterator<Item = (&Function, Origin)> {
        self.frames.iter().rev().map(|frame| {
            let function = &self.program.routines[frame.routine].function;

            (function, function[frame.at].origin)
        })
    }

    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("a function is running")
    }

    fn read(&self, routine: &Routine, frame: Frame, value: Value) -> Scalar {
        match routine.home(value) {
            Home::Constant(scalar) => scalar,
            Home::Cell(cell, ty) => Scalar::new(ty, self.cells[frame.base + cell]),
            Home::Nowhere => unreachable!("an operand has a value"),
        }
    }

    fn write(&mut self, routine: &Routine, frame: Frame, value: Value, scalar: Scalar) {
        if let Home::Cell(cell, _) = routine.home(value) {
            self.cells[frame.base + cell] = scalar.signed();
        }
    }
}
