//! Checks each instruction's operands and result against its operation.

use strata_base::arithmetic::Type::{self, Bool, F32, F64, I32, I64, Ptr};
use strata_base::arithmetic::{BinaryOp, Comparison, Conversion, UnaryOp};
use strata_base::{HashSet, Message, message};
use strata_runtime::Effect;

use super::Report;
use crate::{Callee, Check, ENTRY_POINT, Function, Op, RegionKind, Shape, Value};

type Checked<T = ()> = Result<T, Message>;

const ANY: &[Type] = Type::ALL;
const INTEGERS: &[Type] = &[I32, I64];
const FLOATS: &[Type] = &[F32, F64];
const NUMBERS: &[Type] = &[I32, I64, F32, F64];

pub(super) fn check(report: &mut Report) {
    let function = report.function;

    let parameters = function.parameters(function.entry()).iter().map(|&value| function[value].ty);
    if !parameters.eq(function.signature.parameters.iter().copied().map(Some)) {
        report.fail_at(function.origin, &function.entry().to_string(), message!("tir-signature"));
    }

    for &block in function.blocks() {
        for value in function.instructions_and_binds(block) {
            if let Err(problem) = (Instruction { function, value }).check() {
                report.fail(value, problem);
            }
        }

        for edge in function.edges(block) {
            for (&argument, &phi) in edge.arguments.iter().zip(function.parameters(edge.to)) {
                if let Err(problem) = has_type(function, argument, &[function.type_of(phi)]) {
                    report.fail(phi, problem);
                }
            }
        }
    }
}

pub(super) struct Instruction<'a> {
    pub function: &'a Function,
    pub value: Value,
}

