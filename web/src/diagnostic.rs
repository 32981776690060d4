//! Diagnostics in words, and places in the source.

use serde::{Deserialize, Serialize};
use strata_base::{self as base, Span};
use strata_driver::{Lines, Position};
use strata_wording::word;
use tsify::Tsify;

use crate::utf16::Utf16Offsets;

/// A range of the source in UTF-16 offsets, and the line and column of its start, counted from 1.
#[derive(Debug, Serialize, Deserialize, Tsify)]
pub struct Location {
    pub start: u32,
    pub end: u32,
    pub line: u32,
    pub column: u32,
}

/// An error or warning. In its sentences, code stands between backticks.
#[derive(Debug, Serialize, Deserialize, Tsify)]
pub struct Diagnostic {
    #[tsify(type = "\"error\" | \"warning\"")]
    pub severity: base::Severity,
    pub message: String,
    pub at: Location,
    pub labels: Vec<Label>,
    pub hint: Option<String>,
    pub fix: Option<Fix>,
}

#[derive(Debug, Serialize, Deserialize, Tsify)]
pub struct Label {
    pub at: Location,
    pub message: String,
}

/// An edit that mends the problem.
#[derive(Debug, Serialize, Deserialize, Tsify)]
pub struct Fix {
    pub at: Location,
    pub replacement: String,
}

pub(crate) struct Locator<'a> {
    offsets: Utf16Offsets,
    lines: Lines<'a>,
}

impl<'a> Locator<'a> {
    pub fn new(source: &'a str) -> Self {
        Locator { offsets: Utf16Offsets::new(source), lines: Lines::new(source) }
    }

    pub fn locate(&self, span: Span) -> Location {
        let Position { line, column } = self.lines.position(span.start);
        let (start, end) = (self.offsets.units(span.start), self.offsets.units(span.end));

        Location { start, end, line, column }
    }

    pub fn describe_all(&self, diagnostics: &[base::Diagnostic]) -> Vec<Diagnostic> {
        diagnostics.iter().map(|diagnostic| self.describe(diagnostic)).collect()
    }

    fn describe(&self, diagnostic: &base::Diagnostic) -> Diagnostic {
        let label = |label: &base::Label<Span>| Label {
            at: self.locate(label.at),
            message: word(&label.message),
        };
        let fix = |fix: &base::Fix<Span>| Fix {
            at: self.locate(fix.at),
            replacement: fix.replacement.clone(),
        };

        Diagnostic {
            severity: diagnostic.severity,
            message: word(&diagnostic.headline),
            at: self.locate(diagnostic.at),
            labels: diagnostic.labels.iter().map(label).collect(),
            hint: diagnostic.hint.as_ref().map(word),
            fix: diagnostic.fix.as_ref().map(fix),
        }
    }
}
