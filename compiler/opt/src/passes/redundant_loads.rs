//! Redundant load elimination: a load goes if the value in its cell is at hand already.
//!
//! ```text
//! b1: store [v0] P.x, 1              b1: store [v0] P.x, 1
//!     jump b3                            jump b3
//! b2: v1 = load [v0] P.x      ->     b2: v1 = load [v0] P.x
//!     jump b3                            jump b3
//! b3: v2 = load [v0] P.x             b3: v3 = phi(b1: 1, b2: v1)
//! ```
//!
//! It works in two steps. In a region that nothing in the function writes, any load of the same
//! cell that dominates will do, however far away. That also makes equal addresses look equal,
//! ready for the second step, which searches back from each other load along every path.
//!
//! It leaves the graph alone, and never adds a load.

use cranelift_entity::SecondaryMap;
use strata_base::arithmetic::Scalar;
use strata_base::{HashMap, Invention, Message, message};
use strata_tir::analysis::{Dominators, Flow};
use strata_tir::{Editor, Op, Region, Value};

use crate::Context;
use crate::analysis::alias::{Cell, Writes};
use crate::analysis::available::{Available, Event, Events, Obstacle, Search, Source};
use crate::analysis::contents::first_value;
use crate::effects::is_allocation;

pub fn run(editor: &mut Editor, context: &Context) {
    let mut events = Events::new();
    let mut has_loads = false;

    for block in editor.blocks() {
        for instruction in editor.instructions(block) {
            let op = editor.op(instruction);

            if matches!(op, Op::Load { .. } | Op::Store { .. } | Op::Call(_) | Op::New(_)) {
                events[block].push(Event { instruction, loaded: None });
                has_loads |= matches!(op, Op::Load { .. });
            }
        }
    }
    if !has_loads {
        return;
    }

    let flow = Flow::new(editor.function());
    reuse_unwritten(editor, context, &flow, &mut events);
    search_paths(editor, context, &flow, &mut events);
}

/// Replaces loads from the regions that this function cannot change, and drops their events.
fn reuse_unwritten(editor: &mut Editor, context: &Context, flow: &Flow, events: &mut Events) {
    let writes = Writes::of(editor, context, events.values().flatten().map(|it| it.instruction));
    let mut is_written: SecondaryMap<Region, Option<bool>> = SecondaryMap::new();

    // In this order, a load that does not dominate the current block dominates no later one.
    let dominators = Dominators::new(flow);
    let mut latest = HashMap::default();

    for &block in dominators.preorder() {
        events[block].retain(|&Event { instruction: load, .. }| {
            let Op::Load { region, .. } = editor.op(load) else { return true };
            if *is_written[region].get_or_insert_with(|| writes.includes(editor, context, region)) {
                return true;
            }

            let cell = Cell::of(editor, load).expect("it is a load");
            if let Some(value) = first_value(editor, context, &cell) {
                editor.rewrite(load, |it| reason(it, load, cell.base, value)).replace(load, value);
                return false;
            }

            match latest.get(&cell) {
                Some(&(above, earlier)) if dominators.dominates(above, block) => {
                    let mut rewrite = editor.rewrite(load, |it| reason(it, load, earlier, earlier));
                    rewrite.merge(load, earlier);
                    false
                }
                _ => {
                    latest.insert(cell, (block, load));
                    true
                }
            }
        });
    }
}

fn search_paths(editor: &mut Editor, context: &Context, flow: &Flow, events: &mut Events) {
    let mut ranks = SecondaryMap::new();
    flow.reverse_postorder().iter().zip(0..).for_each(|(&block, rank)| ranks[block] = rank);

    // The first access to each cell. There is nothing to find before it, unless the object is new.
    let mut first_access = HashMap::default();

    for &block in flow.reverse_postorder() {
        for position in 0..events[block].len() {
            let load = events[block][position].instruction;
            let Some(cell) = Cell::of(editor, load) else { continue };

            let first = *first_access.entry(cell).or_insert(load);
            if !matches!(editor.op(load), Op::Load { .. }) {
                continue;
            }

            if first != load || is_allocation(editor.op(cell.base)) {
                let search = Search { context, flow, ranks: &ranks, events, load, cell };

                match search.run(editor, position) {
                    Ok(available) => replace(editor, load, &available),
                    Err(Obstacle::Writer(writer)) if first != load => refuse(editor, load, writer),
                    Err(_) => {}
                }
            }
            events[block][position].loaded = Some(cell);
        }
    }
}

fn replace(editor: &mut Editor, load: Value, available: &Available) {
    let (ty, origin) = (editor.type_of(load), editor.origin(load).invented(Invention::Phi));

    let mut rewrite = editor.rewrite(load, |editor| match available.at_load {
        Source::Value(value) => reason(editor, load, available.witness, value),
        Source::Join(block) => {
            message!("redundant-loads-phi", code = editor.instruction_text(load), block = block)
        }
    });

    let mut phis = HashMap::default();
    for &join in &available.joins {
        let zero = rewrite.constant(Scalar::new(ty, 0));
        phis.insert(join, rewrite.add_parameter(join, ty, origin, |_| zero));
    }
    let value_of = |source| match source {
        Source::Value(value) => value,
        Source::Join(block) => phis[&block],
    };

    for &join in &available.joins {
        let position = rewrite.parameters(join).len() - 1;

        for edge in rewrite.incoming(join).to_vec() {
            // An edge from an unreachable block keeps its zero.
            if let Some(&source) = available.on_exit.get(&edge.from) {
                rewrite.set_edge_argument(edge, position, value_of(source));
            }
        }
    }

    rewrite.replace(load, value_of(available.at_load));
}

/// `witness` is the instruction or address which shows that the cell holds `value`.
fn reason(editor: &Editor, load: Value, witness: Value, value: Value) -> Message {
    let (code, value) = (editor.instruction_text(load), editor.operand_text(value));

    match editor.op(witness) {
        Op::Load { .. } => message!("redundant-loads-loaded", code = code, value = value),
        Op::Store { .. } => message!("redundant-loads-stored", code = code, value = value),
        Op::Address(_) => message!("redundant-loads-static", code = code, value = value),
        _ => message!("redundant-loads-new", code = code, value = value),
    }
}

fn refuse(editor: &mut Editor, load: Value, writer: Value) {
    editor.refuse(load, |editor| {
        let (code, other) = (editor.instruction_text(load), editor.instruction_text(writer));

        match editor.op(writer) {
            Op::Store { .. } => message!("redundant-loads-may-alias", code = code, store = other),
            _ => message!("redundant-loads-call", code = code, call = other),
        }
    });
}
