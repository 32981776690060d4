//! Graph colouring, replayed: the graph as it is taken apart and put back, and the stack between.

use strata_base::message;
use strata_mir::{
    self as mir, AllocationOptions, ColouringStep, Function, Graph, Partner, Round, VertexId,
};
use strata_riscv::TARGET;

use super::bars::{Life, Location, Stretch};
use super::rows::Rows;
use super::{Books, ColouringBooks, DrawnEdge, DrawnVertex, Replay, StackEntry, State, Step};

/// Of a larger graph, only the current vertex and its neighbours are drawn.
pub const MOST_VERTICES: usize = 32;

pub struct Colouring {
    /// Never empty.
    rounds: Vec<Round>,
}

/// A round, part of the way through.
struct Progress<'a> {
    graph: &'a Graph,
    /// By the vertex's number.
    standings: Vec<Standing>,
    /// Each with whether it was set aside at the risk of a spill.
    stack: Vec<(VertexId, bool)>,
    current: Option<VertexId>,
}

/// What has become of a vertex. Once it is merged, only its leader's standing counts.
#[derive(Clone, Copy)]
struct Standing {
    leader: VertexId,
    location: Location,
    is_set_aside: bool,
    /// Whether its copies have been given up on.
    is_frozen: bool,
}

impl Replay for Colouring {
    fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();

        for (index, Round { graph, steps: taken }) in self.rounds.iter().enumerate() {
            let count = graph.vertices.len();

            steps.push(Step::remark(match index {
                0 => message!("registers-colouring-start", count: Count = count),
                _ => message!("registers-colouring-again", round: Count = index + 1),
            }));

            steps.extend(taken.iter().map(|(step, reason)| Step {
                value: Some(graph.vertices[step.vertex()].value),
                reason: reason.clone(),
                is_spill: matches!(
                    step,
                    ColouringStep::Spill { .. } | ColouringStep::CrowdOut { .. }
                ),
            }));
        }
        steps
    }

    fn state(&self, mut step: usize, rows: &Rows) -> State {
        let mut index = 0;

        while index + 1 < self.rounds.len() && step > self.rounds[index].steps.len() {
            step -= self.rounds[index].steps.len() + 1;
            index += 1;
        }

        let progress = Progress::after(&self.rounds[index], step);
        let books = progress.books(index + 1, self.rounds.len(), rows);

        State { lives: self.lives(&progress), books: Books::Colouring(books) }
    }
}

impl Colouring {
    pub fn new(function: &Function, options: AllocationOptions) -> Colouring {
        Colouring { rounds: mir::trace_colouring(function, &TARGET, options) }
    }

    /// The first graph has a vertex for each value. Later ones cut spilled values into moments.
    fn lives(&self, progress: &Progress) -> Vec<Life> {
        let wholes = self.rounds[0].graph.vertices.values();
        let mut vertices = progress.graph.vertices.iter().peekable();

        let life = |whole: &mir::Vertex| {
            let mut life = Life::new(&whole.ranges, Location::Stack);

            while let Some((id, vertex)) = vertices.next_if(|(_, it)| it.value == whole.value) {
                let leader = progress.leader(id);
                let Standing { location, .. } = progress.standing(leader);
                let is_current = progress.current == Some(leader);

                life.set(Stretch { from: vertex.ranges[0].start, location, is_current });

                if vertex.is_momentary {
                    let from = vertex.ranges[0].end;

                    life.set(Stretch { from, location: Location::Stack, is_current: false });
                }
            }
            life
        };

        wholes.map(life).collect()
    }
}

