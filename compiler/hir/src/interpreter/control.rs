//! The order of evaluation: blocks, branches, loops and calls.

use strata_base::HashMap;
use strata_runtime::{Interrupt, Trap};

use super::index::{Code, operands};
use super::value::{Head, Value};
use super::{Frame, Indexed, Interpreter, Task};
use crate::{Case, ExprId, ExprKind, Function, Test, VariableId};

const MOST_FRAMES: usize = 1_000_000;

impl Interpreter {
    pub(super) fn perform(&mut self, task: Task, program: &Indexed) -> Result<(), Interrupt> {
        let running = |this: &mut Self| program.owner(this.frame().code);

        match task {
            Task::StartUp(index) => {
                if let Some(name) = program.program.start_up.get(index) {
                    let function = Head::Function(program.top_level(name));

                    self.tasks.extend([Task::StartUp(index + 1), Task::Initialise(index)]);
                    self.call(vec![self.heap.allocate(function, [].into_iter())?], program)?;
                }
            }
            Task::Initialise(index) => {
                let value = self.pop();
                self.globals.insert(program.program.start_up[index].clone(), value);
            }
            Task::Evaluate(id) => {
                let function = running(self);
                self.evaluate(id, function);
            }
            Task::Apply(id) => self.apply(id, program)?,
            Task::Discard => drop(self.pop()),
            Task::Choose(id, branch) => {
                let function = running(self);
                self.choose(id, branch, function);
            }
            Task::Repeat(id, height) => {
                let ExprKind::Loop { step, .. } = running(self)[id].kind else { unreachable!() };

                self.values.truncate(height);
                self.tasks.push(Task::Evaluate(id));
                self.tasks.extend(step.into_iter().flat_map(statement));
            }
            Task::Leave => drop(self.frames.pop()),
        }
        Ok(())
    }

    /// Plans an expression. The task that is pushed last is done first.
    fn evaluate(&mut self, id: ExprId, function: &Function) {
        match &function[id].kind {
            ExprKind::Block { statements, result } => {
                self.tasks.push(result.map_or(Task::Apply(id), Task::Evaluate));
                self.tasks.extend(statements.iter().rev().copied().flat_map(statement));
            }
            ExprKind::If { branches, .. } => {
                self.tasks.extend([Task::Choose(id, 0), Task::Evaluate(branches[0].condition)]);
            }
            ExprKind::Loop { body, .. } => {
                self.tasks.extend([Task::Repeat(id, self.values.len()), Task::Evaluate(*body)]);
            }
            ExprKind::Joins { entry, .. } => self.tasks.push(Task::Evaluate(*entry)),
            kind => {
                self.tasks.push(Task::Apply(id));
                self.tasks.extend(operands(kind).rev().map(Task::Evaluate));
            }
        }
    }

    fn choose(&mut self, id: ExprId, branch: usize, function: &Function) {
        let ExprKind::If { branches, otherwise } = &function[id].kind else { unreachable!() };

        if self.pop().scalar().is_true() {
            self.tasks.push(Task::Evaluate(branches[branch].body));
        } else if let Some(next) = branches.get(branch + 1) {
            self.tasks.extend([Task::Choose(id, branch + 1), Task::Evaluate(next.condition)]);
        } else {
            self.tasks.push(otherwise.map_or(Task::Apply(id), Task::Evaluate));
        }
    }

