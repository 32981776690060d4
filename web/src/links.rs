//! Which text in each pane belongs with what the user points at.

use serde::{Deserialize, Serialize};
use strata_base::Span;
use strata_explore::links::{self, Light, Lit};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::listing::Highlights;
use crate::options::Layer;
use crate::program::Program;
use crate::utf16::Utf16Offsets;

/// A layer of one function, or of them all.
#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Shown {
    pub layer: Layer,
    pub function_name: Option<String>,
}

/// The names of these styles are `exact`, `part`, `call`, `around`, `definition` and `use`.
#[derive(Serialize, Tsify)]
pub struct Lights {
    pub nodes: Highlights,
    pub mentions: Highlights,
    /// The start and end of the source expression that is pointed at.
    pub source: Option<(u32, u32)>,
}

#[wasm_bindgen]
impl Program {
    /// What to light in `shown`, given a range of `pointed`. Either is the source if it is absent.
    pub fn lights(
        &self,
        pointed: Option<Ts<Shown>>,
        start: u32,
        end: u32,
        shown: Option<Ts<Shown>>,
    ) -> Result<Option<Ts<Lights>>, JsError> {
        let (target, shown) = (self.target(pointed, start, end)?, for_linker(shown)?);

        let Some(found) = self.linker.lights(&target, shown.as_ref()) else { return Ok(None) };
        let (offsets, in_source) = (self.offsets_in(shown.as_ref()), self.offsets_in(None));

        let lights = Lights {
            nodes: columns(&found.nodes, &offsets),
            mentions: columns(&found.mentions, &offsets),
            source: found.source.map(|it| (in_source.units(it.start), in_source.units(it.end))),
        };

        Ok(Some(lights.into_ts()?))
    }
}

impl Program {
    /// A range of a listing or of the source, in bytes.
    pub(crate) fn target(
        &self,
        shown: Option<Ts<Shown>>,
        start: u32,
        end: u32,
    ) -> Result<links::Target, JsError> {
        let shown = for_linker(shown)?;
        let offsets = self.offsets_in(shown.as_ref());
        let span = Span { start: offsets.bytes(start), end: offsets.bytes(end) };

        Ok(links::Target { shown, span })
    }

    fn offsets_in(&self, shown: Option<&links::Shown>) -> Utf16Offsets {
        let page = shown.and_then(|shown| self.linker.page(shown));

        Utf16Offsets::new(page.as_ref().map_or(self.compilation.source(), |page| &page.view.text))
    }
}

fn for_linker(shown: Option<Ts<Shown>>) -> Result<Option<links::Shown>, JsError> {
    let Some(shown) = shown else { return Ok(None) };
    let Shown { layer, function_name } = shown.to_rust()?;

    Ok(Some(links::Shown { layer: layer.into(), function: function_name.map(Into::into) }))
}

fn columns(lit: &[Lit], offsets: &Utf16Offsets) -> Highlights {
    Highlights {
        starts: lit.iter().map(|it| offsets.units(it.span.start)).collect(),
        ends: lit.iter().map(|it| offsets.units(it.span.end)).collect(),
        styles: lit.iter().map(|it| it.light as u32).collect(),
        style_names: Light::ALL.iter().map(Light::to_string).collect(),
    }
}
