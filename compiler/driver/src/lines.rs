//! Lines and columns, for people.

use std::fmt;

use strata_base::Span;

/// Both are counted from 1, and a column in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let later_starts = text.match_indices('\n').map(|(at, _)| at + 1);

        Lines { text, starts: std::iter::once(0).chain(later_starts).collect() }
    }

    pub fn count(&self) -> usize {
        self.starts.len()
    }

    /// The line that holds an offset, counted from 0.
    pub fn index_at(&self, offset: u32) -> usize {
        self.starts.partition_point(|&start| start <= offset as usize) - 1
    }

    /// A line, less the white space at its ends.
    pub fn text_of(&self, index: usize) -> Span {
        let start = self.starts[index];
        let line = self.text[start..].lines().next().unwrap_or_default().trim_end();

        (start + line.len() - line.trim_start().len()..start + line.len()).into()
    }

    pub fn position(&self, offset: u32) -> Position {
        let index = self.index_at(offset);
        let before = &self.text[self.starts[index]..offset as usize];

        // A byte-order mark takes no room on the screen.
        let column = before.trim_start_matches('\u{feff}').chars().count() + 1;

        Position { line: index as u32 + 1, column: column as u32 }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.line, self.column)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_the_characters_that_can_be_seen() {
        let text = "\u{feff}a\r\n面积 b";
        let at = |word| Lines::new(text).position(text.find(word).unwrap() as u32).to_string();

        assert_eq!(at("a"), "1:1");
        assert_eq!(at("b"), "2:4");
    }
}
