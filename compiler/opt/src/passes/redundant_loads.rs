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
//! It works in three steps. In a region that nothing in the function writes, any load of the same
//! cell that dominates will do, however far away. That also makes equal addresses look equal,
//! ready for the second step, which searches back from each other load along every path. Last,
//! a load whose value comes along just one of two edges moves up to the other. That is how the
//! `a[i]` that one turn of a loop stores becomes the `a[i - 1]` of the next.
//!
//! It leaves the graph alone, and no path gains a load.

use cranelift_entity::SecondaryMap;
use strata_base::arithmetic::{Scalar, Type};
use strata_base::{HashMap, Invention, Message, message};
use strata_tir::analysis::{Dominators, Flow};
use strata_tir::{At, Block, EdgeId, Editor, Op, Region, Rewrite, Value};

use crate::Context;
use crate::analysis::alias::{Cell, Writes, may_write};
use crate::analysis::available::{Available, Event, Events, Obstacle, Search, Source};
use crate::analysis::contents::first_value;
use crate::effects::is_allocation;

/// How far into a block a load may stand and still be moved out of it.
const MOST_EARLY: usize = 40;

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

    let order = flow.reverse_postorder();
    let mut ranks = SecondaryMap::new();
    order.iter().zip(0..).for_each(|(&block, rank)| ranks[block] = rank);

    let mut paths = Paths { context, flow: &flow, ranks, events, accesses: HashMap::default() };
    order.iter().for_each(|&block| paths.remove_redundant(editor, block));
    order.iter().for_each(|&block| paths.remove_partly_redundant(editor, block));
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

/// The state that the searches along paths share.
struct Paths<'a> {
    context: &'a Context<'a>,
    flow: &'a Flow,
    ranks: SecondaryMap<Block, usize>,
    events: Events,
    /// How many loads and stores of each cell have been met.
    accesses: HashMap<Cell, usize>,
}

impl Paths<'_> {
    fn search(&self, cell: Cell) -> Search<'_> {
        let Paths { context, flow, ranks, events, .. } = self;

        Search { context, flow, ranks, events, cell }
    }

    /// Replaces each load of a block whose value is at hand along every path.
    fn remove_redundant(&mut self, editor: &mut Editor, block: Block) {
        for position in 0..self.events[block].len() {
            let load = self.events[block][position].instruction;
            let Some(cell) = Cell::of(editor, load) else { continue };

            let is_first = *self.accesses.entry(cell).and_modify(|it| *it += 1).or_insert(1) == 1;
            if !matches!(editor.op(load), Op::Load { .. }) {
                continue;
            }

            if !is_first || is_allocation(editor.op(cell.base)) {
                match self.search(cell).run(editor, block, position) {
                    Ok(available) => replace(editor, load, &available),
                    Err(Obstacle::Writer(writer)) if !is_first => refuse(editor, load, writer),
                    Err(_) => {}
                }
            }
            self.events[block][position].loaded = Some(cell);
        }
    }

    /// Looks at the loads that are sure to run, on unchanged memory, once a join is entered.
    fn remove_partly_redundant(&self, editor: &mut Editor, join: Block) {
        let &[first, second] = editor.incoming(join) else { return };
        if self.flow.predecessors(join).len() != 2 {
            return;
        }

        let may_stop = |op| matches!(op, Op::Check(_) | Op::Call(_));
        let early = editor.instructions(join).take_while(|&it| !may_stop(editor.op(it)));
        let early: Vec<Value> = early.take(MOST_EARLY).collect();

        for (position, &load) in early.iter().enumerate() {
            if let Op::Load { .. } = editor.op(load)
                && let Some(cell) = Cell::of(editor, load)
                && !early[..position].iter().any(|&it| may_write(editor, self.context, it, &cell))
            {
                let mut ways = [(first, second), (second, first)].into_iter();
                ways.find_map(|(has, lacks)| self.move_to_edge(editor, load, cell, has, lacks));
            }
        }
    }

    /// Moves a load up to the edge that lacks its value, if the other edge has it.
    fn move_to_edge(
        &self,
        editor: &mut Editor,
        load: Value,
        cell: Cell,
        has: EdgeId,
        lacks: EdgeId,
    ) -> Option<()> {
        let join = editor.target(has);
        let (known, wanted) = (cell.before(editor, has)?, cell.before(editor, lacks)?);
        let offset = i32::try_from(wanted.offset).ok()?;

        // No path may gain a load, and nothing is won by moving one to the end of a loop.
        let is_cheap = editor.op(editor.terminator(lacks.from)) == Op::Jump
            && self.ranks[lacks.from] < self.ranks[join];
        if !is_cheap || *self.accesses.get(&known)? == usize::from(known == cell) {
            return None;
        }

        let end = self.events[has.from].len();
        let available = self.search(known).run(editor, has.from, end).ok()?;

        let (ty, origin, at) = (cell.ty, editor.origin(load), At::End(lacks.from));
        let mut rewrite = editor.rewrite(load, |editor| {
            let code = editor.instruction_text(load);
            message!("redundant-loads-partly", code = code, has = has.from, lacks = lacks.from)
        });

        let pointer = wanted.index.map_or(wanted.base, |(index, stride)| {
            rewrite.insert(
                at,
                Op::Element { stride },
                &[wanted.base, index],
                Some(Type::Ptr),
                origin,
            )
        });
        let op = Op::Load { region: cell.region, offset };
        let moved = rewrite.insert(at, op, &[pointer], Some(ty), origin);

        let at_hand = build_phis(&mut rewrite, load, &available);
        let input = |edge| if edge == has { at_hand } else { moved };
        let phi = rewrite.add_parameter(join, ty, origin.invented(Invention::Phi), input);

        rewrite.replace(load, phi);
        Some(())
    }
}

fn replace(editor: &mut Editor, load: Value, available: &Available) {
    let mut rewrite = editor.rewrite(load, |editor| match available.at_start {
        Source::Value(value) => reason(editor, load, available.witness, value),
        Source::Join(block) => {
            message!("redundant-loads-phi", code = editor.instruction_text(load), block = block)
        }
    });

    let value = build_phis(&mut rewrite, load, available);
    rewrite.replace(load, value);
}

/// Adds the phis that a search asks for, and gives the value where it started.
fn build_phis(rewrite: &mut Rewrite, load: Value, available: &Available) -> Value {
    let (ty, origin) = (rewrite.type_of(load), rewrite.origin(load).invented(Invention::Phi));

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

    value_of(available.at_start)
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
