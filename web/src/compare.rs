//! One program under two sets of options.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use strata_explore::compare::{self, Aligned};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::listing::{Column, Listing};
use crate::options::{Layer, Options, StepName};
use crate::program::Program;

#[derive(Serialize, Deserialize, Tsify)]
pub struct Comparison {
    /// They have the same number of rows, and equal lines stand level.
    pub sides: (ComparedSide, ComparedSide),
}

#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ComparedSide {
    pub listing: Listing,
    /// The rows whose line the other side lacks, in order.
    pub differing_rows: Column,
    /// The rows that only keep the sides level, in order.
    pub blank_rows: Column,
    /// Where the pipelines part, the step that next changes this side's code.
    pub parts_at: Option<StepName>,
}

#[wasm_bindgen]
impl Program {
    /// The same source, compiled with other options.
    #[wasm_bindgen(js_name = withOptions)]
    pub fn with_options(&self, options: Ts<Options>) -> Result<Program, JsError> {
        Program::new(self.compilation.source(), options)
    }

    /// A layer of one function in this program and in another from the same source.
    pub fn compare(
        &self,
        other: &Program,
        layer: Ts<Layer>,
        name: &str,
    ) -> Result<Option<Ts<Comparison>>, JsError> {
        let layer = layer.to_rust()?.into();
        let programs = [self, other].map(|program| Rc::as_ref(&program.compilation));

        let [Some(left), Some(right)] = programs.map(|it| it.view(layer, Some(name))) else {
            return Ok(None);
        };

        let [left, right] = compare::align(left, right);
        let [left_step, right_step] = compare::parting(programs, name).unwrap_or_default();
        let sides = (ComparedSide::new(left, left_step), ComparedSide::new(right, right_step));

        Ok(Some(Comparison { sides }.into_ts()?))
    }
}

impl ComparedSide {
    fn new(side: Aligned, parts_at: Option<compare::StepName>) -> ComparedSide {
        ComparedSide {
            listing: Listing::new(side.view),
            differing_rows: side.differing_rows.into_iter().collect(),
            blank_rows: side.blank_rows.into_iter().collect(),
            parts_at: parts_at.map(|step| StepName { name: step.name.into(), run: step.run }),
        }
    }
}
