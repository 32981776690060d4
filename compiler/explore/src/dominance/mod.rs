//! Dominators and the placing of phis, explained on a function as it is before SSA construction.
//!
//! Nothing is worked out here. The tree and the frontiers come from the analyses that the `ssa`
//! pass uses, and the phis come from running that pass.

mod block;
mod tree;
mod variable;

use strata_base::{Message, keywords};
use strata_driver::Compilation;
use strata_tir::analysis::{Dominators, Flow, Frontiers};
use strata_tir::{Block, Function};

use crate::graphs::Diagram;
use crate::replay;

pub struct Dominance<'a> {
    compilation: &'a Compilation,
    pub function: Function,
    flow: Flow,
    dominators: Dominators,
    frontiers: Frontiers,
}

/// One sentence of an explanation, and what to show with it.
pub struct Step {
    /// Tells it from the others in a way that outlasts most edits: `frontier b3`.
    pub name: String,
    pub sentence: Message,
    /// What blocks are from this step on.
    pub roles: Vec<(Block, Role)>,
    /// The block that it is about.
    pub focus: Option<Block>,
    pub edges: Vec<(Block, Block)>,
    /// Rows of the diagram's text.
    pub rows: Vec<u32>,
    /// What to show instead of the function's own graph.
    pub diagram: Option<Diagram>,
}

keywords! {
    pub enum Role {
        Chosen = "chosen",
        Dominator = "dominator",
        Dominated = "dominated",
        Assigns = "assigns",
        Frontier = "frontier",
        Phi = "phi",
        Pruned = "pruned",
    }
}

impl<'a> Dominance<'a> {
    /// `None` if the program has no such function in TIR.
    pub fn new(compilation: &'a Compilation, function: &str) -> Option<Self> {
        let function = replay::first_tir(compilation, function)?;

        let flow = Flow::new(&function);
        let dominators = Dominators::new(&flow);
        let frontiers = Frontiers::new(&flow, &dominators);

        Some(Dominance { compilation, function, flow, dominators, frontiers })
    }

    pub fn graph(&self) -> Diagram {
        Diagram::of_tir(&self.function, self.compilation)
    }

    /// The edges by which control leaves what a block dominates, for one join of its frontier.
    fn edges_into(&self, join: Block, block: Block) -> impl Iterator<Item = (Block, Block)> {
        let sources = self.flow.predecessors(join).iter();

        sources
            .filter(move |&&from| self.dominators.dominates(block, from))
            .map(move |&from| (from, join))
    }
}

impl Step {
    fn new(name: impl Into<String>, sentence: Message) -> Step {
        Step {
            name: name.into(),
            sentence,
            roles: Vec::new(),
            focus: None,
            edges: Vec::new(),
            rows: Vec::new(),
            diagram: None,
        }
    }

    fn giving(mut self, role: Role, blocks: &[Block]) -> Step {
        self.roles.extend(blocks.iter().map(|&block| (block, role)));
        self
    }
}

/// Blocks as a set is written, `{b1, b3}`, cut short if it is long.
fn set(blocks: &[Block]) -> String {
    const MOST_NAMED: usize = 8;

    let names: Vec<_> = blocks.iter().take(MOST_NAMED).map(Block::to_string).collect();
    let rest = if blocks.len() > MOST_NAMED { ", …" } else { "" };

    format!("{{{}{rest}}}", names.join(", "))
}
