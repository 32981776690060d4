//! Checks that a program is valid HIR, to find faults in the compiler.
//!
//! - Each node has one parent, an origin that leads to the AST, and a type that is fully known.
//! - That type follows from the node's kind and the types of its children.
//! - Each variable is bound once and used only in scope, and only a mutable one is assigned.
//! - `break` and `continue` are in the body of a loop of the same function.
//! - A switch has distinct cases that cover its subject.
//! - A jump is in tail position, and goes to a later join of the nearest `Joins`.

mod operation;

use cranelift_entity::EntitySet;
use strata_base::{HashMap, HashSet};

use crate::{Case, ExprId, ExprKind, Function, FunctionKind, Join, Label};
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

fn same(found: &Type, expected: &Type) -> Verdict {
    if found == expected { Ok(()) } else { Err(format!("expected `{expected}`, found `{found}`")) }
}

fn ensure(holds: bool, fault: &str) -> Verdict {
    if holds { Ok(()) } else { Err(fault.into()) }
}
