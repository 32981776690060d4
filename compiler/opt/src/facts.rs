//! What a pass may know about the rest of the program.

use serde::{Deserialize, Serialize};
use strata_base::{HashMap, HashSet, Name};
use strata_tir::{Data, ENTRY_POINT, Function, Module, Op, RegionData, Signature};

use crate::call_graph::{addresses_in, mentions};
use crate::globals::initialisers;
use crate::{Body, Effects, Footprint, Global, NoBody};

/// What callers may know of an optimised function. It holds no position.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    pub effects: Effects,
    pub footprint: Footprint,
    /// The functions and data that its code names.
    pub mentions: Vec<Name>,
    /// Its code as it stood before its loops were reshaped, which a caller can do better.
    pub body: Result<Body, NoBody>,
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
    signatures: HashMap<Name, Signature>,
    /// The functions that the entry point names.
    start_up: HashSet<Name>,
    /// The cells that each initialiser fills.
    cells: HashMap<Name, Vec<Name>>,
    /// By cell, each with the group of its initialiser.
    globals: HashMap<Name, (usize, Global)>,
}

impl Facts {
    /// What can be seen of a program before any of it is optimised.
    pub fn new(module: &Module) -> Facts {
        let data = module.data.iter().map(|data| (data.name.clone(), data.clone())).collect();
        let mut facts = Facts { data, ..Facts::default() };

        for function in &module.functions {
            facts.note_stores(function);
            facts.signatures.insert(function.name.clone(), function.signature.clone());

            if function.name == ENTRY_POINT {
                facts.start_up.extend(mentions(function));
            }
        }

        for (cell, initialiser) in initialisers(module) {
            facts.cells.entry(initialiser).or_default().push(cell);
        }

        facts
    }

    /// No pass stores to a new region, so this stays true.
    fn note_stores(&mut self, function: &Function) {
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

    /// Learns from an optimised function about any global that it initialises. The result is the
    /// static data that the program gains by that.
    pub fn precompute(&mut self, function: &Function) -> Vec<Data> {
        let mut added = Vec::new();

        for cell in self.cells.remove(&function.name).unwrap_or_default() {
            let (global, data) = Global::of(&cell, function, &self.context(&function.name));

            self.globals.insert(cell, (self.groups, global));
            self.data.extend(data.iter().map(|data| (data.name.clone(), data.clone())));
            added.extend(data);
        }

        added
    }

    /// Adds one group of [`bottom_up`](crate::bottom_up), once all of it has been optimised.
    pub fn summarise(&mut self, group: &[&Function], bodies: Vec<Result<Body, NoBody>>) {
        let context = Context { facts: self, group: self.groups };
        let effects = Effects::of_group(group, &context);
        let footprint = Footprint::of_group(group, &context);

        for (function, body) in group.iter().zip(bodies) {
            let (footprint, mentions) = (footprint.clone(), mentions(function));
            let summary = Summary { effects, footprint, mentions, body };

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

    /// What is known of the top-level variable in a cell.
    pub fn global(&self, cell: &str) -> Option<&'a Global> {
        let (group, global) = self.facts.globals.get(cell)?;

        (*group < self.group).then_some(global)
    }

    pub fn signature(&self, function: &str) -> Option<&'a Signature> {
        self.facts.signatures.get(function)
    }

    /// Whether the entry point calls a function, and no recursion does: `main` or an initialiser.
    pub fn runs_once(&self, function: &str) -> bool {
        self.facts.start_up.contains(function) && !self.facts.foreseen.contains_key(function)
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.signature(name).is_some() || self.data(name).is_some()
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
