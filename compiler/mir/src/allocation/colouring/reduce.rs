//! Takes the graph apart, in an order that makes it likely to be coloured when it is put back.
//!
//! A vertex is *easy* if it has fewer neighbours than registers: one is left for it, whatever they
//! get. Each step is the first of these that can be done:
//!
//! 1. **Simplify**: remove an easy vertex that has no copy to wait for.
//! 2. **Coalesce**: merge the two ends of a copy, if that cannot make the graph harder to colour.
//! 3. **Freeze**: give up on the copies of an easy vertex, so that it can be simplified.
//! 4. **Risk a spill**: remove the vertex that costs least for each neighbour, and hope for the best.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use cranelift_entity::PrimaryMap;
use smallvec::{SmallVec, smallvec};

use super::graph::{Graph, Partner, VertexId};
use super::record::{ColouringStep, Recorder};

/// A copy is tested only so often, and only between vertices with so many neighbours in all, which
/// keeps the time linear. Not coalescing is always safe.
const MOST_TESTS: u8 = 8;
const MOST_NEIGHBOURS: usize = 256;

/// Vertices that are to share a register.
pub struct Group {
    /// The first one stands for them all.
    pub members: SmallVec<[VertexId; 2]>,
    /// A bit for each register that all of them may have.
    pub registers: u64,
}

/// Returns the groups in the order in which they were removed.
pub fn reduce(graph: &Graph, recorder: &mut Recorder) -> Vec<Group> {
    let mut reducer = Reducer::new(graph, recorder);

    while reducer.simplify() || reducer.coalesce() || reducer.freeze() || reducer.risk_spill() {}
    reducer.stack
}

/// What has become of a vertex, and of those that were merged into it.
struct State {
    /// Itself, until it is merged into another.
    leader: VertexId,
    /// It has no members once it has been merged or removed.
    group: Group,
    cost: f32,
    degree: usize,
    /// It may list vertices that have since gone. [`Reducer::neighbours`] brings it up to date.
    neighbours: Vec<VertexId>,
    copies: Vec<usize>,
    /// How many of its copies may yet be coalesced.
    open_copies: usize,
    /// Copies that failed the test, and are worth another when a neighbour turns easy.
    postponed: Vec<usize>,
}

impl State {
    fn is_present(&self) -> bool {
        !self.group.members.is_empty()
    }

    fn choices(&self) -> usize {
        self.group.registers.count_ones() as usize
    }

    fn is_easy(&self) -> bool {
        self.degree < self.choices()
    }

    /// Its cost for each neighbour. The bits of a positive float sort as the number does.
    fn spill_rank(&self) -> u32 {
        (self.cost / self.degree.max(1) as f32).abs().to_bits()
    }
}

struct Copy {
    ends: [VertexId; 2],
    is_open: bool,
    is_queued: bool,
    tests: u8,
}

/// The work lists may hold entries that no longer belong there, so each is checked when it is taken.
struct Reducer<'a, 'b> {
    graph: &'a Graph,
    recorder: &'a mut Recorder<'b>,
    states: PrimaryMap<VertexId, State>,
    /// The most frequent first.
    copies: Vec<Copy>,

    to_simplify: VecDeque<VertexId>,
    to_coalesce: BinaryHeap<Reverse<usize>>,
    to_freeze: Vec<VertexId>,
    to_spill: BinaryHeap<Reverse<(u32, VertexId)>>,
    stack: Vec<Group>,
}

impl<'a, 'b> Reducer<'a, 'b> {
    fn new(graph: &'a Graph, recorder: &'a mut Recorder<'b>) -> Self {
        let states = graph.vertices.iter().map(|(id, vertex)| State {
            leader: id,
            group: Group { members: smallvec![id], registers: vertex.registers },
            cost: vertex.cost,
            degree: graph.neighbours[id].len(),
            neighbours: graph.neighbours[id].clone(),
            copies: Vec::new(),
            open_copies: 0,
            postponed: Vec::new(),
        });

        let mut reducer = Reducer {
            graph,
            recorder,
            states: states.collect(),
            copies: Vec::new(),
            to_simplify: VecDeque::new(),
            to_coalesce: BinaryHeap::new(),
            to_freeze: Vec::new(),
            to_spill: BinaryHeap::new(),
            stack: Vec::new(),
        };

        reducer.list_copies();
        graph.vertices.keys().for_each(|vertex| reducer.enlist(vertex));
        reducer
    }

