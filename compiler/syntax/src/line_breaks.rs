//! The line-break filter, which lets a line end stand for `;`.
//!
//! With an optional `;` the grammar would be ambiguous: `f` and then `(x)` could be one statement
//! or two. So the grammar demands it, and this filter supplies it at a line break where
//!
//! 1. the innermost open bracket, if there is one, is `{`,
//! 2. the token before could end a statement, and
//! 3. the token after could start one.

use strata_base::TokenRange;

use crate::token::TokenKind::*;
use crate::token::{Terminal, Token};

/// The tokens of one item, with the missing `;`s. There is always one at the end.
pub fn insert_semicolons(tokens: &[Token]) -> Vec<Terminal> {
    let mut terminals = Vec::with_capacity(tokens.len() + tokens.len() / 4 + 1);
    let mut open = Vec::new();
    let mut previous = None;

    for (index, &token) in (0..).zip(tokens) {
        if token.starts_line
            && matches!(open.last(), None | Some(OpenBrace))
            && previous.is_some_and(|previous| separates(previous, token))
        {
            terminals.push(Terminal::inserted(Semicolon, index));
        }

        if token.kind.opens() {
            open.push(token.kind);
        } else if token.kind.closes() {
            open.pop();
        }

        terminals.push(Terminal { kind: token.kind, range: TokenRange::new(index, index + 1) });
        previous = Some(token);
    }

    if previous.is_some_and(|last| last.kind != Semicolon) {
        terminals.push(Terminal::inserted(Semicolon, tokens.len() as u32));
    }

    terminals
}

/// Whether a line break between two tokens ends a statement.
pub fn separates(before: Token, after: Token) -> bool {
    let could_end = match before.kind {
        Return | Break | Continue => true,
        Invalid => after.indent <= before.indent,
        kind => kind.is_name() || kind.is_literal() || kind.closes(),
    };

    let could_start = match after.kind {
        Else => false,
        Wildcard | OpenParen | OpenBracket | Minus | Bang => true,
        Invalid => after.indent >= before.indent,
        kind => kind.is_name() || kind.is_literal() || kind.is_keyword(),
    };

    could_end && could_start
}
