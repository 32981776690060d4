//! The one format that every printer writes: text, with its styles and the nodes that it shows.

use std::fmt::{Display, Write};

use crate::{NodeId, Origin, Span};

/// The node of a mark on text that shows no node, such as a label or a slot's declaration.
pub const DECLARATION: NodeId = NodeId::MAX;

const INDENT: &str = "  ";

crate::keywords! {
    /// What a piece of text is, which decides its colour.
    pub enum Style {
        Keyword = "keyword",
        /// An operator, an instruction's mnemonic or a kind of tree node.
        Operation = "operation",
        /// A variable or SSA value. Within a function, equal text means the same one.
        Value = "value",
        Register = "register",
        /// A block's name.
        Label = "label",
        /// A function, global or constructor.
        Symbol = "symbol",
        Type = "type",
        Number = "number",
        String = "string",
        Comment = "comment",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Styled {
    pub span: Span,
    pub style: Style,
}

/// The text that shows one node. Marks nest, and an outer one comes before those inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub span: Span,
    pub node: NodeId,
    pub origin: Origin,
}

/// Printed code. Every line with text on it overlaps a mark, which is how it leads back to source.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub text: String,
    pub styles: Vec<Styled>,
    pub marks: Vec<Mark>,
    open_marks: Vec<usize>,
    depth: usize,
    mid_line: bool,
    text_only: bool,
}

impl Listing {
    pub fn new() -> Listing {
        Listing::default()
    }

    /// A listing that skips styles and marks, for text that no person will look at.
    pub fn text_only() -> Listing {
        Listing { text_only: true, ..Listing::default() }
    }

    /// Appends punctuation or spaces. The text holds no line break.
    pub fn plain(&mut self, text: &str) -> &mut Self {
        self.position();
        self.text.push_str(text);
        self
    }

    /// Appends a word. It holds no line break.
    pub fn styled(&mut self, style: Style, word: impl Display) -> &mut Self {
        let start = self.position();
        write!(self.text, "{word}").expect("writing to a string cannot fail");

        if !self.text_only {
            self.styles.push(Styled { span: (start..self.text.len()).into(), style });
        }
        self
    }

    /// Appends each item, with commas between them.
    pub fn comma_separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.plain(", ");
            }
            print(self, item);
        }
        self
    }

    pub fn end_line(&mut self) -> &mut Self {
        self.text.push('\n');
        self.mid_line = false;
        self
    }

    pub fn indent(&mut self) -> &mut Self {
        self.depth += 1;
        self
    }

    pub fn outdent(&mut self) -> &mut Self {
        self.depth -= 1;
        self
    }

    /// Starts the text of a node, which lasts until the matching [`close`](Self::close).
    pub fn open(&mut self, node: NodeId, origin: Origin) -> &mut Self {
        let start = self.position();

        if !self.text_only {
            self.open_marks.push(self.marks.len());
            self.marks.push(Mark { span: (start..start).into(), node, origin });
        }
        self
    }

    pub fn close(&mut self) -> &mut Self {
        if let Some(index) = self.open_marks.pop() {
            self.marks[index].span.end = self.text.trim_end_matches('\n').len() as u32;
        }
        self
    }

    /// The offset of the next character, after any indentation that is still owed.
    fn position(&mut self) -> usize {
        if !self.mid_line {
            self.text.extend(std::iter::repeat_n(INDENT, self.depth));
            self.mid_line = true;
        }
        self.text.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::TokenRange;

    #[test]
    fn marks_nest_and_leave_out_indentation_and_line_ends() {
        let origin = Origin::at(TokenRange::new(0, 1));
        let mut out = Listing::new();

        out.open(0, origin).styled(Style::Keyword, "loop").end_line().indent();
        out.open(1, origin).styled(Style::Value, "x").end_line().close().close();

        let marked: Vec<_> = out.marks.iter().map(|mark| &out.text[mark.span.range()]).collect();
        assert_eq!(marked, ["loop\n  x", "x"]);
    }
}
