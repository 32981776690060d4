//! The moves that an assignment needs: between the pieces of an interval, and along edges.
//!
//! A value in SSA form never changes, so it has to be stored only once, right after its
//! definition. From then on it can leave its register for nothing. But if it only goes to the
//! stack on rare paths, storing it on each of those is cheaper, and we do that instead.

use cranelift_entity::SecondaryMap;
use strata_base::Invention;

use super::timeline::{Position, gap_before};
use super::{Analysis, Assignment, Piece};
use crate::{Block, Function, PhysicalRegister, Register, VirtualRegister};

/// Where moves go. Those at one site happen at the same moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Site {
    /// Just after an instruction or a block's heading has written its results, at an odd
    /// position; or in the gap before an instruction, at an even one.
    At(Position),
    /// On a block's first or second edge.
    Edge(Block, usize),
}

/// An operand and where it is: in a register, or else on the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct End {
    pub operand: Register,
    pub register: Option<PhysicalRegister>,
}

#[derive(Clone, Copy, Debug)]
pub struct Transfer {
    pub site: Site,
    pub from: End,
    pub to: End,
}

impl Transfer {
    /// Whether it only puts a value in its own slot.
    pub fn is_spill(&self) -> bool {
        self.from.operand == self.to.operand && self.to.register.is_none()
    }

    pub fn invention(&self) -> Invention {
        match (self.from.register, self.to.register) {
            _ if self.from.operand != self.to.operand => Invention::PhiCopy,
            (_, None) => Invention::Spill,
            (None, _) => Invention::Reload,
            _ => Invention::SplitCopy,
        }
    }
}

pub struct Transfers {
    /// In order of site.
    all: Vec<Transfer>,
    /// For each block, a bit for each register that holds something when it starts.
    pub occupied: SecondaryMap<Block, u64>,
}

impl Transfers {
    pub fn new(function: &Function, analysis: &Analysis, assignment: &Assignment) -> Transfers {
        let transfers = Transfers { all: Vec::new(), occupied: SecondaryMap::new() };
        let mut finder = Finder { function, analysis, assignment, transfers };
        let incoming = function.incoming_edges();

        for interval in analysis.intervals.all.keys() {
            let pieces = assignment.pieces(interval);

            for &piece in &pieces[1..] {
                finder.start_of_piece(piece);
            }

            // Moves on edges are found from their end in a register. Only a few values are in
            // registers at each block, however many are live.
            for &piece in pieces.iter().filter(|piece| piece.register.is_some()) {
                finder.across_edges(piece, pieces.len() > 1, |block| &incoming[block]);
            }
        }

        for &block in &function.order {
            finder.for_parameters(block);
        }
        finder.choose_stores();

        finder.transfers.all.sort_by_key(|transfer| transfer.site);
        finder.transfers
    }

    pub fn at(&self, site: Site) -> &[Transfer] {
        let rest = &self.all[self.all.partition_point(|transfer| transfer.site < site)..];

        &rest[..rest.iter().take_while(|transfer| transfer.site == site).count()]
    }
}

struct Finder<'a> {
    function: &'a Function,
    analysis: &'a Analysis,
    assignment: &'a Assignment<'a>,
    transfers: Transfers,
}

