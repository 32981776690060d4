//! Errors and warnings about the user's input.

use serde::{Deserialize, Serialize};

use crate::{Message, Place, SourceMap, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// A problem at positions of type `At`: [`Span`] for display, [`Place`] in what may be cached.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic<At = Span> {
    pub severity: Severity,
    pub headline: Message,
    pub at: At,
    /// Remarks on the place itself, or on others that explain it.
    pub labels: Vec<Label<At>>,
    pub hint: Option<Message>,
    pub fix: Option<Fix<At>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label<At> {
    pub at: At,
    pub message: Message,
}

/// An edit that is certain to mend the problem.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix<At> {
    pub at: At,
    pub replacement: String,
}

impl<At> Diagnostic<At> {
    pub fn error(at: At, headline: Message) -> Self {
        let severity = Severity::Error;

        Diagnostic { severity, headline, at, labels: Vec::new(), hint: None, fix: None }
    }

    pub fn warning(at: At, headline: Message) -> Self {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(at, headline) }
    }

    pub fn with_label(mut self, at: At, message: Message) -> Self {
        self.labels.push(Label { at, message });
        self
    }

    pub fn with_hint(self, hint: Message) -> Self {
        Diagnostic { hint: Some(hint), ..self }
    }

    pub fn with_fix(self, at: At, replacement: impl Into<String>) -> Self {
        Diagnostic { fix: Some(Fix { at, replacement: replacement.into() }), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl Diagnostic<Place> {
    /// The same diagnostic, placed in the current text. Remarks on what has no text are left out.
    pub fn locate(&self, map: &SourceMap) -> Diagnostic {
        let span = |place: &Place| map.span(&place.item, place.range);
        let label = |label: &Label<Place>| {
            Some(Label { at: span(&label.at)?, message: label.message.clone() })
        };
        let fix = |fix: &Fix<Place>| {
            Some(Fix { at: span(&fix.at)?, replacement: fix.replacement.clone() })
        };

        Diagnostic {
            severity: self.severity,
            headline: self.headline.clone(),
            at: span(&self.at).unwrap_or_default(),
            labels: self.labels.iter().filter_map(label).collect(),
            hint: self.hint.clone(),
            fix: self.fix.as_ref().and_then(fix),
        }
    }
}
