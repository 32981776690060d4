//! Where each value is live, and where the calling convention needs physical registers.
//!
//! In SSA form no data-flow iteration is needed: a value is live on every path that leads back
//! from one of its uses to its definition, so we walk those paths, one value at a time.
//!
//! Thousands of values that each stay live over thousands of blocks would make those walks
//! quadratic. So they have a budget, and once it is spent, a far-reaching value gets one range
//! with no holes. That is more than it needs, which is always safe.

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::ReservedValue;
use serde::Serialize;
use smallvec::SmallVec;

use super::timeline::{Position, Timeline};
use crate::{Block, Function, Kind, Node, Op, Register, Role, Target, VirtualRegister};

/// How many blocks the walks may visit for each position of the function.
const VISITS_PER_POSITION: usize = 16;

/// A value whose life spans fewer blocks than this is always followed exactly.
const FAR: usize = 32;

/// The positions `start..end`, over which a register has to hold one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
    pub value: VirtualRegister,
}

pub type Ranges = SmallVec<[Range; 1]>;

#[derive(Clone, Copy, Debug)]
pub struct Definition {
    pub node: Node,
    pub position: Position,
    /// Whether it can be repeated anywhere instead of being spilled.
    pub is_constant: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Life {
    /// `None` for a virtual register that the code does not mention.
    pub definition: Option<Definition>,
    /// In order. A constant that is only ever copied has none: each copy makes it afresh.
    pub ranges: Ranges,
    /// Where it must be in a register, in order. Copies and edges can use the stack instead.
    pub needs: SmallVec<[Position; 4]>,
    /// Where it is read, in order.
    reads: SmallVec<[Position; 4]>,
}

/// A copy, or one argument of an edge. It costs nothing if both ends share a register.
#[derive(Clone, Copy, Debug)]
pub struct Transfer {
    pub from: Register,
    pub to: Register,
    pub read_at: Position,
    pub written_at: Position,
    pub frequency: f32,
}

pub struct Liveness {
    pub lives: SecondaryMap<VirtualRegister, Life>,
    /// For each physical register, where the code itself uses it. A range's value is the one that
    /// was copied into the register, if any was.
    pub fixed: Vec<Vec<Range>>,
    /// Where calls overwrite registers, in order.
    pub calls: Vec<Position>,
    pub transfers: Vec<Transfer>,
}

impl Liveness {
    /// Fails with a value that some path reads before it is defined.
    pub fn new(
        function: &Function,
        target: &Target,
        timeline: &Timeline,
    ) -> Result<Liveness, VirtualRegister> {
        let mut liveness = Liveness {
            lives: SecondaryMap::new(),
            fixed: vec![Vec::new(); target.registers.len()],
            calls: Vec::new(),
            transfers: Vec::new(),
        };
        liveness.lives.resize(function.registers.len());

        for &block in &function.order {
            liveness.scan_parameters_and_code(function, target, timeline, block);
            liveness.scan_edges(function, timeline, block);
        }

        let mut walker = Walker::new(function, timeline);

        for (value, life) in liveness.lives.iter_mut() {
            match life.definition {
                Some(definition) if definition.is_constant && life.needs.is_empty() => {}
                Some(definition) => {
                    life.ranges = walker.ranges(value, definition.position, &life.reads)?;
                }
                None if life.reads.is_empty() => {}
                None => return Err(value),
            }
        }
        Ok(liveness)
    }

    pub fn definition(&self, value: VirtualRegister) -> Definition {
        self.lives[value].definition.expect("a live value has a definition")
    }

    pub fn is_dead(&self, value: VirtualRegister) -> bool {
        self.lives[value].reads.is_empty()
    }

    fn scan_parameters_and_code(
        &mut self,
        function: &Function,
        target: &Target,
        timeline: &Timeline,
        block: Block,
    ) {
        let span = timeline.span(block);
        let parameters = function[block].parameters.iter().map(|&node| (span.start, node));
        let code = (span.start + 2..).step_by(2).zip(function.code(block));

        for (position, node) in parameters.chain(code) {
            let instruction = &function[node];
            let kind = target.kind(instruction);
            let is_constant = kind == Some(Kind::Constant);
            let is_transfer = matches!(instruction.op, Op::Copy | Op::Parameter);
            let source = instruction.arguments.first().filter(|_| is_transfer).copied();

            for &argument in &instruction.arguments {
                self.read(target, argument, position, !is_transfer);
            }

            if kind == Some(Kind::Call) {
                self.calls.push(position + 1);
            }

            match instruction.result {
                Some(Register::Virtual(value)) => {
                    let life = &mut self.lives[value];

                    life.definition =
                        Some(Definition { node, position: position + 1, is_constant });
                    life.needs.extend((!is_transfer && !is_constant).then_some(position + 1));
                }
                Some(Register::Physical(register)) => {
                    let value = source.and_then(Register::as_virtual).unwrap_or_else(no_value);
                    let range = Range { start: position + 1, end: position + 2, value };

                    self.fixed[usize::from(register.0)].push(range);
                }
                None => {}
            }

            if let (Some(from), Some(to)) = (source, instruction.result) {
                let (read_at, written_at, frequency) = (position, position + 1, span.frequency);

                self.transfers.push(Transfer { from, to, read_at, written_at, frequency });
            }
        }
    }

