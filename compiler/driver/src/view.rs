//! Listings made ready for display: joined end to end, with origins turned into bytes of source.

use strata_base::{Listing, NodeId, Origin, Provenance, SourceMap, Span, Styled};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct View {
    pub text: String,
    pub styles: Vec<Styled>,
    pub marks: Vec<ViewMark>,
    pub parts: Vec<ViewPart>,
}

/// The text of one function or item, and what the origins of its marks are relative to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ViewPart {
    pub span: Span,
    pub provenance: Provenance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ViewMark {
    pub span: Span,
    pub node: NodeId,
    pub origin: Origin,
    /// `None` for invented code that no expression caused.
    pub source: Option<Span>,
}

impl View {
    /// Adds the listing of one function or item, after a blank line.
    pub fn append(&mut self, listing: &Listing, provenance: &Provenance, map: &SourceMap) {
        if !self.text.is_empty() && !listing.text.is_empty() {
            self.text.push('\n');
        }

        let shift = self.text.len() as u32;
        let shifted = |span: Span| Span { start: span.start + shift, end: span.end + shift };

        self.text.push_str(&listing.text);
        self.styles
            .extend(listing.styles.iter().map(|it| Styled { span: shifted(it.span), ..*it }));

        self.marks.extend(listing.marks.iter().map(|mark| ViewMark {
            span: shifted(mark.span),
            node: mark.node,
            origin: mark.origin,
            source: map.span(provenance.item_of(mark.origin.frame), mark.origin.range),
        }));

        if !listing.marks.is_empty() {
            let span = shifted((0..listing.text.len()).into());

            self.parts.push(ViewPart { span, provenance: provenance.clone() });
        }
    }
}
