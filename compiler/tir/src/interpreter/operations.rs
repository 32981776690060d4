//! The instructions that leave control alone: arithmetic, slots, memory and checks.

use cranelift_entity::EntityRef;
use strata_base::arithmetic::{Scalar, Type};
use strata_runtime::{Contents, Interrupt, Trap};

use super::load::pointer;
use super::{Frame, Interpreter};
use crate::{Check, Function, Op, ShapeData};

impl Interpreter {
    /// Does the work of the frame's instruction, and gives the value that it makes.
    pub(super) fn operate(
        &mut self,
        function: &Function,
        frame: Frame,
        operands: &[Scalar],
    ) -> Result<Option<Scalar>, Interrupt> {
        let ty = || function.type_of(frame.at);

        let result = match function[frame.at].op {
            Op::Unary(op) => op.evaluate(operands[0]),
            Op::Binary(op) => op.evaluate(operands[0], operands[1]),
            Op::Compare(test) => test.evaluate(operands[0], operands[1]).into(),
            Op::Convert(conversion) => conversion.evaluate(operands[0], ty()),
            Op::Element { stride } => {
                pointer(beyond(operands[0], operands[1].signed().wrapping_mul(stride.into())))
            }

            Op::ReadSlot(slot) => Scalar::new(ty(), self.cells[frame.base + slot.index()]),
            Op::WriteSlot(slot) => {
                self.cells[frame.base + slot.index()] = operands[0].signed();
                return Ok(None);
            }

            Op::New(shape) => self.new_object(&function[shape], operands)?,
            Op::Load { offset, .. } => {
                let address = beyond(operands[0], offset.into());

                Scalar::new(ty(), self.runtime.memory.load(address, ty().bytes())? as i64)
            }
            Op::Store { offset, .. } => {
                self.store(operands[0], offset, operands[1])?;
                return Ok(None);
            }

            Op::Check(check) if holds(check, operands) => return Ok(None),
            Op::Check(check) => return self.runtime.call(check.trap(), operands),

            op => unreachable!("`{}` is no plain instruction", op.mnemonic()),
        };

        Ok(Some(result))
    }

    fn new_object(&mut self, shape: &ShapeData, values: &[Scalar]) -> Result<Scalar, Trap> {
        let holds_pointers = shape.fields.iter().any(|field| field.ty == Type::Ptr);
        let contents = if holds_pointers { Contents::Pointers } else { Contents::Data };
        let object = pointer(self.runtime.allocate(shape.bytes.into(), contents)?);

        for (field, &value) in shape.fields.iter().zip(values) {
            self.store(object, field.offset, value)?;
        }
        Ok(object)
    }

    fn store(&mut self, base: Scalar, offset: i32, value: Scalar) -> Result<(), Trap> {
        self.runtime.memory.store(beyond(base, offset.into()), value.ty().bytes(), value.unsigned())
    }
}

fn beyond(base: Scalar, offset: i64) -> u64 {
    base.unsigned().wrapping_add_signed(offset)
}

fn holds(check: Check, operands: &[Scalar]) -> bool {
    let tested = operands[0].signed();

    match check {
        Check::Bounds => (0..operands[1].signed()).contains(&tested),
        Check::NonZero => tested != 0,
        Check::Length => tested >= 0,
    }
}
