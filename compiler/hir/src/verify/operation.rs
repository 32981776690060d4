//! The typing rules of the nodes that neither branch nor bind.

use strata_base::arithmetic::{BinaryOp, UnaryOp};

use super::{Verdict, Verifier, ensure, same, signature};
use crate::{Builtin, ExprId, ExprKind, Function, FunctionKind, Link, Operator, Type, VariableId};

impl<'a> Verifier<'a> {
    /// The type that a node must have.
    pub(super) fn operation(&mut self, id: ExprId) -> Verdict<Type> {
        let ty = &self.function[id].ty;
        let provided = |holds: bool, fault| ensure(holds, fault).map(|()| ty.clone());

        match &self.function[id].kind {
            ExprKind::Unit => Ok(Type::Unit),
            ExprKind::Scalar(value) => {
                provided(ty.scalar() == Some(value.ty()), "a constant is mistyped")
            }
            ExprKind::String(_) => Ok(Type::String),
            ExprKind::Variable(variable) => self.variable(*variable),
            ExprKind::Global(name) => {
                Ok(self.top_level(name, FunctionKind::Global)?.result.clone())
            }
            ExprKind::Function { name, type_arguments } => {
                let callee = self.top_level(name, FunctionKind::Ordinary)?;
                ensure(
                    callee.type_parameters.len() == type_arguments.len(),
                    "wrong type arguments",
                )?;

                Ok(signature(callee, &callee.parameters, callee.body).substitute(type_arguments))
            }
            ExprKind::Unary { operator, operand } => {
                self.expect(*operand, ty, None)?;
                provided(unary_applies(*operator, ty), "the operator does not suit its operand")
            }
            ExprKind::Binary { .. } => self.chain(id),
            ExprKind::Convert { conversion, operand } => {
                let (from, to) =
                    self.operand(*operand)?.scalar().zip(ty.scalar()).ok_or("no scalar")?;
                provided(
                    conversion.is_none() == (from == to),
                    "a conversion does not suit its types",
                )
            }
            ExprKind::Call { callee, arguments } => {
                let Type::Function(callee) = self.operand(*callee)? else {
                    return Err("the callee is not a function".into());
                };

                self.operands(arguments, callee.parameters.clone()).map(|()| callee.result.clone())
            }
            ExprKind::Builtin { builtin, arguments } => self.builtin(*builtin, arguments),
            ExprKind::Tuple(fields) | ExprKind::Struct(fields) => {
                self.operands(fields, self.fields(ty)?).map(|()| ty.clone())
            }
            ExprKind::Array(elements) => {
                let element = element(ty)?;
                elements
                    .iter()
                    .try_for_each(|&each| self.expect(each, element, None))
                    .map(|()| ty.clone())
            }
            ExprKind::Variant { variant, payload } => {
                self.operands(payload, self.payload(ty, *variant)?).map(|()| ty.clone())
            }
            ExprKind::Field { object, index } => self.field(*object, *index),
            ExprKind::Payload { object, variant, index } => {
                let object = self.operand(*object)?;
                nth(&self.payload(object, *variant)?, *index).cloned()
            }
            ExprKind::Index { object, index } => {
                let object = self.operand(*object)?;
                self.expect(*index, &Type::Int, None)?;

                if *object == Type::String { Ok(Type::Char) } else { element(object).cloned() }
            }
            kind => self.assignment(kind).map(|()| Type::Unit),
        }
    }

    fn assignment(&mut self, kind: &ExprKind) -> Verdict {
        let (ty, value) = match *kind {
            ExprKind::Assign { variable, value } => {
                ensure(self.function[variable].is_mutable, "an immutable variable is assigned")?;
                (self.variable(variable)?, value)
            }
            ExprKind::SetField { object, index, value } => {
                self.definition(&self.function[object].ty)?;
                (self.field(object, index)?, value)
            }
            ExprKind::SetIndex { object, index, value } => {
                self.expect(index, &Type::Int, None)?;
                (element(self.operand(object)?)?.clone(), value)
            }
            _ => return Err("a binding is not a statement of a block".into()),
        };

        self.expect(value, &ty, None)
    }

