//! A printed listing, with every way back to the source from each of its marks.

use std::cell::OnceCell;

use strata_base::{HashMap, NodeId, Origin, Provenance, SourceMap, Span};
use strata_base::{Style, Styled};
use strata_driver::{View, ViewMark};

use super::Lit;

pub struct Page {
    pub view: View,
    nodes: OnceCell<Vec<Node>>,
}

/// What one mark shows.
pub(super) struct Node {
    pub id: NodeId,
    /// Its own origin, and then those that were merged into it.
    pub traces: Vec<Trace>,
    /// A label borrows the origin of its block's first instruction, but is no part of that.
    pub is_label: bool,
    pub is_invented: bool,
}

/// An origin in terms of bytes of source.
#[derive(Clone, Default)]
pub(super) struct Trace {
    /// Empty for code that no expression caused.
    pub source: Span,
    /// The calls that it was inlined through, innermost first.
    pub calls: Vec<Span>,
    pub parent: Option<NodeId>,
}

impl Page {
    pub(super) fn new(view: View) -> Page {
        Page { view, nodes: OnceCell::new() }
    }

    /// One for each mark. They are worked out when first needed, so that typing does not wait.
    pub(super) fn nodes(&self, map: &SourceMap) -> &[Node] {
        self.nodes.get_or_init(|| {
            let mut marks = self.view.marks.iter().peekable();
            let mut nodes = Vec::new();

            for part in &self.view.parts {
                let merged = merged_by_node(&part.provenance);

                while let Some(mark) = marks.next_if(|mark| mark.span.start <= part.span.end) {
                    let others = merged.get(&mark.node).into_iter().flatten();
                    let origins = std::iter::once(&mark.origin).chain(others);
                    let traces = origins.map(|&it| Trace::new(it, &part.provenance, map)).collect();

                    nodes.push(Node {
                        id: mark.node,
                        traces,
                        is_label: self.is_label(mark),
                        is_invented: mark.origin.invention.is_some(),
                    });
                }
            }
            nodes
        })
    }

    /// The innermost mark at an offset, or failing that the first on the same line.
    pub(super) fn mark_at(&self, offset: u32) -> Option<usize> {
        let marks = &self.view.marks;
        let started = marks.partition_point(|mark| mark.span.start <= offset);

        marks[..started].iter().rposition(|mark| offset < mark.span.end).or_else(|| {
            let gap =
                self.view.text.get(offset as usize..marks.get(started)?.span.start as usize)?;

            (!gap.contains('\n')).then_some(started)
        })
    }

    pub(super) fn word_at(&self, offset: u32) -> Option<Styled> {
        self.words_in(Span { start: offset, end: offset.saturating_add(1) }).first().copied()
    }

    /// The styled words that overlap a span.
    pub(super) fn words_in(&self, span: Span) -> &[Styled] {
        let words = &self.view.styles;
        let rest = &words[words.partition_point(|word| word.span.end <= span.start)..];

        &rest[..rest.partition_point(|word| word.span.start < span.end)]
    }

    pub(super) fn text(&self, span: Span) -> &str {
        &self.view.text[span.range()]
    }

    pub(super) fn sources(&self) -> impl Iterator<Item = Span> {
        self.view.marks.iter().filter_map(|mark| mark.source)
    }

    /// Gives each mark the light that the whole of its source has, if it has one.
    pub(super) fn marks_from(&self, in_source: &[Lit]) -> Vec<Lit> {
        let lit = self.view.marks.iter().filter_map(|mark| {
            let source = mark.source?;
            let lit =
                in_source.get(in_source.partition_point(|lit| lit.span.end <= source.start))?;

            lit.span.contains(source).then_some(Lit { span: mark.span, ..*lit })
        });

        lit.collect()
    }

    fn is_label(&self, mark: &ViewMark) -> bool {
        let text = self.text(mark.span);
        let first = self.words_in(mark.span).first();

        first.is_some_and(|word| word.style == Style::Label) && !text.contains('\n')
    }
}

impl Trace {
    fn new(origin: Origin, provenance: &Provenance, map: &SourceMap) -> Trace {
        let locate = |origin: Origin| map.span(provenance.item_of(origin.frame), origin.range);

        Trace {
            source: locate(origin).unwrap_or_default(),
            calls: provenance.call_chain(origin).skip(1).filter_map(locate).collect(),
            parent: origin.parent,
        }
    }
}

fn merged_by_node(provenance: &Provenance) -> HashMap<NodeId, Vec<Origin>> {
    let mut merged: HashMap<_, Vec<_>> = HashMap::default();

    for &(node, origin) in &provenance.merged {
        merged.entry(node).or_default().push(origin);
    }
    merged
}
