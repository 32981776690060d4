//! Builds the HIR of an item from its AST and its inferred types, and removes the sugar on the way.
//!
//! Each removal belongs to a [`Step`] and leaves a note that says what it did and why.

mod assignment;
mod call;
mod expression;
mod matching;
mod operator;
mod statement;

use cranelift_entity::PrimaryMap;
use strata_base::{HashMap, Journal, Message, Name, NodeId, Note, Origin, TokenRange, keywords};
use strata_syntax::ast::{self, Ident, ItemKind, Node, Tree};

use crate::context::Context;
use crate::coverage::{self, DecisionTrees};
use crate::declarations::names;
use crate::infer::{Inferred, Meaning};
use crate::{Expr, ExprId, ExprKind, Function, Type, Variable, VariableId};

keywords! {
    /// The kinds of sugar. The key of each note's reason begins with the name of its step.
    pub enum Step {
        Loops = "desugar-loops",
        Assignments = "desugar-assignments",
        Logic = "desugar-logic",
        Equality = "desugar-equality",
        Methods = "desugar-methods",
        FunctionValues = "desugar-function-values",
        Structs = "desugar-structs",
        Patterns = "desugar-patterns",
        Matches = "desugar-matches",
    }
}

impl Step {
    /// The step that wrote a note.
    pub fn of(note: &Note) -> Option<Step> {
        Step::ALL.iter().copied().find(|step| note.reason.key.starts_with(step.name()))
    }
}

struct Desugarer<'a> {
    tree: &'a Tree,
    inferred: &'a Inferred,
    decision_trees: &'a DecisionTrees,
    journal: &'a mut Journal,
    variables: PrimaryMap<VariableId, Variable>,
    expressions: PrimaryMap<ExprId, Expr>,
    /// The variable that each binding node of the AST stands for at present.
    bindings: HashMap<NodeId, VariableId>,
    label_count: u32,
    /// How many expressions and decisions enclose the present one.
    depth: u32,
    /// A guard that there was no room to copy.
    oversized_guard: Option<TokenRange>,
}

pub(crate) fn item(
    context: &mut Context,
    inferred: &Inferred,
    decision_trees: &DecisionTrees,
    journal: &mut Journal,
) -> Option<Function> {
    let item = context.item;
    let mut desugarer = Desugarer {
        tree: &item.tree,
        inferred,
        decision_trees,
        journal,
        variables: PrimaryMap::new(),
        expressions: PrimaryMap::with_capacity(item.tree.exprs.len()),
        bindings: HashMap::default(),
        label_count: 0,
        depth: 0,
        oversized_guard: None,
    };

    let parameters = match &item.kind {
        ItemKind::Function { function, .. } => desugarer.parameters(function),
        _ => Vec::new(),
    };
    let body = desugarer.expression(inferred.body);

    if let Some(guard) = desugarer.oversized_guard {
        coverage::report_expansion(context, guard);
        return None;
    }

    Some(Function {
        name: item.key.clone(),
        kind: inferred.kind,
        origin: origin_at(item.id, item.range),
        type_parameters: names(context.type_parameters()),
        parameters,
        result: inferred.result.clone(),
        body,
        variables: desugarer.variables,
        expressions: desugarer.expressions,
    })
}

fn origin_at(node: NodeId, range: TokenRange) -> Origin {
    Origin::at(range).lowered_from(node)
}

fn origin_of<Kind>(node: &Node<Kind>) -> Origin {
    origin_at(node.id, node.range)
}

/// A value that is computed once and can be read any number of times.
#[derive(Clone, Copy)]
struct Stored {
    variable: VariableId,
    origin: Origin,
}

impl Desugarer<'_> {
    fn add(&mut self, kind: ExprKind, ty: Type, origin: Origin) -> ExprId {
        self.expressions.push(Expr { kind, ty, origin })
    }

    fn add_statement(&mut self, kind: ExprKind, origin: Origin) -> ExprId {
        self.add(kind, Type::Unit, origin)
    }

    fn boolean(&mut self, value: bool, origin: Origin) -> ExprId {
        self.add(ExprKind::Scalar(value.into()), Type::Bool, origin)
    }

    /// Runs statements before a result. It makes no block if there are none.
    fn sequence(&mut self, statements: Vec<ExprId>, result: ExprId, origin: Origin) -> ExprId {
        if statements.is_empty() {
            return result;
        }

        self.add(ExprKind::Block { statements, result: Some(result) }, self.type_of(result), origin)
    }

    fn type_of(&self, expr: ExprId) -> Type {
        self.expressions[expr].ty.clone()
    }

    /// Notes that a node takes the place of some sugar, and gives it back.
    fn noted(&mut self, node: ExprId, reason: impl FnOnce() -> Message) -> ExprId {
        self.journal.change(node.as_u32(), self.expressions[node].origin, reason);
        node
    }

    fn parameters(&mut self, function: &ast::Function) -> Vec<VariableId> {
        function.signature.parameters.iter().map(|each| self.declare(&each.name, false)).collect()
    }

    /// Makes the variable that a binding node stands for from now on.
    fn declare(&mut self, ident: &Ident, is_mutable: bool) -> VariableId {
        let variable = self.variables.push(Variable {
            name: ident.name.clone(),
            ty: self.inferred.ty(ident.id).clone(),
            is_mutable,
            is_temporary: false,
            origin: origin_at(ident.id, ident.range),
        });

        self.bindings.insert(ident.id, variable);
        variable
    }

    fn temporary(&mut self, name: Name, ty: Type, origin: Origin) -> VariableId {
        self.variables.push(Variable { name, ty, is_mutable: false, is_temporary: true, origin })
    }

    fn bind(&mut self, variable: VariableId, value: ExprId, origin: Origin) -> ExprId {
        self.add_statement(ExprKind::Let { variable, value }, origin)
    }

    fn read(&mut self, variable: VariableId, origin: Origin) -> ExprId {
        self.add(ExprKind::Variable(variable), self.variables[variable].ty.clone(), origin)
    }

    /// The local variable that a name refers to, if it refers to one.
    fn local(&self, name: NodeId) -> Option<VariableId> {
        match self.inferred.meaning(name) {
            Meaning::Local(binder) => Some(self.bindings[binder]),
            _ => None,
        }
    }

    /// Evaluates an expression into a temporary, unless it is a variable that cannot change.
    fn store(&mut self, id: ast::ExprId, name: &str, statements: &mut Vec<ExprId>) -> Stored {
        let node = &self.tree[id];

        if let ast::Expr::Name(_) = node.kind
            && let Some(variable) = self.local(node.id)
            && !self.variables[variable].is_mutable
        {
            return Stored { variable, origin: origin_of(node) };
        }

        let value = self.expression(id);
        self.store_value(value, name, statements)
    }

    fn store_value(&mut self, value: ExprId, name: &str, statements: &mut Vec<ExprId>) -> Stored {
        let origin = self.expressions[value].origin;
        let variable = self.temporary(name.into(), self.type_of(value), origin);

        statements.push(self.bind(variable, value, origin));
        Stored { variable, origin }
    }

    fn load(&mut self, stored: Stored) -> ExprId {
        self.read(stored.variable, stored.origin)
    }
}
