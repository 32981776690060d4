//! TIR as C11.
//!
//! Blocks become labels, slots and phis become variables, and a value that is used once is written
//! where it is used. Every pointer is a `void *` that is cast to a struct to reach a field. Where
//! a C operator has undefined cases, a small function that has none stands in for it.

mod data;
mod expression;
mod folding;
mod function;
mod helpers;
mod names;
mod records;
mod spelling;

use strata_base::arithmetic::Type;
use strata_base::{HashMap, HashSet, IndexSet, Listing, Name};
use strata_runtime::{Builtin, Effect};
use strata_tir::{Callee, Datum, ENTRY_POINT, Function, Op};

use self::names::Symbols;
use self::records::Records;
use self::spelling::{DIALECT, declarator, prototype, type_name};
use crate::program::instructions;
use crate::writer::Writer;
use crate::{Part, Program};

const PRELUDE: &str = "\
// cc -std=c11 -ffp-contract=off program.c runtime.c -lm

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>";

/// What the translation of any function or data may consult, and what it asks to be declared.
struct Context<'a> {
    symbols: Symbols,
    records: Records,
    global_types: HashMap<&'a Name, Type>,
    data_names: HashSet<&'a Name>,
    mentioned: HashSet<&'a Name>,
    builtins: IndexSet<Builtin>,
    helpers: IndexSet<String>,
}

/// Each listing starts as a copy of `blank`.
pub fn c(program: &Program, blank: &Listing) -> Vec<Part> {
    let mut context = Context::new(program);

    let functions: Vec<_> =
        program.functions.iter().map(|it| function::translate(it, &mut context, blank)).collect();
    let data = data::translate(&program.data, &mut context, blank);

    // A function that is shown alone needs only what explains it.
    let is_whole = program.functions.iter().any(|function| function.name == ENTRY_POINT);
    let mut paragraphs = context.records.definitions();

    if is_whole {
        let prototypes = program.functions.iter().map(|function| context.prototype(function));

        paragraphs.insert(0, PRELUDE.into());
        paragraphs.push(prototypes.collect());
    }
    paragraphs.push(context.builtins.into_iter().map(builtin_prototype).collect());
    paragraphs.extend(context.helpers);

    let support = paragraphs.iter().map(|text| Writer::support(&DIALECT, blank, text));
    support.chain(data).chain(functions).collect()
}

impl<'a> Context<'a> {
    fn new(program: &Program<'a>) -> Context<'a> {
        let mut mentioned: HashSet<_> =
            program.functions.iter().flat_map(|it| mentions(it)).collect();

        for datum in program.data.iter().flat_map(|data| &data.contents) {
            if let Datum::Address(name) = datum {
                mentioned.insert(name);
            }
        }

        let mut global_types = program.global_types();
        for data in &program.data {
            if global_types
                .get(&data.name)
                .is_some_and(|ty| data.contents != [Datum::Zeros(ty.bytes())])
            {
                global_types.remove(&data.name);
            }
        }

        Context {
            symbols: Symbols::default(),
            records: Records::new(program),
            global_types,
            data_names: program.data.iter().map(|data| &data.name).collect(),
            mentioned,
            builtins: IndexSet::default(),
            helpers: IndexSet::default(),
        }
    }

    fn prototype(&mut self, function: &Function) -> String {
        let signature = &function.signature;
        let parameters = signature.parameters.iter().map(|&ty| type_name(ty).to_owned());
        let call = prototype(&self.symbols.get(&function.name), parameters);

        format!("{}{};\n", self.linkage(&function.name), declarator(signature.result, &call))
    }

    fn linkage(&self, name: &Name) -> &'static str {
        match self.mentioned.contains(name) {
            _ if name == ENTRY_POINT => "",
            true => "static ",
            false => "__attribute__((unused)) static ",
        }
    }
}

/// The other functions and the data that a function names.
fn mentions(function: &Function) -> impl Iterator<Item = &Name> {
    let nodes = instructions(function).flat_map(|value| function.operands(value).chain([value]));

    let symbols =
        nodes.filter_map(|value| match (function[value].op, function[value].op.callee()) {
            (Op::Address(symbol), _) | (_, Some(Callee::Function(symbol))) => {
                Some(&function[symbol])
            }
            _ => None,
        });
    symbols.filter(|&name| *name != function.name)
}

fn builtin_prototype(builtin: Builtin) -> String {
    let parameters = builtin.parameters().iter().map(|&ty| type_name(ty).to_owned());
    let qualifier = if builtin.effect() == Effect::Traps { "_Noreturn " } else { "" };

    format!(
        "{qualifier}{};\n",
        declarator(builtin.result(), &prototype(builtin.name(), parameters))
    )
}
