//! A function's graph, for Graphviz.

use cranelift_entity::EntitySet;
use strata_base::dot::{EdgeKind, Graph, GraphBlock, GraphEdge};
use strata_base::{HashSet, Listing};

use crate::print::Printer;
use crate::{Block, Function, Target};

pub fn dot<'a>(functions: impl IntoIterator<Item = &'a Function>, target: &Target) -> String {
    let graphs: Vec<_> = functions.into_iter().map(|function| graph(function, target)).collect();

    strata_base::dot::dot(&graphs)
}

pub fn graph(function: &Function, target: &Target) -> Graph {
    let printer = Printer::new(function, target);
    let back_edges = back_edges(function);
    let (mut listing, mut blocks, mut edges) = (Listing::new(), Vec::new(), Vec::new());

    for &block in &function.order {
        let start = listing.text.len();

        if block == function.entry() {
            printer.heading(&mut listing);
        }
        printer.block(block, &mut listing);

        blocks.push(GraphBlock {
            number: block.as_u32(),
            text: (start..listing.text.len()).into(),
            is_in_loop: function[block].loop_depth > 0,
        });

        edges.extend(function.successors(block).enumerate().map(|(index, to)| GraphEdge {
            from: block.as_u32(),
            to: to.as_u32(),
            kind: match (function[block].edges.len(), index) {
                (1, _) => EdgeKind::Jump,
                (_, 0) => EdgeKind::True,
                _ => EdgeKind::False,
            },
            is_back: back_edges.contains(&(block, to)),
        }));
    }

    Graph { name: function.name.to_string(), listing, blocks, edges }
}

/// The edges that lead a depth-first search to a block on its own path. The order of the blocks
/// cannot tell, since layout may put a loop's test after its body.
fn back_edges(function: &Function) -> HashSet<(Block, Block)> {
    let mut back_edges = HashSet::default();
    let (mut entered, mut left) = (EntitySet::new(), EntitySet::new());
    let mut path = vec![(function.entry(), function.successors(function.entry()))];

    while let Some((block, successors)) = path.last_mut() {
        match successors.next() {
            Some(next) if entered.insert(next) => path.push((next, function.successors(next))),
            Some(next) if left.contains(next) => {}
            Some(next) => _ = back_edges.insert((*block, next)),
            None => {
                left.insert(*block);
                path.pop();
            }
        }
    }
    back_edges
}
