//! Register allocation, step by step.

use serde::Serialize;
use strata_explore::registers::{Allocation, AllocationScene, Spills};
use strata_wording::word;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::diagnostic::{Location, Locator};
use crate::listing::Listing;
use crate::program::Program;

/// What stays the same from step to step.
#[derive(Serialize, Tsify)]
pub struct AllocationOutline {
    /// The Machine IR before allocation.
    pub listing: Listing,
    /// For each row, its source.
    pub sources: Vec<Option<Location>>,
    /// The rows that hold calls.
    pub calls: Vec<u32>,
    /// By the number of the virtual register.
    pub values: Vec<AllocatedValue>,
    pub steps: Vec<AllocationStep>,
    pub stores: usize,
    pub reloads: usize,
}

#[derive(Serialize, Tsify)]
pub struct AllocatedValue {
    pub variable: Option<String>,
    pub source: Option<Location>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct AllocationStep {
    pub reason: String,
    pub is_spill: bool,
}

#[wasm_bindgen]
impl Program {
    /// `undefined` if there is no such function, or if it is too long to draw.
    pub fn allocation(&self, function: &str) -> Result<Option<Ts<AllocationOutline>>, JsError> {
        let allocation = Allocation::of(&self.compilation, function);
        let Some((allocation, spills)) = allocation.zip(Spills::of(&self.compilation, function))
        else {
            return Ok(None);
        };

        let locator = Locator::new(self.compilation.source());
        let locate = |span: Option<_>| span.map(|span| locator.locate(span));

        let values = allocation.values().into_iter().map(|value| AllocatedValue {
            variable: value.variable.map(String::from),
            source: locate(value.source),
        });
        let steps = allocation
            .steps()
            .into_iter()
            .map(|step| AllocationStep { reason: word(&step.reason), is_spill: step.is_spill });

        let outline = AllocationOutline {
            listing: Listing::new(allocation.listing()),
            sources: allocation.row_sources().into_iter().map(locate).collect(),
            calls: allocation.calls(),
            values: values.collect(),
            steps: steps.collect(),
            stores: spills.stores,
            reloads: spills.reloads,
        };

        Ok(Some(outline.into_ts()?))
    }

    /// What is known once a step is done. Past the last step, it is the final scene.
    #[wasm_bindgen(js_name = allocationScene)]
    pub fn allocation_scene(
        &self,
        function: &str,
        step: usize,
    ) -> Result<Option<Ts<AllocationScene>>, JsError> {
        let scene = Allocation::of(&self.compilation, function).map(|it| it.scene(step));

        Ok(scene.map(|scene| scene.into_ts()).transpose()?)
    }
}
