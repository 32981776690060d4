//! From source text to syntax trees.
//!
//! ```text
//! text ─ lexer ─ tokens ─ items ─┬─ brackets ─ line_breaks ─ parser ─ tree
//!                                └─ the same for each other item
//! ```
//!
//! [`parse`] does it all. Its two halves are public too: [`tokenise`] reads the whole file, and
//! [`parse_item`] sees the tokens of one item and nothing else. So a broken item hides nothing
//! about the others, and an item whose tokens are unchanged need not be parsed again.

pub mod ast;
mod brackets;
mod builder;
mod declared;
mod explain;
mod items;
mod lexer;
mod line_breaks;
mod literal;
mod lookalike;
mod parser;
mod print;
mod recovery;
mod token;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, clippy::too_many_lines)]
    grammar
);

use strata_base::{Diagnostic, SourceMap, Span, message};

pub use items::ItemTokens;
pub use parser::parse_item;
pub use print::{highlight, print_ast, print_tokens};
pub use token::{Token, TokenKind};

/// The size of the largest source text that is read.
pub const MAX_SOURCE_BYTES: usize = 4 << 20;

/// The most syntax errors reported for one file. Past them, items are read only for their names.
pub const MAX_ERRORS: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct Parsed {
    /// In source order.
    pub items: Vec<ast::Item>,
    /// The tokens of each of `items`.
    pub tokens: Vec<ItemTokens>,
    pub map: SourceMap,
    /// In source order. All are errors.
    pub diagnostics: Vec<Diagnostic>,
}

/// A file that has been cut into items, none of which is parsed yet.
#[derive(Clone, Debug, Default)]
pub struct Tokenised {
    pub items: Vec<ItemTokens>,
    pub map: SourceMap,
    /// Errors in characters and brackets.
    pub diagnostics: Vec<Diagnostic>,
}

pub fn parse(source: &str) -> Parsed {
    parse_tokens(source, tokenise(source))
}

pub fn parse_tokens(source: &str, tokenised: Tokenised) -> Parsed {
    let Tokenised { items: tokens, map, mut diagnostics } = tokenised;

    let parse_next = |item| {
        if diagnostics.len() > MAX_ERRORS {
            parser::broken_item(source, item)
        } else {
            parse_item(source, item, &mut diagnostics)
        }
    };
    let items = tokens.iter().map(parse_next).collect();

    diagnostics.sort_by_key(|diagnostic| diagnostic.at.start);

    if let Some(first_unreported) = diagnostics.get(MAX_ERRORS).map(|error| error.at) {
        diagnostics.truncate(MAX_ERRORS);
        diagnostics.push(Diagnostic::error(
            first_unreported,
            message!("syntax-too-many-errors", limit = MAX_ERRORS),
        ));
    }

    Parsed { items, tokens, map, diagnostics }
}

pub fn tokenise(source: &str) -> Tokenised {
    let mut diagnostics = Vec::new();
    let mut map = SourceMap::default();

    if source.len() > MAX_SOURCE_BYTES {
        let headline = message!("syntax-source-too-large", limit = MAX_SOURCE_BYTES >> 20);
        diagnostics.push(Diagnostic::error(Span::default(), headline));

        return Tokenised { items: Vec::new(), map, diagnostics };
    }

    let tokens = lexer::lex(source, &mut diagnostics);
    let items = items::split(source, &tokens, &mut diagnostics);

    for item in &items {
        map.add_item(item.key.clone(), item.tokens.iter().map(|token| token.span).collect());
    }

    Tokenised { items, map, diagnostics }
}