    fn apply(&mut self, id: ExprId, program: &Indexed) -> Result<(), Interrupt> {
        let code = self.frame().code;
        let function = program.owner(code);
        let kind = &function[id].kind;

        self.frame().at = id;
        let mut operands = self.values.split_off(self.values.len() - operands(kind).count());

        match kind {
            ExprKind::Call { .. } => self.call(operands, program)?,
            ExprKind::Return(_) => {
                self.unwind_frame();
                self.values.append(&mut operands);
            }
            ExprKind::Continue => self.unwind_loop(),
            ExprKind::Break => {
                self.unwind_loop();
                let Some(Task::Repeat(_, height)) = self.tasks.pop() else { unreachable!() };

                self.values.truncate(height);
                self.values.push(Value::Unit);
            }
            ExprKind::Switch { cases, default, .. } => {
                let body = matching_case(cases, &operands[0]).or(*default);
                self.tasks.push(Task::Evaluate(body.expect("a switch covers every value")));
            }
            ExprKind::Jump { label, .. } => {
                let join = &program.indexes[code.owner].joins[label];

                self.bind_all(&join.parameters, operands)?;
                self.tasks.push(Task::Evaluate(join.body));
            }
            _ => {
                let value = self.compute(id, &operands, program)?;
                self.values.push(value);
            }
        }
        Ok(())
    }

    /// `operands` are the function and then its arguments.
    fn call(&mut self, mut operands: Vec<Value>, program: &Indexed) -> Result<(), Trap> {
        let callee = operands.remove(0);
        let Head::Function(code) = callee.object().head else { unreachable!() };
        let owner = program.owner(code);

        self.enter(code, owner)?;

        let Some(id) = code.local else {
            self.tasks.push(Task::Evaluate(owner.body));
            return self.bind_all(&owner.parameters, operands);
        };

        let ExprKind::LocalFunction { variable, parameters, body } = &owner[id].kind else {
            unreachable!()
        };
        let mentions = program.indexes[code.owner].mentions[&id].iter().copied();
        let cells = callee.object().parts.borrow().clone();

        self.frame().cells.extend(mentions.zip(cells));
        self.bind(*variable, callee)?;
        self.tasks.push(Task::Evaluate(*body));
        self.bind_all(parameters, operands)
    }

    fn enter(&mut self, code: Code, owner: &Function) -> Result<(), Trap> {
        let is_last_act = match self.tasks.last() {
            Some(Task::Leave) => true,
            Some(&Task::Apply(id)) if self.frames.last().is_some_and(|it| it.code == code) => {
                matches!(owner[id].kind, ExprKind::Return(_))
            }
            _ => false,
        };

        // The language promises that a self tail call is a loop.
        if is_last_act && self.frame().code == code {
            self.unwind_frame();
            return Ok(());
        }

        if self.frames.len() == MOST_FRAMES {
            return Err(Trap::StackOverflow);
        }

        self.tasks.push(Task::Leave);
        let (tasks, values) = (self.tasks.len(), self.values.len());
        self.frames.push(Frame { code, cells: HashMap::default(), tasks, values, at: owner.body });
        Ok(())
    }

    /// Drops all that the running function had left to do.
    fn unwind_frame(&mut self) {
        let Frame { tasks, values, .. } = *self.frame();

        self.tasks.truncate(tasks);
        self.values.truncate(values);
    }

    /// Drops the rest of the innermost loop's body.
    fn unwind_loop(&mut self) {
        let repeat = self.tasks.iter().rposition(|task| matches!(task, Task::Repeat(..)));

        self.tasks.truncate(repeat.expect("it is in a loop") + 1);
    }

    fn bind_all(&mut self, variables: &[VariableId], values: Vec<Value>) -> Result<(), Trap> {
        variables.iter().zip(values).try_for_each(|(&variable, value)| self.bind(variable, value))
    }

    pub(super) fn bind(&mut self, variable: VariableId, value: Value) -> Result<(), Trap> {
        let cell = self.heap.allocate(Head::Plain, [value].into_iter())?;

        self.frame().cells.insert(variable, cell);
        Ok(())
    }
}

fn statement(id: ExprId) -> [Task; 2] {
    [Task::Discard, Task::Evaluate(id)]
}

fn matching_case(cases: &[Case], subject: &Value) -> Option<ExprId> {
    let test = match subject {
        Value::Object(object) => match object.head {
            Head::Variant(variant) => Test::Variant(variant),
            _ => unreachable!("only an enum is switched on"),
        },
        scalar => Test::Scalar(scalar.scalar()),
    };

    cases.iter().find(|case| case.test == test).map(|case| case.body)
}
