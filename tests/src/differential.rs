//! Runs one generated program in many ways, all of which must agree with the HIR interpreter.

use std::panic::{self, AssertUnwindSafe};

use fastrand::Rng;
use strata_driver::{Allocator, Engine, Language, Level, Options, PASSES, Status};
use strata_runtime::Trap;

use crate::generator::{INPUT, generate};
use crate::{Outcome, checked, compile, run_on};

/// What a user can see of a run.
#[derive(Debug, PartialEq)]
struct Behaviour {
    output: String,
    trap: Option<Trap>,
}

impl From<Outcome> for Behaviour {
    fn from(outcome: Outcome) -> Behaviour {
        let trap = match outcome.status {
            Status::Trapped(report) => Some(report.trap),
            _ => None,
        };

        Behaviour { output: outcome.output, trap }
    }
}

/// Whether the program of this seed traps, or else the options under which it goes wrong.
pub fn compare(seed: u64) -> Result<bool, String> {
    let source = generate(seed).source;
    let behaviour = |engine, options: &Options| {
        let run = || run_on(engine, &compile(&source, Language::Mbt, options), INPUT).into();

        panic::catch_unwind(AssertUnwindSafe(run))
            .map_err(|_| format!("seed {seed} panics with {}", spelled(engine, options)))
    };

    let expected: Behaviour = behaviour(Engine::Hir, &checked(Level::O0))?;

    for (engine, options) in configurations(&mut Rng::with_seed(seed)) {
        if behaviour(engine, &options)? != expected {
            return Err(format!("seed {seed} differs with {}", spelled(engine, &options)));
        }
    }
    Ok(expected.trap.is_some())
}

fn configurations(rng: &mut Rng) -> Vec<(Engine, Options)> {
    let mut shuffled = Level::O2.passes();
    rng.shuffle(&mut shuffled[1..]);

    let mut thinned = Level::O2.passes();
    thinned.retain(|_| rng.u8(..4) != 0);

    let any = (0..rng.usize(..12)).map(|_| &PASSES[rng.usize(..PASSES.len())]).collect();
    let with_passes = |passes| Options { passes: Some(passes), ..checked(Level::O2) };

    let mut crowded = checked(Level::O2);
    crowded.allocation.register_limit = Some(rng.usize(3..9));

    let mut coloured = checked(Level::O2);
    coloured.allocation.allocator = Allocator::GraphColouring;
    coloured.allocation.register_limit = rng.bool().then(|| rng.usize(3..9));

    let on_machine =
        [checked(Level::O0), checked(Level::O1), checked(Level::O2), crowded, coloured];
    let reordered = [shuffled, thinned, any].map(with_passes);

    on_machine.into_iter().chain(reordered).map(|options| (Engine::Riscv, options)).collect()
}

/// As the command takes them.
fn spelled(engine: Engine, options: &Options) -> String {
    let mut words = format!(
        "--engine {engine} -O{} --regalloc {}",
        options.level, options.allocation.allocator
    );

    if let Some(passes) = &options.passes {
        words +=
            &format!(" --passes {}", passes.iter().map(|it| it.name).collect::<Vec<_>>().join(","));
    }
    if let Some(limit) = options.allocation.register_limit {
        words += &format!(" --regs {limit}");
    }
    words
}
