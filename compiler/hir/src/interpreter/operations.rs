//! The expressions that make a value from the values of their operands.

use strata_base::arithmetic::BinaryOp;
use strata_runtime::{Interrupt, Trap, evaluate_mathematics, text_of};

use super::index::Code;
use super::value::{Head, Value};
use super::{Indexed, Interpreter};
use crate::{Builtin, ExprId, ExprKind, Operator, Type};

impl Interpreter {
    pub(super) fn compute(
        &mut self,
        id: ExprId,
        operands: &[Value],
        program: &Indexed,
    ) -> Result<Value, Interrupt> {
        use ExprKind::*;

        let code = self.frame().code;
        let function = program.owner(code);
        let parts = operands.iter().cloned();

        Ok(match &function[id].kind {
            // A block with no result, and an `if` that took no branch.
            Unit | Block { .. } | If { .. } => Value::Unit,
            Scalar(scalar) => Value::Scalar(*scalar),
            String(text) => self.string(text)?,
            Variable(variable) => self.frame().cells[variable].part(0),
            Global(name) => self.globals[name].clone(),
            Function { name, .. } => {
                self.heap.allocate(Head::Function(program.top_level(name)), parts)?
            }

            Unary { operator, .. } => operator.evaluate(operands[0].scalar()).into(),
            Binary { operator, .. } => self.binary(*operator, &operands[0], &operands[1])?,
            Convert { conversion: None, .. } => operands[0].clone(),
            Convert { conversion: Some(conversion), .. } => {
                let to = function[id].ty.scalar().expect("a conversion gives a number");
                conversion.evaluate(operands[0].scalar(), to).into()
            }
            Builtin { builtin, arguments } => {
                self.builtin(*builtin, arguments.first().map(|&it| &function[it].ty), operands)?
            }

            Tuple(_) | Array(_) | Struct(_) => self.heap.allocate(Head::Plain, parts)?,
            Variant { variant, .. } => self.heap.allocate(Head::Variant(*variant), parts)?,
            Field { index, .. } | Payload { index, .. } => operands[0].part(*index as usize),
            Index { .. } => operands[0].part(operands[0].checked_index(&operands[1])?),
            SetField { index, .. } => operands[0].set_part(*index as usize, operands[1].clone()),
            SetIndex { .. } => {
                operands[0].set_part(operands[0].checked_index(&operands[1])?, operands[2].clone())
            }

            Assign { variable, .. } => {
                self.frame().cells[variable].set_part(0, operands[0].clone())
            }
            Let { variable, .. } => {
                self.bind(*variable, operands[0].clone()).map(|()| Value::Unit)?
            }
            LocalFunction { variable, .. } => {
                let closure = self.closure(Code { local: Some(id), ..code }, id, program)?;
                self.bind(*variable, closure).map(|()| Value::Unit)?
            }

            _ => unreachable!("control flow is planned, not computed"),
        })
    }

    /// A variable that is not in scope yet is the function's own, and is bound before it is read.
    fn closure(&mut self, code: Code, id: ExprId, program: &Indexed) -> Result<Value, Trap> {
        let heap = self.heap.clone();
        let cells = &self.frame().cells;
        let mentions = program.indexes[code.owner].mentions[&id].iter();

        let captured = mentions.map(|variable| cells.get(variable).cloned().unwrap_or(Value::Unit));
        heap.allocate(Head::Function(code), captured)
    }

    fn binary(&self, operator: Operator, left: &Value, right: &Value) -> Result<Value, Trap> {
        use BinaryOp::{Divide, DivideUnsigned, Remainder, RemainderUnsigned};

        match operator {
            Operator::Arithmetic(Divide | DivideUnsigned | Remainder | RemainderUnsigned)
                if right.scalar().ty().is_integer() && right.scalar().signed() == 0 =>
            {
                Err(Trap::ZeroDivisor)
            }
            Operator::Arithmetic(op) => Ok(op.evaluate(left.scalar(), right.scalar()).into()),
            Operator::Compare(test) => Ok(test.evaluate(left.scalar(), right.scalar()).into()),
            Operator::Concatenate => self.string(&(left.text() + &right.text())),
        }
    }

    fn builtin(
        &mut self,
        builtin: Builtin,
        ty: Option<&Type>,
        operands: &[Value],
    ) -> Result<Value, Interrupt> {
        let runtime = || builtin.runtime_function(ty).expect("the runtime does this one");
        let text = || match &operands[0] {
            Value::Scalar(scalar) => text_of(runtime(), *scalar).expect("a scalar has a text"),
            string => string.text(),
        };

        Ok(match builtin {
            Builtin::ReadInt => self.console.read_int()?.into(),
            Builtin::ReadChar => self.console.read_char()?.into(),
            Builtin::Print => self.print(text().as_bytes()),
            Builtin::PrintLine => self.print((text() + "\n").as_bytes()),
            Builtin::PrintEndline => self.print(b"\n"),
            Builtin::PrintChar => self.print(&[operands[0].int() as u8]),

            Builtin::ToString => self.string(&text())?,
            Builtin::StringEqual => (operands[0].text() == operands[1].text()).into(),
            Builtin::StringLength | Builtin::ArrayLength => operands[0].length().into(),
            Builtin::ArrayPush => {
                operands[0].object().push(operands[1].clone()).map(|()| Value::Unit)?
            }
            Builtin::ArrayMake => {
                let length = operands[0].int();
                let count = usize::try_from(length).map_err(|_| Trap::NegativeLength { length })?;

                self.heap.allocate(Head::Plain, std::iter::repeat_n(operands[1].clone(), count))?
            }

            _ => {
                let numbers: Vec<_> = operands.iter().map(Value::scalar).collect();
                evaluate_mathematics(runtime(), &numbers).expect("the rest are mathematics").into()
            }
        })
    }

    fn print(&mut self, bytes: &[u8]) -> Value {
        self.console.write(bytes);
        Value::Unit
    }

    fn string(&self, text: &str) -> Result<Value, Trap> {
        let characters: Vec<_> = text.chars().map(|it| Value::from(it as i32)).collect();

        self.heap.allocate(Head::Plain, characters.into_iter())
    }
}
