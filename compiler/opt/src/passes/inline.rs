//! Inlining: a call is replaced by a copy of the callee's body.
//!
//! ```text
//! fn @double(v0): return add v0, v0
//!
//! v2 = call @double(v1)      ->      v3 = add v1, v1
//! ```
//!
//! That saves the call, but the larger gain is that later passes see both sides at once. So each
//! call has an allowance, which grows with what they could make of it, and a callee is inlined if
//! its size is within that. The calls in a copy wait for the next run of the pass.
//!
//! Each copy gets a frame in the function's provenance, so call stacks still show the callee.

use std::cmp::Reverse;

use strata_base::{HashMap, Invention, Message, Name, message};
use strata_tir::analysis::{Dominators, Flow, Loops};
use strata_tir::{At, Block, Callee, Edge, EdgeId, Editor, Function, Op, Rewrite, Value};

use super::clean_up::drop_unreachable;
use crate::Context;
use crate::body::{Body, LARGEST, MOST_FRAMES, NoBody, Role, size_of};

// The parts of an allowance, in instructions.
const ANY_CALL: usize = 25;
const IN_LOOP: usize = 100;
/// A callee with a loop of its own spends little of its time on being called.
const LOOP_IN_LOOP: usize = 35;
const CONSTANT_ARGUMENT: usize = 10;
/// An object that is made on one side of the call and read on the other may need no allocation.
const NEW_OBJECT: usize = 40;
const KNOWN_CLOSURE: usize = 200;

/// One run adds at most this many instructions, and as many again as the function had.
const GROWTH: usize = 500;
/// A function is inlined into itself only if all the copies together are no larger than this.
const SELF_GROWTH: usize = 60;

pub fn run(editor: &mut Editor, context: &Context) {
    let mut calls = editor.all_instructions();
    calls.retain(|&value| matches!(editor.op(value), Op::Call(Callee::Function(_))));
    if calls.is_empty() {
        return;
    }

    let (recursive, others): (Vec<_>, Vec<_>) =
        calls.into_iter().partition(|&call| callee(editor, call) == editor.name());

    let sites = within_allowance(editor, context, &others, !recursive.is_empty());
    let sites = within_growth(editor, sites);

    // From last to first, so that no instruction moves to a new block twice.
    for &Site { call, body, allowance, ref motive, .. } in sites.iter().rev() {
        let reason = |editor: &Editor| {
            let (name, motive) = (callee(editor, call), motive.describe());
            message!("inline-call", name = name, size: Count = body.size, allowance = allowance, motive: Phrase = motive)
        };
        splice(&mut editor.rewrite(call, reason), call, &body.function);
    }

    inline_into_itself(editor, &recursive);

    // What followed a call that never returns is now out of reach.
    if editor.changes() > 0 {
        drop_unreachable(editor);
    }
}

/// A call that is worth inlining.
struct Site<'a> {
    call: Value,
    body: &'a Body,
    /// How many loops it is in.
    depth: u32,
    allowance: usize,
    /// What added most to the allowance.
    motive: Motive,
}

#[derive(Clone, Copy)]
enum Motive {
    Small,
    Repeated,
    Constant,
    NewObject,
    KnownClosure,
}

fn within_allowance<'a>(
    editor: &mut Editor,
    context: &Context<'a>,
    calls: &[Value],
    is_recursive: bool,
) -> Vec<Site<'a>> {
    let mut loops = None;
    let mut sites = Vec::new();
    let mut call_counts: HashMap<Name, usize> = HashMap::default();

    for &call in calls {
        *call_counts.entry(callee(editor, call).clone()).or_default() += 1;
    }

    for &call in calls {
        let summary = context.summary(callee(editor, call));
        let body = match summary.map_or(&Err(NoBody::Recursive), |summary| &summary.body) {
            Ok(body) => body,
            Err(obstacle) => {
                editor.refuse(call, |editor| why_never(callee(editor, call), *obstacle));
                continue;
            }
        };

        // Recursion repeats a call as a loop does.
        let loops = loops.get_or_insert_with(|| find_loops(editor.function()));
        let around = loops.innermost(editor.block_of(call).expect("it is in a block"));
        let depth = around.map_or(0, |id| loops[id].depth) + u32::from(is_recursive);

        let bonuses = bonuses(editor, call, body, depth);
        // Outside a loop a copy gains little, so the calls of one function share their bonuses.
        let sharers = if depth == 0 { call_counts[callee(editor, call)] } else { 1 };
        let allowance = ANY_CALL + bonuses.iter().map(|&(_, bonus)| bonus).sum::<usize>() / sharers;
        let largest = bonuses.into_iter().max_by_key(|&(_, bonus)| bonus);
        let motive = largest.filter(|_| body.size > ANY_CALL).map_or(Motive::Small, |it| it.0);

        if body.size <= allowance {
            sites.push(Site { call, body, depth, allowance, motive });
        } else {
            editor.refuse(call, |editor| {
                let name = callee(editor, call);
                message!("inline-too-costly", name = name, size = body.size, allowance = allowance)
            });
        }
    }

    sites
}

fn bonuses(editor: &Editor, call: Value, body: &Body, depth: u32) -> Vec<(Motive, usize)> {
    let for_argument = |(argument, role): (Value, &Role)| match (editor.op(argument), role) {
        (Op::New(_) | Op::Address(_), Role::Called) => Some((Motive::KnownClosure, KNOWN_CLOSURE)),
        (Op::New(_), _) => Some((Motive::NewObject, NEW_OBJECT)),
        (op, Role::Used) if op.is_constant() => Some((Motive::Constant, CONSTANT_ARGUMENT)),
        _ => None,
    };

    let arguments = editor.arguments(call).into_iter().zip(&body.roles);
    let in_loop = if body.has_loop { LOOP_IN_LOOP } else { IN_LOOP };

    arguments
        .filter_map(for_argument)
        .chain((depth > 0).then_some((Motive::Repeated, in_loop)))
        .chain(body.returns_new_object.then_some((Motive::NewObject, NEW_OBJECT)))
        .collect()
}

