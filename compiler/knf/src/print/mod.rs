//! Writes K-normal form, before or after closure conversion, in a notation close to the source.

mod control;

use strata_base::arithmetic::{BinaryOp, Comparison, Scalar, UnaryOp};
use strata_base::{HashMap, Listing, Name, Style};
use strata_hir::{Operator, Type, TypeDefinition, TypeDefinitions, VariableId};

use crate::code::*;
use crate::names::Names;

/// Writes all the functions of an instance.
pub fn print(code: &Code, types: &TypeDefinitions, out: &mut Listing) {
    for (index, function) in code.functions.iter().enumerate() {
        if index > 0 {
            out.end_line();
        }
        print_function(code, function, types, out);
    }
}

/// Writes one of `code.functions`.
pub fn print_function(
    code: &Code,
    function: &Function,
    types: &TypeDefinitions,
    out: &mut Listing,
) {
    let variables = &code.variables;
    let (names, spellings) = Default::default();
    let mut printer = Printer { variables, function, types, out, names, spellings };

    printer.open(function.node);
    printer.keyword("fn").styled(Style::Symbol, &function.name);
    printer.signature_and_body(function);
    printer.out.close().end_line();
}

struct Printer<'a> {
    variables: &'a Variables,
    function: &'a Function,
    types: &'a TypeDefinitions,
    out: &'a mut Listing,
    names: Names,
    /// Flattening can bring two variables of one name into one scope, so repeats get a suffix.
    spellings: HashMap<VariableId, Name>,
}

impl<'a> Printer<'a> {
    fn signature_and_body(&mut self, function: &Function) {
        self.parameters(&function.parameters);
        self.out.plain(" -> ").styled(Style::Type, &function.result).plain(" ");
        self.block(&function.body);
    }

    fn parameters(&mut self, parameters: &[VariableId]) {
        self.list("(", parameters, ")", |printer, &parameter| printer.declaration(parameter));
    }

    fn declaration(&mut self, id: VariableId) {
        let variable = &self.variables[id];

        self.open(variable.node);
        self.variable(id).plain(": ");

        match variable.box_name {
            Some(_) => self.out.styled(Style::Type, format_args!("Box[{}]", variable.ty)).close(),
            None => self.out.styled(Style::Type, &variable.ty).close(),
        };
    }

    fn block(&mut self, block: &Block) {
        self.out.plain("{").end_line().indent();

        for binding in block {
            self.binding(binding);
            self.out.end_line();
        }

        self.out.outdent().plain("}");
    }

    /// A block, without its braces if it is a single operation.
    fn short_block(&mut self, block: &Block) {
        match block.as_slice() {
            [only] if !only.operation.is_choice() => self.binding(only),
            _ => self.block(block),
        }
    }

    fn binding(&mut self, binding: &Binding) {
        self.open(binding.node);

        match (binding.variable, &binding.operation) {
            (Some(id), Operation::Function(_)) => {
                self.keyword("fn");
                self.open(self.variables[id].node);
                self.variable(id).close();
            }
            (Some(id), _) => {
                let variable = &self.variables[id];
                let is_assigned = variable.is_mutable && variable.box_name.is_none();

                self.keyword(if is_assigned { "let mut" } else { "let" });
                self.declaration(id);
                self.out.plain(" = ");
            }
            (None, _) => {}
        }

        self.operation(binding);
        self.out.close();
    }

    fn operation(&mut self, binding: &Binding) {
        let operands = binding.operands.as_slice();

        match &binding.operation {
            Operation::Atom | Operation::Read => self.operand(&operands[0]),
            Operation::Global(name) => {
                self.out.styled(Style::Symbol, name.strip_prefix("let ").unwrap_or(name));
            }
            Operation::Unary(operator @ (UnaryOp::Negate | UnaryOp::Not)) => {
                self.out
                    .styled(Style::Operation, if *operator == UnaryOp::Not { "!" } else { "-" });
                self.operand(&operands[0]);
            }
            Operation::Unary(operator) => self.call(Style::Operation, operator, operands),
            Operation::Binary(operator) => {
                self.operand(&operands[0]);
                self.out.plain(" ").styled(Style::Operation, symbol(*operator)).plain(" ");
                self.operand(&operands[1]);
            }
            Operation::Convert(Some(conversion)) => {
                self.call(Style::Operation, conversion, operands)
            }
            Operation::Convert(None) => self.call(Style::Type, &binding.ty, operands),
            Operation::Builtin(builtin) => self.call(Style::Operation, builtin, operands),
            Operation::Call(name) => self.call(Style::Symbol, name, operands),
            Operation::Apply => {
                self.keyword("apply");
                self.operand(&operands[0]);
                self.arguments(&operands[1..]);
            }
            Operation::Record => self.record(&binding.ty, operands),
            Operation::Variant(variant) => {
                self.variant(&binding.ty, *variant);

                if !operands.is_empty() {
                    self.arguments(operands);
                }
            }
            Operation::Array(elements) => self.array(elements),
            Operation::Function(function) => self.signature_and_body(function),
            Operation::Closure(name) => {
                self.keyword("closure");
                self.call(Style::Symbol, name, operands);
            }
            Operation::NewBox => self.call(Style::Keyword, "box", operands),
            Operation::Field(_)
            | Operation::Payload { .. }
            | Operation::Index
            | Operation::Capture(_)
            | Operation::ReadBox => self.place(binding),
            Operation::Write
            | Operation::SetField(_)
            | Operation::SetIndex
            | Operation::WriteBox => {
                self.place(binding);
                self.out.plain(" = ");
                self.operand(&operands[operands.len() - 1]);
            }
            _ => self.control(binding),
        }
    }

