//! What the options may be, for an editor of them.

use serde::{Deserialize, Serialize};
use strata_driver::{FEWEST_REGISTERS, Level, PASSES, Pass, most_registers};
use strata_wording::word;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::options::MOST_PASSES;

#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Choices {
    pub passes: Vec<PassChoice>,
    /// The passes of each level, from 0 up.
    pub levels: Vec<Vec<String>>,
    pub most_passes: usize,
    pub fewest_registers: usize,
    pub most_registers: usize,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct PassChoice {
    pub name: String,
    pub purpose: String,
    /// Whether it cannot be switched off.
    pub required: bool,
}

#[wasm_bindgen]
pub fn choices() -> Result<Ts<Choices>, JsError> {
    let describe = |pass: &Pass| PassChoice {
        name: pass.name.into(),
        purpose: word(&(pass.purpose)()),
        required: pass.required,
    };
    let names = |level: &Level| level.passes().iter().map(|pass| pass.name.into()).collect();

    let choices = Choices {
        passes: PASSES.iter().map(describe).collect(),
        levels: Level::ALL.iter().map(names).collect(),
        most_passes: MOST_PASSES,
        fewest_registers: FEWEST_REGISTERS,
        most_registers: most_registers(),
    };

    Ok(choices.into_ts()?)
}
