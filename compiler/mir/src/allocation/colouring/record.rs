//! The steps of colouring, as notes to read and as data to draw.

use serde::Serialize;
use strata_base::{Journal, Message, message};

use super::graph::{Graph, VertexId};
use crate::allocation::liveness::Liveness;
use crate::{Function, PhysicalRegister, Target};

/// One attempt to colour a function. Each but the last ends with something spilled.
#[derive(Clone, Debug, Serialize)]
pub struct Round {
    /// As it is before the first step. It has no edges if the steps only crowd vertices out.
    pub graph: Graph,
    /// Over all the rounds, these match the notes of the allocation one for one.
    pub steps: Vec<(ColouringStep, Message)>,
}

/// A step on a vertex is a step on all those that have been merged into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum ColouringStep {
    /// It goes on the stack of removed vertices, with fewer neighbours than choices of register.
    Simplify { vertex: VertexId, degree: usize, choices: usize },
    /// It is merged into a vertex that it is copied to or from.
    Coalesce { vertex: VertexId, into: VertexId },
    /// The two ends of a copy interfere.
    KeepCopy { vertex: VertexId, partner: VertexId },
    /// Its copies will not be coalesced.
    Freeze { vertex: VertexId },
    /// It goes on the stack, although there may be no register left for it.
    RiskSpill { vertex: VertexId, degree: usize },
    /// It comes off the stack, and gets a register.
    Select { vertex: VertexId, register: PhysicalRegister, saves_copy: bool },
    /// It comes off the stack, and no register is left.
    Spill { vertex: VertexId },
    /// It is spilled at once, because far too many values are live with it.
    CrowdOut { vertex: VertexId },
}

pub struct Recorder<'a> {
    function: &'a Function,
    target: &'a Target,
    liveness: &'a Liveness,
    journal: &'a mut Journal<Function>,
    steps: Vec<(ColouringStep, Message)>,
    pub rounds: Vec<Round>,
}

impl<'a> Recorder<'a> {
    pub fn new(
        function: &'a Function,
        target: &'a Target,
        liveness: &'a Liveness,
        journal: &'a mut Journal<Function>,
    ) -> Recorder<'a> {
        Recorder { function, target, liveness, journal, steps: Vec::new(), rounds: Vec::new() }
    }

    pub fn note(&mut self, graph: &Graph, step: ColouringStep) {
        if !self.journal.is_recording() {
            self.journal.changes += 1;
            return;
        }

        let node = self.liveness.definition(graph.vertices[step.vertex()].value).node;
        let reason = self.reason(graph, step);

        self.journal
            .begin(self.function, node.into(), self.function[node].origin, || reason.clone());
        self.steps.push((step, reason));
    }

    pub fn end_round(&mut self, graph: Graph) {
        if self.journal.is_recording() {
            self.rounds.push(Round { graph, steps: std::mem::take(&mut self.steps) });
        }
    }

    fn reason(&self, graph: &Graph, step: ColouringStep) -> Message {
        let value_of = |vertex: VertexId| graph.vertices[vertex].value;
        let value = value_of(step.vertex());

        match step {
            ColouringStep::Simplify { degree, choices, .. } => {
                message!("colouring-simplify", value = value, degree = degree, choices = choices)
            }
            ColouringStep::Coalesce { into, .. } => {
                message!("colouring-coalesce", value = value, partner = value_of(into))
            }
            ColouringStep::KeepCopy { partner, .. } => {
                message!("colouring-keep-copy", value = value, partner = value_of(partner))
            }
            ColouringStep::Freeze { .. } => message!("colouring-freeze", value = value),
            ColouringStep::RiskSpill { degree, .. } => {
                message!("colouring-risk-spill", value = value, degree = degree)
            }
            ColouringStep::Select { vertex, register, saves_copy } => {
                let register = self.target.register(register).name;

                if graph.vertices[vertex].is_momentary {
                    message!("colouring-select-moment", value = value, register = register)
                } else if saves_copy {
                    message!("allocation-assign-hinted", value = value, register = register)
                } else {
                    message!("colouring-select", value = value, register = register)
                }
            }
            ColouringStep::Spill { .. } if self.liveness.definition(value).is_constant => {
                message!("colouring-rematerialise", value = value)
            }
            ColouringStep::Spill { .. } => message!("colouring-spill", value = value),
            ColouringStep::CrowdOut { .. } => message!("colouring-crowd-out", value = value),
        }
    }
}

impl ColouringStep {
    pub fn vertex(self) -> VertexId {
        match self {
            ColouringStep::Simplify { vertex, .. }
            | ColouringStep::Coalesce { vertex, .. }
            | ColouringStep::KeepCopy { vertex, .. }
            | ColouringStep::Freeze { vertex }
            | ColouringStep::RiskSpill { vertex, .. }
            | ColouringStep::Select { vertex, .. }
            | ColouringStep::Spill { vertex }
            | ColouringStep::CrowdOut { vertex } => vertex,
        }
    }
}
