//! Links between layers: given some text in one, which text in each other is the same thing.
//!
//! Every node knows its source range, so ranges do most of the work. A node with the same range
//! as the subject *is* the subject, and one whose range lies inside is a part of it. Inlined code
//! has the range of each call that it came through as well, and merged code has several origins.
//!
//! One expression often becomes several nodes, all with its range: `a[i]` is a check and some
//! loads. Parent ids tell those apart, so that the check leads only to its own branch.

mod lineage;
mod mentions;
mod page;
mod paint;
mod subject;

use std::cell::RefCell;
use std::rc::Rc;

use strata_base::{HashMap, Name, Span, keywords};
use strata_driver::{Compilation, Layer};

use self::page::Node;
pub use self::page::Page;
use self::subject::Subject;

keywords! {
    /// What a piece of text has to do with the subject.
    pub enum Light {
        Exact = "exact",
        Part = "part",
        /// A call that the subject was inlined through.
        Call = "call",
        /// The code that uses a name or a constant which has no code of its own.
        Around = "around",
        Definition = "definition",
        Use = "use",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lit {
    pub span: Span,
    pub light: Light,
}

/// A layer of one function, or of the whole program.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shown {
    pub layer: Layer,
    pub function: Option<Name>,
}

/// Some text of a listing, or with no `shown`, of the source. An empty span is a caret.
#[derive(Clone, Debug)]
pub struct Target {
    pub shown: Option<Shown>,
    pub span: Span,
}

/// What to light in one text. Each list is in order, with no overlaps.
#[derive(Debug, Default)]
pub struct Lights {
    pub nodes: Vec<Lit>,
    /// Where the value or label that is pointed at is defined and used.
    pub mentions: Vec<Lit>,
    /// The source expression that the target stands for.
    pub source: Option<Span>,
}

/// Answers questions about one compilation, and keeps each listing that it has printed.
pub struct Linker {
    compilation: Rc<Compilation>,
    pages: RefCell<HashMap<Shown, Option<Rc<Page>>>>,
}

impl Linker {
    pub fn new(compilation: Rc<Compilation>) -> Linker {
        Linker { compilation, pages: RefCell::default() }
    }

    pub fn compilation(&self) -> &Compilation {
        &self.compilation
    }

    pub fn page(&self, shown: &Shown) -> Option<Rc<Page>> {
        let print = || self.compilation.view(shown.layer, shown.function.as_deref());
        let mut pages = self.pages.borrow_mut();

        pages.entry(shown.clone()).or_insert_with(|| print().map(Page::new).map(Rc::new)).clone()
    }

    /// What belongs with a target in a listing, or with no `shown`, in the source.
    ///
    /// There is no answer if the target is on nothing, such as a comment or a blank line.
    pub fn lights(&self, target: &Target, shown: Option<&Shown>) -> Option<Lights> {
        let subject = Subject::of(target, self)?;

        let nodes = match shown {
            None => self.in_source(&subject),
            Some(shown) if shown.layer == Layer::Tokens => {
                self.page(shown)?.marks_from(&self.in_source(&subject))
            }
            Some(shown) => self.in_listing(&subject, shown)?,
        };

        Some(Lights {
            nodes,
            mentions: mentions::find(self, target, &subject, shown).unwrap_or_default(),
            source: subject.source(),
        })
    }

    fn in_source(&self, subject: &Subject) -> Vec<Lit> {
        let mut lit = Vec::new();

        for trace in &subject.traces {
            lit.push(Lit { span: trace.source, light: Light::Exact });
            lit.extend(trace.calls.iter().map(|&span| Lit { span, light: Light::Call }));
        }

        if let Some(syntax) = self.syntax() {
            let is_part = |&span: &Span| {
                subject.traces.iter().any(|it| it.source.contains(span) && it.source != span)
            };
            let parts = syntax.sources().filter(is_part);

            lit.extend(parts.map(|span| Lit { span, light: Light::Part }));
        }

        paint::flatten(lit)
    }

    fn in_listing(&self, subject: &Subject, shown: &Shown) -> Option<Vec<Lit>> {
        let page = self.page(shown)?;
        let nodes = page.nodes(&self.compilation.map);

        let mut lights: Vec<_> = nodes.iter().map(|node| subject.light_of(node)).collect();
        lineage::sharpen(&mut lights, subject, shown, self);
        soften_invented(&mut lights, nodes);

        if let Some((_, index)) = subject.mark.as_ref().filter(|(pointed, _)| pointed == shown) {
            lights[*index] = Some(Light::Exact);
        }

        if lights.iter().all(Option::is_none) {
            lights = nodes.iter().map(|node| subject.light_around(node)).collect();
        }

        Some(paint::marks(&page.view.marks, &lights))
    }

    /// The first layer of the program, whose nodes divide the source into expressions.
    fn syntax(&self) -> Option<Rc<Page>> {
        let layer = if self.compilation.syntax.is_some() { Layer::Ast } else { Layer::Tir };

        self.page(&Shown { layer, function: None })
    }
}

/// A constant or a spill has the range of the instruction that needs it, but is only in its service.
fn soften_invented(lights: &mut [Option<Light>], nodes: &[Node]) {
    let exact = lights.iter_mut().zip(nodes).filter(|(light, _)| **light == Some(Light::Exact));
    let (invented, written): (Vec<_>, Vec<_>) = exact.partition(|(_, node)| node.is_invented);

    for (light, _) in invented.into_iter().filter(|_| !written.is_empty()) {
        *light = Some(Light::Part);
    }
}
