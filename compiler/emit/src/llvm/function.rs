//! A function's blocks, control flow and calls.

use std::collections::BTreeSet;

use strata_base::arithmetic::{Scalar, Type};
use strata_base::{HashMap, HashSet, Listing};
use strata_tir::analysis::Flow;
use strata_tir::{Block, Callee, Check, ENTRY_POINT, Function, Op, Slot, Value};

use super::spelling::{DIALECT, constant, parameter_type, result_type, symbol, value_type};
use super::support::{ATTRIBUTES, Support};
use crate::Part;
use crate::writer::{Writer, comma_separated};

/// Appends an indented line to the text of the current node.
macro_rules! put {
    ($translator:expr, $($format:tt)*) => {{
        let line = format!($($format)*);

        $translator.text.extend(["  ", &line, "\n"]);
    }};
}
pub(super) use put;

pub struct Translator<'a> {
    pub function: &'a Function,
    pub is_as_lowered: bool,
    pub support: &'a mut Support,
    /// The lines of the node that is being translated.
    pub text: String,
}

/// For each block, the labels that control comes from, with the values for its phis.
type Incoming<'a> = HashMap<Block, Vec<(String, &'a [Value])>>;

pub fn translate(
    function: &Function,
    is_as_lowered: bool,
    support: &mut Support,
    blank: &Listing,
) -> Part {
    let mut translator = Translator { function, is_as_lowered, support, text: String::new() };
    let mut out = Writer::for_function(&DIALECT, blank, function);

    let flow = Flow::new(function);
    let mut blocks = function.blocks().to_vec();
    blocks.retain(|&block| flow.is_reachable(block));

    let incoming = incoming(function, &blocks);

    out.declaration(function.origin, &translator.header());

    for block in blocks {
        let first = function.instructions(block).next().expect("a block has a terminator");
        out.declaration(function[first].origin, &format!("{block}:"));

        if block == function.entry() {
            for slot in slots_in_use(function) {
                let variable =
                    function.slots[slot].variable.map(|variable| &function.variables[variable]);

                translator.declare_slot(slot);
                out.declaration(
                    variable.map_or(function.origin, |it| it.origin),
                    &translator.take(),
                );
            }
        } else {
            for (index, &phi) in function.parameters(block).iter().enumerate() {
                translator.phi(phi, index, &incoming[&block]);
                out.instruction(phi, &translator.take());
            }
        }

        for value in function.instructions(block) {
            translator.instruction(block, value);
            out.instruction(value, &translator.take());
        }
    }

    out.declaration(function.origin, "}");
    out.finish()
}

fn incoming<'a>(function: &'a Function, blocks: &[Block]) -> Incoming<'a> {
    let mut incoming = Incoming::default();

    for &block in blocks {
        // A check splits its block, so control leaves from the piece after the last one.
        let checks =
            function.instructions(block).filter(|&it| matches!(function[it].op, Op::Check(_)));
        let end = checks.last().map_or(block.to_string(), |check| format!("{block}.{check}.ok"));

        for (edge, detour) in function.edges(block).iter().zip(detours(function, block)) {
            let label = detour.unwrap_or_else(|| end.clone());

            incoming.entry(edge.to).or_default().push((label, &edge.arguments));
        }
    }
    incoming
}

/// A phi tells edges apart by their source, so a second edge to it needs a block of its own.
fn detours(function: &Function, block: Block) -> impl Iterator<Item = Option<String>> {
    let mut reached = HashSet::default();

    function.edges(block).iter().enumerate().map(move |(index, edge)| {
        let is_repeat = !edge.arguments.is_empty() && !reached.insert(edge.to);

        is_repeat.then(|| format!("{block}.edge{index}"))
    })
}

