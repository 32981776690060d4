mod analysis;
mod dot;
mod edit;
mod interpreter;
mod text;
mod verify;

use strata_tir::{Module, parse};
use strata_wording::word;

/// Each diagnostic, as the text that it points at and its sentence.
fn errors(text: &str) -> Vec<(&str, String)> {
    let diagnostics = parse(text).diagnostics;

    diagnostics.iter().map(|found| (&text[found.at.range()], word(&found.headline))).collect()
}

fn valid(text: &str) -> Module {
    assert_eq!(errors(text), [], "in:\n{text}");

    parse(text).module
}