    fn list_copies(&mut self) {
        let mut copies = Vec::new();

        for (vertex, partners) in self.graph.partners.iter() {
            copies.extend(partners.iter().filter_map(|&(partner, frequency)| match partner {
                Partner::Vertex(other) if vertex < other => Some(([vertex, other], frequency)),
                _ => None,
            }));
        }
        copies.sort_by(|first, second| second.1.total_cmp(&first.1));

        for (index, (ends, _)) in copies.into_iter().enumerate() {
            self.copies.push(Copy { ends, is_open: true, is_queued: true, tests: 0 });
            self.to_coalesce.push(Reverse(index));

            for end in ends {
                self.states[end].copies.push(index);
                self.states[end].open_copies += 1;
            }
        }
    }

    fn simplify(&mut self) -> bool {
        let Some(vertex) = self.to_simplify.pop_front() else { return false };
        let state = &self.states[vertex];

        if state.is_present() && state.is_easy() && state.open_copies == 0 {
            let (degree, choices) = (state.degree, state.choices());

            self.note(ColouringStep::Simplify { vertex, degree, choices });
            self.remove(vertex);
        }
        true
    }

    fn coalesce(&mut self) -> bool {
        let Some(Reverse(index)) = self.to_coalesce.pop() else { return false };
        let copy = &mut self.copies[index];

        copy.is_queued = false;
        copy.tests += 1;

        if !copy.is_open {
            return true;
        }

        let mut ends = copy.ends.map(|end| self.leader(end));
        ends.sort_by_key(|&end| Reverse(self.states[end].group.members.len()));
        let [into, vertex] = ends;

        if into == vertex {
            self.close(index);
        } else if self.states[into].degree + self.states[vertex].degree > MOST_NEIGHBOURS {
            self.postpone(index, ends);
        } else if self.neighbours(vertex).contains(&into) {
            self.note(ColouringStep::KeepCopy { vertex, partner: into });
            self.close(index);
        } else if self.is_safe_to_merge(ends) {
            self.note(ColouringStep::Coalesce { vertex, into });
            self.merge(vertex, into);
            self.close(index);
        } else {
            self.postpone(index, ends);
        }
        true
    }

    fn freeze(&mut self) -> bool {
        let Some(vertex) = self.to_freeze.pop() else { return false };
        let state = &self.states[vertex];

        if state.is_present() && state.is_easy() && state.open_copies > 0 {
            self.note(ColouringStep::Freeze { vertex });
            self.close_copies(vertex);
        }
        true
    }

    fn risk_spill(&mut self) -> bool {
        let Some(Reverse((rank, vertex))) = self.to_spill.pop() else { return false };
        let state = &self.states[vertex];

        if state.is_present() && state.spill_rank() != rank {
            self.enlist(vertex);
        } else if state.is_present() {
            self.note(ColouringStep::RiskSpill { vertex, degree: state.degree });
            self.close_copies(vertex);
            self.remove(vertex);
        }
        true
    }

    /// Briggs's test: once its easy neighbours are gone, the merged vertex will be easy too.
    fn is_safe_to_merge(&mut self, [one, other]: [VertexId; 2]) -> bool {
        let registers = self.states[one].group.registers & self.states[other].group.registers;

        let mut neighbours = [self.neighbours(one), self.neighbours(other)].concat();
        neighbours.sort_unstable();

        // A neighbour of both is listed twice, and will lose one of those two edges.
        let hard = neighbours.chunk_by(PartialEq::eq).filter(|edges| {
            let state = &self.states[edges[0]];

            state.degree + 1 - edges.len() >= state.choices()
        });

        hard.count() < registers.count_ones() as usize
    }

