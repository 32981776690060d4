//! K-normalisation: gives every intermediate result a name, which fixes the order of evaluation.
//!
//! ```text
//! f(a * b + c)      =>      let $1 = a * b
//!                           let $2 = $1 + c
//!                           f($2)
//! ```
//!
//! Blocks are flattened into the list around them. That is safe because variables are told apart
//! by id. See Sumii, "MinCaml: a simple and efficient compiler for a minimal functional language".

use std::mem;

use strata_base::{Journal, Name, Origin, format_name, message};
use strata_hir::{self as hir, ExprId, ExprKind, Type, VariableId};

use crate::Monomorphic;
use crate::code::*;

pub fn normalise(instance: &Monomorphic, journal: &mut Journal) -> Code {
    let source = &instance.function;
    let origin = source.origin.lowered_from(source.node());

    let mut nodes = NodeCounter::default();
    let node = nodes.next(origin);
    let variables = source.variables.values().map(|variable| undeclared(variable, node)).collect();

    let mut normaliser = Normaliser { source, journal, nodes, variables, block: vec![], depth: 0 };
    let function = normaliser.function(source.name.clone(), node, &source.parameters, source.body);
    let function = Function { result: source.result.clone(), ..function };

    let Normaliser { variables, nodes, .. } = normaliser;

    Code { item: instance.item.clone(), functions: vec![function], variables, nodes }
}

/// A variable keeps its HIR id. [`Normaliser::declare`] fills in what depends on its place.
fn undeclared(variable: &hir::Variable, node: Node) -> Variable {
    Variable {
        kind: VariableKind::Hidden,
        is_mutable: variable.is_mutable,
        ..Variable::temporary(variable.name.clone(), variable.ty.clone(), node)
    }
}

struct Normaliser<'a> {
    source: &'a hir::Function,
    journal: &'a mut Journal,
    nodes: NodeCounter,
    variables: Variables,
    /// The bindings so far of the block that is being made.
    block: Block,
    /// How many local functions lie around it.
    depth: u32,
}

