//! Prints what the parser reads: one token a line, with its class and its text.

use strata_base::{Listing, Origin, Style, TokenRange};

use crate::items::ItemTokens;
use crate::token::TokenKind::{self, *};

/// A token's node is its position in the listing. An inserted `;` leads back to the token before.
pub fn print_tokens(source: &str, item: &ItemTokens, out: &mut Listing) {
    for (node, &terminal) in (0..).zip(&item.terminals) {
        let (class, style, text) = match item.typed(terminal) {
            Some(token) => {
                let (class, style) = classify(token.kind);
                (class, style, token.text(source))
            }
            None => ("LineBreak", Style::Comment, ";"),
        };

        let end = terminal.range.end;

        out.open(node, Origin::at(TokenRange::new(end - 1, end)));
        out.styled(Style::Comment, class).plain(&PADDING[class.len()..]);
        out.styled(style, text).close().end_line();
    }
}

/// As wide as the column of classes.
const PADDING: &str = "           ";

pub(super) fn classify(kind: TokenKind) -> (&'static str, Style) {
    match kind {
        LowerName => ("LowerName", Style::Value),
        UpperName => ("UpperName", Style::Type),
        Wildcard => ("Wildcard", Style::Keyword),
        Integer => ("Integer", Style::Number),
        Float => ("Float", Style::Number),
        Bool => ("Bool", Style::Number),
        Char => ("Char", Style::String),
        String => ("String", Style::String),
        Invalid => ("Invalid", Style::Comment),
        Comma | Semicolon | Colon | DoubleColon | Dot | Arrow | FatArrow => {
            ("Separator", Style::Operation)
        }
        _ if kind.is_keyword() => ("Keyword", Style::Keyword),
        _ if kind.opens() || kind.closes() => ("Bracket", Style::Operation),
        _ => ("Operator", Style::Operation),
    }
}
