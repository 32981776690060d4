//! The table of passes, and which of them each level runs.

use strata_base::{Journal, Message, keywords, message};
use strata_tir::{ENTRY_POINT, Editor, Function};

use crate::Context;
use crate::passes::*;

#[derive(Debug)]
pub struct Pass {
    /// What `--passes` and links call it.
    pub name: &'static str,
    /// One sentence on what it does.
    pub purpose: fn() -> Message,
    /// Whether programs rely on it, so that it cannot be switched off.
    pub required: bool,
    scope: Scope,
    edit: fn(&mut Editor, &Context),
}

/// The entry point alone stores to globals, which most passes take to be constant.
#[derive(Clone, Copy, Debug)]
enum Scope {
    Ordinary,
    EntryPoint,
    Both,
}

/// Callers inline a function as it stands before the first of these in the list.
const LATE: &[&str] = &[
    "rotate-loops",
    "hoist",
    "version-loops",
    "promote-memory",
    "unroll",
    "strength-reduction",
    "cheap-arithmetic",
    "tail-calls",
];

pub static PASSES: &[Pass] = &[
    Pass::new("ssa", ssa::run, || message!("pass-ssa")),
    Pass::new("self-tail-calls", self_tail_calls::run, || message!("pass-self-tail-calls"))
        .required(),
    Pass::new("constant-globals", constant_globals::run, || message!("pass-constant-globals"))
        .within(Scope::Both),
    Pass::new("known-closures", known_closures::run, || message!("pass-known-closures")),
    Pass::new("inline", inline::run, || message!("pass-inline")),
    Pass::new("constants", constants::run, || message!("pass-constants")),
    Pass::new("value-numbering", value_numbering::run, || message!("pass-value-numbering")),
    Pass::new("algebra", algebra::run, || message!("pass-algebra")),
    Pass::new("cheap-arithmetic", cheap_arithmetic::run, || message!("pass-cheap-arithmetic")),
    Pass::new("thread-jumps", thread_jumps::run, || message!("pass-thread-jumps")),
    Pass::new("scalar-replacement", scalar_replacement::run, || {
        message!("pass-scalar-replacement")
    }),
    Pass::new("redundant-loads", redundant_loads::run, || message!("pass-redundant-loads")),
    Pass::new("ranges", ranges::run, || message!("pass-ranges")),
    Pass::new("rotate-loops", rotate_loops::run, || message!("pass-rotate-loops")),
    Pass::new("hoist", hoist::run, || message!("pass-hoist")),
    Pass::new("version-loops", version_loops::run, || message!("pass-version-loops")),
    Pass::new("promote-memory", promote_memory::run, || message!("pass-promote-memory")),
    Pass::new("unroll", unroll::run, || message!("pass-unroll")),
    Pass::new("strength-reduction", strength_reduction::run, || {
        message!("pass-strength-reduction")
    }),
    Pass::new("dead-stores", dead_stores::run, || message!("pass-dead-stores")),
    Pass::new("dead-code", dead_code::run, || message!("pass-dead-code")),
    Pass::new("clean-up", clean_up::run, || message!("pass-clean-up")),
    Pass::new("tail-calls", tail_calls::run, || message!("pass-tail-calls")),
    Pass::new("dead-globals", dead_globals::run, || message!("pass-dead-globals"))
        .within(Scope::EntryPoint),
];

keywords! {
    #[derive(Default)]
    pub enum Level {
        O0 = "0",
        O1 = "1",
        #[default]
        O2 = "2",
    }
}

impl Level {
    pub fn passes(self) -> Vec<&'static Pass> {
        let names: &[&str] = match self {
            Level::O0 => &["self-tail-calls"],
            Level::O1 => &[
                "ssa",
                "self-tail-calls",
                "constants",
                "algebra",
                "cheap-arithmetic",
                "value-numbering",
                "thread-jumps",
                "dead-code",
                "clean-up",
            ],
            Level::O2 => &[
                "ssa",
                "self-tail-calls",
                "constant-globals",
                "constants",
                "clean-up",
                "known-closures",
                "inline",
                "scalar-replacement",
                "known-closures",
                "inline",
                "constants",
                "algebra",
                "value-numbering",
                "redundant-loads",
                "scalar-replacement",
                "thread-jumps",
                "dead-code",
                "clean-up",
                "rotate-loops",
                "clean-up",
                "hoist",
                "value-numbering",
                "redundant-loads",
                "ranges",
                "version-loops",
                "hoist",
                "value-numbering",
                "redundant-loads",
                "promote-memory",
                "constants",
                "clean-up",
                "unroll",
                "dead-code",
                "clean-up",
                "strength-reduction",
                "constants",
                "algebra",
                "cheap-arithmetic",
                "value-numbering",
                "redundant-loads",
                "dead-stores",
                "dead-code",
                "clean-up",
                "tail-calls",
                "dead-globals",
            ],
        };

        names.iter().map(|name| Pass::named(name).expect("the table lists it")).collect()
    }
}

/// The user's choice of passes, followed by the required ones that it leaves out.
pub fn with_required(chosen: &[&'static Pass]) -> Vec<&'static Pass> {
    let missing = PASSES.iter().filter(|pass| pass.required && !chosen.contains(pass));

    chosen.iter().copied().chain(missing).collect()
}

impl Pass {
    pub fn named(name: &str) -> Option<&'static Pass> {
        PASSES.iter().find(|pass| pass.name == name)
    }

    pub fn run(&self, function: &mut Function, context: &Context, journal: &mut Journal<Function>) {
        if self.applies_to(function) {
            Editor::edit(function, journal, |editor| (self.edit)(editor, context));
        }
    }

    pub fn applies_to(&self, function: &Function) -> bool {
        match self.scope {
            Scope::Ordinary => function.name != ENTRY_POINT,
            Scope::EntryPoint => function.name == ENTRY_POINT,
            Scope::Both => true,
        }
    }

    pub fn is_for_entry_point(&self) -> bool {
        matches!(self.scope, Scope::EntryPoint)
    }

    pub(crate) fn is_late(&self) -> bool {
        LATE.contains(&self.name)
    }

    const fn new(
        name: &'static str,
        edit: fn(&mut Editor, &Context),
        purpose: fn() -> Message,
    ) -> Pass {
        Pass { name, purpose, required: false, scope: Scope::Ordinary, edit }
    }

    const fn required(self) -> Pass {
        Pass { required: true, ..self }
    }

    const fn within(self, scope: Scope) -> Pass {
        Pass { scope, ..self }
    }
}

impl PartialEq for Pass {
    fn eq(&self, other: &Pass) -> bool {
        self.name == other.name
    }
}
