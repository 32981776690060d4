//! An allocation as data, for drawing it one step at a time.

use serde::Serialize;
use strata_base::{Journal, Message};

use super::{
    AllocationOptions, Analysis, IntervalId, Piece, Position, Range, Round, colouring, linear_scan,
};
use crate::{Block, Class, Function, Node, PhysicalRegister, Target};

#[derive(Clone, Debug, Serialize)]
pub struct Trace {
    /// Line `n` reads its arguments at position `2n` and writes its result at `2n + 1`. A line with
    /// no node is a block's heading, which writes the block's parameters.
    pub lines: Vec<(Block, Option<Node>)>,
    pub intervals: Vec<TracedInterval>,
    /// The positions `from..to` at which the calling convention takes a register.
    pub fixed: Vec<(PhysicalRegister, Position, Position)>,
    /// Where calls overwrite registers.
    pub calls: Vec<Position>,
    /// These match the notes that [`allocate`](super::allocate) records, one for one.
    pub steps: Vec<(Step, Message)>,
    /// Where everything lives in the end.
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug, Serialize)]
pub struct TracedInterval {
    pub id: IntervalId,
    pub class: Class,
    pub ranges: Vec<Range>,
    /// Where it must be in a register.
    pub needs: Vec<Position>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Step {
    pub kind: StepKind,
    /// How far the scan has come.
    pub position: Position,
    pub piece: Piece,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum StepKind {
    /// The piece gets its register.
    Assign,
    /// The piece has ended, and its register is free.
    Expire,
    /// The piece is cut off from what comes before it. It has no place yet.
    Split,
    /// The piece goes to the stack.
    Spill,
}

/// The graphs that colouring would build for a function, and the steps that it would take on each.
pub fn trace_colouring(
    function: &Function,
    target: &Target,
    options: AllocationOptions,
) -> Vec<Round> {
    let analysis = Analysis::new(function, target);

    colouring::colour(function, target, &analysis, options, &mut Journal::recording()).1
}

/// The steps that linear scan would take on a function.
pub fn trace(function: &Function, target: &Target, options: AllocationOptions) -> Trace {
    let analysis = Analysis::new(function, target);
    let mut journal = Journal::recording();
    let (pieces, steps) = linear_scan::scan(function, target, &analysis, options, &mut journal);

    let lines = function.order.iter().flat_map(|&block| {
        std::iter::once(None).chain(function.code(block).map(Some)).map(move |node| (block, node))
    });

    let intervals = analysis.intervals.all.iter().map(|(id, interval)| TracedInterval {
        id,
        class: interval.class,
        ranges: interval.ranges.to_vec(),
        needs: interval.needs.to_vec(),
    });

    let fixed = analysis.liveness.fixed.iter().zip(0..).flat_map(|(ranges, register)| {
        ranges.iter().map(move |range| (PhysicalRegister(register), range.start, range.end))
    });

    Trace {
        lines: lines.collect(),
        intervals: intervals.collect(),
        fixed: fixed.collect(),
        calls: analysis.liveness.calls.clone(),
        steps: steps.into_iter().zip(journal.notes.into_iter().map(|note| note.reason)).collect(),
        pieces,
    }
}