impl Instruction<'_> {
    fn check(&self) -> Checked {
        let function = self.function;
        let node = &function[self.value];

        let result = match node.op {
            Op::Constant(_) | Op::Address(_) | Op::Parameter => {
                return Err(message!("tir-not-an-instruction"));
            }
            Op::Unary(op) => Some(self.takes_alike(1, unary_operands(op))?),
            Op::Binary(op) if op.is_shift() => {
                self.takes([INTEGERS, &[I32]])?;
                Some(self.operand_type(0))
            }
            Op::Binary(op) => Some(self.takes_alike(2, binary_operands(op))?),
            Op::Compare(test) => self.takes_alike(2, compared(test)).map(|_| Some(Bool))?,
            Op::Convert(conversion) => Some(self.conversion(conversion)?),
            Op::Element { .. } => self.takes([&[Ptr], INTEGERS]).map(|()| Some(Ptr))?,

            Op::ReadSlot(slot) => self.takes([]).map(|()| Some(function.slots[slot].ty))?,
            Op::WriteSlot(slot) => return self.is_statement([&[function.slots[slot].ty]]),
            Op::Bind(_) if node.arguments.is_empty() => None,
            Op::Bind(_) => return self.is_statement([ANY]),

            Op::New(shape) => self.allocation(shape).map(|()| Some(Ptr))?,
            Op::Load { .. } => {
                self.takes([&[Ptr]])?;
                Some(node.ty.ok_or_else(|| message!("tir-result-unnamed"))?)
            }
            Op::Store { region, .. } => {
                if function[region].kind == RegionKind::Global && function.name != ENTRY_POINT {
                    return Err(message!("tir-global-store", entry = ENTRY_POINT));
                }
                return self.is_statement([&[Ptr], ANY]);
            }

            Op::Check(Check::Bounds) => return self.is_statement([&[I32], &[I32]]),
            Op::Check(Check::NonZero) => return self.is_statement([INTEGERS]),
            Op::Check(Check::Length) => return self.is_statement([&[I32]]),
            Op::Call(callee) => return self.call(callee),
            Op::TailCall(callee) => self.call(callee).map(|()| None)?,

            Op::Jump | Op::Unreachable => return self.is_statement([]),
            Op::Branch => return self.is_statement([&[Bool]]),
            Op::Switch => self.switch().map(|()| None)?,
            Op::Return => {
                self.takes_exactly(function.signature.result.as_slice()).map(|()| None)?
            }
        };

        self.gives(result)
    }

    fn conversion(&self, conversion: Conversion) -> Checked<Type> {
        use Conversion::*;

        self.takes([ANY])?;
        let from = self.operand_type(0);
        let to = self.function[self.value].ty.ok_or_else(|| message!("tir-result-unnamed"))?;

        let is_possible = match conversion {
            SignExtend => (from, to) == (I32, I64),
            ZeroExtend => matches!((from, to), (I32, I64) | (Bool, I32 | I64)),
            Truncate => (from, to) == (I64, I32),
            SignedToFloat | UnsignedToFloat => from.is_integer() && to.is_float(),
            FloatToSigned | FloatToUnsigned => from.is_float() && to.is_integer(),
            FloatToFloat => matches!((from, to), (F32, F64) | (F64, F32)),
            Reinterpret => matches!((from, to), (I32, F32) | (F32, I32) | (I64, F64) | (F64, I64)),
        };

        if is_possible { Ok(to) } else { Err(message!("tir-conversion", from = from, to = to)) }
    }

    fn allocation(&self, shape: Shape) -> Checked {
        let shape = &self.function[shape];

        for field in &shape.fields {
            let size = field.ty.bytes();
            let fits = |offset: u32| offset.is_multiple_of(size) && offset + size <= shape.bytes;

            if !u32::try_from(field.offset).is_ok_and(fits) {
                return Err(message!("tir-field-misplaced", offset = field.offset));
            }
        }

        self.takes_exactly(&shape.fields.iter().map(|field| field.ty).collect::<Vec<_>>())
    }

    fn call(&self, callee: Callee) -> Checked {
        let node = &self.function[self.value];

        match callee {
            Callee::Builtin(builtin) if builtin.effect() == Effect::Traps => {
                self.takes_exactly(builtin.parameters())?;
                self.gives(None)
            }
            Callee::Builtin(builtin) => self.fits(builtin.parameters(), builtin.result()),
            Callee::Indirect => match node.arguments.first() {
                Some(&code) => has_type(self.function, code, &[Ptr]),
                None => self.takes([&[Ptr]]),
            },
            // Only the module knows its signature.
            Callee::Function(_) => Ok(()),
        }
    }

    /// Checks a call or tail call against its callee's signature.
    pub fn fits(&self, parameters: &[Type], result: Option<Type>) -> Checked {
        self.takes_exactly(parameters)?;

        match self.function[self.value].op {
            Op::TailCall(_) if result == self.function.signature.result => Ok(()),
            Op::TailCall(_) => Err(message!("tir-tail-call-result")),
            _ => self.gives(result),
        }
    }

    fn switch(&self) -> Checked {
        let arguments = &self.function[self.value].arguments;
        self.takes_alike(arguments.len().max(1), INTEGERS)?;

        let mut cases = HashSet::default();
        for &case in &arguments[1..] {
            if self.function.as_constant(case).is_none() || !cases.insert(case) {
                return Err(message!("tir-switch-case", value = self.function.operand_text(case)));
            }
        }
        Ok(())
    }

    fn operand_type(&self, index: usize) -> Type {
        self.function.type_of(self.function[self.value].arguments[index])
    }

    fn is_statement<const COUNT: usize>(&self, allowed: [&[Type]; COUNT]) -> Checked {
        self.takes(allowed)?;
        self.gives(None)
    }

    fn takes<const COUNT: usize>(&self, allowed: [&[Type]; COUNT]) -> Checked {
        self.takes_each(allowed.into_iter())
    }

    fn takes_exactly(&self, types: &[Type]) -> Checked {
        self.takes_each(types.chunks(1))
    }

    /// Operands that all have one of the `allowed` types, and the same one, which is returned.
    fn takes_alike(&self, count: usize, allowed: &[Type]) -> Checked<Type> {
        self.takes_each(std::iter::repeat_n(allowed, count))?;

        let ty = self.operand_type(0);
        self.takes_each(std::iter::repeat_n([ty].as_slice(), count))?;
        Ok(ty)
    }

    fn takes_each<'t>(&self, allowed: impl ExactSizeIterator<Item = &'t [Type]>) -> Checked {
        let arguments = &self.function[self.value].arguments;
        let (wanted, found) = (allowed.len(), arguments.len());

        if wanted != found {
            return Err(message!("tir-operand-count", wanted: Count = wanted, found = found));
        }
        allowed.zip(arguments).try_for_each(|(types, &value)| has_type(self.function, value, types))
    }

    fn gives(&self, wanted: Option<Type>) -> Checked {
        match (wanted, self.function[self.value].ty) {
            (wanted, found) if wanted == found => Ok(()),
            (Some(wanted), Some(found)) => {
                Err(message!("tir-result-type", wanted = wanted, found = found))
            }
            (Some(_), None) => Err(message!("tir-result-unnamed")),
            (None, _) => Err(message!("tir-no-result")),
        }
    }
}

fn has_type(function: &Function, value: Value, allowed: &[Type]) -> Checked {
    let found = function.type_of(value);
    if allowed.contains(&found) {
        return Ok(());
    }

    Err(message!(
        "tir-operand-type",
        value = function.operand_text(value),
        found = found,
        wanted = allowed.iter().map(|ty| ty.name()).collect::<Vec<_>>().join("`, `"),
        choices: Count = allowed.len(),
    ))
}

fn unary_operands(op: UnaryOp) -> &'static [Type] {
    match op {
        UnaryOp::Negate => NUMBERS,
        UnaryOp::Not => &[Bool],
        UnaryOp::Absolute | UnaryOp::SquareRoot => FLOATS,
    }
}

fn binary_operands(op: BinaryOp) -> &'static [Type] {
    use BinaryOp::*;

    match op {
        Add | Subtract | Multiply | Divide => NUMBERS,
        And | Or | Xor => &[Bool, I32, I64],
        MultiplyHigh | MultiplyHighUnsigned => &[I64],
        _ => INTEGERS,
    }
}

fn compared(test: Comparison) -> &'static [Type] {
    use Comparison::*;

    match test {
        Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual => ANY,
        _ => &[Bool, I32, I64, Ptr],
    }
}
