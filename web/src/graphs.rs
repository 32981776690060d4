//! The Machine IR's graph, and the explanation of dominators.

use serde::Serialize;
use strata_explore::dominance::{self, Dominance};
use strata_explore::graphs;
use strata_wording::word;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::listing::{Column, Listing};
use crate::program::Program;
use crate::utf16::Utf16Offsets;

#[derive(Serialize, Tsify)]
pub struct SourcedGraph {
    pub dot: String,
    pub listing: Listing,
    /// For each row, the start and the end of its source text. They are equal if it has none.
    pub sources: Column,
}

#[derive(Serialize, Tsify)]
pub struct DominatorGraphs {
    pub graph: SourcedGraph,
    pub tree: SourcedGraph,
    pub blocks: Vec<String>,
    pub variables: Vec<String>,
}

/// One sentence, and what to show with it. Blocks go by the numbers in their labels.
#[derive(Serialize, Tsify)]
pub struct DominatorStep {
    pub name: String,
    pub sentence: String,
    /// What blocks are from this step on.
    pub roles: Vec<(u32, String)>,
    pub focus: Option<u32>,
    pub edges: Vec<(u32, u32)>,
    pub rows: Column,
    /// What to show instead of the function's own graph.
    pub graph: Option<SourcedGraph>,
}

#[wasm_bindgen]
impl Program {
    /// The Machine IR's control-flow graph as DOT, for the named function or the whole program.
    #[wasm_bindgen(js_name = machineDot)]
    pub fn machine_dot(&self, allocated: bool, name: Option<String>) -> Option<String> {
        graphs::machine_dot(&self.compilation, allocated, name.as_deref())
    }

    /// A function's graph before SSA construction, and its dominator tree.
    pub fn dominators(&self, function: &str) -> Result<Option<Ts<DominatorGraphs>>, JsError> {
        let Some(dominance) = Dominance::new(&self.compilation, function) else { return Ok(None) };

        let graphs = DominatorGraphs {
            graph: self.sourced(dominance.graph()),
            tree: self.sourced(dominance.tree()),
            blocks: dominance.function.blocks().iter().map(ToString::to_string).collect(),
            variables: dominance.variables(),
        };

        Ok(Some(graphs.into_ts()?))
    }

    /// What a block dominates, and its frontier. There are no steps if there is no such block.
    #[wasm_bindgen(js_name = explainDominance)]
    pub fn explain_dominance(
        &self,
        function: &str,
        block: &str,
    ) -> Result<Vec<Ts<DominatorStep>>, JsError> {
        let dominance = Dominance::new(&self.compilation, function);

        self.dominator_steps(dominance.and_then(|it| it.explain_block(block)))
    }

    /// How a variable gets its phis. There are no steps if there is no such variable.
    #[wasm_bindgen(js_name = explainPhis)]
    pub fn explain_phis(
        &self,
        function: &str,
        variable: &str,
    ) -> Result<Vec<Ts<DominatorStep>>, JsError> {
        let dominance = Dominance::new(&self.compilation, function);

        self.dominator_steps(dominance.and_then(|it| it.explain_variable(variable)))
    }
}

impl Program {
    fn dominator_steps(
        &self,
        steps: Option<Vec<dominance::Step>>,
    ) -> Result<Vec<Ts<DominatorStep>>, JsError> {
        let convert = |step: dominance::Step| DominatorStep {
            name: step.name,
            sentence: word(&step.sentence),
            roles: step
                .roles
                .iter()
                .map(|(block, role)| (block.as_u32(), role.to_string()))
                .collect(),
            focus: step.focus.map(|block| block.as_u32()),
            edges: step.edges.iter().map(|(from, to)| (from.as_u32(), to.as_u32())).collect(),
            rows: step.rows.into_iter().collect(),
            graph: step.diagram.map(|diagram| self.sourced(diagram)),
        };

        steps.into_iter().flatten().map(|step| Ok(convert(step).into_ts()?)).collect()
    }

    fn sourced(&self, diagram: graphs::Diagram) -> SourcedGraph {
        let offsets = Utf16Offsets::new(self.compilation.source());
        let ends = diagram.sources().into_iter().flat_map(|span| [span.start, span.end]);

        SourcedGraph {
            sources: ends.map(|end| offsets.units(end)).collect(),
            listing: Listing::new(diagram.view),
            dot: diagram.dot,
        }
    }
}
