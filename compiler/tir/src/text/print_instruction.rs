//! Prints one instruction or phi.

use std::cell::OnceCell;
use std::fmt::Display;

use strata_base::{Listing, Style};

use super::lexer::Spelled;
use super::locals::Locals;
use super::print::{Incoming, incoming};
use crate::{Block, Callee, Function, Op, Region, RegionData, Value};

/// A phi or switch with more entries than this has a line for each.
const ENTRIES_ON_ONE_LINE: usize = 3;

/// Its tables are built when first needed, so that most instructions print in constant time.
pub(crate) struct Printer<'a> {
    pub(super) function: &'a Function,
    /// What stands for an operand, in code that is being edited.
    pub(super) resolve: &'a dyn Fn(Value) -> Value,
    locals: OnceCell<Locals>,
    incoming: OnceCell<Incoming<'a>>,
}

impl<'a> Printer<'a> {
    pub(crate) fn new(function: &'a Function) -> Printer<'a> {
        Printer {
            function,
            resolve: &|value| value,
            locals: OnceCell::new(),
            incoming: OnceCell::new(),
        }
    }

    pub(super) fn locals(&self) -> &Locals {
        self.locals.get_or_init(|| Locals::new(self.function))
    }

    pub(super) fn instruction(&self, value: Value, out: &mut Listing) {
        let node = &self.function[value];
        let arguments = node.arguments.as_slice();

        if node.op.is_constant() {
            return self.operand(value, out);
        }
        if node.op == Op::Parameter && node.block == Some(self.function.entry()) {
            return self.definition(value, out);
        }

        if node.ty.is_some() {
            self.definition(value, out);
            out.plain(" = ");
        }
        out.styled(Style::Operation, node.op.mnemonic());

        match node.op {
            Op::Parameter => self.phi(value, out),
            Op::Element { stride } => {
                self.operands(arguments, out.plain(" "));
                out.plain(" * ").styled(Style::Number, stride);
            }
            Op::ReadSlot(slot) | Op::WriteSlot(slot) => {
                self.local(&self.locals().slots[slot], arguments, out);
            }
            Op::Bind(variable) => self.local(&self.locals().variables[variable], arguments, out),
            Op::New(shape) => {
                out.plain(" ").styled(Style::Type, &self.locals().shapes[shape]);
                self.parenthesised(arguments, out);
            }
            Op::Load { region, offset } | Op::Store { region, offset } => {
                self.access(region, offset, arguments, out);
            }
            Op::Check(check) => {
                self.operands(arguments, out.plain(" ").styled(Style::Operation, check).plain(" "));
            }
            Op::Call(callee) | Op::TailCall(callee) => self.call(callee, arguments, out.plain(" ")),
            Op::Jump | Op::Branch | Op::Switch => self.transfer(value, out.plain(" ")),
            _ if arguments.is_empty() => {}
            _ => self.operands(arguments, out.plain(" ")),
        }
    }

    pub(super) fn definition(&self, value: Value, out: &mut Listing) {
        out.styled(Style::Value, value).plain(": ");
        out.styled(Style::Type, self.function.type_of(value));
    }

    pub(super) fn operand(&self, value: Value, out: &mut Listing) {
        let value = (self.resolve)(value);

        match self.function[value].op {
            Op::Constant(scalar) => _ = out.styled(Style::Number, scalar),
            Op::Address(address) => symbol(&self.function[address], out),
            _ => _ = out.styled(Style::Value, value),
        }
    }

    /// Broken code may lack an operand.
    fn expected_operand(&self, value: Option<&Value>, out: &mut Listing) {
        match value {
            Some(&value) => self.operand(value, out),
            None => _ = out.plain("?"),
        }
    }

    fn operands(&self, values: &[Value], out: &mut Listing) {
        out.comma_separated(values, |out, &value| self.operand(value, out));
    }

    fn further_operands(&self, values: &[Value], out: &mut Listing) {
        for &value in values {
            self.operand(value, out.plain(", "));
        }
    }

    fn parenthesised(&self, values: &[Value], out: &mut Listing) {
        self.operands(values, out.plain("("));
        out.plain(")");
    }

    fn local(&self, name: impl Display, arguments: &[Value], out: &mut Listing) {
        self.further_operands(arguments, out.plain(" ").styled(Style::Value, name));
    }

    fn access(&self, cells: Region, offset: i32, arguments: &[Value], out: &mut Listing) {
        self.expected_operand(arguments.first(), out.plain(" ["));
        if offset != 0 {
            out.styled(Style::Number, format_args!("{offset:+}"));
        }

        region(&self.function[cells], out.plain("]"));
        self.further_operands(after_first(arguments), out);
    }

    fn call(&self, callee: Callee, mut arguments: &[Value], out: &mut Listing) {
        match callee {
            Callee::Function(name) => symbol(&self.function[name], out),
            Callee::Builtin(builtin) => _ = out.styled(Style::Symbol, builtin),
            Callee::Indirect => self.expected_operand(arguments.split_off_first(), out.plain("*")),
        }

        self.parenthesised(arguments, out);
    }

    fn phi(&self, phi: Value, out: &mut Listing) {
        let Some(block) = self.function[phi].block else { return };
        let position = self.function.parameters(block).iter().position(|&other| other == phi);
        let edges = &self.incoming.get_or_init(|| incoming(self.function))[block];

        out.plain("(").indent();
        for (index, &(from, arguments)) in edges.iter().enumerate() {
            if index > 0 {
                separate(edges.len(), out);
            }

            out.styled(Style::Label, from).plain(": ");
            self.expected_operand(position.and_then(|position| arguments.get(position)), out);
        }
        out.outdent().plain(")");
    }

    /// The operands and targets of a jump, branch or switch.
    fn transfer(&self, terminator: Value, out: &mut Listing) {
        let node = &self.function[terminator];
        let block = node.block.into_iter();
        let targets: Vec<Block> = block.flat_map(|at| self.function.successors(at)).collect();

        if node.op != Op::Jump {
            self.expected_operand(node.arguments.first(), out);
        }

        out.indent();
        for (index, target) in targets.iter().enumerate() {
            if node.op != Op::Jump || index > 0 {
                separate(targets.len(), out);
            }

            if node.op == Op::Switch {
                match node.arguments.get(index + 1) {
                    Some(&case) => self.operand(case, out),
                    None => _ = out.styled(Style::Keyword, "else"),
                }
                out.plain(": ");
            }
            out.styled(Style::Label, target);
        }
        out.outdent();
    }
}

fn after_first(values: &[Value]) -> &[Value] {
    values.get(1..).unwrap_or_default()
}

fn separate(entries: usize, out: &mut Listing) {
    if entries > ENTRIES_ON_ONE_LINE {
        out.plain(",").end_line();
    } else {
        out.plain(", ");
    }
}

pub(super) fn symbol(name: &str, out: &mut Listing) {
    out.styled(Style::Symbol, format_args!("@{}", Spelled(name)));
}

pub(super) fn region(region: &RegionData, out: &mut Listing) {
    out.plain(" ").styled(Style::Keyword, region.kind);
    out.plain(" ").styled(Style::Type, Spelled(&region.name));
}
