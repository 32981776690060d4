//! Each stage's time and size, for the pipeline strip.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::options::Layer;
use crate::program::Program;

#[wasm_bindgen]
extern "C" {
    /// The host's clock, in milliseconds.
    #[wasm_bindgen(js_namespace = performance)]
    pub(crate) fn now() -> f64;
}

#[derive(Serialize, Tsify)]
pub struct Measurement {
    pub milliseconds: f64,
    pub lines: usize,
}

#[wasm_bindgen]
impl Program {
    /// How long a layer of the whole program took to make, and its size. This finishes the layer.
    pub fn measure(&self, layer: Ts<Layer>) -> Result<Option<Ts<Measurement>>, JsError> {
        let measured = self.compilation.measure(layer.to_rust()?.into());
        let measured =
            measured.map(|it| Measurement { milliseconds: it.milliseconds, lines: it.lines });

        Ok(measured.map(|it| it.into_ts()).transpose()?)
    }
}
