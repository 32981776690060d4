//! Lowers the operations that have no blocks inside them: arithmetic, calls and built-ins.

use strata_base::arithmetic::{BinaryOp, Conversion, Scalar, Type as Machine};
use strata_base::message;
use strata_hir::{self as hir, Operator, Type};
use strata_knf::{Binding, Operand, Operation};
use strata_runtime::Builtin;
use strata_tir::{Callee, Check, Op, Value};

use crate::function::Lowering;
use crate::layout::{HEADER, ObjectKey, global_region};

impl Lowering<'_> {
    pub fn operation(&mut self, binding: &Binding) -> Option<Value> {
        let operands = binding.operands.as_slice();
        let ty = self.planner.machine(&binding.ty);

        match binding.operation {
            Operation::Atom | Operation::Read | Operation::Convert(None) => {
                self.operand(&operands[0])
            }
            Operation::Write => {
                self.assign(&operands[0], &operands[1]);
                None
            }
            Operation::Global(ref initialiser) => Some(self.global(initialiser, ty?)),
            Operation::Unary(operator) => self.instruction(Op::Unary(operator), operands, ty),
            Operation::Convert(Some(how)) => self.instruction(Op::Convert(how), operands, ty),
            Operation::Binary(Operator::Arithmetic(operator)) => {
                Some(self.arithmetic(operator, operands, ty?))
            }
            Operation::Binary(Operator::Compare(comparison)) => {
                self.instruction(Op::Compare(comparison), operands, ty)
            }
            Operation::Binary(Operator::Concatenate) => {
                self.instruction(Op::Call(Callee::Builtin(Builtin::StringConcat)), operands, ty)
            }
            Operation::Builtin(builtin) => self.builtin(builtin, binding),
            Operation::Call(ref name) => {
                let callee = Callee::Function(self.builder.function.symbol(name.clone()));

                self.instruction(Op::Call(callee), operands, ty)
            }
            Operation::Apply => self.apply(operands, ty),
            Operation::Index => self.index(&operands[0], &operands[1]),
            Operation::SetIndex => {
                self.set_index(&operands[0], &operands[1], &operands[2]);
                None
            }
            _ => self.object_operation(binding),
        }
    }

    fn instruction(&mut self, op: Op, operands: &[Operand], ty: Option<Machine>) -> Option<Value> {
        let arguments = self.values(operands);
        let value = self.builder.append(op, &arguments, ty, self.origin);

        ty.and(Some(value))
    }

    fn global(&mut self, initialiser: &str, ty: Machine) -> Value {
        let region = global_region(initialiser);
        let cell = self.builder.function.address(region.name.clone());
        let region = self.builder.function.region(region);

        self.emit(Op::Load { region, offset: 0 }, &[cell], ty)
    }

    fn arithmetic(&mut self, operator: BinaryOp, operands: &[Operand], ty: Machine) -> Value {
        use BinaryOp::{Divide, DivideUnsigned, Remainder, RemainderUnsigned};

        let (left, right) = (self.value(&operands[0]), self.value(&operands[1]));
        let divides = matches!(operator, Divide | DivideUnsigned | Remainder | RemainderUnsigned);
        let may_be_zero = !self.builder.function.as_constant(right).is_some_and(Scalar::is_true);

        if divides && ty.is_integer() && may_be_zero {
            self.check(Check::NonZero, &[right]);
        }

        self.emit(Op::Binary(operator), &[left, right], ty)
    }

    pub fn check(&mut self, check: Check, arguments: &[Value]) {
        let node = self.effect(Op::Check(check), arguments);

        self.explain(node, || match check {
            Check::Bounds => message!("lower-check-bounds"),
            Check::NonZero => message!("lower-check-divisor"),
            Check::Length => message!("lower-check-length"),
        });
    }

    /// Calls the code that a closure points to, and passes it the closure first.
    fn apply(&mut self, operands: &[Operand], ty: Option<Machine>) -> Option<Value> {
        let mut arguments = self.values(operands);

        let header = self.object(ObjectKey::Of(operands[0].ty.clone()));
        let code = self.load(arguments[0], &header.fields[HEADER]).expect("code has an address");
        arguments.insert(0, code);

        let call = self.builder.append(Op::Call(Callee::Indirect), &arguments, ty, self.origin);
        self.explain(call, || message!("lower-closure-call"));

        ty.and(Some(call))
    }

    fn builtin(&mut self, builtin: hir::Builtin, binding: &Binding) -> Option<Value> {
        let operands = binding.operands.as_slice();

        match builtin {
            hir::Builtin::ArrayMake => Some(self.make_array(binding)),
            hir::Builtin::ArrayLength | hir::Builtin::StringLength => {
                let object = self.value(&operands[0]);

                Some(self.header(object, &operands[0].ty))
            }
            hir::Builtin::ArrayPush => {
                self.push(&operands[0], &operands[1]);
                None
            }
            hir::Builtin::PrintLine => {
                self.runtime_builtin(builtin, operands);
                self.call_runtime(Builtin::PrintEndline, &[])
            }
            _ => self.runtime_builtin(builtin, operands),
        }
    }

    fn runtime_builtin(&mut self, builtin: hir::Builtin, operands: &[Operand]) -> Option<Value> {
        let ty = operands.first().map(|operand| &operand.ty);
        let function = builtin.runtime_function(ty).expect("the runtime does this one");
        let mut arguments = self.values(operands);

        if function == Builtin::PrintDouble && ty == Some(&Type::Float) {
            let widen = Op::Convert(Conversion::FloatToFloat);
            arguments[0] = self.emit(widen, &arguments, Machine::F64);
        }

        self.call_runtime(function, &arguments)
    }

    pub fn call_runtime(&mut self, function: Builtin, arguments: &[Value]) -> Option<Value> {
        let op = Op::Call(Callee::Builtin(function));
        let call = self.builder.append(op, arguments, function.result(), self.origin);

        function.result().and(Some(call))
    }
}
