//! The graphs before and after a change, as one graph that has the blocks, lines and edges of both.
//!
//! It is laid out once, so nothing moves when the view goes from before to after. Graphviz places
//! things by the order in which it is told of them, so blocks go by number, which no step changes.

use std::collections::BTreeMap;

use strata_base::dot::{self, Graph, GraphBlock, GraphEdge};
use strata_base::{HashSet, Listing, Span};

use super::lines::{Change, align};
use super::sheet::{Sheet, Side};

#[derive(Default)]
pub struct MergedGraph {
    pub dot: String,
    pub sheet: Sheet,
    /// The blocks and the edges that only one side has.
    pub blocks: Vec<(u32, Change)>,
    pub edges: Vec<(u32, u32, Change)>,
}

pub(super) fn merge([old, new]: [&Graph; 2], sides: [&Side; 2]) -> MergedGraph {
    let mut by_number: BTreeMap<u32, [Option<&GraphBlock>; 2]> = BTreeMap::new();

    for (side, graph) in [old, new].into_iter().enumerate() {
        for block in &graph.blocks {
            by_number.entry(block.number).or_default()[side] = Some(block);
        }
    }

    let mut merged = MergedGraph::default();
    let blocks = by_number.into_iter().map(|(it, both)| merged.block(it, both, sides)).collect();
    let edges = merged.edges(old, new);
    let mut listing = Listing::new();

    listing.text = merged.sheet.text.clone();
    merged.dot = dot::dot(&[Graph { name: new.name.clone(), listing, blocks, edges }]);
    merged
}

impl MergedGraph {
    fn block(
        &mut self,
        number: u32,
        [old, new]: [Option<&GraphBlock>; 2],
        [before, after]: [&Side; 2],
    ) -> GraphBlock {
        let text = |block: Option<&GraphBlock>| block.map_or(Span::default(), |it| it.text);
        let sheet = &mut self.sheet;
        let start = sheet.text.len();

        for stretch in align(
            (&before.lines, before.lines.within(text(old))),
            (&after.lines, after.lines.within(text(new))),
        ) {
            // A label that changed is shown only as it is now.
            let (was, is) = stretch.shared.unzip();
            let was = was.filter(|&(at, change)| change != Change::Same && before.is_indented(at));

            stretch.before.into_iter().for_each(|entry| sheet.push_in_block(before, entry));
            stretch.after.into_iter().for_each(|entry| sheet.push_in_block(after, entry));
            was.into_iter().for_each(|entry| sheet.push_in_block(before, entry));
            is.into_iter().for_each(|entry| sheet.push_in_block(after, entry));
        }

        match (old, new) {
            (None, _) => self.blocks.push((number, Change::Added)),
            (_, None) => self.blocks.push((number, Change::Removed)),
            _ => {}
        }

        let is_in_loop = new.or(old).is_some_and(|block| block.is_in_loop);

        GraphBlock { number, text: (start..sheet.text.len()).into(), is_in_loop }
    }

    fn edges(&mut self, old: &Graph, new: &Graph) -> Vec<GraphEdge> {
        let mut edges = new.edges.clone();
        let added = missing_from(old, new).map(|edge| (edge.from, edge.to, Change::Added));

        self.edges.extend(added);

        for edge in missing_from(new, old) {
            self.edges.push((edge.from, edge.to, Change::Removed));
            edges.push(edge.clone());
        }

        edges.sort_by_key(|edge| edge.from);
        edges
    }
}

/// The edges of `other` that `graph` lacks.
fn missing_from<'a>(graph: &Graph, other: &'a Graph) -> impl Iterator<Item = &'a GraphEdge> {
    let ends: HashSet<_> = graph.edges.iter().map(|edge| (edge.from, edge.to)).collect();

    other.edges.iter().filter(move |edge| !ends.contains(&(edge.from, edge.to)))
}
