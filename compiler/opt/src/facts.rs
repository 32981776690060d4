//! What a pass may know about the rest of the program.

use serde::{Deserialize, Serialize};
use strata_base::{HashMap, Name};
use strata_tir::{Data, Function};

use crate::Effects;
use crate::call_graph::{addresses_in, mentions};

/// What callers may know of an optimised function. It holds no position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub effects: Effects,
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
}

impl Facts {
    pub fn new<'a>(data: impl IntoIterator<Item = &'a Data>) -> Facts {
        let data = data.into_iter().map(|data| (data.name.clone(), data.clone())).collect();

        Facts { data, ..Facts::default() }
    }

    /// Adds one group of [`bottom_up`](crate::bottom_up), once all of it has been optimised.
    pub fn summarise(&mut self, group: &[&Function]) {
        let effects = Effects::of_group(group, &Context { facts: self, group: self.groups });

        for function in group {
            let summary = Summary { effects, mentions: mentions(function) };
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
        self.summary(function).map_or(Effects::ALL, |summary| summary.effects)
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
