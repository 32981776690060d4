//! A function's graph, for Graphviz.

use strata_base::Listing;
use strata_base::dot::{EdgeKind, Graph, GraphBlock, GraphEdge};

use crate::analysis::{Dominators, Flow, Loops};
use crate::text::Printer;
use crate::{Binds, EdgeId, Function, Op};

pub fn dot<'a>(functions: impl IntoIterator<Item = &'a Function>) -> String {
    strata_base::dot::dot(&functions.into_iter().map(graph).collect::<Vec<_>>())
}

pub fn graph(function: &Function) -> Graph {
    let printer = Printer::new(function);
    let flow = Flow::new(function);
    let dominators = Dominators::new(&flow);
    let loops = Loops::new(&flow, &dominators);
    let (mut listing, mut blocks, mut edges) = (Listing::new(), Vec::new(), Vec::new());

    for &block in function.blocks() {
        let start = listing.text.len();

        if block == function.entry() {
            printer.signature(&mut listing);
            listing.end_line();
        }
        printer.block(block, Binds::Hidden, &mut listing);

        blocks.push(GraphBlock {
            number: block.as_u32(),
            text: (start..listing.text.len()).into(),
            is_in_loop: loops.innermost(block).is_some(),
        });

        edges.extend(function.outgoing(block).map(|edge| GraphEdge {
            from: block.as_u32(),
            to: function[edge].to.as_u32(),
            kind: edge_kind(function, edge),
            is_back: dominators.dominates(function[edge].to, block),
        }));
    }

    Graph { name: function.name.to_string(), listing, blocks, edges }
}

fn edge_kind(function: &Function, edge: EdgeId) -> EdgeKind {
    let terminator = &function[function.terminator(edge.from)];

    match (terminator.op, edge.index as usize) {
        (Op::Branch, 0) => EdgeKind::True,
        (Op::Branch, _) => EdgeKind::False,
        (Op::Switch, index) => EdgeKind::Case(match terminator.arguments.get(index + 1) {
            Some(&case) => function.operand_text(case),
            None => "else".into(),
        }),
        _ => EdgeKind::Jump,
    }
}
