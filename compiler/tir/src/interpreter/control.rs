//! Where control goes: on through a block, along an edge, into a call and back out.

use smallvec::SmallVec;
use strata_base::arithmetic::Scalar;
use strata_runtime::memory::STACK_BYTES;
use strata_runtime::{Interrupt, Trap};

use super::load::{Program, Routine};
use super::{Frame, Interpreter};
use crate::{Block, Callee, Function, Op, Value};

/// As many as the smallest frames of machine code that fit on its stack.
const MOST_FRAMES: usize = STACK_BYTES as usize / 16;

/// Machine code keeps only live values in a frame, but here each has a cell, so there is more room.
const MOST_CELLS: usize = STACK_BYTES as usize;

type Scalars = SmallVec<[Scalar; 8]>;

impl Interpreter {
    /// Executes the next instruction of the innermost frame.
    pub(super) fn execute(&mut self, program: &Program, frame: Frame) -> Result<(), Interrupt> {
        let routine = &program.routines[frame.routine];
        let node = &routine.function[frame.at];
        let operands = self.read_all(routine, frame, &node.arguments);

        match node.op {
            Op::Jump => self.follow(routine, frame, 0),
            Op::Branch => self.follow(routine, frame, usize::from(!operands[0].is_true())),
            Op::Switch => {
                let missed = operands[1..].iter().take_while(|&&case| case != operands[0]);

                self.follow(routine, frame, missed.count());
            }
            Op::Return => self.leave(program, operands.first().copied()),
            Op::Unreachable => return Err(Trap::Unreachable.into()),

            Op::Call(callee) | Op::TailCall(callee) => {
                self.call(program, frame, callee, &operands)?;
            }
            _ => {
                let result = self.operate(&routine.function, frame, &operands)?;

                self.finish(routine, frame, result);
            }
        }
        Ok(())
    }

    fn call(
        &mut self,
        program: &Program,
        frame: Frame,
        callee: Callee,
        operands: &[Scalar],
    ) -> Result<(), Interrupt> {
        let caller = &program.routines[frame.routine];
        let is_tail = caller.function[frame.at].op.is_terminator();

        let (address, arguments) = match callee {
            Callee::Function(symbol) => (caller.address(symbol), operands),
            Callee::Indirect => (operands[0].unsigned(), &operands[1..]),
            Callee::Builtin(builtin) => {
                match self.runtime.call(builtin, operands)? {
                    result if is_tail => self.leave(program, result),
                    result => self.finish(caller, frame, result),
                }
                return Ok(());
            }
        };
        let routine = program.routine_at(address)?;

        if is_tail {
            self.drop_frame();
        } else if self.frames.len() == MOST_FRAMES || self.cells.len() > MOST_CELLS {
            return Err(Trap::StackOverflow.into());
        }

        self.enter(program, routine, arguments);
        Ok(())
    }

    pub(super) fn enter(&mut self, program: &Program, index: usize, arguments: &[Scalar]) {
        let routine = &program.routines[index];
        let entry = routine.function.entry();
        let at = first_instruction(&routine.function, entry);
        let frame = Frame { routine: index, base: self.cells.len(), at };

        self.frames.push(frame);
        self.cells.resize(frame.base + routine.cells, 0);
        self.pass(routine, frame, entry, arguments);
    }

    fn leave(&mut self, program: &Program, result: Option<Scalar>) {
        self.drop_frame();

        match self.frames.last() {
            Some(&caller) => self.finish(&program.routines[caller.routine], caller, result),
            None => self.result = result,
        }
    }

    fn drop_frame(&mut self) {
        let base = self.frame().base;

        self.cells.truncate(base);
        self.frames.pop();
    }

    /// Keeps the result of the frame's instruction, and moves on to the next.
    fn finish(&mut self, routine: &Routine, frame: Frame, result: Option<Scalar>) {
        let function = &routine.function;

        if let Some(result) = result {
            self.write(routine, frame, frame.at, result);
        }

        let mut later = std::iter::successors(function[frame.at].next, |&it| function[it].next);
        self.frame().at = later.find(|&it| !function[it].op.is_bind()).expect("a block has an end");
    }

    /// Takes the edge of that index out of the frame's block.
    fn follow(&mut self, routine: &Routine, frame: Frame, index: usize) {
        let function = &routine.function;
        let block = function[frame.at].block.expect("an instruction stands in a block");
        let edge = &function.edges(block)[index];

        // All are read before any is written, because one phi may be the argument of another.
        let arguments = self.read_all(routine, frame, &edge.arguments);

        self.pass(routine, frame, edge.to, &arguments);
        self.frame().at = first_instruction(function, edge.to);
    }

    fn pass(&mut self, routine: &Routine, frame: Frame, block: Block, arguments: &[Scalar]) {
        for (&parameter, &argument) in routine.function.parameters(block).iter().zip(arguments) {
            self.write(routine, frame, parameter, argument);
        }
    }

    fn read_all(&self, routine: &Routine, frame: Frame, values: &[Value]) -> Scalars {
        values.iter().map(|&value| self.read(routine, frame, value)).collect()
    }
}

fn first_instruction(function: &Function, block: Block) -> Value {
    function.instructions(block).next().expect("a block has an end")
}
