//! Prints a syntax tree: one node a line, with its children indented below it.
//!
//! A node's mark covers its line and those of its children. A line that only names the role of
//! what is under it, such as `Else`, is marked as that node.

use std::fmt::Display;

use strata_base::{Listing, NodeId, Origin, Style, TokenRange};

use crate::ast::*;

pub fn print_ast(item: &Item, out: &mut Listing) {
    let mut printer = Printer { tree: &item.tree, out };

    printer.open(item.id, item.range).item(&item.kind).close();
}

struct Printer<'a> {
    tree: &'a Tree,
    out: &'a mut Listing,
}

/// Each of these prints a line, goes one level in with `children`, and leaves `close` to go out.
impl Printer<'_> {
    fn item(&mut self, item: &ItemKind) -> &mut Self {
        match item {
            ItemKind::Global { name, annotation, value } => {
                self.label("Let").path(None, name, Style::Symbol).children();
                self.types(annotation).expr(*value)
            }
            ItemKind::Main { body } => self.label("Main").children().expr(*body),
            ItemKind::Init { body } => self.label("Init").children().expr(*body),
            ItemKind::Function { owner, type_parameters, function } => {
                self.function(owner.as_ref(), type_parameters, function)
            }
            ItemKind::Extern { name, signature, symbol } => {
                self.label("Extern").path(None, name, Style::Symbol).children();
                self.signature(signature).named("Symbol", symbol, Style::Symbol).close()
            }
            ItemKind::Struct { name, type_parameters, fields } => {
                self.label("Struct").path(None, name, Style::Type).children();
                self.type_parameters(type_parameters).each(fields, |this, field| {
                    let label = if field.mutable { "MutableField" } else { "Field" };
                    this.named(label, &field.name, Style::Symbol).types([&field.annotation]).close()
                })
            }
            ItemKind::Enum { name, type_parameters, variants } => {
                self.label("Enum").path(None, name, Style::Type).children();
                self.type_parameters(type_parameters).each(variants, |this, variant| {
                    this.named("Variant", &variant.name, Style::Symbol);
                    this.types(&variant.payload).close()
                })
            }
            ItemKind::Broken(declared) => match declared {
                Declared::Nothing => self.label("Error").children(),
                Declared::Global { name } | Declared::Type { name, .. } => {
                    self.label("Error").path(None, name, Style::Symbol).children()
                }
                Declared::Function { owner, name } => {
                    self.label("Error").path(owner.as_ref(), name, Style::Symbol).children()
                }
            },
        }
    }

    fn function(
        &mut self,
        owner: Option<&Ident>,
        type_parameters: &[Ident],
        function: &Function,
    ) -> &mut Self {
        self.label("Function").path(owner, &function.name, Style::Symbol).children();
        self.type_parameters(type_parameters).signature(&function.signature).expr(function.body)
    }

    fn statement_kind(&mut self, statement: &StatementKind) -> &mut Self {
        match statement {
            StatementKind::Let { pattern, annotation, value } => {
                self.label("Let").children().pattern(*pattern).types(annotation).expr(*value)
            }
            StatementKind::LetMut { name, annotation, value } => {
                self.label("LetMut").path(None, name, Style::Value).children();
                self.types(annotation).expr(*value)
            }
            StatementKind::Function(function) => self.function(None, &[], function),
            StatementKind::While { condition, body } => {
                self.label("While").children().exprs([condition, body])
            }
            StatementKind::For { start, condition, steps, body } => {
                self.label("For").children().steps("Start", start).role("Condition", *condition);
                self.steps("Step", steps).expr(*body)
            }
            StatementKind::Expr(expr) => {
                // The statement and its expression share a line.
                self.expr(*expr).out.indent();
                self
            }
        }
    }

    fn expr_kind(&mut self, expr: &Expr) -> &mut Self {
        match expr {
            Expr::Literal(literal) => self.literal(literal).children(),
            Expr::Name(name) => self.label("Name").word(Style::Value, name).children(),
            Expr::Qualified { owner, name } => {
                self.label("Name").path(Some(owner), name, Style::Symbol).children()
            }
            Expr::Parenthesised(inner) => self.label("Parentheses").children().expr(*inner),
            Expr::Tuple(parts) if parts.is_empty() => self.label("Unit").children(),
            Expr::Tuple(parts) => self.label("Tuple").children().exprs(parts),
            Expr::Array(elements) => self.label("Array").children().exprs(elements),
            Expr::Struct { name, fields } => {
                self.label("Struct").path(None, name, Style::Type).children();
                self.each(fields, |this, field| {
                    this.named("Field", &field.name, Style::Symbol).expr(field.value).close()
                })
            }
            Expr::Unary { operator, operand } => {
                self.label("Unary").word(Style::Operation, operator).children().expr(*operand)
            }
            Expr::Chain { first, links } => self.chain(*first, links),
            Expr::Call { callee, arguments } => {
                self.label("Call").children().expr(*callee).exprs(arguments)
            }
            Expr::MethodCall { receiver, method, arguments } => {
                self.label("MethodCall").path(None, method, Style::Symbol).children();
                self.expr(*receiver).exprs(arguments)
            }
            Expr::Index { array, index } => self.label("Index").children().exprs([array, index]),
            Expr::Field { record, field } => {
                self.label("Field").path(None, field, Style::Symbol).children().expr(*record)
            }
            Expr::Block(statements) => {
                self.label("Block").children().each(statements, |this, statement| {
                    this.open(statement.id, statement.range).statement_kind(&statement.kind).close()
                })
            }
            Expr::If { branches, otherwise } => {
                self.label("If").children().each(branches, |this, branch| {
                    this.open(branch.id, branch.range).label("Branch").children();
                    this.expr(branch.condition).expr(branch.body).close()
                });
                self.role("Else", *otherwise)
            }
            Expr::Match { scrutinee, arms } => {
                self.label("Match").children().expr(*scrutinee).each(arms, |this, arm| {
                    this.open(arm.id, arm.range).label("Arm").children();
                    this.pattern(arm.pattern).role("Guard", arm.guard).expr(arm.body).close()
                })
            }
            Expr::Assign { target, operator, value } => {
                self.label("Assign").assignment(*operator).children().exprs([target, value])
            }
            Expr::Return(value) => self.label("Return").children().exprs(value),
            Expr::Break => self.label("Break").children(),
            Expr::Continue => self.label("Continue").children(),
            Expr::Error => self.label("Error").children(),
        }
    }

    fn chain(&mut self, first: ExprId, links: &[Link]) -> &mut Self {
        if let [link] = links {
            self.open(link.id, link.range).label("Binary").word(Style::Operation, link.operator);
            self.out.close();

            return self.children().expr(first).expr(link.operand);
        }

        self.label("Chain").children().expr(first).each(links, |this, link| {
            this.open(link.id, link.range).label("Then").word(Style::Operation, link.operator);
            this.children().expr(link.operand).close()
        })
    }

    fn pattern_kind(&mut self, pattern: &Pattern) -> &mut Self {
        match pattern {
            Pattern::Wildcard => self.label("Wildcard").children(),
            Pattern::Binding(name) => self.label("Bind").word(Style::Value, name).children(),
            Pattern::Literal(literal) => self.literal(literal).children(),
            Pattern::Tuple(parts) => self.label("TuplePattern").children().patterns(parts),
            Pattern::Constructor { owner, name, arguments } => {
                self.label("Constructor").path(owner.as_ref(), name, Style::Symbol);
                self.children().patterns(arguments)
            }
        }
    }

    fn type_kind(&mut self, kind: &Type) -> &mut Self {
        match kind {
            Type::Named { name, arguments } => {
                self.label("Type").path(None, name, Style::Type).children().types(arguments)
            }
            Type::Tuple(parts) => self.label("TupleType").children().types(parts),
            Type::Function { parameters, result } => {
                self.label("FunctionType").children().types(parameters).result(Some(*result))
            }
        }
    }

    fn named(&mut self, label: &str, name: &Ident, style: Style) -> &mut Self {
        self.open(name.id, name.range).label(label).word(style, &name.name).children()
    }
}

