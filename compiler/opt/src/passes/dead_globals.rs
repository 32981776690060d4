//! Dead globals: a top-level variable that the program never reads need not be computed.
//!
//! ```text
//! v0 = call @table()
//! store [@let.table], v0     ->     call @main()
//! call @main()
//! ```
//!
//! It runs on the entry point, and follows names from there through the summaries. An initialiser
//! with no effect is followed only once its global is found to be read, so a global that only dead
//! globals read is dead too. An initialiser with an effect still runs; only its store goes.

use strata_base::{HashMap, HashSet, Name, message};
use strata_tir::analysis::Uses;
use strata_tir::{Editor, Function, Op, RegionKind, Value};

use crate::call_graph::symbols_in;
use crate::{Context, Effects};

pub fn run(editor: &mut Editor, context: &Context) {
    let function = editor.function();
    let globals = find_globals(function, context);
    let Some(reached) = reached_names(function, &globals, context) else { return };

    for Global { name, store, initialiser } in globals {
        if reached.contains(&name) {
            continue;
        }
        editor.rewrite(store, |_| message!("dead-globals-store", name = name)).remove(store);

        match initialiser {
            Some((call, effects)) if effects.is_observable() => editor.refuse(call, |_| {
                message!("dead-globals-kept", name = name, effect: Phrase = effects.why_observable())
            }),
            Some((call, _)) => {
                editor.rewrite(call, |_| message!("dead-globals-call", name = name)).remove(call);
            }
            None => {}
        }
    }
}

struct Global {
    name: Name,
    store: Value,
    /// The call whose result is stored, if the store is its only use.
    initialiser: Option<(Value, Effects)>,
}

fn find_globals(function: &Function, context: &Context) -> Vec<Global> {
    let uses = Uses::new(function);

    let global = |store: Value| {
        let Op::Store { region, .. } = function[store].op else { return None };
        let (cell, stored) = (function[store].arguments[0], function[store].arguments[1]);
        let Op::Address(symbol) = function[cell].op else { return None };

        let is_own_call =
            matches!(function[stored].op, Op::Call(_)) && uses.of(stored).count() == 1;
        let initialiser =
            is_own_call.then(|| (stored, Effects::of_instruction(function, stored, context)));

        let name = function[symbol].clone();
        (function[region].kind == RegionKind::Global).then_some(Global { name, store, initialiser })
    };

    let instructions = function.blocks().iter().flat_map(|&block| function.instructions(block));
    instructions.filter_map(global).collect()
}

/// The functions and data that running code can name, or `None` if a summary is missing.
fn reached_names(entry: &Function, globals: &[Global], context: &Context) -> Option<HashSet<Name>> {
    let names_in = |value| symbols_in(entry, value).map(|symbol| entry[symbol].clone());

    // What each global's store and harmless initialiser name matters only if it is read.
    let mut if_read: HashMap<&Name, Vec<Name>> = HashMap::default();
    let mut deferred = HashSet::default();
    for global in globals {
        let harmless = global.initialiser.filter(|(_, effects)| !effects.is_observable());

        for value in harmless.map(|(call, _)| call).into_iter().chain([global.store]) {
            if_read.entry(&global.name).or_default().extend(names_in(value));
            deferred.insert(value);
        }
    }

    let instructions = entry.blocks().iter().flat_map(|&block| entry.instructions(block));
    let mut pending: Vec<Name> =
        instructions.filter(|value| !deferred.contains(value)).flat_map(names_in).collect();
    let mut reached = HashSet::default();

    while let Some(name) = pending.pop() {
        if reached.insert(name.clone()) {
            pending.extend(context.mentions(&name)?);
            pending.extend(if_read.remove(&name).into_iter().flatten());
        }
    }

    Some(reached)
}