impl Translator<'_> {
    fn take(&mut self) -> String {
        std::mem::take(&mut self.text)
    }

    fn header(&self) -> String {
        let function = self.function;
        let linkage = if function.name == ENTRY_POINT { "" } else { "internal " };
        let result = result_type(function.signature.result);
        let parameters = self.arguments(function.parameters(function.entry()));

        format!("define {linkage}{result} {}({parameters}) {ATTRIBUTES} {{", symbol(&function.name))
    }

    fn declare_slot(&mut self, slot: Slot) {
        let ty = self.function.slots[slot].ty;
        let (name, spelled) = (self.slot(slot), value_type(ty));

        put!(self, "{name} = alloca {spelled}, align {}", ty.bytes());

        if !self.is_as_lowered {
            self.write_slot(slot, &constant(Scalar::new(ty, 0)));
        }
    }

    fn phi(&mut self, phi: Value, index: usize, incoming: &[(String, &[Value])]) {
        let choices = incoming
            .iter()
            .map(|(label, values)| format!("[ {}, %{label} ]", self.operand(values[index])));
        let choices = comma_separated(choices);

        put!(self, "%{phi} = phi {} {choices}", value_type(self.function.type_of(phi)));
    }

    fn instruction(&mut self, block: Block, value: Value) {
        let node = &self.function[value];
        let arguments = node.arguments.as_slice();

        match node.op {
            Op::Unary(op) => self.unary(value, op, arguments[0]),
            Op::Binary(op) => self.binary(value, op, arguments[0], arguments[1]),
            Op::Compare(test) => self.compare(value, test, arguments[0], arguments[1]),
            Op::Convert(conversion) => self.convert(value, conversion, arguments[0]),

            Op::Element { stride } => self.element(value, stride, arguments[0], arguments[1]),
            Op::ReadSlot(slot) => self.read_slot(value, slot),
            Op::WriteSlot(slot) => self.write_slot(slot, &self.operand(arguments[0])),
            Op::New(shape) => self.new_object(value, shape, arguments),
            Op::Load { region, offset } => self.load(value, region, arguments[0], offset),
            Op::Store { region, offset } => {
                self.store(&format!("%{value}"), region, arguments[0], offset, arguments[1]);
            }

            Op::Check(check) => self.check(block, value, check, arguments),
            Op::Call(callee) => self.call(value, "call", callee, node.ty),
            Op::TailCall(callee) => self.tail_call(value, callee),

            Op::Jump | Op::Branch | Op::Switch => self.leave(block, node.op, arguments),
            Op::Return if arguments.is_empty() => put!(self, "ret void"),
            Op::Return => put!(self, "ret {}", self.typed(arguments[0])),
            Op::Unreachable => put!(self, "unreachable"),

            Op::Constant(_) | Op::Address(_) | Op::Parameter | Op::Bind(_) => {
                unreachable!("`{value}` is not an instruction")
            }
        }
    }

    fn leave(&mut self, block: Block, op: Op, arguments: &[Value]) {
        let edges = self.function.edges(block);
        let detours: Vec<_> = detours(self.function, block).collect();

        let target = |index: usize| match &detours[index] {
            Some(detour) => format!("label %{detour}"),
            None => format!("label %{}", edges[index].to),
        };

        match op {
            Op::Jump => put!(self, "br {}", target(0)),
            Op::Branch => {
                put!(self, "br {}, {}, {}", self.typed(arguments[0]), target(0), target(1))
            }
            _ => {
                put!(self, "switch {}, {} [", self.typed(arguments[0]), target(edges.len() - 1));
                for (index, &case) in arguments[1..].iter().enumerate() {
                    put!(self, "  {}, {}", self.typed(case), target(index));
                }
                put!(self, "]");
            }
        }

        for (edge, detour) in edges.iter().zip(&detours) {
            if let Some(detour) = detour {
                self.label(detour);
                put!(self, "br label %{}", edge.to);
            }
        }
    }

    fn check(&mut self, block: Block, value: Value, check: Check, arguments: &[Value]) {
        let subject = self.typed(arguments[0]);
        let label = format!("{block}.{value}");

        match check {
            // As an unsigned number, a negative index is larger than any length.
            Check::Bounds => {
                put!(self, "%{value} = icmp ult {subject}, {}", self.operand(arguments[1]))
            }
            Check::NonZero => put!(self, "%{value} = icmp ne {subject}, 0"),
            Check::Length => put!(self, "%{value} = icmp sge {subject}, 0"),
        }
        put!(self, "br i1 %{value}, label %{label}.ok, label %{label}.trap");

        let trap = self.support.builtin(check.trap());
        let reported = self.arguments(&arguments[..check.trap().parameters().len()]);

        self.label(&format!("{label}.trap"));
        put!(self, "call void {trap}({reported})");
        put!(self, "unreachable");
        self.label(&format!("{label}.ok"));
    }

    fn call(&mut self, value: Value, keyword: &str, callee: Callee, result: Option<Type>) {
        let arguments = self.function[value].arguments.as_slice();

        let (code, arguments) = match callee {
            Callee::Function(name) => (symbol(&self.function[name]), arguments),
            Callee::Builtin(builtin) => (self.support.builtin(builtin), arguments),
            Callee::Indirect => (self.operand(arguments[0]), &arguments[1..]),
        };
        let call =
            format!("{keyword} {} {code}({})", result_type(result), self.arguments(arguments));

        match result {
            Some(_) => put!(self, "%{value} = {call}"),
            None => put!(self, "{call}"),
        }
    }

    fn tail_call(&mut self, value: Value, callee: Callee) {
        let wanted = self.function.signature.result;
        let given = match callee {
            Callee::Builtin(builtin) => builtin.result(),
            _ => wanted,
        };

        self.call(value, "tail call", callee, given);

        match wanted {
            // Only a trap, which never returns, may differ from its caller.
            _ if given != wanted => put!(self, "unreachable"),
            Some(ty) => put!(self, "ret {} %{value}", value_type(ty)),
            None => put!(self, "ret void"),
        }
    }

    fn label(&mut self, label: &str) {
        self.text.extend([label, ":\n"]);
    }

    pub fn operand(&self, value: Value) -> String {
        match self.function[value].op {
            Op::Constant(scalar) => constant(scalar),
            Op::Address(name) => symbol(&self.function[name]),
            _ => format!("%{value}"),
        }
    }

    pub fn typed(&self, value: Value) -> String {
        format!("{} {}", value_type(self.function.type_of(value)), self.operand(value))
    }

    fn arguments(&self, values: &[Value]) -> String {
        comma_separated(values.iter().map(|&value| {
            format!("{} {}", parameter_type(self.function.type_of(value)), self.operand(value))
        }))
    }
}

/// SSA construction leaves the slots that it has emptied in the function's table.
fn slots_in_use(function: &Function) -> BTreeSet<Slot> {
    let instructions = function.blocks().iter().flat_map(|&block| function.instructions(block));

    instructions
        .filter_map(|value| match function[value].op {
            Op::ReadSlot(slot) | Op::WriteSlot(slot) => Some(slot),
            _ => None,
        })
        .collect()
}
