//! Prints modules, data and functions. It asks nothing of them, so broken code can be shown too.

use cranelift_entity::SecondaryMap;
use strata_base::{DECLARATION, HashSet, IndexMap, Listing, Origin, Style};

use super::lexer::{Quoted, Spelled};
use super::locals::Locals;
use super::print_instruction::{Printer, region, symbol};
use crate::{Block, Data, DataType, Datum, Function, Module, Op, Shape, Slot, Value, Variable};

/// Whether to print what only the debugger needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Binds {
    #[default]
    Hidden,
    Shown,
}

pub fn print_module(module: &Module, binds: Binds, out: &mut Listing) {
    let mut printed = HashSet::default();
    for data in module.data.iter().filter(|data| printed.insert(&data.name)) {
        print_data(data, out);
    }

    for (index, function) in module.functions.iter().enumerate() {
        if index > 0 || !module.data.is_empty() {
            out.end_line();
        }
        print_function(function, binds, out);
    }
}

pub fn print_data(data: &Data, out: &mut Listing) {
    let keyword = if data.writable { "global" } else { "data" };

    out.open(DECLARATION, data.origin).styled(Style::Keyword, keyword).plain(" ");
    symbol(&data.name, out);

    if let Some(ty) = &data.ty {
        let (keyword, name) = match ty {
            DataType::Layout(name) => ("layout", name.as_str()),
            DataType::Buffer(element) => ("buffer", element.name()),
        };

        out.plain(" ")
            .styled(Style::Keyword, keyword)
            .plain(" ")
            .styled(Style::Type, Spelled(name));
    }
    out.plain(if data.contents.is_empty() { " =" } else { " = " });

    if let Some(text) = data.as_string() {
        out.styled(Style::Number, data.contents.len() - 1).plain(", ");
        out.styled(Style::String, Quoted(&text));
    } else {
        out.comma_separated(&data.contents, |out, datum| match datum {
            Datum::Scalar(scalar) => _ = out.styled(Style::Number, scalar),
            Datum::Address(name) => symbol(name, out),
            Datum::Zeros(bytes) => {
                out.styled(Style::Keyword, "zeros").plain(" ").styled(Style::Number, bytes);
            }
        });
    }

    out.close().end_line();
}

pub fn print_function(function: &Function, binds: Binds, out: &mut Listing) {
    let printer = Printer::new(function);
    let mentions = Mentions::new(function, binds);

    printer.signature(out.open(DECLARATION, function.origin));
    out.plain(" {").close().end_line();

    out.indent();
    for (&variable, &origin) in &mentions.variables {
        printer.variable(variable, out.open(DECLARATION, origin));
    }
    for (&slot, &origin) in &mentions.slots {
        printer.slot(slot, out.open(DECLARATION, origin));
    }
    out.outdent();

    for &block in function.blocks() {
        printer.block(block, binds, out);
    }

    for (&shape, &origin) in &mentions.shapes {
        printer.layout(shape, out.end_line().open(DECLARATION, origin));
    }

    out.open(DECLARATION, function.origin).plain("}").close().end_line();
}

/// What the printed instructions name, and so must be declared, with each declaration's origin.
#[derive(Default)]
struct Mentions {
    variables: IndexMap<Variable, Origin>,
    slots: IndexMap<Slot, Origin>,
    shapes: IndexMap<Shape, Origin>,
}

impl Mentions {
    fn new(function: &Function, binds: Binds) -> Mentions {
        let mut mentions = Mentions::default();

        for value in function.blocks().iter().flat_map(|&at| function.instructions_and_binds(at)) {
            let mut origin = function[value].origin;

            let variable = match function[value].op {
                Op::Bind(variable) => Some(variable),
                Op::ReadSlot(slot) | Op::WriteSlot(slot) => function.slots[slot].variable,
                _ => None,
            };
            if let Some(variable) = variable {
                origin = function.variables[variable].origin;

                if binds == Binds::Shown {
                    mentions.variables.insert(variable, origin);
                }
            }

            match function[value].op {
                Op::ReadSlot(slot) | Op::WriteSlot(slot) => _ = mentions.slots.insert(slot, origin),
                Op::New(shape) => _ = mentions.shapes.insert(shape, origin),
                _ => {}
            }
        }

        mentions
    }
}

