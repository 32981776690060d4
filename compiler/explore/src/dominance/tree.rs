//! The dominator tree as a diagram, with each block's frontier under its name.

use strata_base::dot::{self, EdgeKind, Graph, GraphBlock, GraphEdge};
use strata_base::{Listing, Style};
use strata_driver::View;

use super::{Dominance, set};
use crate::graphs::Diagram;

impl Dominance<'_> {
    pub fn tree(&self) -> Diagram {
        let (mut listing, mut blocks, mut edges) = (Listing::new(), Vec::new(), Vec::new());

        for &block in self.dominators.preorder() {
            let (number, start) = (block.as_u32(), listing.text.len());

            listing.styled(Style::Label, block).plain(":").end_line();
            listing.styled(Style::Comment, "DF ").plain(&set(self.frontiers.of(block))).end_line();

            let text = (start..listing.text.len()).into();
            blocks.push(GraphBlock { number, text, is_in_loop: false });

            if let Some(parent) = self.dominators.parent(block) {
                let from = parent.as_u32();
                edges.push(GraphEdge { from, to: number, kind: EdgeKind::Jump, is_back: false });

                // The text has no edges, so it names the parent.
                listing.styled(Style::Comment, "idom ").styled(Style::Label, parent).end_line();
            }
        }

        let mut view = View::default();
        view.append(&listing, &self.function.provenance, &self.compilation.map);

        let name = self.function.name.to_string();
        Diagram { dot: dot::dot(&[Graph { name, listing, blocks, edges }]), view }
    }
}
