//! Machine IR as text, before or after allocation.
//!
//! ```text
//! b1:  # loop depth 1
//!   %2 = phi [b0: %0], [b1: %3]
//!   %3 = addiw %2, -1
//!   bne %3, zero -> b1, else b2
//! ```
//!
//! Block parameters are shown as phis, and binds are not shown at all.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;
use strata_base::{Listing, NodeId, Style};

use crate::{Block, Function, Immediate, Instruction, Kind, Node, Op, Register, Target};

/// The mark of the line that names the function, which is no instruction's.
const HEADING: NodeId = NodeId::MAX;

pub fn print(function: &Function, target: &Target, out: &mut Listing) {
    let printer = Printer::new(function, target);

    printer.heading(out);
    for &block in &function.order {
        printer.block(block, out);
    }
}

pub(crate) struct Printer<'a> {
    function: &'a Function,
    target: &'a Target,
    incoming: SecondaryMap<Block, SmallVec<[(Block, usize); 2]>>,
}

impl<'a> Printer<'a> {
    pub(crate) fn new(function: &'a Function, target: &'a Target) -> Self {
        Printer { function, target, incoming: function.incoming_edges() }
    }

    pub(crate) fn heading(&self, out: &mut Listing) {
        out.open(HEADING, self.function.origin).styled(Style::Keyword, "fn").plain(" ");
        out.styled(Style::Symbol, &self.function.name).close().end_line();
    }

    pub(crate) fn block(&self, block: Block, out: &mut Listing) {
        self.label(block, out);
        out.indent();

        for position in 0..self.function[block].parameters.len() {
            self.phi(block, position, out);
        }
        for node in self.function.code(block) {
            self.line(block, node, out);
        }

        out.outdent();
    }

    fn label(&self, block: Block, out: &mut Listing) {
        let data = &self.function[block];
        let first = data.parameters.first().copied().or(self.function.code(block).next());
        let first = first.expect("every block ends in a terminator");

        out.open(first.into(), self.function[first].origin).styled(Style::Label, block).plain(":");

        if data.loop_depth > 0 {
            out.plain("  ")
                .styled(Style::Comment, format_args!("# loop depth {}", data.loop_depth));
        }
        out.close().end_line();
    }

    fn phi(&self, block: Block, position: usize, out: &mut Listing) {
        let node = self.function[block].parameters[position];

        self.open(node, out);
        out.plain(" ").comma_separated(&self.incoming[block], |out, &(from, index)| {
            out.plain("[").styled(Style::Label, from).plain(": ");
            self.register(self.function[from].edges[index].arguments[position], out);
            out.plain("]");
        });
        out.close().end_line();
    }

    fn line(&self, block: Block, node: Node, out: &mut Listing) {
        let instruction = &self.function[node];
        let edges = &self.function[block].edges;

        self.open(node, out);
        self.operands(instruction, out);

        if instruction.op == Op::Jump {
            out.plain(" ").styled(Style::Label, edges[0].to);
        } else if self.target.kind(instruction) == Some(Kind::Branch) {
            out.plain(" -> ").styled(Style::Label, edges[0].to).plain(", ");
            out.styled(Style::Keyword, "else").plain(" ").styled(Style::Label, edges[1].to);
        }

        self.value_comment(node, out);
        out.close().end_line();
    }

    /// Starts a node's mark, and prints its result and its mnemonic.
    fn open(&self, node: Node, out: &mut Listing) {
        let instruction = &self.function[node];
        out.open(node.into(), instruction.origin);

        if let Some(result) = instruction.result {
            self.register(result, out);
            out.plain(" = ");
        }

        let mnemonic = match instruction.op {
            Op::Machine(opcode) | Op::Check(opcode) => self.target.opcode(opcode).mnemonic,
            Op::Parameter => "phi",
            Op::Copy => "copy",
            Op::Spill => "spill",
            Op::Reload => "reload",
            Op::Bind(_) => "bind",
            Op::Jump => "jump",
            Op::Unreachable => "unreachable",
        };
        out.styled(Style::Operation, mnemonic);
    }

    fn operands(&self, instruction: &Instruction, out: &mut Listing) {
        let Instruction { op, arguments, immediate, .. } = instruction;
        let has_immediate = *immediate != Immediate::None;

        if arguments.is_empty() && !has_immediate {
            return;
        }
        out.plain(" ");

        match (op, self.target.kind(instruction), arguments.as_slice()) {
            (Op::Check(_), ..) => {
                self.registers(arguments, out);
                out.plain(" -> ");
                self.immediate(*immediate, out);
            }
            (_, Some(Kind::Call | Kind::Exit), _) if has_immediate => {
                self.immediate_with_registers(*immediate, arguments, out);
            }
            (_, Some(Kind::Load), [base]) => {
                self.immediate_with_registers(*immediate, &[*base], out);
            }
            (_, Some(Kind::Store), [value, base]) => {
                self.register(*value, out);
                out.plain(", ");
                self.immediate_with_registers(*immediate, &[*base], out);
            }
            _ => {
                self.registers(arguments, out);
                if has_immediate && !arguments.is_empty() {
                    out.plain(", ");
                }
                self.immediate(*immediate, out);
            }
        }
    }

    /// Prints an address such as `8(a0)` or a call such as `gcd(a0, a1)`.
    fn immediate_with_registers(&self, first: Immediate, rest: &[Register], out: &mut Listing) {
        self.immediate(first, out);
        out.plain("(");
        self.registers(rest, out);
        out.plain(")");
    }

    /// After allocation, says which virtual register an instruction makes or moves.
    fn value_comment(&self, node: Node, out: &mut Listing) {
        let operands = &self.function.virtual_operands[node];

        if let Some(Register::Virtual(value)) = operands.result {
            out.plain("  ").styled(Style::Comment, "#").plain(" ").styled(Style::Value, value);
        }
    }

    fn registers(&self, registers: &[Register], out: &mut Listing) {
        out.comma_separated(registers, |out, &register| self.register(register, out));
    }

    fn register(&self, register: Register, out: &mut Listing) {
        match register {
            Register::Virtual(value) => out.styled(Style::Value, value),
            Register::Physical(id) => out.styled(Style::Register, self.target.register(id).name),
        };
    }

    fn immediate(&self, immediate: Immediate, out: &mut Listing) {
        let name = |symbol| self.function.symbols[symbol].name();

        match immediate {
            Immediate::None => out,
            Immediate::Integer(number) => out.styled(Style::Number, number),
            Immediate::Float(number) => out.styled(Style::Number, number),
            Immediate::Symbol(symbol) => out.styled(Style::Symbol, name(symbol)),
            Immediate::Slot(slot) => out.styled(Style::Value, slot),
            Immediate::High(symbol, offset) | Immediate::Low(symbol, offset) => {
                let part = if matches!(immediate, Immediate::High(..)) { "%hi(" } else { "%lo(" };

                out.plain(part).styled(Style::Symbol, name(symbol));
                if offset != 0 {
                    out.styled(Style::Number, format_args!("{offset:+}"));
                }
                out.plain(")")
            }
        };
    }
}
