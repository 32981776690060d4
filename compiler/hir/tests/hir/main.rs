//! Small programs in, HIR or diagnostics out.

mod desugaring;
mod errors;
mod isolation;
mod limits;
mod verifier;

use std::fmt::Write;

use strata_base::{Listing, Span};
use strata_hir::Program;
use strata_wording::word;

/// The verified HIR of a program that has no errors.
fn program(source: &str) -> Program {
    let checked = strata_hir::check(&strata_syntax::parse(source).items);
    let program = checked.program.unwrap_or_else(|| panic!("{}", diagnostics(source)));

    assert_eq!(strata_hir::verify(&program), Ok(()));
    program
}

/// The printed HIR, in which every node must be marked exactly once.
fn hir(source: &str) -> String {
    let program = program(source);
    let mut text = String::new();

    for function in program.functions.values() {
        let mut listing = Listing::new();
        strata_hir::print(function, &program.types, &mut listing);

        let mut marked: Vec<_> = listing.marks.iter().map(|mark| mark.node).collect();
        marked.sort_unstable();

        assert!(marked.into_iter().eq(0..=function.node()));
        text += &listing.text;
    }
    text
}

/// Each diagnostic of the checker, with the text that it points at.
fn diagnostics(source: &str) -> String {
    let parsed = strata_syntax::parse(source);
    let quote = |span: Span| source[span.range()].chars().take(40).collect::<String>();
    let mut text = String::new();

    for diagnostic in strata_hir::check(&parsed.items).diagnostics {
        let found = diagnostic.locate(&parsed.map);
        writeln!(text, "{:?} at «{}»: {}", found.severity, quote(found.at), word(&found.headline))
            .unwrap();

        for label in &found.labels {
            writeln!(text, "  «{}»: {}", quote(label.at), word(&label.message)).unwrap();
        }
        if let Some(hint) = &found.hint {
            writeln!(text, "  hint: {}", word(hint)).unwrap();
        }
    }
    text
}

/// Declares tests that each keep a snapshot of a source text and of what `$show` makes of it.
macro_rules! snapshots {
    ($show:path; $($name:ident: $source:literal,)*) => {$(
        #[test]
        fn $name() {
            insta::assert_snapshot!(format!("{}\n---\n{}", $source.trim(), $show($source)));
        }
    )*};
}

use snapshots;
