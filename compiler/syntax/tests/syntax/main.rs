//! Tests of the lexer, the parser and their printers, from source text to what a user sees.

mod errors;
mod files;
mod items;
mod limits;
mod mutations;
mod trees;

use std::fmt::Write;

use strata_base::Listing;
use strata_syntax::{Parsed, parse, print_ast};
use strata_wording::word;

/// A program that uses every form of the grammar.
const TOUR: &str = include_str!("tour.mbt");

fn tree_of(parsed: &Parsed) -> String {
    let mut out = Listing::new();
    parsed.items.iter().for_each(|item| print_ast(item, &mut out));

    out.text
}

/// The tree of a program that must have no errors.
fn tree(source: &str) -> String {
    assert_eq!(report(source), "");

    tree_of(&parse(source))
}

fn in_main(body: &str) -> String {
    format!("fn main {{\n  {body}\n}}\n")
}

fn error_keys(source: &str) -> Vec<String> {
    parse(source).diagnostics.iter().map(|error| error.headline.key.to_string()).collect()
}

/// Each error under its line of source, in which «» surround the place.
fn report(source: &str) -> String {
    let mut text = String::new();

    for error in parse(source).diagnostics {
        let (before, after) =
            (&source[..error.at.start as usize], &source[error.at.end as usize..]);
        let line = before.matches('\n').count() + 1;
        let left = before.rsplit('\n').next().unwrap().trim_start();
        let right = after.split('\n').next().unwrap();

        writeln!(text, "{line}: {left}«{}»{right}", &source[error.at.range()]).unwrap();
        writeln!(text, "   {}", word(&error.headline)).unwrap();

        for label in &error.labels {
            writeln!(text, "   at {}: {}", &source[label.at.range()], word(&label.message))
                .unwrap();
        }
        if let Some(hint) = &error.hint {
            writeln!(text, "   hint: {}", word(hint)).unwrap();
        }
        if let Some(fix) = &error.fix {
            writeln!(text, "   fix: {}", fix.replacement).unwrap();
        }
    }

    text
}
