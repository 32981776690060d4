//! The functions of a program, and where each stands in the source.

use strata_base::{Name, Origin, Span};
use strata_tir::ENTRY_POINT;

use crate::Compilation;
use crate::compilation::Checked;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FunctionEntry {
    pub name: Name,
    /// The top-level item that holds its text.
    pub item: Name,
    /// `None` for a function that the compiler invented.
    pub span: Option<Span>,
}

impl Compilation {
    /// Every function that has code: instances of generic ones and local ones too, in source order.
    pub fn functions(&self) -> Vec<FunctionEntry> {
        let entry = |name: &Name, item: &Name, origin: Origin| FunctionEntry {
            name: name.clone(),
            item: item.clone(),
            span: self.map.span(item, origin.range).filter(|_| origin.invention.is_none()),
        };

        match &self.checked {
            Some(Checked::Mbt { instances, .. }) => {
                let codes = instances.values().map(|instance| &instance.closures);
                let written = codes.flat_map(|code| {
                    code.functions.iter().map(|it| entry(&it.name, &code.item, it.node.origin))
                });
                let start = Name::new_static(ENTRY_POINT);

                written
                    .chain([FunctionEntry { name: start.clone(), item: start, span: None }])
                    .collect()
            }
            Some(Checked::Tir(module)) => module
                .functions
                .iter()
                .map(|it| entry(&it.name, &it.provenance.item, it.origin))
                .collect(),
            Some(Checked::Asm) | None => Vec::new(),
        }
    }

    /// The innermost function whose text holds an offset. Of a generic one, the first instance.
    pub fn function_at(&self, offset: u32) -> Option<Name> {
        let caret = Span { start: offset, end: offset };
        let around = self.functions().into_iter().filter_map(|function| {
            let span = function.span.filter(|span| span.contains(caret))?;

            Some((span.end - span.start, function.name))
        });

        around.min_by_key(|&(length, _)| length).map(|(_, name)| name)
    }
}
