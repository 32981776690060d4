//! Which regions of memory a call may read and write, as far as its caller can tell.

use serde::{Deserialize, Serialize};
use strata_base::{HashSet, Name};
use strata_runtime::Builtin;
use strata_tir::{Callee, Function, Op, RegionData, RegionKind};

use crate::Context;
use crate::effects::object_filled_by;

/// A longer list stands for every region, which keeps a program's summaries linear in size.
const MOST_NAMES: usize = 64;

/// It leaves out the stores that fill the callee's own new objects.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Footprint {
    pub reads: Regions,
    pub writes: Regions,
}

/// A set of regions that can change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Regions {
    /// Sorted.
    names: Vec<Name>,
    all_elements: bool,
    all: bool,
}

static UNKNOWN: Footprint = Footprint { reads: Regions::ALL, writes: Regions::ALL };
static NOTHING: Footprint = Footprint { reads: Regions::NONE, writes: Regions::NONE };
static COPIES_BUFFER: Footprint = Footprint { reads: Regions::ELEMENTS, writes: Regions::NONE };

impl Footprint {
    /// `function` is the callee's name, if the call is direct.
    pub(crate) fn of_call<'a>(
        callee: Callee,
        function: Option<&Name>,
        context: &Context<'a>,
    ) -> &'a Footprint {
        match callee {
            Callee::Builtin(Builtin::GrowBuffer) => &COPIES_BUFFER,
            Callee::Builtin(_) => &NOTHING,
            _ => function.and_then(|name| context.footprint(name)).unwrap_or(&UNKNOWN),
        }
    }

    /// That of mutually recursive functions, which is the same for them all.
    pub(crate) fn of_group(group: &[&Function], context: &Context) -> Footprint {
        let members: HashSet<&Name> = group.iter().map(|function| &function.name).collect();
        let mut footprint = Footprint::default();

        for function in group {
            for value in function.blocks().iter().flat_map(|&block| function.instructions(block)) {
                match function[value].op {
                    Op::Load { region, .. } if context.may_change(&function[region]) => {
                        footprint.reads.insert(&function[region].name);
                    }
                    Op::Store { region, .. } if object_filled_by(function, value).is_none() => {
                        footprint.writes.insert(&function[region].name);
                    }
                    Op::Call(callee) | Op::TailCall(callee) => {
                        let name = callee.symbol().map(|symbol| &function[symbol]);

                        if !name.is_some_and(|name| members.contains(name)) {
                            footprint.include(Footprint::of_call(callee, name, context));
                        }
                    }
                    _ => {}
                }
            }
        }

        footprint
    }

    pub(crate) fn include(&mut self, other: &Footprint) {
        self.reads.include(&other.reads);
        self.writes.include(&other.writes);
    }
}

impl Regions {
    const NONE: Regions = Regions { names: Vec::new(), all_elements: false, all: false };
    const ELEMENTS: Regions = Regions { names: Vec::new(), all_elements: true, all: false };
    const ALL: Regions = Regions { names: Vec::new(), all_elements: true, all: true };

    pub fn contains(&self, region: &RegionData) -> bool {
        self.all
            || (self.all_elements && region.kind == RegionKind::Element)
            || self.names.binary_search(&region.name).is_ok()
    }

    pub(crate) fn covers(&self, other: &Regions) -> bool {
        let has_names = || other.names.iter().all(|name| self.names.binary_search(name).is_ok());

        self.all || (!other.all && self.all_elements >= other.all_elements && has_names())
    }

    fn insert(&mut self, name: &Name) {
        match self.names.binary_search(name) {
            Err(_) if self.all || self.names.len() == MOST_NAMES => *self = Regions::ALL,
            Err(place) => self.names.insert(place, name.clone()),
            Ok(_) => {}
        }
    }

    fn include(&mut self, other: &Regions) {
        if other.all {
            *self = Regions::ALL;
        }

        self.all_elements |= other.all_elements;
        other.names.iter().for_each(|name| self.insert(name));
    }
}