impl Finder<'_> {
    /// The move into a piece that starts in the middle of a block.
    fn start_of_piece(&mut self, piece: Piece) {
        let range = self.analysis.intervals.all[piece.interval].ranges_from(piece.from)[0];
        let value = Register::Virtual(range.value);
        let gap = gap_before(piece.from);

        if range.start < piece.from && gap != self.analysis.timeline.span_at(gap).start {
            self.add(Site::At(gap), self.end(value, gap - 1), self.end(value, piece.from));
        }
    }

    /// The moves on the edges that enter a piece, or leave it for the stack.
    fn across_edges<'b>(
        &mut self,
        piece: Piece,
        is_split: bool,
        incoming: impl Fn(Block) -> &'b [(Block, usize)],
    ) {
        let Analysis { timeline, intervals, .. } = self.analysis;
        let ranges = intervals.all[piece.interval].ranges_from(piece.from);

        for range in ranges.iter().take_while(|range| range.start < piece.to) {
            let covered = range.start.max(piece.from)..range.end.min(piece.to);
            let ranks = timeline.rank_at(covered.start)..=timeline.rank_at(covered.end - 1);
            let here = End { operand: Register::Virtual(range.value), register: piece.register };

            for span in &timeline.spans[ranks] {
                if covered.contains(&(span.start + 1)) {
                    self.transfers.occupied[span.block] |= here.register_bit();
                }

                if is_split && covered.contains(&span.start) {
                    for &(block, index) in incoming(span.block) {
                        if let Some(from) =
                            self.live_end(here.operand, timeline.span(block).end - 1)
                        {
                            self.add(Site::Edge(block, index), from, here);
                        }
                    }
                }

                if is_split && covered.contains(&(span.end - 1)) {
                    for (index, successor) in self.function.successors(span.block).enumerate() {
                        let to = self.live_end(here.operand, timeline.span(successor).start);

                        if let Some(to) = to.filter(|to| to.register.is_none()) {
                            self.add(Site::Edge(span.block, index), here, to);
                        }
                    }
                }
            }
        }
    }

    fn for_parameters(&mut self, block: Block) {
        let Analysis { timeline, liveness, .. } = self.analysis;

        for (index, edge) in self.function[block].edges.iter().enumerate() {
            for (&argument, &node) in edge.arguments.iter().zip(&self.function[edge.to].parameters)
            {
                let parameter = self.function[node].result.expect("a parameter has a result");

                if parameter.as_virtual().is_some_and(|value| !liveness.is_dead(value)) {
                    let from = self.end(argument, timeline.span(block).end - 1);
                    let to = self.end(parameter, timeline.span(edge.to).start + 1);

                    self.add(Site::Edge(block, index), from, to);
                }
            }
        }
    }

    /// For each spilled value, keeps the stores where it leaves a register, or one at its
    /// definition, whichever runs less often.
    fn choose_stores(&mut self) {
        let Analysis { timeline, liveness, .. } = self.analysis;
        let spilled =
            |transfer: &Transfer| transfer.to.operand.as_virtual().filter(|_| transfer.is_spill());

        let mut costs = SecondaryMap::<VirtualRegister, f32>::new();

        for transfer in &self.transfers.all {
            if let Some(value) = spilled(transfer) {
                costs[value] += self.frequency(transfer.site);
            }
        }

        let mut needs_no_more = SecondaryMap::<VirtualRegister, bool>::new();
        let mut stores = Vec::new();

        for (value, &cost) in costs.iter().filter(|&(_, &cost)| cost > 0.0) {
            let definition = liveness.definition(value);
            let from = self.end(Register::Virtual(value), definition.position);

            if definition.is_constant || from.register.is_none() {
                needs_no_more[value] = true;
            } else if timeline.frequency_at(definition.position) <= cost {
                let to = End { register: None, ..from };

                stores.push(Transfer { site: Site::At(definition.position), from, to });
                needs_no_more[value] = true;
            }
        }

        let all = &mut self.transfers.all;
        all.retain(|transfer| spilled(transfer).is_none_or(|value| !needs_no_more[value]));
        all.append(&mut stores);
    }

    fn frequency(&self, site: Site) -> f32 {
        let timeline = &self.analysis.timeline;

        match site {
            Site::At(position) => timeline.frequency_at(position),
            Site::Edge(block, index) => {
                let successor = self.function[block].edges[index].to;

                timeline.span(block).frequency.min(timeline.span(successor).frequency)
            }
        }
    }

    fn add(&mut self, site: Site, from: End, to: End) {
        let interval = |end: End| self.analysis.intervals.of_register(end.operand);
        let is_in_place = from.register == to.register
            && (from.register.is_some() || interval(from) == interval(to));

        if !is_in_place {
            self.transfers.all.push(Transfer { site, from, to });
        }
    }

    fn end(&self, operand: Register, position: Position) -> End {
        End { operand, register: self.assignment.register_at(operand, position) }
    }

    fn live_end(&self, operand: Register, position: Position) -> Option<End> {
        self.assignment.is_live(operand, position).then(|| self.end(operand, position))
    }
}

impl End {
    /// Its register as a set of one, or the empty set.
    pub fn register_bit(self) -> u64 {
        self.register.map_or(0, |register| 1 << register.0)
    }
}