impl Printer<'_> {
    pub(crate) fn signature(&self, out: &mut Listing) {
        let function = self.function;

        out.styled(Style::Keyword, "fn").plain(" ");
        symbol(&function.name, out);

        out.plain("(").comma_separated(function.parameters(function.entry()), |out, &value| {
            self.definition(value, out.open(value.into(), function[value].origin));
            out.close();
        });
        out.plain(")");

        if let Some(result) = function.signature.result {
            out.plain(" -> ").styled(Style::Type, result);
        }
    }

    fn variable(&self, variable: Variable, out: &mut Listing) {
        let data = &self.function.variables[variable];

        out.styled(Style::Keyword, "variable").plain(" ");
        out.styled(Style::Value, &self.locals().variables[variable]).plain(": ");
        out.styled(Style::Type, Spelled(&data.source_type));

        if data.boxed {
            out.plain(" ").styled(Style::Keyword, "boxed");
        }
        out.close().end_line();
    }

    fn slot(&self, slot: Slot, out: &mut Listing) {
        out.styled(Style::Keyword, "slot").plain(" ");
        out.styled(Style::Value, &self.locals().slots[slot]).plain(": ");
        out.styled(Style::Type, self.function.slots[slot].ty).close().end_line();
    }

    pub(crate) fn block(&self, block: Block, binds: Binds, out: &mut Listing) {
        let function = self.function;
        let phis = if block == function.entry() { &[] } else { function.parameters(block) };
        let is_shown = |&value: &Value| binds == Binds::Shown || !function[value].op.is_bind();

        let first = function.instructions(block).next();
        let origin = first.map_or(function.origin, |first| function[first].origin);
        out.open(DECLARATION, origin).styled(Style::Label, block).plain(":").close().end_line();

        out.indent();
        let instructions = function.instructions_and_binds(block).filter(is_shown);
        for value in phis.iter().copied().chain(instructions) {
            self.instruction(value, out.open(value.into(), function[value].origin));
            out.close().end_line();
        }
        out.outdent();
    }

    fn layout(&self, shape: Shape, out: &mut Listing) {
        let data = &self.function[shape];

        out.styled(Style::Keyword, "layout").plain(" ");
        out.styled(Style::Type, &self.locals().shapes[shape]).plain(", ");
        out.styled(Style::Number, data.bytes).plain(" ").styled(Style::Keyword, "bytes");

        out.end_line().indent();
        for field in &data.fields {
            out.styled(Style::Number, format_args!("{:+}", field.offset)).plain(": ");
            out.styled(Style::Type, field.ty);
            region(&self.function[field.region], out);
            out.end_line();
        }
        out.outdent().close();
    }
}

/// The edges into each block, as their source and their arguments.
pub(super) type Incoming<'a> = SecondaryMap<Block, Vec<(Block, &'a [Value])>>;

pub(super) fn incoming(function: &Function) -> Incoming<'_> {
    let mut incoming = Incoming::new();

    for &from in function.blocks() {
        for edge in function.edges(from) {
            incoming[edge.to].push((from, &edge.arguments));
        }
    }
    incoming
}

/// For the text of reasons and errors.
impl Function {
    /// A value as it prints where it is used: `v7`, `12` or `@main`.
    pub fn operand_text(&self, value: Value) -> String {
        text_of(|out| Printer::new(self).operand(value, out))
    }

    /// What each slot prints as: `total`, `total#2` or `#1`.
    pub fn slot_names(&self) -> impl Iterator<Item = (Slot, String)> {
        Locals::new(self).slots.into_iter().map(|(slot, name)| (slot, name.to_string()))
    }

    /// A whole instruction or phi, on one line.
    pub fn instruction_text(&self, value: Value) -> String {
        self.forwarded_text(value, &|operand| operand)
    }

    pub(crate) fn forwarded_text(&self, value: Value, resolve: &dyn Fn(Value) -> Value) -> String {
        let mut printer = Printer::new(self);
        printer.resolve = resolve;

        let text = text_of(|out| printer.instruction(value, out));

        text.lines().map(str::trim_start).collect::<Vec<_>>().join(" ")
    }
}

fn text_of(print: impl FnOnce(&mut Listing)) -> String {
    let mut out = Listing::text_only();

    print(&mut out);
    out.text
}

impl std::fmt::Display for Function {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&text_of(|listing| print_function(self, Binds::Hidden, listing)))
    }
}

impl std::fmt::Display for Module {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&text_of(|listing| print_module(self, Binds::Hidden, listing)))
    }
}
