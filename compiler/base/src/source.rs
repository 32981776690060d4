//! Positions in the source text.
//!
//! The compiler stores positions as token indexes within a top-level item, which stay the same
//! when the item moves or a comment changes. A [`SourceMap`] turns them into bytes for display.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{IndexMap, Name};

/// A half-open range of bytes in the source text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn contains(self, inner: Span) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Span {
        Span { start: range.start as u32, end: range.end as u32 }
    }
}

/// A half-open range of tokens, counted from the first token of a top-level item.
///
/// Only tokens that were typed are counted, so a line break never shifts a range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TokenRange {
    pub start: u32,
    pub end: u32,
}

impl TokenRange {
    pub fn new(start: u32, end: u32) -> TokenRange {
        TokenRange { start, end }
    }

    pub fn is_empty(self) -> bool {
        self.start >= self.end
    }

    /// The smallest range that holds both.
    pub fn cover(self, other: TokenRange) -> TokenRange {
        TokenRange::new(self.start.min(other.start), self.end.max(other.end))
    }
}

/// A range of tokens together with the item that it is counted in.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    pub item: Name,
    pub range: TokenRange,
}

/// Where each item's tokens lie in one version of the source text.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    items: IndexMap<Name, Vec<Span>>,
}

impl SourceMap {
    /// Adds an item under a key that is unique in the file. Items are added in source order.
    pub fn add_item(&mut self, item: Name, tokens: Vec<Span>) {
        self.items.insert(item, tokens);
    }

    /// The bytes that a range covers, or `None` for code that has no text, such as the entry point.
    pub fn span(&self, item: &str, range: TokenRange) -> Option<Span> {
        let tokens = self.items.get(item)?.get(range.start as usize..range.end as usize)?;

        cover(tokens)
    }

    /// The token that holds an offset, or else the one that ends there.
    pub fn token_at(&self, offset: u32) -> Option<Span> {
        let last_begun = self.items.values().rev().find_map(|tokens| {
            tokens[..tokens.partition_point(|token| token.start <= offset)].last()
        });

        last_begun.copied().filter(|token| offset <= token.end)
    }

    /// Every item with the bytes that it covers, in source order.
    pub fn items(&self) -> impl Iterator<Item = (&Name, Span)> {
        self.items.iter().filter_map(|(item, tokens)| Some((item, cover(tokens)?)))
    }
}

fn cover(tokens: &[Span]) -> Option<Span> {
    Some(Span { start: tokens.first()?.start, end: tokens.last()?.end })
}