    fn read(&mut self, target: &Target, register: Register, at: Position, needs_register: bool) {
        match register {
            Register::Virtual(value) => {
                self.lives[value].reads.push(at);
                self.lives[value].needs.extend(needs_register.then_some(at));
            }
            Register::Physical(id) if target.register(id).role == Role::Reserved => {}
            Register::Physical(id) => {
                let ranges = &mut self.fixed[usize::from(id.0)];

                match ranges.last_mut() {
                    Some(range) => range.end = at + 1,
                    // Nothing has set it, so it holds one of the function's arguments.
                    None => ranges.push(Range { start: 0, end: at + 1, value: no_value() }),
                }
            }
        }
    }

    fn scan_edges(&mut self, function: &Function, timeline: &Timeline, block: Block) {
        let span = timeline.span(block);

        for edge in &function[block].edges {
            let successor = timeline.span(edge.to);
            let (read_at, written_at) = (span.end - 1, successor.start + 1);
            let frequency = timeline.edge_frequency(function, block, edge.to);

            for (&from, &parameter) in edge.arguments.iter().zip(&function[edge.to].parameters) {
                let to = function[parameter].result.expect("a parameter has a result");

                if let Register::Virtual(value) = from {
                    self.lives[value].reads.push(read_at);
                }
                self.transfers.push(Transfer { from, to, read_at, written_at, frequency });
            }
        }
    }
}

/// Stands for whatever a physical register holds that is no virtual register's value.
fn no_value() -> VirtualRegister {
    VirtualRegister::reserved_value()
}

/// Walks from uses back to definitions. Blocks are known by their rank in the order.
struct Walker<'a> {
    timeline: &'a Timeline,
    predecessors: Vec<SmallVec<[u32; 2]>>,
    /// For each block, the last value that was found to be live in it, and up to where.
    live_until: Vec<(VirtualRegister, Position)>,
    /// The blocks in which the current value is live.
    reached: Vec<u32>,
    budget: usize,
}

impl<'a> Walker<'a> {
    fn new(function: &Function, timeline: &'a Timeline) -> Walker<'a> {
        let mut predecessors = vec![SmallVec::new(); function.order.len()];

        for (rank, &block) in (0..).zip(&function.order) {
            for successor in function.successors(block) {
                predecessors[timeline.rank(successor)].push(rank);
            }
        }

        Walker {
            timeline,
            predecessors,
            live_until: vec![(no_value(), 0); function.order.len()],
            reached: Vec::new(),
            budget: VISITS_PER_POSITION * timeline.end() as usize,
        }
    }

    fn ranges(
        &mut self,
        value: VirtualRegister,
        start: Position,
        reads: &[Position],
    ) -> Result<Ranges, VirtualRegister> {
        let timeline = self.timeline;
        let home = timeline.rank_at(start);
        let last_read = reads.last().copied().unwrap_or(start);

        if reads.first().is_some_and(|&first| first < start) {
            return Err(value);
        }

        // A value that is read in a loop, and defined before it, lives to the end of that loop.
        let end =
            timeline.outermost_loop(last_read, start).map_or(last_read + 1, |outer| outer.end);
        let blocks = timeline.rank_at(end - 1) - home;

        if blocks == 0 || (blocks >= FAR && self.budget == 0) {
            return Ok(Ranges::from_buf([Range { start, end, value }]));
        }

        self.walk(value, home, reads)?;

        let mut ranges = Ranges::new();

        for &rank in &self.reached {
            let start = timeline.spans[rank as usize].start.max(start);
            let end = self.live_until[rank as usize].1;

            match ranges.last_mut() {
                Some(previous) if previous.end == start => previous.end = end,
                _ => ranges.push(Range { start, end, value }),
            }
        }
        Ok(ranges)
    }

    /// Leaves the blocks in which a value is live in `reached`, in order.
    fn walk(
        &mut self,
        value: VirtualRegister,
        home: usize,
        reads: &[Position],
    ) -> Result<(), VirtualRegister> {
        self.reached.clear();

        for &read in reads {
            self.reach(value, self.timeline.rank_at(read), read + 1);
        }

        let mut visited = 0;

        while let Some(rank) = self.reached.get(visited).map(|&rank| rank as usize) {
            visited += 1;

            // Every block comes after its dominator, so this path has missed the definition.
            if rank < home {
                return Err(value);
            }
            if rank > home {
                for index in 0..self.predecessors[rank].len() {
                    let predecessor = self.predecessors[rank][index] as usize;
                    self.reach(value, predecessor, self.timeline.spans[predecessor].end);
                }
            }
        }

        self.budget = self.budget.saturating_sub(visited);
        self.reached.sort_unstable();
        Ok(())
    }

    fn reach(&mut self, value: VirtualRegister, rank: usize, end: Position) {
        if self.live_until[rank].0 != value {
            self.reached.push(rank as u32);
        }
        self.live_until[rank] = (value, end);
    }
}
