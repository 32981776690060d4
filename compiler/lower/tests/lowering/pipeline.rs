//! A small driver, which checks on the way what must hold of every program.

use strata_base::{Diagnostic, HashSet, IndexSet, Journal, Listing, NodeId, Place};
use strata_hir::{Program, TypeDefinitions};
use strata_knf::{Code, Instance, MAX_INSTANCES, convert_closures, monomorphise, normalise};
use strata_lower::{Lowered, entry_point, lower};
use strata_tir::{Binds, Module};

#[derive(Default)]
pub struct Compiled {
    pub types: TypeDefinitions,
    pub normal: Vec<Code>,
    pub converted: Vec<Code>,
    pub module: Module,
    /// Every reason that was recorded, in words.
    pub reasons: Vec<String>,
}

pub fn compile(source: &str) -> Compiled {
    try_compile(source).expect("the program is within the limits")
}

pub fn try_compile(source: &str) -> Result<Compiled, Box<Diagnostic<Place>>> {
    let program = check(source);
    let mut journal = Journal::recording();
    let mut compiled = Compiled { types: program.types.clone(), ..Compiled::default() };

    let plain = program.functions.values().filter(|function| function.type_parameters.is_empty());
    let mut instances: IndexSet<Instance> =
        plain.map(|it| Instance { function: it.name.clone(), type_arguments: vec![] }).collect();
    let most_instances = instances.len() + MAX_INSTANCES;

    while let Some(next) = instances.get_index(compiled.normal.len()) {
        let generic = &program.functions[&next.function];
        let instance = monomorphise(generic, &next.type_arguments, &mut journal)?;

        for need in &instance.needs {
            if instances.insert(need.instance.clone()) && instances.len() > most_instances {
                return Err(Box::new(need.too_many_instances()));
            }
        }

        let normal = normalise(&instance, &mut journal);
        compiled.converted.push(convert_closures(normal.clone(), &mut journal));
        compiled.normal.push(normal);
    }

    for code in &compiled.converted {
        for function in &code.functions {
            link(&mut compiled.module, lower(code, function, &program.types, &mut journal));
        }
    }

    link(&mut compiled.module, entry_point(&program));
    compiled.reasons = journal.notes.iter().map(|it| strata_wording::word(&it.reason)).collect();
    compiled.verify();

    Ok(compiled)
}

fn check(source: &str) -> Program {
    let parsed = strata_syntax::parse(source);
    assert_eq!(parsed.diagnostics, []);

    let checked = strata_hir::check(&parsed.items);
    checked.program.unwrap_or_else(|| panic!("{:?}", checked.diagnostics))
}

fn link(module: &mut Module, lowered: Lowered) {
    module.functions.push(lowered.function);

    for data in lowered.data {
        if module.data.iter().all(|other| other.name != data.name) {
            module.data.push(data);
        }
    }
}

impl Compiled {
    fn verify(&self) {
        let failures = strata_tir::verify_module(&self.module);
        let failures: Vec<_> =
            failures.iter().map(|it| strata_wording::word(&it.headline)).collect();
        assert!(failures.is_empty(), "{failures:#?}");

        for (normal, converted) in self.normal.iter().zip(&self.converted) {
            let above = marked_nodes(&self.listing(normal));
            let listing = self.listing(converted);
            marked_nodes(&listing);

            for mark in &listing.marks {
                let has_parent = mark.origin.parent.is_some_and(|parent| above.contains(&parent));
                assert!(has_parent, "`{}` has no parent", &listing.text[mark.span.range()]);
            }
        }
    }

    fn listing(&self, code: &Code) -> Listing {
        let mut out = Listing::new();

        strata_knf::print(code, &self.types, &mut out);
        out
    }

    pub fn text(&self, layer: &[Code]) -> String {
        layer.iter().map(|code| self.listing(code).text).collect::<Vec<_>>().join("\n")
    }

    pub fn tir(&self) -> String {
        let mut out = Listing::text_only();

        strata_tir::print_module(&self.module, Binds::Hidden, &mut out);
        out.text
    }
}

/// The nodes that a listing shows, each of which must lead back to source.
fn marked_nodes(listing: &Listing) -> HashSet<NodeId> {
    for mark in &listing.marks {
        let text = &listing.text[mark.span.range()];
        assert!(mark.origin.is_explained(), "`{text}` has no origin");
    }

    listing.marks.iter().map(|mark| mark.node).collect()
}
