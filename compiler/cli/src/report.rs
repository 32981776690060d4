//! Diagnostics and traps on standard error, in colour when that is a terminal.

use std::io::Write;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Patch, Renderer, Snippet};
use strata_base::{Diagnostic, Message, Severity, Span};
use strata_driver::{Lines, TrapReport};
use strata_wording::word;

pub struct Reporter<'a> {
    path: String,
    source: &'a str,
}

impl<'a> Reporter<'a> {
    pub fn new(path: &Path, source: &'a str) -> Self {
        Reporter { path: path.display().to_string(), source }
    }

    pub fn diagnostics(&self, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics {
            show(&self.groups(diagnostic));
        }
    }

    pub fn trap(&self, trap: &TrapReport) {
        let lines = Lines::new(self.source);
        let title = Level::ERROR.with_name("trap").primary_title(word(&trap.message));
        let place = trap.stack.iter().find_map(|call| call.at);

        let snippet = place.map(|at| self.snippet().annotation(primary(at)));
        let stack = trap.describe_stack(&self.path, &lines);
        let notes = stack.iter().map(|call| Level::NOTE.no_name().message(word(call)));

        show(&[Group::with_title(title).elements(snippet).elements(notes)]);
    }

    fn groups(&self, diagnostic: &Diagnostic) -> Vec<Group<'_>> {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };

        let labels = diagnostic.labels.iter().map(|label| {
            let is_primary = label.at == diagnostic.at;
            let kind = if is_primary { AnnotationKind::Primary } else { AnnotationKind::Context };

            kind.span(label.at.range()).label(word(&label.message))
        });
        let is_labelled = diagnostic.labels.iter().any(|label| label.at == diagnostic.at);
        let bare = (!is_labelled).then(|| primary(diagnostic.at));

        let title = level.primary_title(word(&diagnostic.headline));
        let problem = title.element(self.snippet().annotations(bare).annotations(labels));

        match (&diagnostic.hint, &diagnostic.fix) {
            (Some(hint), Some(fix)) => {
                let patch = Patch::new(fix.at.range(), fix.replacement.clone());
                let mend = Level::HELP.secondary_title(word(hint));

                vec![problem, mend.element(self.snippet().patch(patch))]
            }
            (Some(hint), None) => vec![problem.element(Level::HELP.message(word(hint)))],
            (None, _) => vec![problem],
        }
    }

    fn snippet<Remark: Clone>(&self) -> Snippet<'_, Remark> {
        Snippet::source(self.source).path(&self.path)
    }
}

/// An error that has no place in the source.
pub fn error(message: &Message) {
    show(&[Group::with_title(Level::ERROR.primary_title(word(message)))]);
}

fn primary<'a>(at: Span) -> annotate_snippets::Annotation<'a> {
    AnnotationKind::Primary.span(at.range())
}

fn show(groups: &[Group]) {
    // If standard error is closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(groups));
}
