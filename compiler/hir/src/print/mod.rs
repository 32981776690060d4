//! Prints the HIR much as source is written, with the types of variables and every node marked.
//!
//! Variables that share a name are told apart by a suffix, as in `x` and `x#2`.

mod spelling;

use cranelift_entity::PrimaryMap;
use strata_base::arithmetic::{Scalar, UnaryOp};
use strata_base::{HashMap, Listing, Name, Style, format_name};

pub use self::spelling::constant;
use self::spelling::spelling;
use crate::types::TypeList;
use crate::{Branch, Case, Expr, ExprId, ExprKind, Function, FunctionKind, Join, Operator, Test};
use crate::{Type, TypeDefinition, TypeDefinitions, VariableId, source_name};

pub fn print(function: &Function, types: &TypeDefinitions, out: &mut Listing) {
    let mut counts = HashMap::<&Name, u32>::default();

    let names = function.variables.values().map(|variable| {
        let count = counts.entry(&variable.name).or_default();
        *count += 1;

        match count {
            1 => variable.name.clone(),
            _ => format_name!("{}#{count}", variable.name),
        }
    });

    Printer { function, types, names: names.collect(), out }.function();
}

struct Printer<'a> {
    function: &'a Function,
    types: &'a TypeDefinitions,
    names: PrimaryMap<VariableId, Name>,
    out: &'a mut Listing,
}

impl<'a> Printer<'a> {
    fn function(&mut self) {
        let function = self.function;
        self.out.open(function.node(), function.origin);

        if function.kind == FunctionKind::Global {
            self.keyword("let ").symbol(&function.name).plain(": ").ty(&function.result);
            self.plain(" = ").expression(function.body);
        } else {
            self.keyword("fn ").symbol(&function.name);

            if !function.type_parameters.is_empty() {
                self.plain("[").out.styled(Style::Type, function.type_parameters.join(", "));
                self.plain("]");
            }
            if function.kind == FunctionKind::Ordinary {
                self.parameters(&function.parameters).plain(" -> ").ty(&function.result);
            }
            self.plain(" ").braced(function.body);
        }

        self.out.close().end_line();
    }

    fn expression(&mut self, id: ExprId) -> &mut Self {
        let Expr { kind, ty, .. } = &self.function[id];
        self.open(id);

        match kind {
            ExprKind::Unit => self.plain("()"),
            ExprKind::Scalar(value) => self.constant(*value, ty),
            ExprKind::String(text) => {
                self.styled(Style::String, format_args!("{:?}", text.as_str()))
            }
            ExprKind::Variable(variable) => self.variable(*variable),
            ExprKind::Global(name) => self.symbol(name),
            ExprKind::Function { name, type_arguments } => self.instance(name, type_arguments),

            ExprKind::Unary { operator, operand } => self.unary(*operator, *operand),
            ExprKind::Binary { .. } => self.chain(id),
            ExprKind::Convert { conversion, operand } => {
                self.styled(Style::Operation, conversion.map_or("cast", |each| each.name()));
                self.plain("[").ty(ty).plain("]").list("(", &[*operand], ")")
            }
            ExprKind::Call { callee, arguments } => self.operand(*callee).list("(", arguments, ")"),
            ExprKind::Builtin { builtin, arguments } => {
                self.styled(Style::Operation, builtin).list("(", arguments, ")")
            }

            ExprKind::Tuple(fields) => self.list("(", fields, ")"),
            ExprKind::Array(elements) => self.list("[", elements, "]"),
            ExprKind::Struct(fields) => self.struct_literal(id, fields),
            ExprKind::Variant { variant, payload } => self.construct(id, *variant, payload),
            ExprKind::Field { object, index } => self.field(*object, *index),
            ExprKind::Payload { object, variant, index } => self
                .operand(*object)
                .plain(".")
                .variant(*object, *variant)
                .plain(&format!(".{index}")),
            ExprKind::Index { object, index } => self.operand(*object).list("[", &[*index], "]"),

            ExprKind::Let { variable, value } => {
                self.keyword(if self.function[*variable].is_mutable { "let mut " } else { "let " });
                self.typed_variable(*variable).assigned(*value)
            }
            ExprKind::LocalFunction { variable, parameters, body } => {
                let result = &self.function[*body].ty;

                self.keyword("fn ").variable(*variable).parameters(parameters);
                self.plain(" -> ").ty(result).plain(" ").braced(*body)
            }
            ExprKind::Assign { variable, value } => self.variable(*variable).assigned(*value),
            ExprKind::SetField { object, index, value } => {
                self.field(*object, *index).assigned(*value)
            }
            ExprKind::SetIndex { object, index, value } => {
                self.operand(*object).list("[", &[*index], "]").assigned(*value)
            }

            ExprKind::Block { statements, result } => self.lines(statements.iter().chain(result)),
            ExprKind::If { branches, otherwise } => self.conditional(branches, *otherwise),
            ExprKind::Loop { body, step } => {
                self.keyword("loop ").braced(*body).clause("step ", *step)
            }
            ExprKind::Break => self.keyword("break"),
            ExprKind::Continue => self.keyword("continue"),
            ExprKind::Return(value) => self.keyword("return ").expression(*value),

            ExprKind::Switch { subject, cases, default } => self.switch(*subject, cases, *default),
            ExprKind::Joins { entry, joins } => self.joins(*entry, joins),
            ExprKind::Jump { label, arguments } => {
                self.keyword("jump ").styled(Style::Label, label).list("(", arguments, ")")
            }
        };

        self.out.close();
        self
    }

