//! Whether the value that a load will give is at hand already.
//!
//! The search goes backwards from the load along every path, until it meets a store to the same
//! cell, a load of it, or the making of its object. It fails at anything else that may write the
//! cell, and where the cell's address is computed. It also fails after a fixed number of steps,
//! which keeps the work linear in the size of the function.

use cranelift_entity::SecondaryMap;
use strata_base::{HashMap, HashSet};
use strata_tir::analysis::Flow;
use strata_tir::{Block, Editor, Op, Value};

use super::alias::{Cell, may_write};
use super::contents::first_value;
use crate::Context;

const MOST_STEPS: usize = 400;

/// An instruction that the search must look at: a load, a store, a call or a `new`.
#[derive(Clone, Copy)]
pub struct Event {
    pub instruction: Value,
    /// For a load whose turn has come, its cell. This outlasts the load, if that is replaced.
    pub loaded: Option<Cell>,
}

pub type Events = SecondaryMap<Block, Vec<Event>>;

/// Where a cell's value is to be had.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// A load's result, or what a store or an allocation put there.
    Value(Value),
    /// Different values meet at the start of this block.
    Join(Block),
}

pub struct Available {
    /// The value where the search started.
    pub at_start: Source,
    /// The instruction at which the first path ended.
    pub witness: Value,
    /// The value at the end of each block that the search entered.
    pub on_exit: HashMap<Block, Source>,
    /// The blocks that need a phi, in reverse postorder.
    pub joins: Vec<Block>,
}

pub enum Obstacle {
    Writer(Value),
    /// Some path has no value for the cell, or is too long to follow.
    Unknown,
}

pub struct Search<'a> {
    pub context: &'a Context<'a>,
    pub flow: &'a Flow,
    /// Each block's place in reverse postorder.
    pub ranks: &'a SecondaryMap<Block, usize>,
    pub events: &'a Events,
    pub cell: Cell,
}

/// A value, and the instruction that shows the cell to hold it.
type Found = (Value, Value);

impl Search<'_> {
    /// Starts after the first `position` events of a block.
    pub fn run(
        &self,
        editor: &mut Editor,
        home: Block,
        position: usize,
    ) -> Result<Available, Obstacle> {
        let mut steps = MOST_STEPS;
        let mut on_exit = HashMap::default();

        let before = &self.events[home][..position];
        if let Some((value, witness)) = self.scan(editor, before, &mut steps)? {
            return Ok(Available {
                at_start: Source::Value(value),
                witness,
                on_exit,
                joins: vec![],
            });
        }

        // The blocks through whose start the value must come.
        let mut open = vec![home];
        let mut first_witness = None;
        let mut next = 0;

        while let Some(&block) = open.get(next) {
            next += 1;
            if block == editor.entry() || self.cell.is_defined_in(editor, block) {
                return Err(Obstacle::Unknown);
            }

            for &above in self.flow.predecessors(block) {
                steps = steps.checked_sub(1).ok_or(Obstacle::Unknown)?;
                if on_exit.contains_key(&above) {
                    continue;
                }

                // Coming round a loop, the search meets the load itself, and ends there.
                let first_unseen = if above == home { position + 1 } else { 0 };
                let unseen = self.events[above].get(first_unseen..).unwrap_or_default();
                match self.scan(editor, unseen, &mut steps)? {
                    Some((value, witness)) => {
                        on_exit.insert(above, Source::Value(value));
                        first_witness.get_or_insert(witness);
                    }
                    None => {
                        on_exit.insert(above, Source::Join(above));
                        open.extend((above != home).then_some(above));
                    }
                }
            }
        }

        let witness = first_witness.ok_or(Obstacle::Unknown)?;
        let (at_start, joins) = self.place_joins(home, open, &mut on_exit);
        Ok(Available { at_start, witness, on_exit, joins })
    }

    /// Looks through part of a block from its end. `None` means that it leaves the cell alone.
    fn scan(
        &self,
        editor: &mut Editor,
        events: &[Event],
        steps: &mut usize,
    ) -> Result<Option<Found>, Obstacle> {
        // A load further round a loop may be redundant too, so it is only a last resort.
        let mut later_load = None;

        for &Event { instruction, loaded } in events.iter().rev() {
            *steps = steps.checked_sub(1).ok_or(Obstacle::Unknown)?;
            let is_same_cell = || Cell::of(editor, instruction) == Some(self.cell);

            let value = match editor.op(instruction) {
                _ if instruction == self.cell.base => {
                    first_value(editor, self.context, &self.cell).ok_or(Obstacle::Unknown)?
                }
                Op::Load { region, .. } | Op::Store { region, .. }
                    if region != self.cell.region =>
                {
                    continue;
                }
                Op::Load { .. } if loaded == Some(self.cell) => editor.resolve(instruction),
                Op::Load { .. } => {
                    if loaded.is_none() && is_same_cell() {
                        later_load = Some((instruction, instruction));
                    }
                    continue;
                }
                Op::Store { .. } if is_same_cell() => editor.argument(instruction, 1),
                _ if may_write(editor, self.context, instruction, &self.cell) => {
                    return later_load.map(Some).ok_or(Obstacle::Writer(instruction));
                }
                _ => continue,
            };

            return Ok(Some((value, instruction)));
        }

        Ok(None)
    }

    /// Carries the values down through the open blocks, and gives the one that reaches the start.
    ///
    /// It first hopes that each loop brings back the value that entered it, and tries again with
    /// a phi in each header for which that proves wrong.
    fn place_joins(
        &self,
        home: Block,
        mut open: Vec<Block>,
        on_exit: &mut HashMap<Block, Source>,
    ) -> (Source, Vec<Block>) {
        open.sort_unstable_by_key(|&block| self.ranks[block]);
        let mut headers = HashSet::default();
        let passes_through_home = on_exit.get(&home) == Some(&Source::Join(home));

        loop {
            let mut on_entry = Vec::with_capacity(open.len());

            for &block in &open {
                let predecessors = self.flow.predecessors(block).iter();
                let mut inputs = predecessors
                    .filter(|&&above| self.ranks[above] < self.ranks[block])
                    .map(|above| on_exit[above]);

                let first = inputs.next().expect("a reachable block has a way in from above");
                let agree = !headers.contains(&block) && inputs.all(|input| input == first);
                let source = if agree { first } else { Source::Join(block) };

                on_entry.push((block, source));
                if block != home || passes_through_home {
                    on_exit.insert(block, source);
                }
            }

            let is_wrong = |&&(block, source): &&(Block, Source)| {
                source != Source::Join(block)
                    && self.flow.predecessors(block).iter().any(|above| on_exit[above] != source)
            };
            let known = headers.len();
            headers.extend(on_entry.iter().filter(is_wrong).map(|&(block, _)| block));

            if headers.len() == known {
                let at_home = on_entry.iter().find(|&&(block, _)| block == home);
                let joins = on_entry.iter().filter(|&&(block, it)| it == Source::Join(block));

                return (at_home.expect("it is open").1, joins.map(|&(block, _)| block).collect());
            }
        }
    }
}
