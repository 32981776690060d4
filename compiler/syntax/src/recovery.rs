//! Chooses what to cut out of an item so that parsing can get past an error.
//!
//! Brackets are known to pair up by now, so the statement or arm around the error can be found
//! without parsing. It is replaced by a `Gap`, which the grammar accepts as an expression or an
//! arm. Of a `let` only the value is cut where that is enough, so that its names stay bound.

use std::ops::Range;

use strata_base::TokenRange;

use crate::items::ItemTokens;
use crate::token::TokenKind::*;
use crate::token::{Terminal, TokenKind};

/// A stretch of terminals, and those that take its place.
pub struct Cut {
    stretch: Range<usize>,
    filling: &'static [TokenKind],
}

impl Cut {
    fn gap(stretch: Range<usize>) -> Cut {
        Cut { stretch, filling: &[Gap] }
    }

    pub fn apply(self, terminals: &mut Vec<Terminal>) {
        let start = terminals[self.stretch.start].range.start;
        let end = terminals[self.stretch.clone()].last().map_or(start, |last| last.range.end);

        let fill = |&kind| match kind {
            // Every node has a token, so the gap left by nothing borrows the one before it.
            Gap => Terminal { kind, range: TokenRange::new(start.min(end - 1), end) },
            _ => Terminal::inserted(kind, end),
        };

        terminals.splice(self.stretch, self.filling.iter().map(fill));
    }
}

/// The cut that removes the error at `position`, or `None` if it would take the whole item.
pub fn plan(item: &ItemTokens, terminals: &[Terminal], mut position: usize) -> Option<Cut> {
    let is_type = matches!(terminals[0].kind, Struct | Enum);

    while let Some(brace) = enclosing_block(terminals, position) {
        if is_type {
            return None;
        }

        let cut = cut_in_block(item, terminals, brace, position);
        if !is_gap(&terminals[cut.stretch.clone()]) {
            return Some(cut);
        }

        // This has been cut before, so the fault lies further out.
        position = brace;
    }

    cut_at_top_level(terminals, position)
}

/// Whether the error has a cause other than text that was already reported.
pub fn is_new_mistake(
    item: &ItemTokens,
    terminals: &[Terminal],
    position: usize,
    cut: Option<&Cut>,
) -> bool {
    let suspects = cut.map_or(terminals, |cut| &terminals[cut.stretch.clone()]);
    let is_reported = |terminal: &Terminal| matches!(terminal.kind, Invalid | Gap);

    // Without its opening bracket, a list falls apart at each comma before the closing one.
    let is_loose_list = terminals[position].kind == Comma
        && item.tokens[terminals[position].range.end as usize..]
            .iter()
            .take_while(|token| !token.starts_line)
            .any(|token| token.kind == Invalid);

    !is_loose_list && !suspects.iter().any(is_reported)
}

/// A function or a global with a gap for its body.
pub fn without_body(terminals: &[Terminal]) -> Option<Vec<Terminal>> {
    let (last_kept, filling): (_, &[_]) = match terminals[0].kind {
        Fn => (OpenBrace, &[Gap, CloseBrace, Semicolon]),
        Let => (Assign, &[Gap, Semicolon]),
        _ => return None,
    };

    let stretch = find(terminals, last_kept)? + 1..terminals.len();
    let mut outline = terminals.to_vec();
    Cut { stretch, filling }.apply(&mut outline);

    Some(outline)
}

fn cut_in_block(item: &ItemTokens, terminals: &[Terminal], brace: usize, position: usize) -> Cut {
    let statement = statement_around(terminals, brace, position);
    let start = value_start(terminals, statement.start..position).unwrap_or(statement.start);

    // A line that was left unfinished runs on into the next, which is not to blame.
    let refused = terminals[position];
    let starts_next_statement = position > statement.start
        && matches!(refused.kind, Let | While | For | Fn | Return)
        && item.typed(refused).is_some_and(|token| token.starts_line)
        && depth(&terminals[statement.start..position]) == 0;

    if starts_next_statement {
        Cut { stretch: start..position, filling: &[Gap, Semicolon] }
    } else {
        Cut::gap(start..statement.end)
    }
}

fn cut_at_top_level(terminals: &[Terminal], position: usize) -> Option<Cut> {
    let last = terminals.len() - 1;

    if let Some(start) = value_start(terminals, 0..position) {
        return (!is_gap(&terminals[start..last])).then_some(Cut::gap(start..last));
    }

    let before = &terminals[..position];
    let follows_whole_item = find(before, CloseBrace).is_some() && depth(before) == 0;

    if follows_whole_item && position < last {
        return Some(Cut { stretch: position..last, filling: &[] });
    }

    // A function with a bad signature is lost, but its body may hold more mistakes.
    let has_body = terminals[0].kind == Fn && terminals[last - 1].kind == CloseBrace;
    let body = has_body.then(|| enclosing_block(terminals, last - 1))??;

    Some(Cut::gap(0..body))
}

/// The `{` of the innermost block or `match` around a position.
fn enclosing_block(terminals: &[Terminal], position: usize) -> Option<usize> {
    let mut closed = 0;

    (1..position).rev().find(|&index| {
        // Neither a struct literal nor the arms of a `match` that lacks its value hold statements.
        let is_block = !matches!(terminals[index - 1].kind, DoubleColon | Match);

        match terminals[index].kind {
            CloseBrace => closed += 1,
            OpenBrace if closed > 0 => closed -= 1,
            OpenBrace => return is_block,
            _ => {}
        }
        false
    })
}

/// The statement or arm of the block at `brace` that holds `position`, or that ends there.
fn statement_around(terminals: &[Terminal], brace: usize, position: usize) -> Range<usize> {
    let has_arms = directly_inside(terminals, brace).any(|(_, kind)| kind == FatArrow);
    let mut in_for_header = false;
    let mut start = brace + 1;

    for (index, kind) in directly_inside(terminals, brace) {
        in_for_header = kind == For || (in_for_header && kind != OpenBrace);

        let ends_statement = match kind {
            CloseBrace => true,
            Semicolon => !in_for_header,
            Comma => has_arms,
            _ => false,
        };

        if ends_statement && index >= position {
            return start..index;
        } else if ends_statement {
            start = index + 1;
        }
    }

    unreachable!("braces pair up")
}

/// The terminals of a block up to its own `}`. Of brackets within it, only the opening one shows.
fn directly_inside(
    terminals: &[Terminal],
    brace: usize,
) -> impl Iterator<Item = (usize, TokenKind)> {
    let with_depth =
        terminals.iter().enumerate().skip(brace + 1).scan(0, |depth, (index, next)| {
            let before = *depth;
            *depth += next.kind.depth_change();

            (before >= 0).then_some((before, index, next.kind))
        });

    with_depth.filter(|&(depth, ..)| depth == 0).map(|(_, index, kind)| (index, kind))
}

/// Where the value starts, if the parser accepted a `let` as far as its `=`.
fn value_start(terminals: &[Terminal], accepted: Range<usize>) -> Option<usize> {
    let equals = find(&terminals[accepted.clone()], Assign)?;

    (terminals[accepted.start].kind == Let).then_some(accepted.start + equals + 1)
}

fn find(terminals: &[Terminal], kind: TokenKind) -> Option<usize> {
    terminals.iter().position(|terminal| terminal.kind == kind)
}

fn depth(terminals: &[Terminal]) -> i32 {
    terminals.iter().map(|terminal| terminal.kind.depth_change()).sum()
}

fn is_gap(terminals: &[Terminal]) -> bool {
    matches!(terminals, [Terminal { kind: Gap, .. }])
}