    fn merge(&mut self, vertex: VertexId, into: VertexId) {
        let known = self.neighbours(into);
        let (shared, new): (Vec<_>, Vec<_>) =
            self.neighbours(vertex).into_iter().partition(|id| known.binary_search(id).is_ok());

        let [gone, kept] = self.states.get_disjoint_mut([vertex, into]).expect("they differ");

        gone.leader = into;
        kept.group.members.append(&mut gone.group.members);
        kept.group.registers &= gone.group.registers;
        kept.cost += gone.cost;
        kept.degree += new.len();
        kept.neighbours.extend(new);
        kept.copies.append(&mut gone.copies);
        kept.open_copies += gone.open_copies;
        kept.postponed.append(&mut gone.postponed);

        self.retry_copies(into);
        self.enlist(into);
        shared.into_iter().for_each(|neighbour| self.lose_edge(neighbour));
    }

    fn remove(&mut self, vertex: VertexId) {
        let group = &mut self.states[vertex].group;
        self.stack.push(Group { members: std::mem::take(&mut group.members), ..*group });

        for neighbour in self.neighbours(vertex) {
            self.lose_edge(neighbour);
        }
    }

    fn lose_edge(&mut self, vertex: VertexId) {
        let state = &mut self.states[vertex];
        state.degree -= 1;

        if state.degree + 1 == state.choices() {
            self.enlist(vertex);

            for nearby in self.neighbours(vertex).into_iter().chain([vertex]) {
                self.retry_copies(nearby);
            }
        }
    }

    /// Puts a vertex on the work list where it now belongs.
    fn enlist(&mut self, vertex: VertexId) {
        let state = &self.states[vertex];

        match (state.is_easy(), state.open_copies) {
            (true, 0) => self.to_simplify.push_back(vertex),
            (true, _) => self.to_freeze.push(vertex),
            (false, _) => self.to_spill.push(Reverse((state.spill_rank(), vertex))),
        }
    }

    fn postpone(&mut self, index: usize, ends: [VertexId; 2]) {
        ends.into_iter().for_each(|end| self.states[end].postponed.push(index));
    }

    fn retry_copies(&mut self, vertex: VertexId) {
        for index in std::mem::take(&mut self.states[vertex].postponed) {
            let copy = &mut self.copies[index];

            if copy.tests < MOST_TESTS && !std::mem::replace(&mut copy.is_queued, true) {
                self.to_coalesce.push(Reverse(index));
            }
        }
    }

    fn close_copies(&mut self, vertex: VertexId) {
        std::mem::take(&mut self.states[vertex].copies).into_iter().for_each(|id| self.close(id));
    }

    /// Stops waiting for a copy, which has been coalesced or never will be.
    fn close(&mut self, index: usize) {
        if std::mem::take(&mut self.copies[index].is_open) {
            for end in self.copies[index].ends.map(|end| self.leader(end)) {
                self.states[end].open_copies -= 1;

                if self.states[end].open_copies == 0 {
                    self.enlist(end);
                }
            }
        }
    }

    /// The smaller group is always merged into the larger, so the way to a leader is short.
    fn leader(&self, mut vertex: VertexId) -> VertexId {
        while self.states[vertex].leader != vertex {
            vertex = self.states[vertex].leader;
        }
        vertex
    }

    /// The neighbours that are still in the graph, in order.
    fn neighbours(&mut self, vertex: VertexId) -> Vec<VertexId> {
        let mut neighbours = std::mem::take(&mut self.states[vertex].neighbours);

        neighbours.retain_mut(|neighbour| {
            *neighbour = self.leader(*neighbour);
            self.states[*neighbour].is_present()
        });
        neighbours.sort_unstable();
        neighbours.dedup();

        self.states[vertex].neighbours.clone_from(&neighbours);
        neighbours
    }

    fn note(&mut self, step: ColouringStep) {
        self.recorder.note(self.graph, step);
    }
}