/// Each of these prints whole nodes.
impl Printer<'_> {
    fn expr(&mut self, expr: ExprId) -> &mut Self {
        let node = &self.tree[expr];
        self.open(node.id, node.range).expr_kind(&node.kind).close()
    }

    fn exprs<'e>(&mut self, exprs: impl IntoIterator<Item = &'e ExprId>) -> &mut Self {
        self.each(exprs, |this, &expr| this.expr(expr))
    }

    fn pattern(&mut self, pattern: PatternId) -> &mut Self {
        let node = &self.tree[pattern];
        self.open(node.id, node.range).pattern_kind(&node.kind).close()
    }

    fn patterns(&mut self, patterns: &[PatternId]) -> &mut Self {
        self.each(patterns, |this, &pattern| this.pattern(pattern))
    }

    fn types<'t>(&mut self, types: impl IntoIterator<Item = &'t TypeId>) -> &mut Self {
        self.each(types, |this, &id| {
            let node = &this.tree[id];
            this.open(node.id, node.range).type_kind(&node.kind).close()
        })
    }

    fn type_parameters(&mut self, names: &[Ident]) -> &mut Self {
        self.each(names, |this, name| this.named("TypeParameter", name, Style::Type).close())
    }

    fn signature(&mut self, signature: &Signature) -> &mut Self {
        self.each(&signature.parameters, |this, parameter| {
            this.named("Parameter", &parameter.name, Style::Value);
            this.types(&parameter.annotation).close()
        });
        self.result(signature.result)
    }

    fn result(&mut self, result: Option<TypeId>) -> &mut Self {
        self.each(result, |this, id| {
            let node = &this.tree[id];
            this.open(node.id, node.range).label("Result").children().types([&id]).close()
        })
    }

    fn role(&mut self, label: &str, expr: Option<ExprId>) -> &mut Self {
        self.each(expr, |this, expr| {
            let node = &this.tree[expr];
            this.open(node.id, node.range).label(label).children().expr(expr).close()
        })
    }

    fn steps(&mut self, label: &str, steps: &[Step]) -> &mut Self {
        self.each(steps, |this, step| {
            this.open(step.id, step.range).label(label).path(None, &step.name, Style::Value);
            this.assignment(step.operator).children().expr(step.value).close()
        })
    }

    fn each<T>(
        &mut self,
        nodes: impl IntoIterator<Item = T>,
        print: impl Fn(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for node in nodes {
            print(self, node);
        }
        self
    }
}

