//! Graphs for Graphviz to lay out, each with the text that it shows.

use strata_base::{HashSet, Listing, NodeId, Span};
use strata_driver::{Compilation, View, ViewMark};
use strata_tir as tir;

pub struct Diagram {
    pub dot: String,
    pub view: View,
}

impl Diagram {
    /// The control-flow graph of a function at any stage.
    pub fn of_tir(function: &tir::Function, compilation: &Compilation) -> Diagram {
        let (mut listing, mut view) = (Listing::new(), View::default());

        tir::print_function(function, tir::Binds::Hidden, &mut listing);
        view.append(&listing, &function.provenance, &compilation.map);

        Diagram { dot: tir::dot([function]), view }
    }

    /// For each row of the text, the source that it came from, which is empty if there is none.
    pub fn sources(&self) -> Vec<Span> {
        let mut sources = vec![Span::default(); self.view.text.lines().count()];

        // Of the marks that start on one row, the outermost is first, and so is written last.
        for (row, mark) in self.marks_with_rows().rev() {
            sources[row] = mark.source.unwrap_or_default();
        }
        sources
    }

    /// The rows on which these instructions start.
    pub fn rows_of(&self, instructions: &[tir::Value]) -> Vec<u32> {
        let nodes: HashSet<NodeId> = instructions.iter().map(|&value| value.into()).collect();
        let shown = self.marks_with_rows().filter(|(_, mark)| nodes.contains(&mark.node));

        shown.map(|(row, _)| row as u32).collect()
    }

    fn marks_with_rows(&self) -> impl DoubleEndedIterator<Item = (usize, &ViewMark)> {
        let ends: Vec<_> = self.view.text.match_indices('\n').map(|(end, _)| end as u32).collect();
        let row_at = move |offset| ends.partition_point(|&end| end < offset);

        self.view.marks.iter().map(move |mark| (row_at(mark.span.start), mark))
    }
}

/// The graph of the Machine IR before or after allocation, of one function or of them all.
pub fn machine_dot(
    compilation: &Compilation,
    allocated: bool,
    only: Option<&str>,
) -> Option<String> {
    let code = compilation.code()?;
    let units = code.units.iter().filter(|(name, _)| only.is_none_or(|only| *name == only));

    let functions =
        units.map(|(_, unit)| if allocated { code.machine(unit) } else { code.selected(unit) });

    Some(strata_mir::dot(functions, &strata_riscv::TARGET))
}