    /// An expression beside a prefix or postfix operator, in parentheses if it binds less tightly.
    fn operand(&mut self, id: ExprId) -> &mut Self {
        match self.function[id].kind {
            ExprKind::Unary { operator: UnaryOp::Negate | UnaryOp::Not, .. } => {
                self.list("(", &[id], ")")
            }
            _ => self.operand_above(id, u8::MAX),
        }
    }

    fn operand_above(&mut self, id: ExprId, level: u8) -> &mut Self {
        match self.function[id].kind {
            ExprKind::Binary { operator, .. } if spelling(operator).1 > level => {
                self.expression(id)
            }
            ExprKind::Binary { .. }
            | ExprKind::If { .. }
            | ExprKind::Switch { .. }
            | ExprKind::Joins { .. } => self.list("(", &[id], ")"),
            _ => self.expression(id),
        }
    }

    fn unary(&mut self, operator: UnaryOp, operand: ExprId) -> &mut Self {
        match operator {
            UnaryOp::Negate => self.styled(Style::Operation, "-").operand(operand),
            UnaryOp::Not => self.styled(Style::Operation, "!").operand(operand),
            _ => self.styled(Style::Operation, operator).list("(", &[operand], ")"),
        }
    }

    /// The mark of the last link is already open, and the caller closes it.
    fn chain(&mut self, id: ExprId) -> &mut Self {
        let (first, links) = self.function.chain(id);
        let level = |index: usize| spelling(links[index].operator).1;
        let is_enclosed = |index: usize| {
            level(index) < level(index + 1) || matches!(links[index].operator, Operator::Compare(_))
        };

        for index in (0..links.len() - 1).rev() {
            self.plain(if is_enclosed(index) { "(" } else { "" }).open(links[index].node);
        }
        self.operand_above(first, level(0));

        for (index, link) in links.iter().enumerate() {
            self.plain(" ").styled(Style::Operation, spelling(link.operator).0).plain(" ");
            self.operand_above(link.right, level(index));

            if link.node != id {
                self.out.close().plain(if is_enclosed(index) { ")" } else { "" });
            }
        }
        self
    }

    fn struct_literal(&mut self, id: ExprId, values: &[ExprId]) -> &mut Self {
        self.ty(&self.function[id].ty).plain("::{");

        for (index, (field, &value)) in self.definition(id).fields().iter().zip(values).enumerate()
        {
            self.plain(if index == 0 { " " } else { ", " });
            self.plain(&field.name).plain(": ").expression(value);
        }
        self.plain(" }")
    }

    fn construct(&mut self, id: ExprId, variant: u32, payload: &[ExprId]) -> &mut Self {
        self.ty(&self.function[id].ty).plain("::").variant(id, variant);

        if payload.is_empty() { self } else { self.list("(", payload, ")") }
    }

    fn field(&mut self, object: ExprId, index: u32) -> &mut Self {
        let name = match self.function[object].ty {
            Type::Tuple(_) => format_name!("{index}"),
            _ => self.definition(object).fields()[index as usize].name.clone(),
        };

        self.operand(object).plain(".").plain(&name)
    }

    fn conditional(&mut self, branches: &[Branch], otherwise: Option<ExprId>) -> &mut Self {
        for (index, branch) in branches.iter().enumerate() {
            if index > 0 {
                self.plain(" ").keyword("else ");
            }
            self.keyword("if ").operand_above(branch.condition, 0).plain(" ").braced(branch.body);
        }
        self.clause("else ", otherwise)
    }

