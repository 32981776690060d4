//! What a pass may know about the rest of the program.

use serde::{Deserialize, Serialize};
use strata_base::{HashMap, HashSet, Name};
use strata_tir::{Data, Function, Op, RegionData};

use crate::call_graph::{addresses_in, mentions};
use crate::{Effects, Footprint};

/// What callers may know of an optimised function. It holds no position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub effects: Effects,
    pub footprint: Footprint,
    /// The functions and data that its code names.
    pub mentions: Vec<Name>,
}

/// A program's data, and the summaries of the functions that have been optimised so far.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// Each with the number of its group of mutually recursive functions.
    summaries: HashMap<Name, (usize, Summary)>,
    data: HashMap<Name, Data>,
    groups: usize,
    /// What each function did before it was optimised, for the calls from its own group.
    foreseen: HashMap<Name, (usize, Effects, Footprint)>,
    /// The regions that some function stores to.
    stored: HashSet<Name>,
}

impl Facts {
    pub fn new<'a>(data: impl IntoIterator<Item = &'a Data>) -> Facts {
        let data = data.into_iter().map(|data| (data.name.clone(), data.clone())).collect();

        Facts { data, ..Facts::default() }
    }

    /// Every function is given to this before any is optimised. No pass stores to a new region.
    pub fn note_stores(&mut self, function: &Function) {
        for value in function.blocks().iter().flat_map(|&block| function.instructions(block)) {
            if let Op::Store { region, .. } = function[value].op {
                self.stored.insert(function[region].name.clone());
            }
        }
    }

    /// Looks at a group before it is optimised. No pass adds an effect, so this stays true.
    pub fn foresee(&mut self, group: &[&Function]) {
        if matches!(group, [only] if !mentions(only).contains(&only.name)) {
            return;
        }

        let context = Context { facts: self, group: self.groups };
        let effects = Effects::of_group(group, &context);
        let footprint = Footprint::of_group(group, &context);

        for function in group {
            self.foreseen.insert(function.name.clone(), (self.groups, effects, footprint.clone()));
        }
    }

    /// Adds one group of [`bottom_up`](crate::bottom_up), once all of it has been optimised.
    pub fn summarise(&mut self, group: &[&Function]) {
        let context = Context { facts: self, group: self.groups };
        let effects = Effects::of_group(group, &context);
        let footprint = Footprint::of_group(group, &context);

        for function in group {
            let summary =
                Summary { effects, footprint: footprint.clone(), mentions: mentions(function) };
            self.summaries.insert(function.name.clone(), (self.groups, summary));
        }
        self.groups += 1;
    }

    /// What was known when a function was optimised, however much has been added since.
    pub fn context(&self, function: &str) -> Context<'_> {
        let group = self.summaries.get(function).map_or(self.groups, |&(group, _)| group);

        Context { facts: self, group }
    }
}

/// The facts that the passes over one function may use.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    facts: &'a Facts,
    group: usize,
}

impl<'a> Context<'a> {
    /// `None` for the function itself, and for those that are mutually recursive with it.
    pub fn summary(&self, function: &str) -> Option<&'a Summary> {
        let (group, summary) = self.facts.summaries.get(function)?;

        (*group < self.group).then_some(summary)
    }

    pub fn effects(&self, function: &str) -> Effects {
        self.behaviour(function).map_or(Effects::ALL, |(effects, _)| effects)
    }

    pub fn footprint(&self, function: &str) -> Option<&'a Footprint> {
        self.behaviour(function).map(|(_, footprint)| footprint)
    }

    /// Whether a region's cells can change once they exist. It is a fact about the whole program.
    pub fn may_change(&self, region: &RegionData) -> bool {
        region.kind.is_mutable() && self.facts.stored.contains(&region.name)
    }

    fn behaviour(&self, function: &str) -> Option<(Effects, &'a Footprint)> {
        if let Some(summary) = self.summary(function) {
            return Some((summary.effects, &summary.footprint));
        }

        let (group, effects, footprint) = self.facts.foreseen.get(function)?;
        (*group == self.group).then_some((*effects, footprint))
    }

    pub fn data(&self, name: &str) -> Option<&'a Data> {
        self.facts.data.get(name)
    }

    /// The names in a function or in data, if they are known.
    pub fn mentions(&self, name: &str) -> Option<Vec<Name>> {
        let in_function = self.summary(name).map(|summary| summary.mentions.clone());

        in_function.or_else(|| self.data(name).map(addresses_in))
    }
}