/// The pieces of a line.
impl Printer<'_> {
    fn open(&mut self, node: NodeId, range: TokenRange) -> &mut Self {
        self.out.open(node, Origin::at(range));
        self
    }

    fn label(&mut self, label: &str) -> &mut Self {
        self.out.styled(Style::Operation, label);
        self
    }

    fn word(&mut self, style: Style, word: impl Display) -> &mut Self {
        self.out.plain(" ").styled(style, word);
        self
    }

    fn path(&mut self, owner: Option<&Ident>, name: &Ident, style: Style) -> &mut Self {
        self.out.plain(" ");

        if let Some(owner) = owner {
            self.open(owner.id, owner.range)
                .out
                .styled(Style::Type, &owner.name)
                .close()
                .plain("::");
        }
        self.open(name.id, name.range).out.styled(style, &name.name).close();
        self
    }

    fn assignment(&mut self, operator: Option<BinaryOperator>) -> &mut Self {
        self.word(Style::Operation, format_args!("{}=", operator.map_or("", BinaryOperator::name)))
    }

    fn literal(&mut self, literal: &Literal) -> &mut Self {
        let (label, style, value) = match literal {
            Literal::Bool(value) => ("Bool", Style::Number, value.to_string()),
            Literal::Int(value) => ("Int", Style::Number, value.to_string()),
            Literal::Int64(value) => ("Int64", Style::Number, value.to_string()),
            Literal::UInt(value) => ("UInt", Style::Number, value.to_string()),
            Literal::UInt64(value) => ("UInt64", Style::Number, value.to_string()),
            Literal::Float(value) => ("Float", Style::Number, format!("{value:?}")),
            Literal::Double(value) => ("Double", Style::Number, format!("{value:?}")),
            Literal::Char(value) => ("Char", Style::String, format!("{value:?}")),
            Literal::String(value) => ("String", Style::String, format!("{value:?}")),
        };

        self.label(label).word(style, value)
    }

    fn children(&mut self) -> &mut Self {
        self.out.end_line().indent();
        self
    }

    fn close(&mut self) -> &mut Self {
        self.out.outdent().close();
        self
    }
}
