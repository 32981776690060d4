//! The program as TIR: lowered, optimised, and given to the back end a function at a time.

use std::cell::OnceCell;

use strata_base::{HashSet, IndexMap, Journal, Message, Name, message};
use strata_hir::Program;
use strata_opt::{Facts, Pass};
use strata_tir::{self as tir, Data, ENTRY_POINT, Module};
use strata_wording::word;

use crate::front_end::Instances;
use crate::measure::Stopwatch;
use crate::{Layer, Options, back_end};

pub struct Code {
    /// In source order. Functions that are never called are here too, to be looked at.
    pub units: IndexMap<Name, Unit>,
    pub data: IndexMap<Name, Data>,
    pub facts: Facts,
    options: Options,
    /// Times the back end.
    pub(crate) stopwatch: Stopwatch,
}

pub struct Unit {
    pub optimised: tir::Function,
    selected: OnceCell<strata_mir::Function>,
    machine: OnceCell<strata_mir::Function>,
}

pub(crate) fn lower(program: &Program, instances: &Instances) -> Module {
    let written = instances.values().flat_map(|instance| {
        let code = &instance.closures;

        code.functions
            .iter()
            .map(|it| strata_lower::lower(code, it, &program.types, &mut Journal::off()))
    });

    let mut module = Module::default();

    for lowered in written.chain([strata_lower::entry_point(program)]) {
        module.functions.push(lowered.function);
        module.data.extend(lowered.data);
    }
    module
}

impl Code {
    pub fn optimise(mut module: Module, options: &Options) -> Code {
        if options.verify {
            assert_valid("lowering", &tir::verify_module(&module));
        }

        let stop = options.passes_until_stop().map(|passes| (passes, module.functions.clone()));

        let facts =
            strata_opt::optimise(&mut module, &options.passes(), |pass: &Pass, function| {
                if options.verify {
                    assert_valid(pass.name, &tir::verify_function(function));
                }
            });

        // A shorter list of passes would change what is known of callees, and so what is inlined.
        // To give the code as it stood, the first passes run again with the facts of the whole list.
        if let Some((passes, first_forms)) = stop {
            module.functions = first_forms;

            for function in &mut module.functions {
                let context = facts.context(&function.name);

                for pass in &passes {
                    pass.run(function, &context, &mut Journal::off());
                }
            }
        }

        let unit = |optimised: tir::Function| {
            (
                optimised.name.clone(),
                Unit { optimised, selected: OnceCell::new(), machine: OnceCell::new() },
            )
        };

        Code {
            units: module.functions.into_iter().map(unit).collect(),
            data: module.data.into_iter().map(|data| (data.name.clone(), data)).collect(),
            facts,
            options: options.clone(),
            stopwatch: Stopwatch::new(options.clock),
        }
    }

    /// A function's Machine IR on virtual registers, as the allocator is given it.
    pub fn selected<'a>(&self, unit: &'a Unit) -> &'a strata_mir::Function {
        unit.selected.get_or_init(|| back_end::select(&unit.optimised, &self.options))
    }

    /// A function's finished Machine IR.
    pub fn machine<'a>(&self, unit: &'a Unit) -> &'a strata_mir::Function {
        let (source, options) = (&unit.optimised, &self.options);

        unit.machine.get_or_init(|| {
            let selected = self.stopwatch.time(Layer::Mir, || back_end::select(source, options));

            self.stopwatch.time(Layer::Allocated, || back_end::finish(selected, source, options))
        })
    }

    /// The names of the functions and data that one function leads to.
    pub fn reachable_from(&self, root: &str) -> HashSet<Name> {
        let mut reached = HashSet::default();
        let mut pending = vec![Name::new(root)];

        while let Some(name) = pending.pop() {
            if reached.insert(name.clone()) {
                let in_function =
                    self.units.get(&name).map(|it| strata_opt::mentions(&it.optimised));
                let in_data = self.data.get(&name).map(strata_opt::addresses_in);

                pending.extend(in_function.or(in_data).unwrap_or_default());
            }
        }
        reached
    }
}

/// Why hand-written TIR cannot be run.
pub(crate) fn no_entry_point() -> Message {
    message!("driver-no-entry-point", name = ENTRY_POINT)
}

fn assert_valid(step: &str, failures: &[strata_base::Diagnostic<strata_base::Place>]) {
    if let Some(failure) = failures.first() {
        panic!("`{step}` broke `{}`: {}", failure.at.item, word(&failure.headline));
    }
}
