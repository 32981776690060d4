//! Cuts a file's tokens into top-level items.
//!
//! Where brackets pair up, an item ends when a keyword outside them starts the next. Where they
//! do not, depth means nothing, and indentation decides: the item lasts until a line starts with
//! such a keyword no further right than the item itself.

use strata_base::{Diagnostic, HashMap, Name, format_name};

use crate::token::{Terminal, Token, TokenKind};
use crate::{brackets, declared, line_breaks};

/// All that the parser is told about one item.
#[derive(Clone, Debug)]
pub struct ItemTokens {
    /// The [key](crate::ast::Item::key) of the item.
    pub key: Name,
    /// The typed tokens, which a `TokenRange` counts.
    pub tokens: Vec<Token>,
    /// The same after the line-break filter.
    pub(crate) terminals: Vec<Terminal>,
    pub(crate) braces_pair_up: bool,
}

impl ItemTokens {
    /// The text of each token, with `"\n"` for an inserted `;`. If no error is reported in an
    /// item, these decide its tree. Comments, spacing and the item's position do not show in them.
    pub fn spellings<'a>(&'a self, source: &'a str) -> impl Iterator<Item = &'a str> {
        self.terminals.iter().map(|terminal| match self.typed(*terminal) {
            Some(token) => token.text(source),
            None => "\n",
        })
    }

    pub(crate) fn typed(&self, terminal: Terminal) -> Option<Token> {
        (!terminal.is_inserted()).then(|| self.tokens[terminal.range.start as usize])
    }
}

pub fn split(source: &str, tokens: &[Token], diagnostics: &mut Vec<Diagnostic>) -> Vec<ItemTokens> {
    let starts = item_starts(tokens);
    let ends = starts.iter().skip(1).copied().chain([tokens.len()]);
    let mut occurrences = HashMap::<Name, u32>::default();

    let item = |(&start, end): (&usize, usize)| {
        let mut tokens = tokens[start..end].to_vec();

        let name = declared::key(source, &tokens);
        let count = occurrences.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        let key = if *count == 1 { name } else { format_name!("{name}#{count}") };

        let braces_pair_up = brackets::check(source, &mut tokens, diagnostics);
        let terminals = line_breaks::insert_semicolons(&tokens);

        ItemTokens { key, tokens, terminals, braces_pair_up }
    };

    starts.iter().zip(ends).map(item).collect()
}

fn item_starts(tokens: &[Token]) -> Vec<usize> {
    let partners = pair_brackets(tokens);
    let mut starts = Vec::new();
    let mut next = tokens.iter().take_while(|token| token.kind == TokenKind::Semicolon).count();

    while next < tokens.len() {
        next = read_paragraph(tokens, &partners, next, &mut starts);
    }

    starts
}

/// Notes the items from `first` up to the next one that is indented no more, and returns that.
fn read_paragraph(
    tokens: &[Token],
    partners: &[u32],
    first: usize,
    starts: &mut Vec<usize>,
) -> usize {
    starts.push(first);
    let certain = starts.len();
    let mut index = first;

    while let Some(token) = tokens.get(index) {
        if index > first && starts_item(tokens, index, tokens[first].indent) {
            if token.starts_line && token.indent <= tokens[first].indent {
                return index;
            }
            starts.push(index);
        }

        if partners[index] != UNPAIRED {
            index = partners[index] as usize;
        } else if token.kind.depth_change() != 0 {
            // After a missing `{`, what looked like further items were statements.
            if token.kind.closes() {
                starts.truncate(certain);
            }
            return end_by_indentation(tokens, starts[starts.len() - 1], index);
        }
        index += 1;
    }

    index
}

/// Whether a token that stands outside all brackets starts an item.
fn starts_item(tokens: &[Token], index: usize, margin: u16) -> bool {
    use TokenKind::*;

    let (previous, token) = (tokens[index - 1], tokens[index]);

    if !token.kind.starts_item() {
        // It is a mistake, but no fault of the item before it.
        return token.indent <= margin
            && token.starts_line
            && token.kind.is_name()
            && (previous.kind == Semicolon || line_breaks::separates(previous, token));
    }

    let ends_extern = previous.kind == String && index >= 2 && tokens[index - 2].kind == Assign;

    token.starts_line || ends_extern || matches!(previous.kind, Semicolon | CloseBrace)
}

/// The end of the item at `start`, which has a bracket with no partner at `unpaired`.
fn end_by_indentation(tokens: &[Token], start: usize, unpaired: usize) -> usize {
    let at_margin = |token: &Token| token.starts_line && token.indent <= tokens[start].indent;

    // If the body is not indented, a `let` at the margin may well belong to it.
    let is_flat = tokens[unpaired].kind.opens() && tokens.get(unpaired + 1).is_some_and(at_margin);
    let ends_item = |token: &Token| {
        at_margin(token) && token.kind.starts_item() && !(is_flat && token.kind == TokenKind::Let)
    };

    (unpaired + 1..tokens.len()).find(|&index| ends_item(&tokens[index])).unwrap_or(tokens.len())
}

const UNPAIRED: u32 = u32::MAX;

/// For each opening bracket with nothing amiss inside it, the index of the one that closes it.
fn pair_brackets(tokens: &[Token]) -> Vec<u32> {
    let mut partners = vec![UNPAIRED; tokens.len()];
    let mut open = Vec::new();

    for (index, token) in tokens.iter().enumerate() {
        if token.kind.opens() {
            open.push(index);
        } else if token.kind.closes() {
            match open.pop().filter(|&opener| tokens[opener].kind.closer() == Some(token.kind)) {
                Some(opener) => partners[opener] = index as u32,
                None => open.clear(),
            }
        } else if token.starts_line && token.indent == 0 && is_never_local(&tokens[index..]) {
            open.clear();
        }
    }

    partners
}

fn is_never_local(tokens: &[Token]) -> bool {
    use TokenKind::*;

    match tokens[0].kind {
        Struct | Enum | Extern => true,
        Fn => tokens.get(2).is_some_and(|token| matches!(token.kind, OpenBrace | DoubleColon)),
        _ => false,
    }
}