    fn switch(&mut self, subject: ExprId, cases: &[Case], default: Option<ExprId>) -> &mut Self {
        self.keyword("switch ").expression(subject).plain(" {").out.end_line().indent();

        for case in cases {
            match case.test {
                Test::Variant(variant) => self.variant(subject, variant),
                Test::Scalar(value) => self.constant(value, &self.function[subject].ty),
            };
            self.plain(" => ").expression(case.body).out.end_line();
        }

        if let Some(default) = default {
            self.plain("_ => ").expression(default).out.end_line();
        }

        self.out.outdent();
        self.plain("}")
    }

    fn joins(&mut self, entry: ExprId, joins: &[Join]) -> &mut Self {
        self.keyword("decide ").braced(entry);

        for join in joins {
            self.plain(" ").keyword("join ").styled(Style::Label, join.label);
            self.parameters(&join.parameters).plain(" ").braced(join.body);
        }
        self
    }

    fn clause(&mut self, keyword: &str, body: Option<ExprId>) -> &mut Self {
        match body {
            Some(body) => self.plain(" ").keyword(keyword).braced(body),
            None => self,
        }
    }

    fn braced(&mut self, id: ExprId) -> &mut Self {
        match self.function[id].kind {
            ExprKind::Block { .. } => self.expression(id),
            ExprKind::Scalar(_) | ExprKind::Variable(_) | ExprKind::Break => {
                self.list("{ ", &[id], " }")
            }
            _ => self.lines([id].iter()),
        }
    }

    fn lines<'ids>(&mut self, ids: impl Iterator<Item = &'ids ExprId>) -> &mut Self {
        self.out.plain("{").end_line().indent();

        for &id in ids {
            self.expression(id).out.end_line();
        }

        self.out.outdent();
        self.plain("}")
    }

    fn list(&mut self, open: &str, ids: &[ExprId], close: &str) -> &mut Self {
        self.plain(open);

        for (index, &id) in ids.iter().enumerate() {
            self.plain(if index == 0 { "" } else { ", " }).expression(id);
        }
        self.plain(close)
    }

    fn parameters(&mut self, variables: &[VariableId]) -> &mut Self {
        self.plain("(");

        for (index, &variable) in variables.iter().enumerate() {
            self.plain(if index == 0 { "" } else { ", " }).typed_variable(variable);
        }
        self.plain(")")
    }

    fn assigned(&mut self, value: ExprId) -> &mut Self {
        self.plain(" = ").expression(value)
    }

    fn instance(&mut self, name: &Name, type_arguments: &[Type]) -> &mut Self {
        self.symbol(name);

        if !type_arguments.is_empty() {
            self.plain("[").styled(Style::Type, TypeList(type_arguments)).plain("]");
        }
        self
    }

    fn typed_variable(&mut self, variable: VariableId) -> &mut Self {
        self.variable(variable).plain(": ");
        self.ty(&self.function[variable].ty)
    }

    fn variable(&mut self, variable: VariableId) -> &mut Self {
        self.out.styled(Style::Value, &self.names[variable]);
        self
    }

    /// The name of a variant of the enum that is the type of `value`.
    fn variant(&mut self, value: ExprId, variant: u32) -> &mut Self {
        self.styled(Style::Symbol, &self.definition(value).variants()[variant as usize].name)
    }

    fn definition(&self, value: ExprId) -> &'a TypeDefinition {
        match &self.function[value].ty {
            Type::Named(named) => &self.types[&named.name],
            other => unreachable!("{other} is neither a struct nor an enum"),
        }
    }

    fn constant(&mut self, value: Scalar, ty: &Type) -> &mut Self {
        self.styled(
            if *ty == Type::Char { Style::String } else { Style::Number },
            constant(value, ty),
        )
    }

    fn symbol(&mut self, name: &Name) -> &mut Self {
        self.styled(Style::Symbol, source_name(name))
    }

    fn ty(&mut self, ty: &Type) -> &mut Self {
        self.styled(Style::Type, ty)
    }

    /// A space at the end is not part of the word.
    fn keyword(&mut self, text: &str) -> &mut Self {
        let word = text.trim_end();

        self.styled(Style::Keyword, word).plain(&text[word.len()..])
    }

    fn styled(&mut self, style: Style, word: impl std::fmt::Display) -> &mut Self {
        self.out.styled(style, word);
        self
    }

    fn plain(&mut self, text: &str) -> &mut Self {
        self.out.plain(text);
        self
    }

    fn open(&mut self, id: ExprId) {
        self.out.open(id.as_u32(), self.function[id].origin);
    }
}