    /// What an operation reads or assigns.
    fn place(&mut self, binding: &Binding) {
        let object = &binding.operands[0];
        self.operand(object);

        let part = match binding.operation {
            Operation::Field(index) | Operation::SetField(index) => match object.ty {
                Type::Tuple(_) => index.to_string(),
                _ => self.definition(&object.ty).fields()[index as usize].name.to_string(),
            },
            Operation::Payload { variant, index } => {
                format!("{}.{index}", self.definition(&object.ty).variants()[variant as usize].name)
            }
            Operation::Capture(index) => {
                self.variables[self.function.captures[index as usize]].name.to_string()
            }
            Operation::ReadBox | Operation::WriteBox => "value".to_owned(),
            Operation::Index | Operation::SetIndex => {
                return self.list("[", &binding.operands[1..2], "]", Self::operand);
            }
            _ => return,
        };

        self.out.plain(".").plain(&part);
    }

    fn record(&mut self, ty: &Type, operands: &[Operand]) {
        if let Type::Tuple(_) = ty {
            return self.arguments(operands);
        }

        let definition = self.definition(ty);
        let fields = definition.fields().iter().zip(operands);

        self.out.styled(Style::Type, &definition.name);
        self.list("::{ ", fields, " }", |printer, (field, operand)| {
            printer.out.plain(&field.name).plain(": ");
            printer.operand(operand);
        });
    }

    fn array(&mut self, elements: &[Block]) {
        const MOST_ON_ONE_LINE: usize = 8;

        if elements.len() <= MOST_ON_ONE_LINE && elements.iter().all(|block| block.len() == 1) {
            return self.list("[", elements, "]", Self::short_block);
        }

        self.out.plain("[").end_line().indent();

        for element in elements {
            self.short_block(element);
            self.out.plain(",").end_line();
        }

        self.out.outdent().plain("]");
    }

    fn call(&mut self, style: Style, callee: impl std::fmt::Display, arguments: &[Operand]) {
        self.out.styled(style, callee);
        self.arguments(arguments);
    }

    fn arguments(&mut self, arguments: &[Operand]) {
        self.list("(", arguments, ")", Self::operand);
    }

    fn operand(&mut self, operand: &Operand) {
        self.open(operand.node);

        match &operand.atom {
            Atom::Unit => _ = self.out.plain("()"),
            Atom::Scalar(scalar) => self.scalar(*scalar, &operand.ty),
            Atom::String(text) => _ = self.out.styled(Style::String, format_args!("{text:?}")),
            Atom::Variable(variable) => _ = self.variable(*variable),
            Atom::Function(name) => _ = self.out.styled(Style::Symbol, name),
            Atom::StaticClosure(name) => _ = self.keyword("static").styled(Style::Symbol, name),
        }

        self.out.close();
    }

    fn scalar(&mut self, scalar: Scalar, ty: &Type) {
        let style = if *ty == Type::Char { Style::String } else { Style::Number };

        self.out.styled(style, strata_hir::constant(scalar, ty));
    }

    fn variable(&mut self, id: VariableId) -> &mut Listing {
        let name = &self.variables[id].name;
        let spelling = self.spellings.entry(id).or_insert_with(|| self.names.unique(name.clone()));

        self.out.styled(Style::Value, spelling)
    }

    fn variant(&mut self, ty: &Type, variant: u32) {
        let name = &self.definition(ty).variants()[variant as usize].name;

        self.out.styled(Style::Symbol, name);
    }

    fn definition(&self, ty: &Type) -> &'a TypeDefinition {
        let Type::Named(named) = ty else { unreachable!("`{ty}` is not a struct or an enum") };

        &self.types[&named.name]
    }

    fn list<T>(
        &mut self,
        open: &str,
        items: impl IntoIterator<Item = T>,
        close: &str,
        mut print: impl FnMut(&mut Self, T),
    ) {
        self.out.plain(open);

        for (index, item) in items.into_iter().enumerate() {
            self.out.plain(if index == 0 { "" } else { ", " });
            print(self, item);
        }

        self.out.plain(close);
    }

    fn keyword(&mut self, keyword: &str) -> &mut Listing {
        self.out.styled(Style::Keyword, keyword).plain(" ")
    }

    fn open(&mut self, node: Node) {
        self.out.open(node.id, node.origin);
    }
}

/// The operands' type shows whether an operation is signed, so the symbol need not.
fn symbol(operator: Operator) -> &'static str {
    use {BinaryOp::*, Comparison::*};

    match operator {
        Operator::Concatenate | Operator::Arithmetic(Add) => "+",
        Operator::Arithmetic(Subtract) => "-",
        Operator::Arithmetic(Multiply) => "*",
        Operator::Arithmetic(Divide | DivideUnsigned) => "/",
        Operator::Arithmetic(Remainder | RemainderUnsigned) => "%",
        Operator::Arithmetic(And) => "&",
        Operator::Arithmetic(Or) => "|",
        Operator::Arithmetic(Xor) => "^",
        Operator::Arithmetic(ShiftLeft) => "<<",
        Operator::Arithmetic(ShiftRight | ShiftRightUnsigned) => ">>",
        Operator::Arithmetic(other) => other.name(),
        Operator::Compare(Equal) => "==",
        Operator::Compare(NotEqual) => "!=",
        Operator::Compare(Less | LessUnsigned) => "<",
        Operator::Compare(LessOrEqual | LessOrEqualUnsigned) => "<=",
        Operator::Compare(Greater | GreaterUnsigned) => ">",
        Operator::Compare(GreaterOrEqual | GreaterOrEqualUnsigned) => ">=",
    }
}
