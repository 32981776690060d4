//! The interference graph: a vertex for each value, and an edge between two that are live at once.
//!
//! Physical registers are not vertices. Each vertex lists the registers that it may have instead,
//! so a value that must survive a call simply has fewer colours to choose from.

use cranelift_entity::{PrimaryMap, SecondaryMap};
use serde::Serialize;
use smallvec::{SmallVec, smallvec};
use strata_base::id;

use super::Spilled;
use crate::allocation::Analysis;
use crate::allocation::intervals::first_overlap;
use crate::allocation::liveness::{Life, Liveness, Range, Ranges};
use crate::allocation::timeline::Position;
use crate::{Class, Function, PhysicalRegister, Register, Target, VirtualRegister};

/// The most values of one class that the graph holds at one position. Half of them must be spilled
/// in any case, and with no limit the number of edges would be quadratic.
const CROWD: usize = 64;

id! {
    pub struct VertexId = "vertex"
}

#[derive(Clone, Debug, Serialize)]
pub struct Vertex {
    pub value: VirtualRegister,
    pub class: Class,
    pub ranges: Ranges,
    /// Whether it is one use of a spilled value, which cannot be spilled again.
    pub is_momentary: bool,
    /// How many more instructions would run for each call of the function if it were spilled.
    pub cost: f32,
    /// A bit for each register that it may have.
    #[serde(serialize_with = "as_list")]
    pub registers: u64,
}

/// The other end of a copy.
#[derive(Clone, Copy, Debug, Serialize)]
pub enum Partner {
    Vertex(VertexId),
    Register(PhysicalRegister),
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Graph {
    pub vertices: PrimaryMap<VertexId, Vertex>,
    pub neighbours: PrimaryMap<VertexId, Vec<VertexId>>,
    /// What each vertex is copied to or from, and how often.
    pub partners: PrimaryMap<VertexId, SmallVec<[(Partner, f32); 2]>>,
}

impl Graph {
    /// A graph with all its vertices, and no edges yet.
    pub(super) fn new(
        function: &Function,
        target: &Target,
        analysis: &Analysis,
        allowed: &[Vec<PhysicalRegister>; 2],
        spilled: &Spilled,
    ) -> Graph {
        let mut graph = Graph::default();
        let costs = spill_costs(analysis);

        for (value, life) in analysis.liveness.lives.iter() {
            let class = function.registers[value];
            let is_momentary = spilled[value];

            let mut add = |ranges: Ranges, cost| {
                let allowed = &allowed[class as usize];
                let registers = usable_registers(target, &analysis.liveness, allowed, &ranges);

                graph.vertices.push(Vertex { value, class, ranges, is_momentary, cost, registers });
            };

            if is_momentary {
                moments(value, life).for_each(|moment| add(smallvec![moment], f32::MAX));
            } else if !life.ranges.is_empty() {
                add(life.ranges.clone(), costs[value]);
            }
        }
        graph
    }

    /// The vertices to spill so that no position has more than a [`CROWD`]: those that cost least
    /// for the length of their lives.
    pub(super) fn crowded_out(&self) -> Vec<VertexId> {
        let density = |id: VertexId| {
            let Vertex { ranges, cost, .. } = &self.vertices[id];

            cost / (ranges[ranges.len() - 1].end - ranges[0].start) as f32
        };

        let mut is_out = SecondaryMap::<VertexId, bool>::new();

        self.sweep(|live| {
            live.retain(|&(id, _)| !is_out[id]);

            if live.len() > CROWD {
                let ids = live.iter().map(|&(id, _)| id);
                let cheapest = ids.min_by(|&one, &other| density(one).total_cmp(&density(other)));

                is_out[cheapest.expect("a crowd is not empty")] = true;
            }
        });

        self.vertices.keys().filter(|&id| is_out[id]).collect()
    }

