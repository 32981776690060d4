//! Printed code as columns of numbers, which cross a hundred times faster than objects do.

use js_sys::Uint32Array;
use serde::{Deserialize, Serialize};
use strata_base::{Style, Styled};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::options::Options;
use crate::utf16::Utf16Offsets;

#[derive(Serialize, Deserialize, Tsify)]
pub struct Column(
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint32Array")]
    pub Uint32Array,
);

#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    pub text: String,
    /// Where each line starts, and last where the text ends.
    pub line_starts: Column,
    pub widest_line: u32,
    pub highlights: Highlights,
}

/// Styled ranges of a text, in order and not overlapping.
#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Highlights {
    pub starts: Column,
    pub ends: Column,
    /// Indexes into `styleNames`.
    pub styles: Column,
    pub style_names: Vec<String>,
}

/// The styles of a text in the language of the options, which need not be a valid program.
#[wasm_bindgen]
pub fn highlight(source: &str, options: Ts<Options>) -> Result<Ts<Highlights>, JsError> {
    let styled = options.to_rust()?.language().highlight(source);

    Ok(Highlights::new(&styled, &Utf16Offsets::new(source)).into_ts()?)
}

impl Listing {
    pub(crate) fn new(view: strata_driver::View) -> Listing {
        let offsets = Utf16Offsets::new(&view.text);
        let mut line_starts = vec![0];
        let mut end = 0;

        for line in view.text.split_inclusive('\n') {
            end += line.len() as u32;
            line_starts.push(offsets.units(end));
        }

        Listing {
            widest_line: line_starts.windows(2).map(|ends| ends[1] - ends[0]).max().unwrap_or(0),
            line_starts: line_starts.into_iter().collect(),
            highlights: Highlights::new(&view.styles, &offsets),
            text: view.text,
        }
    }
}

impl Highlights {
    fn new(styled: &[Styled], offsets: &Utf16Offsets) -> Highlights {
        Highlights {
            starts: styled.iter().map(|piece| offsets.units(piece.span.start)).collect(),
            ends: styled.iter().map(|piece| offsets.units(piece.span.end)).collect(),
            styles: styled.iter().map(|piece| piece.style as u32).collect(),
            style_names: Style::ALL.iter().map(Style::to_string).collect(),
        }
    }
}

impl FromIterator<u32> for Column {
    fn from_iter<Numbers: IntoIterator<Item = u32>>(numbers: Numbers) -> Column {
        Column(Vec::from_iter(numbers).as_slice().into())
    }
}