impl<'a> Progress<'a> {
    fn after(round: &'a Round, steps: usize) -> Progress<'a> {
        let fresh = |leader| Standing {
            leader,
            location: Location::Undecided,
            is_set_aside: false,
            is_frozen: false,
        };

        let standings = round.graph.vertices.keys().map(fresh).collect();
        let mut progress =
            Progress { graph: &round.graph, standings, stack: Vec::new(), current: None };

        for &(step, _) in round.steps.iter().take(steps) {
            progress.take(step);
        }

        progress.current = progress.current.filter(|_| steps <= round.steps.len());
        progress
    }

    fn take(&mut self, step: ColouringStep) {
        let vertex = step.vertex();
        let standing = &mut self.standings[vertex.as_u32() as usize];

        match step {
            ColouringStep::Simplify { .. } | ColouringStep::RiskSpill { .. } => {
                standing.is_set_aside = true;
                self.stack.push((vertex, matches!(step, ColouringStep::RiskSpill { .. })));
            }
            ColouringStep::Coalesce { into, .. } => standing.leader = into,
            ColouringStep::KeepCopy { .. } => {}
            ColouringStep::Freeze { .. } => standing.is_frozen = true,
            ColouringStep::Select { register, .. } => {
                standing.location = Location::Register(register);
            }
            ColouringStep::Spill { .. } | ColouringStep::CrowdOut { .. } => {
                standing.location = Location::Stack;
            }
        }

        if standing.is_set_aside && standing.location != Location::Undecided {
            standing.is_set_aside = false;
            self.stack.pop();
        }
        self.current = Some(self.leader(vertex));
    }

    fn books(&self, round: usize, rounds: usize, rows: &Rows) -> ColouringBooks {
        let is_excerpt = self.graph.vertices.len() > MOST_VERTICES;
        let shown: Vec<_> = match is_excerpt {
            true => self.excerpt(),
            false => self.graph.vertices.keys().filter(|&id| self.leader(id) == id).collect(),
        };

        let vertices = shown.iter().enumerate().map(|(index, &id)| {
            let Standing { location, is_set_aside, .. } = self.standing(id);
            let others = self.members(id).filter(|&member| member != id);

            DrawnVertex {
                seat: if is_excerpt { index } else { id.as_u32() as usize },
                values: [id].into_iter().chain(others).map(|it| self.value(it)).collect(),
                home: location.home(self.graph.vertices[id].value, rows),
                is_set_aside,
                is_current: self.current == Some(id),
            }
        });

        let entry = |&(id, may_spill)| StackEntry { value: self.value(id), may_spill };

        ColouringBooks {
            round,
            rounds,
            seats: if is_excerpt { shown.len() } else { self.graph.vertices.len() },
            is_excerpt,
            vertices: vertices.collect(),
            edges: self.edges(&shown),
            stack: self.stack.iter().rev().map(entry).collect(),
        }
    }

    /// The current vertex, or else the one with most neighbours, and as many of those as fit.
    fn excerpt(&self) -> Vec<VertexId> {
        let busiest = || self.graph.neighbours.iter().max_by_key(|(_, list)| list.len());
        let centre = self.current.or_else(|| Some(self.leader(busiest()?.0)));
        let mut shown = Vec::from_iter(centre);

        for (other, _) in centre.into_iter().flat_map(|centre| self.links(centre)) {
            if shown.len() < MOST_VERTICES && !shown.contains(&other) {
                shown.push(other);
            }
        }
        shown
    }

    fn edges(&self, shown: &[VertexId]) -> Vec<DrawnEdge> {
        let mut edges = Vec::new();

        for (from, &id) in shown.iter().enumerate() {
            let links = self.links(id);

            for (to, other) in shown.iter().enumerate().skip(from + 1) {
                if let Some(&(_, is_copy)) = links.iter().find(|link| link.0 == *other) {
                    edges.push(DrawnEdge { from, to, is_copy });
                }
            }
        }
        edges
    }

    /// The leaders that a leader interferes with, and then, marked, those that it shares a copy with.
    fn links(&self, leader: VertexId) -> Vec<(VertexId, bool)> {
        let is_frozen = |id| self.standing(id).is_frozen;

        let neighbours = self.members(leader).filter_map(|it| self.graph.neighbours.get(it));
        let partners = self.members(leader).filter_map(|it| self.graph.partners.get(it));

        let copies = partners.flatten().filter_map(|&(partner, _)| match partner {
            Partner::Vertex(other) => Some(self.leader(other)),
            Partner::Register(_) => None,
        });
        let copies = copies.filter(|&other| !is_frozen(leader) && !is_frozen(other));

        neighbours
            .flatten()
            .map(|&other| (self.leader(other), false))
            .chain(copies.map(|other| (other, true)))
            .collect()
    }

    fn members(&self, leader: VertexId) -> impl Iterator<Item = VertexId> {
        self.graph.vertices.keys().filter(move |&id| self.leader(id) == leader)
    }

    fn leader(&self, mut vertex: VertexId) -> VertexId {
        while self.standing(vertex).leader != vertex {
            vertex = self.standing(vertex).leader;
        }
        vertex
    }

    fn standing(&self, vertex: VertexId) -> Standing {
        self.standings[vertex.as_u32() as usize]
    }

    fn value(&self, vertex: VertexId) -> u32 {
        self.graph.vertices[vertex].value.as_u32()
    }
}
