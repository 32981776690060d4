//! Runs the generated parser over one item, as many times as it takes.
//!
//! After an error, [`recovery`] cuts out the statement at fault and the item is parsed afresh. If
//! that leads nowhere, the item keeps only its signature, and failing that only its name.

use lalrpop_util::ParseError;
use strata_base::{Diagnostic, TokenRange, message};

use crate::ast::{Item, ItemKind, MAX_NESTING};
use crate::builder::Builder;
use crate::grammar::ItemParser;
use crate::items::ItemTokens;
use crate::token::Terminal;
use crate::{declared, explain, recovery};

/// Each error costs another parse of the item, so a bound on them keeps the time linear.
const MAX_ATTEMPTS: usize = 20;

/// Where the parser stopped, and the names of the terminals that it would have accepted there.
pub struct Rejection {
    pub position: usize,
    pub expected: Vec<String>,
}

pub fn parse_item(source: &str, item: &ItemTokens, diagnostics: &mut Vec<Diagnostic>) -> Item {
    let known_errors = diagnostics.len();

    let whole = item.braces_pair_up.then(|| parse_with_recovery(source, item, diagnostics));
    let mut parsed = whole
        .flatten()
        .or_else(|| parse_signature(source, item))
        .unwrap_or_else(|| broken_item(source, item));

    parsed.has_errors |= diagnostics.len() > known_errors
        || !item.braces_pair_up
        || item.tokens.iter().any(|token| token.reported);

    parsed
}

pub fn broken_item(source: &str, item: &ItemTokens) -> Item {
    let mut builder = Builder::new(source, &item.tokens);
    let kind = ItemKind::Broken(declared::names(&item.tokens, &mut builder));

    Item { has_errors: true, ..finish(item, builder, kind) }
}

fn parse_with_recovery(
    source: &str,
    item: &ItemTokens,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Item> {
    let mut terminals = item.terminals.clone();

    for _ in 0..MAX_ATTEMPTS {
        let mut builder = Builder::new(source, &item.tokens);
        let result = run(&mut builder, &terminals);

        if let Some(span) = builder.too_deep {
            let headline = message!("syntax-too-deep", limit = MAX_NESTING);
            let hint = message!("syntax-too-deep-hint");
            diagnostics.push(Diagnostic::error(span, headline).with_hint(hint));

            return None;
        }

        let rejection = match result {
            Ok(kind) => {
                diagnostics.append(&mut builder.errors);
                return Some(finish(item, builder, *kind?));
            }
            Err(rejection) => rejection,
        };

        let cut = recovery::plan(item, &terminals, rejection.position);

        if recovery::is_new_mistake(item, &terminals, rejection.position, cut.as_ref()) {
            diagnostics.push(explain::rejection(source, item, &terminals, &rejection));
        }
        cut?.apply(&mut terminals);
    }

    None
}

fn parse_signature(source: &str, item: &ItemTokens) -> Option<Item> {
    let mut builder = Builder::new(source, &item.tokens);
    let kind = run(&mut builder, &recovery::without_body(&item.terminals)?).ok()??;

    builder.too_deep.is_none().then(|| finish(item, builder, *kind))
}

fn run(builder: &mut Builder, terminals: &[Terminal]) -> Result<Option<Box<ItemKind>>, Rejection> {
    let mut rest = terminals.iter();
    let located = rest.by_ref().map(|next| (next.range.start, next.kind, next.range.end));

    let expected = match ItemParser::new().parse(builder, located) {
        Ok(kind) => return Ok(kind),
        Err(ParseError::UnrecognizedToken { expected, .. }) => expected,
        Err(ParseError::UnrecognizedEof { expected, .. }) => expected,
        Err(_) => Vec::new(),
    };

    // The parser looks one terminal ahead, so the last that it took is the one that it refused.
    Err(Rejection { position: terminals.len() - rest.len() - 1, expected })
}

fn finish(item: &ItemTokens, mut builder: Builder, kind: ItemKind) -> Item {
    let id = builder.fresh_id();
    let range = TokenRange::new(0, item.tokens.len() as u32);

    Item { key: item.key.clone(), id, range, kind, tree: builder.tree, has_errors: false }
}
