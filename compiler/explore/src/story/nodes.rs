//! What a story needs to know about the nodes of TIR and of Machine IR.

use std::cell::OnceCell;

use strata_base::{HashMap, IndexSet, Invention, Message, NodeId, Origin, message};
use strata_driver::Compilation;
use strata_mir::{self as mir, Immediate, Register};
use strata_riscv::TARGET;
use strata_tir as tir;

use super::{MOST_LINES, Nodes};
use crate::replay::{Form, Step};

/// Each is a search of the whole function.
const MOST_HOMES: usize = 8;

/// The instructions and phis that stand in the code. Stories follow no nodes above TIR.
pub fn origins(form: &Form) -> Vec<(NodeId, Origin)> {
    let mut origins = Vec::new();

    if let Some(function) = form.tir() {
        for &block in function.blocks() {
            let values = function.parameters(block).iter().copied();
            let values = values.chain(function.instructions(block));

            origins.extend(values.map(|value| (value.into(), function[value].origin)));
        }
    }

    if let Some(function) = form.mir() {
        origins.extend(machine_nodes(function).map(|node| (node.into(), function[node].origin)));
    }
    origins
}

/// Leaves out what only borrows an origin: a function's frame, and constants that others share.
fn machine_nodes(function: &mir::Function) -> impl Iterator<Item = mir::Node> {
    use Invention::{Constant, Epilogue, Prologue};

    let in_block = |&block: &mir::Block| {
        function[block].parameters.iter().copied().chain(function.code(block))
    };

    function.order.iter().flat_map(in_block).filter(|&node| {
        !matches!(function[node].origin.invention, Some(Prologue | Epilogue | Constant))
    })
}

/// Whether a TIR node does work of its own, and does not just pass a value on.
pub fn computes(form: &Form, node: NodeId) -> bool {
    let op = form.tir().and_then(|function| operation(function, node));

    op.is_some_and(|op| !matches!(op, tir::Op::Parameter | tir::Op::ReadSlot(_)))
}

fn operation(function: &tir::Function, node: NodeId) -> Option<tir::Op> {
    ((node as usize) < function.value_limit()).then(|| function[tir::Value::from_u32(node)].op)
}

pub fn selected_from(function: &mir::Function, parents: &Nodes) -> Vec<NodeId> {
    let is_child = |origin: Origin| origin.parent.is_some_and(|it| parents.contains(&it));
    let children = machine_nodes(function).filter(|&node| is_child(function[node].origin));

    children.map(NodeId::from).collect()
}

/// Where the allocator put each value that these nodes make.
pub fn homes(before: &mir::Function, after: &mir::Function, nodes: &Nodes) -> Vec<Message> {
    let results = nodes.iter().filter_map(|&it| before.nodes.get(mir::Node::from_u32(it))?.result);
    let values = results.filter(|result| result.as_virtual().is_some());

    values.take(MOST_HOMES).filter_map(|value| home(after, value)).collect()
}

fn home(function: &mir::Function, value: Register) -> Option<Message> {
    let mut registers = IndexSet::default();
    let mut slot = None;

    for node in function.order.iter().flat_map(|&block| function.code(block)) {
        let (instruction, was) = (&function[node], &function.virtual_operands[node]);
        let results = was.result.iter().zip(&instruction.result);
        let arguments = was.arguments.iter().zip(&instruction.arguments);

        for (_, now) in results.chain(arguments).filter(|&(&was, _)| was == value) {
            if let Register::Physical(register) = *now {
                registers.insert(TARGET.register(register).name);
            }
            if let (mir::Op::Spill, Immediate::Slot(to)) = (instruction.op, instruction.immediate) {
                slot = Some(to);
            }
        }
    }

    let (value, count) = (value.as_virtual()?, registers.len());
    let registers = Vec::from_iter(registers).join("`, `");

    match slot {
        _ if count == 0 => None,
        Some(slot) => Some(message!("story-spilled", value = value, slot = slot, list = registers)),
        None => Some(message!("story-kept", value = value, list = registers, count: Count = count)),
    }
}

/// The text of the nodes on each side of a step. A side is printed only if it is asked about.
pub struct Spellings<'a> {
    compilation: &'a Compilation,
    step: &'a Step,
    before: OnceCell<Texts>,
    after: OnceCell<Texts>,
}

type Texts = HashMap<NodeId, String>;

impl<'a> Spellings<'a> {
    pub fn new(compilation: &'a Compilation, step: &'a Step) -> Self {
        Spellings { compilation, step, before: OnceCell::new(), after: OnceCell::new() }
    }

    pub fn before(&self, nodes: &Nodes) -> Vec<String> {
        self.spell(&self.step.before, &self.before, nodes)
    }

    pub fn after(&self, nodes: &Nodes) -> Vec<String> {
        self.spell(&self.step.after, &self.after, nodes)
    }

    fn spell(&self, form: &Form, texts: &OnceCell<Texts>, nodes: &Nodes) -> Vec<String> {
        let text_of = |&node: &NodeId| {
            let printed = texts.get_or_init(|| self.print(form)).get(&node);

            printed.cloned().or_else(|| constant(form.tir()?, node))
        };

        let mut lines: Vec<String> =
            nodes.iter().filter_map(text_of).take(MOST_LINES + 1).collect();

        if let Some(surplus) = lines.get_mut(MOST_LINES) {
            *surplus = "…".to_owned();
        }
        lines
    }

    /// A block's label shares the node of its first instruction, whose own mark comes later.
    fn print(&self, form: &Form) -> Texts {
        let listing = form.listing(self.compilation);
        let on_one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");

        listing
            .marks
            .iter()
            .map(|it| (it.node, on_one_line(&listing.text[it.span.range()])))
            .collect()
    }
}

/// A constant stands in no block, so it has no line of its own.
fn constant(function: &tir::Function, node: NodeId) -> Option<String> {
    match operation(function, node)? {
        tir::Op::Constant(value) => Some(value.to_string()),
        _ => None,
    }
}
