//! A function as it stands between two steps.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use strata_base::dot::Graph;
use strata_base::{Listing, Name, Provenance};
use strata_driver::{Checked, Compilation, Layer};
use strata_syntax::ast;
use {strata_hir as hir, strata_knf as knf, strata_mir as mir, strata_tir as tir};

/// Above closure conversion a local function is part of its owner, which is held whole.
#[derive(Clone)]
pub enum Form {
    /// The key of an item.
    Ast(Name),
    Hir(Arc<hir::Function>),
    Monomorphic(knf::Monomorphic),
    Knf(knf::Code),
    Closures(knf::Code),
    Tir(tir::Function),
    /// Each step of the back end may read the TIR that the code was selected from.
    Mir {
        function: mir::Function,
        source: Rc<tir::Function>,
    },
}

impl Form {
    pub fn tir(&self) -> Option<&tir::Function> {
        if let Form::Tir(function) = self { Some(function) } else { None }
    }

    pub fn mir(&self) -> Option<&mir::Function> {
        if let Form::Mir { function, .. } = self { Some(function) } else { None }
    }

    pub fn layer(&self) -> Layer {
        match self {
            Form::Ast(_) => Layer::Ast,
            Form::Hir(_) | Form::Monomorphic(_) => Layer::Hir,
            Form::Knf(_) => Layer::Knf,
            Form::Closures(_) => Layer::Closures,
            Form::Tir(_) => Layer::Tir,
            Form::Mir { .. } => Layer::Mir,
        }
    }

    /// Whether the nodes of the form after this one keep their ids.
    pub(super) fn shares_ids_with(&self, next: &Form) -> bool {
        self.layer() == next.layer() || next.layer() == Layer::Closures
    }

    pub(super) fn graph(&self) -> Option<Graph> {
        let machine = || self.mir().map(|function| mir::graph(function, &strata_riscv::TARGET));

        self.tir().map(tir::graph).or_else(machine)
    }

    pub fn provenance(&self) -> Cow<'_, Provenance> {
        let item = match self {
            Form::Tir(function) => return Cow::Borrowed(&function.provenance),
            Form::Mir { function, .. } => return Cow::Borrowed(&function.provenance),
            Form::Ast(key) => key,
            Form::Hir(function) => &function.name,
            Form::Monomorphic(instance) => &instance.item,
            Form::Knf(code) | Form::Closures(code) => &code.item,
        };

        Cow::Owned(Provenance::new(item.clone()))
    }

    pub fn listing(&self, compilation: &Compilation) -> Listing {
        let types = || &checked_program(compilation).types;
        let mut listing = Listing::new();
        let out = &mut listing;

        match self {
            Form::Ast(key) => strata_syntax::print_ast(item(compilation, key), out),
            Form::Hir(function) => hir::print(function, types(), out),
            Form::Monomorphic(instance) => hir::print(&instance.function, types(), out),
            Form::Knf(code) | Form::Closures(code) => knf::print(code, types(), out),
            Form::Tir(function) => tir::print_function(function, tir::Binds::Hidden, out),
            Form::Mir { function, .. } => mir::print(function, &strata_riscv::TARGET, out),
        }
        listing
    }
}

pub(super) fn checked_program(compilation: &Compilation) -> &hir::Program {
    match &compilation.checked {
        Some(Checked::Mbt { program, .. }) => program,
        _ => unreachable!("only MiniMoonBit has forms above TIR"),
    }
}

pub(super) fn item<'a>(compilation: &'a Compilation, key: &Name) -> &'a ast::Item {
    let mut items = compilation.syntax.iter().flat_map(|syntax| &syntax.items);

    items.find(|item| item.key == *key).expect("the function was parsed from an item")
}
