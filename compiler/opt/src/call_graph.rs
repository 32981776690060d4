//! The order in which functions are optimised: each after all that it could come to call.

use strata_base::{HashMap, IndexSet, Name};
use strata_tir::{Callee, Data, Datum, Function, Module, Op, Symbol, Value};

use crate::globals::initialisers;

/// The indexes of a module's functions, callees first, in groups that are mutually recursive.
///
/// Taking an address counts as a call, even by way of data, since a pass may turn it into one.
/// So does reading a global, of its initialiser, since a pass may use what that comes to.
pub fn bottom_up(module: &Module) -> Vec<Vec<usize>> {
    let functions = module.functions.iter().map(|function| (&function.name, mentions(function)));
    let initialisers: HashMap<Name, Name> = initialisers(module).into_iter().collect();
    let data = module.data.iter().map(|data| {
        let initialiser = initialisers.get(&data.name).cloned();
        (&data.name, addresses_in(data).into_iter().chain(initialiser).collect())
    });
    let items: Vec<(&Name, Vec<Name>)> = functions.chain(data).collect();

    let index_of: HashMap<&Name, usize> = items.iter().map(|item| item.0).zip(0..).collect();
    let indexes =
        |names: &[Name]| names.iter().filter_map(|it| index_of.get(it).copied()).collect();
    let edges: Vec<Vec<usize>> = items.iter().map(|(_, names)| indexes(names)).collect();

    let mut groups = strongly_connected_components(&edges);
    groups.retain_mut(|group| {
        group.retain(|&index| index < module.functions.len());
        !group.is_empty()
    });
    groups
}

/// The functions and data that a function's code names, each once.
pub fn mentions(function: &Function) -> Vec<Name> {
    let instructions = function.blocks().iter().flat_map(|&block| function.instructions(block));
    let symbols: IndexSet<Symbol> = instructions.flat_map(|it| symbols_in(function, it)).collect();

    symbols.into_iter().map(|symbol| function[symbol].clone()).collect()
}

pub(crate) fn symbols_in(function: &Function, value: Value) -> impl Iterator<Item = Symbol> + '_ {
    let nodes = std::iter::once(value).chain(function.operands(value));

    nodes.filter_map(|node| match function[node].op {
        Op::Address(symbol)
        | Op::Call(Callee::Function(symbol))
        | Op::TailCall(Callee::Function(symbol)) => Some(symbol),
        _ => None,
    })
}

pub fn addresses_in(data: &Data) -> Vec<Name> {
    let address = |datum: &Datum| match datum {
        Datum::Address(name) => Some(name.clone()),
        _ => None,
    };

    data.contents.iter().filter_map(address).collect()
}

/// Tarjan's algorithm, which finishes a component only after all those that it leads to.
fn strongly_connected_components(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    const FINISHED: usize = usize::MAX;

    // For each node that has been met, the lowest place in `open` that it is known to reach.
    let mut lowest: Vec<Option<usize>> = vec![None; edges.len()];
    let mut open = Vec::new();
    let mut components = Vec::new();

    for root in 0..edges.len() {
        let mut path = Vec::new();
        let mut entering = lowest[root].is_none().then_some(root);

        loop {
            if let Some(node) = entering.take() {
                lowest[node] = Some(open.len());
                path.push((node, open.len(), edges[node].as_slice()));
                open.push(node);
            }
            let Some(&mut (node, place, ref mut rest)) = path.last_mut() else { break };

            match rest.first() {
                Some(&next) if lowest[next].is_none() => entering = Some(next),
                Some(&next) => {
                    lowest[node] = lowest[node].min(lowest[next]);
                    *rest = &rest[1..];
                }
                None => {
                    if lowest[node] == Some(place) {
                        open[place..].iter().for_each(|&member| lowest[member] = Some(FINISHED));
                        components.push(open.split_off(place));
                    }
                    path.pop();
                }
            }
        }
    }

    components
}