    /// Adds the edges and the copies.
    pub(super) fn connect(&mut self, liveness: &Liveness) {
        let mut neighbours =
            self.vertices.keys().map(|_| Vec::new()).collect::<PrimaryMap<VertexId, _>>();

        self.sweep(|live| {
            let (&(newest, _), others) = live.split_last().expect("a range has just started");

            for &(other, _) in others {
                neighbours[newest].push(other);
                neighbours[other].push(newest);
            }
        });

        for list in neighbours.values_mut() {
            list.sort_unstable();
            list.dedup();
        }

        self.neighbours = neighbours;
        self.partners = self.vertices.keys().map(|_| SmallVec::new()).collect();
        self.add_copies(liveness);
    }

    fn add_copies(&mut self, liveness: &Liveness) {
        let mut vertex_of = SecondaryMap::<VirtualRegister, Option<VertexId>>::new();

        for (id, vertex) in self.vertices.iter().filter(|(_, vertex)| !vertex.is_momentary) {
            vertex_of[vertex.value] = Some(id);
        }

        let partner = |register| match register {
            Register::Virtual(value) => vertex_of[value].map(Partner::Vertex),
            Register::Physical(register) => Some(Partner::Register(register)),
        };

        for transfer in liveness.transfers.iter().filter(|transfer| transfer.from != transfer.to) {
            for ends in [[transfer.from, transfer.to], [transfer.to, transfer.from]] {
                if let [Some(Partner::Vertex(vertex)), Some(other)] = ends.map(partner) {
                    self.partners[vertex].push((other, transfer.frequency));
                }
            }
        }
    }

    /// At the start of each range, shows the vertices of its class that are live, itself last.
    fn sweep(&self, mut visit: impl FnMut(&mut Vec<(VertexId, Position)>)) {
        let mut starts = Vec::new();

        for (id, vertex) in &self.vertices {
            starts.extend(vertex.ranges.iter().map(|range| (range.start, id, range.end)));
        }
        starts.sort_unstable();

        let mut by_class = [Vec::new(), Vec::new()];

        for (start, id, end) in starts {
            let live = &mut by_class[self.vertices[id].class as usize];

            live.retain(|&(_, end)| end > start);
            live.push((id, end));
            visit(live);
        }
    }
}

/// Where a spilled value is in a register. A result that the next instruction reads stays in its.
pub fn moments(value: VirtualRegister, life: &Life) -> impl Iterator<Item = Range> {
    let is_same_moment = |&one: &Position, &next: &Position| one.div_ceil(2) == next.div_ceil(2);

    life.needs.chunk_by(is_same_moment).map(move |needs| Range {
        start: needs[0],
        end: needs[needs.len() - 1] + 1,
        value,
    })
}

/// Each use and each copy costs a load or a store, weighted by how often its block runs.
fn spill_costs(analysis: &Analysis) -> SecondaryMap<VirtualRegister, f32> {
    let Analysis { timeline, liveness, .. } = analysis;
    let mut costs = SecondaryMap::<VirtualRegister, f32>::new();

    for (value, life) in liveness.lives.iter() {
        costs[value] = life.needs.iter().map(|&need| timeline.frequency_at(need)).sum();
    }

    for transfer in &liveness.transfers {
        for value in [transfer.from, transfer.to].into_iter().filter_map(Register::as_virtual) {
            costs[value] += transfer.frequency;
        }
    }
    costs
}

/// The registers that neither a call nor the calling convention takes during some ranges.
fn usable_registers(
    target: &Target,
    liveness: &Liveness,
    allowed: &[PhysicalRegister],
    ranges: &[Range],
) -> u64 {
    let crosses_call = ranges.iter().any(|range| {
        let next = liveness.calls.partition_point(|&call| call < range.start);

        liveness.calls.get(next).is_some_and(|&call| call < range.end)
    });

    let usable = allowed.iter().filter(|&&register| {
        let fixed = &liveness.fixed[usize::from(register.0)];

        !(crosses_call && target.register(register).role.is_lost_in_calls())
            && first_overlap(ranges, fixed, ranges[0].start, Position::MAX).is_none()
    });

    usable.fold(0, |set, register| set | 1 << register.0)
}

/// A JavaScript number cannot hold 64 bits.
fn as_list<S: serde::Serializer>(set: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq((0..64).filter(|bit| set & (1 << bit) != 0).map(PhysicalRegister))
}
