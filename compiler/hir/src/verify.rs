//! Checks that a program is valid HIR, to find faults in the compiler.
//!
//! - Each node has one parent, an origin that leads to the AST, and a type that is fully known.
//! - That type follows from the node's kind and the types of its children.
//! - Each variable is bound once and used only in scope, and only a mutable one is assigned.
//! - `break` and `continue` are in the body of a loop of the same function.
//! - A switch has distinct cases that cover its subject.
//! - A jump is in tail position, and goes to a later join of the nearest `Joins`.

use cranelift_entity::EntitySet;
use strata_base::arithmetic::{BinaryOp, UnaryOp};
use strata_base::{HashMap, HashSet};

use crate::{Builtin, Case, ExprId, ExprKind, Function, FunctionKind, Join, Label, Link, Operator};
use crate::{Program, Test, Type, TypeDefinition, VariableId};

type Verdict<T = ()> = Result<T, String>;

/// Describes the first fault that it finds.
pub fn verify(program: &Program) -> Result<(), String> {
    for function in program.functions.values() {
        let mut verifier = Verifier {
            program,
            function,
            seen: EntitySet::new(),
            bound: EntitySet::new(),
            in_scope: EntitySet::new(),
            scope: Vec::new(),
            returns: &function.result,
            in_loop: false,
        };

        verifier.function().map_err(|fault| format!("HIR of `{}`: {fault}", function.name))?;
    }

    let runs =
        |name| program.functions.get(name).is_some_and(|each| each.kind != FunctionKind::Ordinary);

    ensure(program.start_up.iter().all(runs), "start-up names something that it cannot run")
}

/// The joins that a jump may go to from some place.
type Targets<'a> = HashMap<Label, &'a Join>;

struct Verifier<'a> {
    program: &'a Program,
    function: &'a Function,
    seen: EntitySet<ExprId>,
    bound: EntitySet<VariableId>,
    in_scope: EntitySet<VariableId>,
    scope: Vec<VariableId>,
    returns: &'a Type,
    in_loop: bool,
}

impl<'a> Verifier<'a> {
    fn function(&mut self) -> Verdict {
        let function = self.function;
        self.scoped(&function.parameters, function.body, &function.result, None)?;

        match function.expressions.keys().find(|&id| !self.seen.contains(id)) {
            Some(orphan) => Err(format!("{orphan} has no parent")),
            None => Ok(()),
        }
    }

    /// Checks a node whose value its parent goes on to use.
    fn operand(&mut self, id: ExprId) -> Verdict<&'a Type> {
        let ty = &self.function[id].ty;