    fn chain(&mut self, id: ExprId) -> Verdict<Type> {
        let (first, links) = self.function.chain(id);
        let mut left = self.operand(first)?;

        for Link { node, operator, right } in links {
            if node != id {
                self.visit(node)?;
            }

            let is_shift = matches!(operator, Operator::Arithmetic(each) if each.is_shift());
            let result = if matches!(operator, Operator::Compare(_)) { &Type::Bool } else { left };

            ensure(binary_applies(operator, left), "the operator does not suit its operands")?;
            self.expect(right, if is_shift { &Type::Int } else { left }, None)?;
            same(&self.function[node].ty, result)?;

            left = &self.function[node].ty;
        }

        Ok(left.clone())
    }

    fn builtin(&mut self, builtin: Builtin, arguments: &[ExprId]) -> Verdict<Type> {
        let last = arguments.last().map_or(&Type::Unit, |&last| &self.function[last].ty);

        let generic = match builtin {
            Builtin::ArrayLength => element(last)?,
            Builtin::Print | Builtin::PrintLine if *last == Type::String => last,
            Builtin::Print | Builtin::PrintLine | Builtin::ToString => {
                last.scalar().map(|_| last).ok_or("a value has no text")?
            }
            _ => last,
        };

        let signature = builtin.signature();
        let instantiate = |ty: &Type| ty.substitute(std::slice::from_ref(generic));

        self.operands(arguments, signature.parameters.iter().map(instantiate))?;
        Ok(instantiate(&signature.result))
    }

    fn variable(&self, variable: VariableId) -> Verdict<Type> {
        ensure(self.in_scope.contains(variable), "a variable is out of scope")?;
        Ok(self.function[variable].ty.clone())
    }

    fn top_level(&self, name: &str, kind: FunctionKind) -> Verdict<&'a Function> {
        let function = self.program.functions.get(name).filter(|each| each.kind == kind);

        Ok(function.ok_or_else(|| format!("`{name}` is not defined"))?)
    }

    fn field(&mut self, object: ExprId, index: u32) -> Verdict<Type> {
        let object = self.operand(object)?;

        nth(&self.fields(object)?, index).cloned()
    }

    fn fields(&self, ty: &Type) -> Verdict<Vec<Type>> {
        if let Type::Tuple(fields) = ty {
            return Ok(fields.to_vec());
        }

        let (definition, arguments) = self.definition(ty)?;
        Ok(definition.fields().iter().map(|field| field.ty.substitute(arguments)).collect())
    }

    fn payload(&self, ty: &Type, variant: u32) -> Verdict<Vec<Type>> {
        let (definition, arguments) = self.definition(ty)?;
        let payload = &nth(definition.variants(), variant)?.payload;

        Ok(payload.iter().map(|field| field.substitute(arguments)).collect())
    }
}

fn unary_applies(operator: UnaryOp, ty: &Type) -> bool {
    match operator {
        UnaryOp::Negate => ty.is_number(),
        UnaryOp::Not => *ty == Type::Bool,
        UnaryOp::Absolute | UnaryOp::SquareRoot => ty.is_float(),
    }
}

fn binary_applies(operator: Operator, ty: &Type) -> bool {
    use BinaryOp::*;

    match operator {
        Operator::Concatenate => *ty == Type::String,
        Operator::Compare(_) => ty.scalar().is_some(),
        Operator::Arithmetic(Add | Subtract | Multiply) => ty.is_number(),
        Operator::Arithmetic(Divide) => ty.is_number() && !ty.is_unsigned(),
        Operator::Arithmetic(Remainder | ShiftRight) => ty.is_integer() && !ty.is_unsigned(),
        Operator::Arithmetic(DivideUnsigned | RemainderUnsigned | ShiftRightUnsigned) => {
            ty.is_unsigned()
        }
        Operator::Arithmetic(_) => ty.is_integer(),
    }
}

fn element(ty: &Type) -> Verdict<&Type> {
    match ty {
        Type::Array(element) => Ok(element),
        _ => Err(format!("`{ty}` is not an array")),
    }
}

fn nth<T>(items: &[T], index: u32) -> Verdict<&T> {
    items.get(index as usize).ok_or_else(|| format!("there is no field or variant {index}"))
}
