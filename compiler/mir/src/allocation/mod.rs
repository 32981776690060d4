//! Register allocation: from virtual registers and phis to physical registers, slots and moves.
//!
//! 1. [`timeline`] numbers the instructions, and [`liveness`] finds where each value is live.
//! 2. [`intervals`] joins values that are copied to each other.
//! 3. An allocator, [`linear_scan`] or [`colouring`], cuts each interval into [`Piece`]s and says
//!    where each piece lives.
//! 4. [`transfers`] works out the moves that this needs, [`moves`] puts them in a safe order, and
//!    [`rewrite`] edits the function.
//!
//! Only the third step is particular to one allocator. The result is judged by
//! [`check_allocation`](crate::check_allocation), which shares no code with any of them.

mod assignment;
mod colouring;
mod edges;
mod intervals;
mod linear_scan;
mod liveness;
mod moves;
mod rewrite;
mod slots;
mod timeline;
mod trace;
mod transfers;

use strata_base::{Journal, keywords};

use crate::{Class, Function, PhysicalRegister, Role, Target, VirtualRegister};
use assignment::Assignment;
pub use assignment::Piece;
pub use colouring::{ColouringStep, Graph, Partner, Round, Vertex, VertexId};
pub use intervals::IntervalId;
use intervals::Intervals;
use liveness::Liveness;
pub use liveness::Range;
pub use timeline::Position;
use timeline::Timeline;
pub use trace::{Step, StepKind, Trace, TracedInterval, trace, trace_colouring};

/// An instruction may read three registers of one class at once, so a lower limit counts as this.
pub const FEWEST_REGISTERS: usize = 3;

keywords! {
    #[derive(Default)]
    pub enum Allocator {
        #[default]
        LinearScan = "linear",
        GraphColouring = "graph",
    }
}

/// The choices that register allocation reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AllocationOptions {
    pub allocator: Allocator,
    /// The most registers of each class that may be handed out.
    pub register_limit: Option<usize>,
}

/// Replaces virtual registers with physical ones and spill slots, and block parameters with
/// copies. It may add blocks on edges, anywhere in the order. The function must be well formed.
pub fn allocate(
    function: &mut Function,
    target: &Target,
    options: AllocationOptions,
    journal: &mut Journal<Function>,
) {
    let analysis = Analysis::new(function, target);
    let pieces = match options.allocator {
        Allocator::LinearScan => linear_scan::scan(function, target, &analysis, options, journal).0,
        Allocator::GraphColouring => {
            colouring::colour(function, target, &analysis, options, journal).0
        }
    };
    let assignment = Assignment::new(&analysis.intervals, pieces);

    rewrite::rewrite(function, target, &analysis, &assignment);
    journal.end(function);
}

/// A value that is read on some path that does not define it first, if there is one.
pub(crate) fn undefined_value(function: &Function, target: &Target) -> Option<VirtualRegister> {
    Liveness::new(function, target, &Timeline::new(function)).err()
}

/// What every allocator starts from.
struct Analysis {
    timeline: Timeline,
    liveness: Liveness,
    intervals: Intervals,
}

impl Analysis {
    fn new(function: &Function, target: &Target) -> Analysis {
        let timeline = Timeline::new(function);
        let liveness = Liveness::new(function, target, &timeline)
            .unwrap_or_else(|value| panic!("{}: {value} is read but not defined", function.name));
        let intervals = Intervals::new(function, &liveness);

        Analysis { timeline, liveness, intervals }
    }
}

impl AllocationOptions {
    /// The registers of a class that may be handed out, with those that survive calls last.
    ///
    /// Under a limit, half of them survive calls. The rest are the first argument registers, so
    /// that a small function still needs no copies.
    pub fn registers(self, target: &Target, class: Class) -> Vec<PhysicalRegister> {
        let role = |register: &PhysicalRegister| target.register(*register).role;
        let of_class = target.allocatable.iter().filter(|&&id| target.register(id).class == class);
        let (mut saved, mut others): (Vec<_>, Vec<_>) =
            of_class.partition(|register| role(register) == Role::Saved);

        let limit = self.register_limit.unwrap_or(usize::MAX).max(FEWEST_REGISTERS);

        if limit < saved.len() + others.len() {
            saved.truncate((limit / 2).max(limit.saturating_sub(others.len())));
            others.sort_by_key(|register| (role(register) != Role::Argument, *register));
            others.truncate(limit - saved.len());
        }

        others.append(&mut saved);
        others
    }
}