        self.expect(id, ty, None).map(|()| ty)
    }

    fn operands(&mut self, ids: &[ExprId], types: impl IntoIterator<Item = Type>) -> Verdict {
        let types: Vec<_> = types.into_iter().collect();
        ensure(ids.len() == types.len(), "the number of operands is wrong")?;

        ids.iter().zip(&types).try_for_each(|(&id, ty)| self.expect(id, ty, None))
    }

    fn expect(&mut self, id: ExprId, ty: &Type, targets: Option<&Targets>) -> Verdict {
        self.visit(id)?;

        same(&self.function[id].ty, ty).and_then(|()| self.node(id, targets)).map_err(|fault| {
            if fault.ends_with(')') { fault } else { format!("{fault} (at {id})") }
        })
    }

    fn visit(&mut self, id: ExprId) -> Verdict {
        let expr = &self.function[id];

        ensure(self.seen.insert(id), "a node has two parents")?;
        ensure(expr.origin.is_explained() && expr.origin.parent.is_some(), "a node has no origin")?;
        ensure(!expr.ty.contains(&Type::is_unknown), "a type is unknown")
    }

    fn node(&mut self, id: ExprId, targets: Option<&Targets>) -> Verdict {
        let ty = &self.function[id].ty;

        match &self.function[id].kind {
            ExprKind::Block { statements, result } => self.block(statements, *result, ty, targets),
            ExprKind::If { branches, otherwise } => {
                for branch in branches {
                    self.expect(branch.condition, &Type::Bool, None)?;
                    self.expect(branch.body, ty, targets)?;
                }
                self.optional(*otherwise, ty, targets)
            }
            ExprKind::Loop { body, step } => {
                let outer = std::mem::replace(&mut self.in_loop, true);
                self.expect(*body, &Type::Unit, None)?;

                self.in_loop = false;
                self.optional(*step, &Type::Unit, None)?;

                self.in_loop = outer;
                same(ty, &Type::Unit)
            }
            ExprKind::Break | ExprKind::Continue => {
                ensure(self.in_loop, "there is no loop to leave")
            }
            ExprKind::Return(value) => self.expect(*value, self.returns, None),
            ExprKind::Switch { subject, cases, default } => {
                self.cases(*subject, cases, default.is_some())?;

                let mut bodies = cases.iter().map(|case| case.body).chain(*default);
                bodies.try_for_each(|body| self.expect(body, ty, targets))
            }
            ExprKind::Joins { entry, joins } => {
                let mut later: Targets = joins.iter().map(|join| (join.label, join)).collect();
                self.expect(*entry, ty, Some(&later))?;

                joins.iter().try_for_each(|join| {
                    later.remove(&join.label).ok_or("two joins have one label")?;
                    self.scoped(&join.parameters, join.body, ty, Some(&later))
                })
            }
            ExprKind::Jump { label, arguments } => {
                let join = targets.and_then(|targets| targets.get(label));
                let parameters = &join.ok_or("a jump cannot reach its join")?.parameters;
                let function = self.function;

                self.operands(arguments, parameters.iter().map(|&each| function[each].ty.clone()))
            }
            _ => same(ty, &self.operation(id)?),
        }
    }

    /// The type that a node must have, of those that neither branch nor bind.
    fn operation(&mut self, id: ExprId) -> Verdict<Type> {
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

    fn block(
        &mut self,
        statements: &[ExprId],
        result: Option<ExprId>,
        ty: &Type,
        targets: Option<&Targets>,
    ) -> Verdict {
        let height = self.scope.len();

        statements.iter().try_for_each(|&statement| self.statement(statement))?;
        self.optional(result, ty, targets)?;

        self.leave(height);
        Ok(())
    }

    fn statement(&mut self, id: ExprId) -> Verdict {
        let function = self.function;

        match &function[id].kind {
            ExprKind::Let { variable, value } => {
                self.expect(*value, &function[*variable].ty, None)?;
                self.bind(*variable)?;
            }
            ExprKind::LocalFunction { variable, parameters, body } => {
                same(&function[*variable].ty, &signature(function, parameters, *body))?;
                self.bind(*variable)?;

                let outer = (self.returns, self.in_loop);
                (self.returns, self.in_loop) = (&function[*body].ty, false);

                self.scoped(parameters, *body, self.returns, None)?;
                (self.returns, self.in_loop) = outer;
            }
            _ => return self.expect(id, &Type::Unit, None),
        }

        self.visit(id)
    }

    /// Checks an expression that is Unit if it is absent.
    fn optional(&mut self, id: Option<ExprId>, ty: &Type, targets: Option<&Targets>) -> Verdict {
        id.map_or_else(|| same(ty, &Type::Unit), |id| self.expect(id, ty, targets))
    }

    fn cases(&mut self, subject: ExprId, cases: &[Case], has_default: bool) -> Verdict {
        let ty = self.operand(subject)?;
        let variant_count = self.definition(ty).ok().map(|(each, _)| each.variants().len());

        let suits = |test: &Test| match *test {
            Test::Variant(variant) => Some(variant as usize) < variant_count,
            Test::Scalar(value) => value.ty().is_integer() && ty.scalar() == Some(value.ty()),
        };
        let tests: HashSet<_> = cases.iter().map(|case| case.test).filter(suits).collect();

        ensure(tests.len() == cases.len(), "a case is repeated or does not suit its subject")?;
        ensure(has_default || variant_count == Some(cases.len()), "a switch has a gap")
    }

    fn scoped(
        &mut self,
        variables: &[VariableId],
        body: ExprId,
        ty: &Type,
        targets: Option<&Targets>,
    ) -> Verdict {
        let height = self.scope.len();

        variables.iter().try_for_each(|&variable| self.bind(variable))?;
        self.expect(body, ty, targets)?;

        self.leave(height);
        Ok(())
    }

    fn bind(&mut self, variable: VariableId) -> Verdict {
        self.scope.push(variable);
        self.in_scope.insert(variable);

        ensure(self.bound.insert(variable), "a variable is bound twice")
    }

    fn leave(&mut self, height: usize) {
        for variable in self.scope.drain(height..) {
            self.in_scope.remove(variable);
        }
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

    fn definition<'ty>(&self, ty: &'ty Type) -> Verdict<(&'a TypeDefinition, &'ty [Type])> {
        match ty {
            Type::Named(named) if let Some(definition) = self.program.types.get(&named.name) => {
                Ok((definition, &named.arguments))
            }
            _ => Err(format!("`{ty}` is neither a struct nor an enum")),
        }
    }
}

fn signature(function: &Function, parameters: &[VariableId], body: ExprId) -> Type {
    let parameters = parameters.iter().map(|&each| function[each].ty.clone()).collect();

    Type::function(parameters, function[body].ty.clone())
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

fn same(found: &Type, expected: &Type) -> Verdict {
    if found == expected { Ok(()) } else { Err(format!("expected `{expected}`, found `{found}`")) }
}

fn ensure(holds: bool, fault: &str) -> Verdict {
    if holds { Ok(()) } else { Err(fault.into()) }
}