/// The sites that there is room for, in their order. Inner loops and small callees are served first.
fn within_growth<'a>(editor: &mut Editor, sites: Vec<Site<'a>>) -> Vec<Site<'a>> {
    let limit = GROWTH + size_of(editor.function());
    let mut room = limit;

    let mut ranked: Vec<_> = sites.into_iter().enumerate().collect();
    ranked.sort_by_key(|(_, site)| (Reverse(site.depth), site.body.size));

    ranked.retain(|&(_, Site { call, body, .. })| {
        // The call goes, and so do the moves of its arguments and its result.
        let growth = body.size.saturating_sub(body.roles.len() + 2);
        let fits = growth <= room;

        if fits {
            room -= growth;
        } else {
            editor.refuse(call, |editor| {
                let name = callee(editor, call);
                message!("inline-no-room", name = name, growth = growth, room = room, limit = limit)
            });
        }
        fits
    });

    ranked.sort_by_key(|&(position, _)| position);
    ranked.into_iter().map(|(_, site)| site).collect()
}

/// Makes each call of a small recursive function do two levels of the recursion.
fn inline_into_itself(editor: &mut Editor, calls: &[Value]) {
    let Some(&first) = calls.first() else { return };
    let function = editor.function();

    if function.provenance.inlined.iter().any(|frame| frame.callee == function.name) {
        return editor.refuse(first, |editor| message!("inline-self-once", name = editor.name()));
    }

    let growth = size_of(function) * calls.len();
    if growth > SELF_GROWTH {
        return editor.refuse(first, |editor| {
            message!(
                "inline-self-large",
                name = editor.name(),
                growth = growth,
                limit = SELF_GROWTH
            )
        });
    }

    match Body::of(function, |_| false) {
        Ok(Body { function, .. }) => {
            for &call in calls.iter().rev() {
                let reason = |_: &Editor| message!("inline-self", name = function.name);
                splice(&mut editor.rewrite(call, reason), call, &function);
            }
        }
        Err(obstacle) => editor.refuse(first, |editor| why_never(editor.name(), obstacle)),
    }
}

/// Cuts the block at the call, and puts a copy of the callee between the halves.
fn splice(rewrite: &mut Rewrite, call: Value, callee: &Function) {
    let (block, origin) = (rewrite.block_of(call).expect("it is in a block"), rewrite.origin(call));

    let rest = rewrite.split_block(At::Before(call), origin);
    let copies = rewrite.copy_function(callee, origin, block);

    let returns = |&&block: &&Block| callee[callee.terminator(block)].op == Op::Return;
    let exits: Vec<Block> =
        callee.blocks().iter().filter(returns).map(|&exit| copies.block(exit)).collect();

    let entry = Edge { to: copies.block(callee.entry()), arguments: rewrite.arguments(call) };
    rewrite.redirect(EdgeId { from: block, index: 0 }, entry);
    return_to(rewrite, call, &exits, rest);
    rewrite.absorb_successor(block);
}

/// Turns the copy's returns into jumps to `rest`, and gives the call's uses what they return.
fn return_to(rewrite: &mut Rewrite, call: Value, exits: &[Block], rest: Block) {
    let needs_phi = exits.len() != 1;
    let origin = rewrite.origin(call).invented(Invention::Phi);

    match rewrite.ty(call) {
        Some(ty) if needs_phi => {
            let phi = rewrite.add_parameter(rest, ty, origin, |_| unreachable!("no edge is left"));
            rewrite.replace(call, phi);
        }
        Some(_) => {
            let result = rewrite.argument(rewrite.terminator(exits[0]), 0);
            rewrite.replace(call, result);
        }
        None => rewrite.remove(call),
    }

    for &exit in exits {
        let leaving = rewrite.terminator(exit);
        let (arguments, origin) = (rewrite.arguments(leaving), rewrite.origin(leaving));
        let edge = if needs_phi { Edge { to: rest, arguments } } else { rest.into() };

        rewrite.terminate(exit, Op::Jump, &[], [edge], origin);
    }
}

fn callee<'a>(editor: &'a Editor, call: Value) -> &'a Name {
    &editor[editor.op(call).callee().and_then(Callee::symbol).expect("it is a direct call")]
}

fn find_loops(function: &Function) -> Loops {
    let flow = Flow::new(function);

    Loops::new(&flow, &Dominators::new(&flow))
}

fn why_never(name: &Name, obstacle: NoBody) -> Message {
    match obstacle {
        NoBody::TooLarge { size } => {
            message!("inline-too-large", name = name, size = size, limit = LARGEST)
        }
        NoBody::TooManyFrames { frames } => {
            message!("inline-too-many-frames", name = name, frames = frames, limit = MOST_FRAMES)
        }
        NoBody::Recursive => message!("inline-recursive", name = name),
        NoBody::HasTailCall => message!("inline-tail-call", name = name),
    }
}

impl Motive {
    fn describe(self) -> Message {
        match self {
            Motive::Small => message!("inline-for-size"),
            Motive::Repeated => message!("inline-for-loop"),
            Motive::Constant => message!("inline-for-constant"),
            Motive::NewObject => message!("inline-for-object"),
            Motive::KnownClosure => message!("inline-for-closure"),
        }
    }
}
