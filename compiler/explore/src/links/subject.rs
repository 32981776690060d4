//! What the user means by pointing at some text, and how other nodes stand to it by their ranges.

use strata_base::{HashMap, Span};
use strata_driver::Layer;

use super::page::{Node, Trace};
use super::{Light, Linker, Shown, Target};

#[derive(Default)]
pub(super) struct Subject {
    pub traces: Vec<Trace>,
    /// The mark that was pointed at, if it is in a listing.
    pub mark: Option<(Shown, usize)>,
    /// The token that was pointed at, if it is in the source.
    pub token: Option<Span>,
    /// For a name or a constant, the expression that it is an operand of.
    around: Option<Span>,
    /// Indexes into `traces` by source, since a much-used constant can have thousands.
    by_source: HashMap<Span, Vec<usize>>,
}

/// With more origins than this, the parts of the rest are not looked for.
const MOST_ORIGINS_WITH_PARTS: usize = 16;

impl Subject {
    pub fn of(target: &Target, linker: &Linker) -> Option<Subject> {
        let Span { start, end } = target.span;

        let Some(shown) = &target.shown else {
            return match start < end {
                true => Some(Subject::expression(target.span, linker)),
                false => Subject::under_caret(start, linker),
            };
        };

        let page = linker.page(shown)?;
        let index = page.mark_at(start)?;

        if shown.layer == Layer::Tokens {
            return Subject::under_caret(page.view.marks[index].source?.start, linker);
        }

        let traces = page.nodes(&linker.compilation.map)[index].traces.clone();

        Some(Subject { mark: Some((shown.clone(), index)), ..Subject::new(traces, linker) })
    }

    /// The smallest expression that holds the token after a caret, or else the one before it.
    fn under_caret(offset: u32, linker: &Linker) -> Option<Subject> {
        let token = linker.compilation.map.token_at(offset)?;
        let smallest = smallest(linker.syntax()?.sources().filter(|span| span.contains(token)))?;

        Some(Subject { token: Some(token), ..Subject::expression(smallest, linker) })
    }

    fn expression(source: Span, linker: &Linker) -> Subject {
        Subject::new(vec![Trace { source, ..Trace::default() }], linker)
    }

    fn new(traces: Vec<Trace>, linker: &Linker) -> Subject {
        let mut by_source: HashMap<_, Vec<_>> = HashMap::default();

        for (index, trace) in traces.iter().enumerate() {
            by_source.entry(trace.source).or_default().push(index);
        }

        let around = around_leaf(traces[0].source, linker);

        Subject { traces, around, by_source, ..Subject::default() }
    }

    pub fn source(&self) -> Option<Span> {
        Some(self.traces[0].source).filter(|span| span.start < span.end)
    }

    /// Whether an origin is one of the subject's own.
    pub fn has(&self, trace: &Trace) -> bool {
        self.is_at(trace.source, &trace.calls)
    }

    /// The strongest light that any origin of a node earns.
    pub fn light_of(&self, node: &Node) -> Option<Light> {
        let traces = node.traces.iter().filter(|_| !node.is_label);

        traces.filter_map(|trace| self.light_of_trace(trace)).min()
    }

    pub fn light_around(&self, node: &Node) -> Option<Light> {
        let is_around = node.traces.iter().any(|trace| Some(trace.source) == self.around);

        (is_around && !node.is_label).then_some(Light::Around)
    }

    fn light_of_trace(&self, trace: &Trace) -> Option<Light> {
        // Inlined code stands for its own expression, and also for each call that it came through.
        let places = || {
            let calls = trace.calls.iter().enumerate();

            std::iter::once((trace.source, trace.calls.as_slice()))
                .chain(calls.map(|(index, &call)| (call, &trace.calls[index + 1..])))
        };
        let mut own = self.traces.iter().take(MOST_ORIGINS_WITH_PARTS);
        let holds = |own: &Trace| {
            places().any(|(span, calls)| {
                span.start < span.end && own.source.contains(span) && agree(&own.calls, calls)
            })
        };

        if places().any(|(span, calls)| self.is_at(span, calls)) {
            Some(Light::Exact)
        } else if own.clone().any(holds) {
            Some(Light::Part)
        } else {
            own.any(|own| own.calls.contains(&trace.source)).then_some(Light::Call)
        }
    }

    fn is_at(&self, source: Span, calls: &[Span]) -> bool {
        let mut here = self.by_source.get(&source).into_iter().flatten();

        here.any(|&index| agree(&self.traces[index].calls, calls))
    }
}

/// Whether two lists of calls can be the same copy of a body. A shorter list just says less.
fn agree(one: &[Span], other: &[Span]) -> bool {
    one.iter().zip(other).all(|(one, other)| one == other)
}

fn around_leaf(leaf: Span, linker: &Linker) -> Option<Span> {
    if linker.compilation.map.token_at(leaf.start) != Some(leaf) {
        return None;
    }

    smallest(linker.syntax()?.sources().filter(|&span| span.contains(leaf) && span != leaf))
}

fn smallest(spans: impl Iterator<Item = Span>) -> Option<Span> {
    spans.min_by_key(|span| span.end - span.start)
}
