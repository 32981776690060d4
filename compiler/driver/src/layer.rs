//! The layers that can be looked at, and the printing of each.

use strata_base::{Journal, Listing, Provenance, keywords};
use strata_emit::{Part, Program};
use strata_tir::{self as tir, Binds};
use {strata_hir as hir, strata_knf as knf};

use crate::compilation::Checked;
use crate::front_end::Instantiated;
use crate::middle::{Code, Unit};
use crate::{Compilation, View};

keywords! {
    pub enum Layer {
        Tokens = "tokens",
        Ast = "ast",
        Hir = "hir",
        Knf = "knf",
        Closures = "closures",
        Tir = "tir",
        /// The TIR's control-flow graph, for Graphviz.
        Dot = "dot",
        /// Machine IR as instruction selection leaves it, on virtual registers.
        Mir = "mir",
        /// Machine IR after register allocation and the steps that follow it.
        Allocated = "allocated",
        Asm = "asm",
        C = "c",
        Llvm = "llvm",
    }
}

impl Compilation {
    /// A layer of one function or of the whole program, if the compiler got that far.
    ///
    /// Above closure conversion a local function is part of its owner, which is shown whole.
    pub fn view(&self, layer: Layer, function: Option<&str>) -> Option<View> {
        Printer::new(self, Listing::new()).print(layer, function)
    }

    /// The text of a layer of the whole program.
    pub fn emit(&self, layer: Layer) -> Option<String> {
        Printer::new(self, Listing::text_only()).print(layer, None).map(|view| view.text)
    }
}

struct Printer<'a> {
    compilation: &'a Compilation,
    blank: Listing,
    view: View,
}

impl<'a> Printer<'a> {
    fn new(compilation: &'a Compilation, blank: Listing) -> Self {
        Printer { compilation, blank, view: View::default() }
    }

    fn print(mut self, layer: Layer, function: Option<&str>) -> Option<View> {
        let item = match function {
            Some(name) => {
                Some(self.compilation.functions().into_iter().find(|it| it.name == name)?.item)
            }
            None => None,
        };

        match layer {
            Layer::Tokens | Layer::Ast => self.syntax(layer, item.as_deref())?,
            Layer::Hir => self.hir(item.as_deref())?,
            Layer::Knf | Layer::Closures => self.normal_forms(layer, function)?,
            Layer::Tir | Layer::Mir | Layer::Allocated | Layer::Asm => {
                self.code(layer, function)?
            }
            Layer::Dot => self.graph(function)?,
            Layer::C => self.translation(strata_emit::c, function)?,
            Layer::Llvm => self.translation(strata_emit::llvm, function)?,
        }
        Some(self.view)
    }

    fn syntax(&mut self, layer: Layer, only: Option<&str>) -> Option<()> {
        let source = self.compilation.source();
        let syntax = self.compilation.syntax.as_ref()?;

        for (item, tokens) in syntax.items.iter().zip(&syntax.tokens) {
            if only.is_none_or(|key| item.key == key) {
                self.add(&Provenance::new(item.key.clone()), |out| match layer {
                    Layer::Tokens => strata_syntax::print_tokens(source, tokens, out),
                    _ => strata_syntax::print_ast(item, out),
                });
            }
        }
        Some(())
    }

    fn hir(&mut self, only: Option<&str>) -> Option<()> {
        let Some(Checked::Mbt { program, .. }) = &self.compilation.checked else { return None };

        for function in program.functions.values() {
            if only.is_none_or(|name| function.name == name) {
                self.add(&Provenance::new(function.name.clone()), |out| {
                    hir::print(function, &program.types, out);
                });
            }
        }
        Some(())
    }

    fn normal_forms(&mut self, layer: Layer, only: Option<&str>) -> Option<()> {
        let Some(Checked::Mbt { program, instances }) = &self.compilation.checked else {
            return None;
        };

        for instance in instances.values().filter(|it| only.is_none_or(|name| it.holds(name))) {
            let Instantiated { monomorphic, closures, .. } = instance;

            self.add(&Provenance::new(closures.item.clone()), |out| match layer {
                Layer::Knf => {
                    knf::print(
                        &knf::normalise(monomorphic, &mut Journal::off()),
                        &program.types,
                        out,
                    );
                }
                _ => knf::print(closures, &program.types, out),
            });
        }
        Some(())
    }

    fn code(&mut self, layer: Layer, only: Option<&str>) -> Option<()> {
        let code = self.compilation.code()?;

        for unit in units(code, only) {
            if layer == Layer::Tir {
                let function = &unit.optimised;
                self.add(&function.provenance, |out| {
                    tir::print_function(function, Binds::Hidden, out)
                });
                continue;
            }

            let function =
                if layer == Layer::Mir { code.selected(unit) } else { code.machine(unit) };
            self.add(&function.provenance, |out| match layer {
                Layer::Asm => strata_riscv::print_function(function, out),
                _ => strata_mir::print(function, &strata_riscv::TARGET, out),
            });
        }

        let print_data = match layer {
            Layer::Tir => tir::print_data,
            Layer::Asm => strata_riscv::print_data,
            _ => return Some(()),
        };

        for data in code.data.values().filter(|_| only.is_none()) {
            self.add(&Provenance::new(data.item.clone()), |out| print_data(data, out));
        }
        Some(())
    }

    fn translation(
        &mut self,
        translate: fn(&Program, &Listing) -> Vec<Part>,
        only: Option<&str>,
    ) -> Option<()> {
        let compilation = self.compilation;
        let code = compilation.code()?;

        let program = Program {
            functions: units(code, only).map(|unit| &unit.optimised).collect(),
            data: code.data.values().filter(|_| only.is_none()).collect(),
            is_as_lowered: matches!(compilation.checked, Some(Checked::Mbt { .. }))
                && !compilation.options.optimises_tir(),
        };

        for part in translate(&program, &self.blank) {
            self.view.append(&part.listing, &part.provenance, &compilation.map);
        }
        Some(())
    }

    fn graph(&mut self, only: Option<&str>) -> Option<()> {
        let code = self.compilation.code()?;

        self.view.text = tir::dot(units(code, only).map(|unit| &unit.optimised));
        Some(())
    }

    fn add(&mut self, provenance: &Provenance, print: impl FnOnce(&mut Listing)) {
        let mut listing = self.blank.clone();

        print(&mut listing);
        self.view.append(&listing, provenance, &self.compilation.map);
    }
}

fn units<'a>(code: &'a Code, only: Option<&'a str>) -> impl Iterator<Item = &'a Unit> {
    code.units.values().filter(move |unit| only.is_none_or(|name| unit.optimised.name == name))
}
