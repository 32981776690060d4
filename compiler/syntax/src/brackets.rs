//! Finds the bracket to blame when an item's brackets do not pair up.
//!
//! A parser would notice a missing `}` only at the end of the item. Indentation shows where it
//! belongs: the brace to blame is the first that does not line up with its supposed partner.

use strata_base::{Diagnostic, HashSet, message};

use crate::token::TokenKind::*;
use crate::token::{Token, TokenKind};

/// Reports brackets with no partner, and returns whether the braces pair up. If they do, each
/// other bracket that is left over becomes `Invalid`, so that the rest nest properly.
pub fn check(source: &str, tokens: &mut [Token], diagnostics: &mut Vec<Diagnostic>) -> bool {
    if let Some(error) = check_braces(source, tokens) {
        // Text with no closing quote may have swallowed the brace.
        let swallows =
            |token: &Token| token.kind == Invalid && token.text(source).contains(['{', '}']);

        if !tokens.iter().any(swallows) {
            diagnostics.push(error);
        }
        return false;
    }

    let faults = unpaired_within_braces(tokens);
    if faults.is_empty() {
        return true;
    }

    // A second fault on one line is most likely the first one again.
    let mut faulty_lines: HashSet<u32> =
        tokens.iter().filter(|token| token.kind == Invalid).map(|token| token.line).collect();

    for (index, wrong_closer) in faults {
        if faulty_lines.insert(tokens[index].line) {
            diagnostics.push(match wrong_closer {
                Some(closer) => mismatched(source, tokens[index], tokens[closer]),
                None => unpaired(source, tokens[index]),
            });
        }

        for index in wrong_closer.into_iter().chain([index]) {
            tokens[index] = Token { kind: Invalid, reported: true, ..tokens[index] };
        }
    }

    true
}

fn check_braces(source: &str, tokens: &[Token]) -> Option<Diagnostic> {
    let mut open = Vec::new();
    let mut seems_unclosed = None;
    let mut seems_unopened = None;

    for &token in tokens {
        if token.kind == OpenBrace {
            open.push(token);
        } else if token.kind == CloseBrace {
            let Some(opener) = open.pop() else {
                return Some(unpaired(source, seems_unopened.unwrap_or(token)));
            };

            if token.starts_line && token.indent < opener.indent {
                seems_unclosed.get_or_insert(opener);
            } else if token.line != opener.line && token.indent > opener.indent {
                seems_unopened.get_or_insert(token);
            }
        }
    }

    let innermost = open.pop()?;
    Some(unpaired(source, seems_unclosed.unwrap_or(innermost)))
}

/// Each round or square bracket with no partner, and the wrong one that closes it, if any.
fn unpaired_within_braces(tokens: &[Token]) -> Vec<(usize, Option<usize>)> {
    let mut faults = Vec::new();
    let mut open: Vec<usize> = Vec::new();

    for (index, token) in tokens.iter().enumerate() {
        let is_not_brace = |opener: &mut usize| tokens[*opener].kind != OpenBrace;
        let fits = |opener: &usize| tokens[*opener].kind.closer() == Some(token.kind);

        match token.kind {
            OpenParen | OpenBracket | OpenBrace => open.push(index),

            // These never stand directly inside round or square brackets.
            CloseBrace | Let | While | For => {
                while let Some(opener) = open.pop_if(is_not_brace) {
                    faults.push((opener, None));
                }
                open.pop_if(|_| token.kind == CloseBrace);
            }

            CloseParen | CloseBracket => match open.pop_if(is_not_brace) {
                None => faults.push((index, None)),
                Some(opener) if fits(&opener) => {}
                Some(opener) => match open.pop_if(|outer| fits(outer)) {
                    Some(_) => faults.push((opener, None)),
                    None => faults.push((opener, Some(index))),
                },
            },

            _ => {}
        }
    }

    faults.extend(open.into_iter().map(|opener| (opener, None)));
    faults
}

fn unpaired(source: &str, token: Token) -> Diagnostic {
    let (bracket, partner) = (token.text(source), partner(token.kind));

    let headline = if token.kind.opens() {
        message!("syntax-unclosed-bracket", bracket = bracket, partner = partner)
    } else {
        message!("syntax-unopened-bracket", bracket = bracket, partner = partner)
    };

    Diagnostic::error(token.span, headline)
}

fn mismatched(source: &str, opener: Token, closer: Token) -> Diagnostic {
    let (bracket, found) = (opener.text(source), closer.text(source));
    let label = message!("syntax-mismatched-bracket-label", partner = partner(opener.kind));

    Diagnostic::error(
        closer.span,
        message!("syntax-mismatched-bracket", bracket = bracket, found = found),
    )
    .with_label(opener.span, label)
}

fn partner(bracket: TokenKind) -> char {
    match bracket {
        OpenParen => ')',
        OpenBracket => ']',
        OpenBrace => '}',
        CloseParen => '(',
        CloseBracket => '[',
        _ => '{',
    }
}
