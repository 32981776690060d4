//! The reference interpreter: what a program means, before any lowering could get it wrong.
//!
//! It keeps a stack of things to do and a stack of values, in place of recursion. So the program's
//! depth is not the host's, and a run can stop after any step and go on later.

mod control;
mod index;
mod operations;
mod value;

use std::rc::Rc;

use strata_base::{HashMap, Name, Origin};
use strata_runtime::{Console, Interrupt};

use self::index::{Code, Index};
use self::value::{Heap, Value};
use crate::{ExprId, ExprKind, Function, Program, VariableId};

pub struct Interpreter {
    program: Rc<Indexed>,
    tasks: Vec<Task>,
    values: Vec<Value>,
    frames: Vec<Frame>,
    globals: HashMap<Name, Value>,
    heap: Rc<Heap>,
    pub console: Console,
    /// How many tasks have been done.
    pub steps: u64,
}

struct Indexed {
    program: Program,
    indexes: Vec<Index>,
}

#[derive(Clone, Copy)]
enum Task {
    /// Run the start-up function of this index, and then the rest.
    StartUp(usize),
    /// Keep the result of that function.
    Initialise(usize),
    /// Leave the expression's value on the stack.
    Evaluate(ExprId),
    /// Its operands are on the stack: do the expression's own work.
    Apply(ExprId),
    Discard,
    /// The condition of this branch of an `if` is on the stack.
    Choose(ExprId, usize),
    /// The body of a loop has ended. The stack had this many values when it began.
    Repeat(ExprId, usize),
    /// The function's result is on the stack.
    Leave,
}

struct Frame {
    code: Code,
    /// Each variable has a cell, which closures share. A `let` makes a new one each time it runs.
    cells: HashMap<VariableId, Value>,
    /// The heights of the two stacks at entry.
    tasks: usize,
    values: usize,
    /// The expression that acted last, which in a caller is the call.
    at: ExprId,
}

impl Interpreter {
    pub fn new(program: &Program, heap_limit: u64) -> Interpreter {
        let indexes = program.functions.values().map(|function| Index::of(function)).collect();

        Interpreter {
            program: Rc::new(Indexed { program: program.clone(), indexes }),
            tasks: vec![Task::StartUp(0)],
            values: Vec::new(),
            frames: Vec::new(),
            globals: HashMap::default(),
            heap: Heap::new(heap_limit),
            console: Console::default(),
            steps: 0,
        }
    }

    /// Does at most `fuel` tasks, and says whether the program has ended.
    pub fn run(&mut self, fuel: u64) -> Result<bool, Interrupt> {
        let program = self.program.clone();

        for _ in 0..fuel {
            let Some(task) = self.tasks.pop() else { break };

            self.perform(task, &program).inspect_err(|_| self.tasks.push(task))?;
            self.steps += 1;

            if self.console.is_backed_up() {
                break;
            }
        }
        Ok(self.tasks.is_empty())
    }

    /// Innermost first: each running function's name, its item, and what it is doing.
    pub fn calls(&self) -> impl Iterator<Item = (Name, &Name, Origin)> {
        self.frames.iter().rev().map(|frame| {
            let owner = self.program.owner(frame.code);

            let name = match frame.code.local.map(|id| &owner[id].kind) {
                Some(&ExprKind::LocalFunction { variable, .. }) => {
                    strata_base::format_name!("{}.{}", owner.name, owner[variable].name)
                }
                _ => owner.name.clone(),
            };
            (name, &owner.name, owner[frame.at].origin)
        })
    }

    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("a function is running")
    }

    fn pop(&mut self) -> Value {
        self.values.pop().expect("a value was left for this task")
    }
}

impl Indexed {
    fn owner(&self, code: Code) -> &Function {
        &self.program.functions[code.owner]
    }

    fn top_level(&self, name: &Name) -> Code {
        let owner = self.program.functions.get_index_of(name).expect("the function exists");

        Code { owner, local: None }
    }
}
