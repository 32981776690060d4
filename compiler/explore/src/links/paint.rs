//! From lit ranges that nest to ranges that lie side by side, as a page draws them.

use std::cmp::Reverse;

use strata_base::Span;
use strata_driver::ViewMark;

use super::{Light, Lit};

/// The text of the lit marks. What is written inside an exact mark is a part of it.
pub(super) fn marks(marks: &[ViewMark], lights: &[Option<Light>]) -> Vec<Lit> {
    let mut exact_until = 0;

    let lit = marks.iter().zip(lights).filter_map(|(mark, &light)| {
        let light = light.or((mark.span.start < exact_until).then_some(Light::Part))?;

        if light == Light::Exact {
            exact_until = exact_until.max(mark.span.end);
        }
        Some(Lit { span: mark.span, light })
    });

    flatten(lit.collect())
}

/// Where ranges overlap the inner one shows, and of equal ones the strongest.
pub(super) fn flatten(mut nested: Vec<Lit>) -> Vec<Lit> {
    nested.sort_unstable_by_key(|lit| (lit.span.start, Reverse(lit.span.end), Reverse(lit.light)));

    let mut canvas = Canvas::default();

    for lit in nested {
        canvas.paint_up_to(lit.span.start);
        canvas.open.push(lit);
    }
    canvas.paint_up_to(u32::MAX);

    canvas.painted
}

#[derive(Default)]
struct Canvas {
    painted: Vec<Lit>,
    position: u32,
    /// The ranges that have begun, innermost last.
    open: Vec<Lit>,
}

impl Canvas {
    fn paint_up_to(&mut self, limit: u32) {
        while let Some(&Lit { span, light }) = self.open.last() {
            self.paint(span.end.min(limit), light);

            if span.end > limit {
                break;
            }
            self.open.pop();
        }
        self.position = limit;
    }

    fn paint(&mut self, end: u32, light: Light) {
        let start = self.position;

        if start >= end {
            return;
        }

        match self.painted.last_mut() {
            Some(last) if last.light == light && last.span.end == start => last.span.end = end,
            _ => self.painted.push(Lit { span: Span { start, end }, light }),
        }
        self.position = end;
    }
}
