//! Assembly text, in the syntax of GNU `as`.
//!
//! A function is first expanded into [`Line`]s, so that it is known how far each branch must
//! reach, and then printed. Each line is marked with the Machine IR node that it spells.

mod data;
mod expand;
mod line;
mod reach;
mod symbol;

use strata_base::arithmetic::{Scalar, Type};
use strata_base::{DECLARATION, Listing, Style};
use strata_mir::Function;
use strata_tir::ENTRY_POINT;

pub use data::print_data;
use line::{Label, Line, Operand, Statement};
pub use symbol::symbol_name;

use crate::register;

/// Mnemonics are padded to this width, so that operands line up.
const MNEMONIC_COLUMN: &str = "        ";

/// Prints a function that has been through every required step.
pub fn print_function(function: &Function, out: &mut Listing) {
    let expansion = expand::expand(function);
    let lines = reach::lengthen_far_branches(expansion.lines);

    let name = symbol_name(&function.name);
    let symbols: Vec<String> = function.symbols.values().map(symbol::linker_name).collect();

    out.open(DECLARATION, function.origin);
    directive(out, ".text").end_line();
    if function.name == ENTRY_POINT {
        directive(out, ".globl").plain(" ").styled(Style::Symbol, &name).end_line();
    }
    out.styled(Style::Symbol, &name).plain(":").close().end_line();

    let mut printer = Printer { out, owner: &name, symbols: &symbols };

    for line in &lines {
        printer.line(line);
    }

    for (index, (&constant, &(node, origin))) in expansion.constants.iter().enumerate() {
        printer.out.open(node.into(), origin);
        printer.constant(index, constant);
        printer.out.close().end_line();
    }
}

fn directive<'a>(out: &'a mut Listing, name: &str) -> &'a mut Listing {
    out.plain("  ").styled(Style::Keyword, name)
}

struct Printer<'a> {
    out: &'a mut Listing,
    owner: &'a str,
    symbols: &'a [String],
}

impl Printer<'_> {
    fn line(&mut self, line: &Line) {
        if !matches!(line.statement, Statement::Label(_)) {
            self.out.plain("  ");
        }
        self.out.open(line.node.into(), line.origin);

        match &line.statement {
            Statement::Label(label) => self.label(*label).plain(":"),
            Statement::Instruction(mnemonic, operands) => self.instruction(mnemonic, operands),
            Statement::Jump(label) => self.instruction("j", &[Operand::Label(*label)]),
            Statement::Branch(branch) => {
                let (mnemonic, operands) = branch.spelling();

                self.instruction(mnemonic, &operands)
            }
        };
        self.out.close().end_line();
    }

    fn instruction(&mut self, mnemonic: &'static str, operands: &[Operand]) -> &mut Listing {
        self.out.styled(Style::Operation, mnemonic);

        let mut separator = &MNEMONIC_COLUMN[mnemonic.len().min(MNEMONIC_COLUMN.len() - 1)..];

        for &operand in operands {
            // These two are not set off by a comma.
            if !matches!(operand, Operand::Base(_) | Operand::Remark(_)) {
                self.out.plain(std::mem::replace(&mut separator, ", "));
            }
            self.operand(operand);
        }
        self.out
    }

    fn operand(&mut self, operand: Operand) -> &mut Listing {
        let name = |register| register::info(register).name;

        match operand {
            Operand::Register(register) => self.out.styled(Style::Register, name(register)),
            Operand::Base(base) => {
                self.out.plain("(").styled(Style::Register, name(base)).plain(")")
            }
            Operand::Number(number) => self.out.styled(Style::Number, number),
            Operand::Label(label) => self.label(label),
            Operand::Symbol(symbol) => self.symbol(symbol),
            Operand::Part(relocation, symbol, offset) => {
                self.out.styled(Style::Keyword, relocation).plain("(");
                self.symbol(symbol);

                if offset != 0 {
                    self.out.styled(Style::Number, format_args!("{offset:+}"));
                }
                self.out.plain(")")
            }
            Operand::TowardZero => self.out.styled(Style::Keyword, "rtz"),
            Operand::Remark(value) => data::remark(self.out, value),
        }
    }

    fn symbol(&mut self, symbol: strata_mir::Symbol) -> &mut Listing {
        self.out.styled(Style::Symbol, &self.symbols[symbol.as_u32() as usize])
    }

    fn label(&mut self, label: Label) -> &mut Listing {
        self.out.styled(Style::Label, format_args!(".L{}.{label}", self.owner))
    }

    /// An entry in the function's table of constants. Each takes eight bytes, to stay aligned.
    fn constant(&mut self, index: usize, value: Scalar) {
        if index == 0 {
            data::start_section(self.out, false);
        }

        self.label(Label::Constant(index)).plain(":").end_line();
        data::print_scalar(self.out, value);

        if value.ty() == Type::F32 {
            data::print_zeros(self.out.end_line(), 4);
        }
    }
}
