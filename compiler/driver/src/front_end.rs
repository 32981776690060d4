//! From a checked program to first-order code: one instance at a time, from a work list.

use strata_base::{Diagnostic, IndexMap, Journal, Name, Place};
use strata_hir::{Program, Type};
use strata_knf::{self as knf, Instance, MAX_INSTANCES, Monomorphic};

use crate::Layer;
use crate::measure::Stopwatch;

/// One function at one list of type arguments.
pub struct Instantiated {
    pub instance: Instance,
    pub monomorphic: Monomorphic,
    /// After closure conversion: the function, and then those that were lifted out of it.
    pub closures: knf::Code,
}

impl Instantiated {
    /// Whether a function is this instance, or was lifted out of it.
    pub fn holds(&self, function: &str) -> bool {
        self.closures.functions.iter().any(|lifted| lifted.name == function)
    }
}

pub type Instances = IndexMap<Name, Instantiated>;

type Error = Box<Diagnostic<Place>>;

/// Every function of the program, with the instances of the generic ones in their place.
pub(crate) fn instantiate(program: &Program, stopwatch: &Stopwatch) -> Result<Instances, Error> {
    let mut work = WorkList { program, stopwatch, done: Instances::default(), generic_count: 0 };

    for function in program.functions.values().filter(|it| it.type_parameters.is_empty()) {
        work.add(Instance { function: function.name.clone(), type_arguments: Vec::new() })?;
    }
    work.add_needs_from(0)?;

    // A generic function that nothing uses is shown at `Int`, so that it has every layer too.
    let used = work.done.values().map(|done| done.instance.function.clone());
    let used: strata_base::HashSet<Name> = used.collect();

    for function in program.functions.values().filter(|it| !used.contains(&it.name)) {
        let type_arguments = vec![Type::Int; function.type_parameters.len()];
        let first = work.done.len();

        work.add(Instance { function: function.name.clone(), type_arguments })?;
        work.add_needs_from(first)?;
    }

    let place_in_source =
        |done: &Instantiated| program.functions.get_index_of(&done.instance.function);
    work.done.sort_by_cached_key(|_, done| place_in_source(done));

    Ok(work.done)
}

struct WorkList<'a> {
    program: &'a Program,
    stopwatch: &'a Stopwatch,
    done: Instances,
    generic_count: usize,
}

impl WorkList<'_> {
    fn add(&mut self, instance: Instance) -> Result<(), Error> {
        let name = instance.name();

        if self.done.contains_key(&name) {
            return Ok(());
        }

        let generic = &self.program.functions[&instance.function];
        let (monomorphic, normal) = self.stopwatch.time(Layer::Knf, || {
            let monomorphic =
                knf::monomorphise(generic, &instance.type_arguments, &mut Journal::off())?;
            let normal = knf::normalise(&monomorphic, &mut Journal::off());

            Ok::<_, Error>((monomorphic, normal))
        })?;

        let convert = || knf::convert_closures(normal, &mut Journal::off());
        let closures = self.stopwatch.time(Layer::Closures, convert);

        self.generic_count += usize::from(instance.is_generic());
        self.done.insert(name, Instantiated { instance, monomorphic, closures });
        Ok(())
    }

    /// Adds what the instances from `next` on mention, and what those mention in turn.
    fn add_needs_from(&mut self, mut next: usize) -> Result<(), Error> {
        while let Some((_, done)) = self.done.get_index(next) {
            let needs = done.monomorphic.needs.iter().filter(|need| need.instance.is_generic());

            for need in needs.cloned().collect::<Vec<_>>() {
                self.add(need.instance.clone())?;

                if self.generic_count > MAX_INSTANCES {
                    return Err(need.too_many_instances().into());
                }
            }
            next += 1;
        }
        Ok(())
    }
}