impl Normaliser<'_> {
    fn function(
        &mut self,
        name: Name,
        node: Node,
        parameters: &[VariableId],
        body: ExprId,
    ) -> Function {
        for &parameter in parameters {
            self.declare(parameter, node.origin, node.origin.range.end);
        }

        Function {
            name,
            node,
            parameters: parameters.to_vec(),
            captures: Vec::new(),
            result: self.source[body].ty.clone(),
            body: self.block(body),
        }
    }

    fn block(&mut self, expression: ExprId) -> Block {
        let outer = mem::take(&mut self.block);
        let last = self.computation(expression);

        self.block.push(last);
        mem::replace(&mut self.block, outer)
    }

    /// Adds all but the last step of an expression to the block, and returns that step.
    fn computation(&mut self, expression: ExprId) -> Binding {
        if let Some(atom) = self.atom(expression) {
            return self.just(expression, atom);
        }

        let (operation, operands) = match &self.source[expression].kind {
            ExprKind::Block { statements, result } => {
                return self.flatten(expression, statements, *result);
            }
            ExprKind::Binary { .. } => return self.chain(expression),
            ExprKind::Call { callee, arguments } => self.call(*callee, arguments),
            ExprKind::Variable(variable) => {
                (Operation::Read, vec![self.mention(*variable, expression)])
            }
            ExprKind::Assign { variable, value } => {
                (Operation::Write, vec![self.mention(*variable, expression), self.operand(*value)])
            }
            ExprKind::Switch { subject, cases, default } => {
                let operands = self.operands(&[*subject]);
                let cases = cases
                    .iter()
                    .map(|case| Case { test: case.test, body: self.block(case.body) })
                    .collect();

                (Operation::Switch { cases, default: default.map(|it| self.block(it)) }, operands)
            }
            ExprKind::If { .. }
            | ExprKind::Loop { .. }
            | ExprKind::Joins { .. }
            | ExprKind::Array(_) => (self.with_blocks(expression), Vec::new()),
            kind => self.with_operands(kind),
        };

        self.binding(expression, operation, operands)
    }

    /// An operation that evaluates all of its parts first.
    fn with_operands(&mut self, kind: &ExprKind) -> (Operation, Vec<Operand>) {
        let (operation, parts): (_, &[ExprId]) = match *kind {
            ExprKind::Global(ref name) => (Operation::Global(name.clone()), &[]),
            ExprKind::Unary { operator, operand } => (Operation::Unary(operator), &[operand]),
            ExprKind::Convert { conversion, operand } => {
                (Operation::Convert(conversion), &[operand])
            }
            ExprKind::Builtin { builtin, ref arguments } => {
                (Operation::Builtin(builtin), arguments)
            }
            ExprKind::Tuple(ref fields) | ExprKind::Struct(ref fields) => {
                (Operation::Record, fields)
            }
            ExprKind::Variant { variant, ref payload } => (Operation::Variant(variant), payload),
            ExprKind::Field { object, index } => (Operation::Field(index), &[object]),
            ExprKind::Payload { object, variant, index } => {
                (Operation::Payload { variant, index }, &[object])
            }
            ExprKind::Index { object, index } => (Operation::Index, &[object, index]),
            ExprKind::SetField { object, index, value } => {
                (Operation::SetField(index), &[object, value])
            }
            ExprKind::SetIndex { object, index, value } => {
                (Operation::SetIndex, &[object, index, value])
            }
            ExprKind::Break => (Operation::Break, &[]),
            ExprKind::Continue => (Operation::Continue, &[]),
            ExprKind::Return(value) => (Operation::Return, &[value]),
            ExprKind::Jump { label, ref arguments } => (Operation::Jump(label), arguments),
            _ => unreachable!("{kind:?} is not an operation on values"),
        };

        (operation, self.operands(parts))
    }

    /// An operation that decides for itself when its parts run.
    fn with_blocks(&mut self, expression: ExprId) -> Operation {
        match &self.source[expression].kind {
            ExprKind::If { branches, otherwise } => {
                let mut normal = Vec::with_capacity(branches.len());

                for branch in branches {
                    let condition = self.block(branch.condition);
                    normal.push(Branch { condition, body: self.block(branch.body) });
                }

                Operation::If { branches: normal, otherwise: otherwise.map(|it| self.block(it)) }
            }
            ExprKind::Loop { body, step } => {
                Operation::Loop { body: self.block(*body), step: step.map(|it| self.block(it)) }
            }
            ExprKind::Joins { entry, joins } => Operation::Joins {
                entry: self.block(*entry),
                joins: joins.iter().map(|join| self.join(join)).collect(),
            },
            ExprKind::Array(elements) => {
                Operation::Array(elements.iter().map(|&element| self.block(element)).collect())
            }
            kind => unreachable!("{kind:?} holds no blocks"),
        }
    }

    fn join(&mut self, join: &hir::Join) -> Join {
        let origin = self.origin(join.body);

        for &parameter in &join.parameters {
            self.declare(parameter, origin, origin.range.end);
        }

        Join { label: join.label, parameters: join.parameters.clone(), body: self.block(join.body) }
    }

    fn call(&mut self, callee: ExprId, arguments: &[ExprId]) -> (Operation, Vec<Operand>) {
        if let ExprKind::Function { name, .. } = &self.source[callee].kind {
            return (Operation::Call(name.clone()), self.operands(arguments));
        }

        let mut operands = vec![self.operand(callee)];
        operands.extend(self.operands(arguments));

        (Operation::Apply, operands)
    }

    /// `a + b + c + …`, by a loop, because it can be very long.
    fn chain(&mut self, expression: ExprId) -> Binding {
        let (first, links) = self.source.chain(expression);
        let mut so_far = self.computation(first);

        for link in links {
            let operands = vec![self.name(so_far), self.operand(link.right)];
            so_far = self.binding(link.node, Operation::Binary(link.operator), operands);
        }

        so_far
    }

    /// Adds a HIR block's statements to the current block, and returns its last step.
    fn flatten(&mut self, block: ExprId, statements: &[ExprId], result: Option<ExprId>) -> Binding {
        let start = self.block.len();
        let end_of = |expression: ExprId| self.source[expression].origin.range.end;
        let scope_end = end_of(block).max(result.map_or(0, end_of));

        for &statement in statements {
            let binding = self.statement(statement, scope_end);

            if binding.variable.is_some() || binding.operation != Operation::Atom {
                self.block.push(binding);
            }
        }

        if let Some(result) = result {
            return self.computation(result);
        }

        // The last statement is Unit too, so it can give the value, and may then be a tail call.
        let has_statements = self.block.len() > start;
        let last = self.block.pop_if(|last| has_statements && last.variable.is_none());

        last.unwrap_or_else(|| self.just(block, Atom::Unit))
    }

    fn statement(&mut self, statement: ExprId, scope_end: u32) -> Binding {
        let origin = self.origin(statement);

        match self.source[statement].kind {
            ExprKind::Let { variable, value } => {
                self.declare(variable, origin, scope_end);

                Binding { variable: Some(variable), ..self.computation(value) }
            }
            ExprKind::LocalFunction { variable, ref parameters, body } => {
                self.declare(variable, origin, scope_end);

                let hir::Variable { name, ty, .. } = self.source[variable].clone();
                let Type::Function(signature) = &ty else { unreachable!("it is a function") };
                let node = self.nodes.next(origin);

                self.depth += 1;
                let function = self.function(name, node, parameters, body);
                self.depth -= 1;

                let function = Function { result: signature.result.clone(), ..function };
                let operation = Operation::Function(Box::new(function));

                Binding { node, variable: Some(variable), ty, operation, operands: Vec::new() }
            }
            _ => self.computation(statement),
        }
    }

    fn declare(&mut self, id: VariableId, binder: Origin, scope_end: u32) {
        let source = &self.source[id];
        let variable = &mut self.variables[id];

        variable.node = self.nodes.next(Origin { parent: binder.parent, ..source.origin });
        variable.depth = self.depth;

        if !source.is_temporary {
            variable.kind = VariableKind::Source { scope_end };
        }
    }

    fn operands(&mut self, expressions: &[ExprId]) -> Vec<Operand> {
        expressions.iter().map(|&expression| self.operand(expression)).collect()
    }

    fn operand(&mut self, expression: ExprId) -> Operand {
        if let Some(atom) = self.atom(expression) {
            return self.operand_for(expression, atom);
        }

        let binding = self.computation(expression);
        self.name(binding)
    }

    /// A mutable variable is no atom: it could be assigned between being named and being used.
    fn atom(&self, expression: ExprId) -> Option<Atom> {
        match self.source[expression].kind {
            ExprKind::Unit => Some(Atom::Unit),
            ExprKind::Scalar(scalar) => Some(Atom::Scalar(scalar)),
            ExprKind::String(ref text) => Some(Atom::String(text.clone())),
            ExprKind::Function { ref name, .. } => Some(Atom::Function(name.clone())),
            ExprKind::Variable(id) if !self.source[id].is_mutable => Some(Atom::Variable(id)),
            _ => None,
        }
    }

    /// Adds a step to the block, and returns an operand that stands for its result.
    fn name(&mut self, mut binding: Binding) -> Operand {
        if binding.operation == Operation::Atom {
            return binding.operands.remove(0);
        }

        let (node, ty) = (self.nodes.next(binding.node.origin), binding.ty.clone());

        if ty == Type::Unit {
            self.block.push(binding);
            return Operand { node, ty, atom: Atom::Unit };
        }

        let name = format_name!("${}", self.variables.len() - self.source.variables.len() + 1);

        self.journal.change(binding.node.id, binding.node.origin, || match binding.operation {
            Operation::Read => message!("knf-read-named", name = name),
            _ => message!("knf-named", name = name),
        });

        let temporary = Variable::temporary(name, ty.clone(), binding.node);
        let variable = self.variables.push(Variable { depth: self.depth, ..temporary });
        self.block.push(Binding { variable: Some(variable), ..binding });

        Operand { node, ty, atom: Atom::Variable(variable) }
    }

    fn mention(&mut self, variable: VariableId, expression: ExprId) -> Operand {
        let ty = self.source[variable].ty.clone();

        Operand { ty, ..self.operand_for(expression, Atom::Variable(variable)) }
    }

    fn just(&mut self, expression: ExprId, atom: Atom) -> Binding {
        let operand = self.operand_for(expression, atom);

        self.binding(expression, Operation::Atom, vec![operand])
    }

    fn operand_for(&mut self, expression: ExprId, atom: Atom) -> Operand {
        let node = self.nodes.next(self.origin(expression));

        Operand { node, ty: self.source[expression].ty.clone(), atom }
    }

    fn binding(&mut self, source: ExprId, operation: Operation, operands: Vec<Operand>) -> Binding {
        let node = self.nodes.next(self.origin(source));

        Binding { node, variable: None, ty: self.source[source].ty.clone(), operation, operands }
    }

    fn origin(&self, expression: ExprId) -> Origin {
        self.source[expression].origin.lowered_from(expression.as_u32())
    }
}
