//! Runs one generated program in many ways, all of which must agree with the HIR interpreter.

use std::panic::{self, AssertUnwindSafe};

use fastrand::Rng;
use strata_driver::{
    AllocationOptions, Allocator, Engine, FEWEST_REGISTERS, Language, Layer, Level, Options,
    PASSES, Status,
};
use strata_runtime::Trap;

use crate::generator::{Generated, INPUT, generate};
use crate::{Outcome, checked, compile, run_on, run_on_host, run_under_qemu};

/// QEMU and clang take far longer than all of Strata's engines together.
const SEEDS_PER_NATIVE_RUN: u64 = 20;

const TRAP_STATUS: i32 = 3;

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

/// Whether the program of this seed traps, or else the way of running it that goes wrong.
pub fn compare(seed: u64) -> Result<bool, String> {
    let Generated { source, uses_trigonometry } = generate(seed);
    let mut rng = Rng::with_seed(seed);

    let behaviour = |engine, options: &Options| {
        let run = || run_on(engine, &compile(&source, Language::Mbt, options), INPUT).into();

        panic::catch_unwind(AssertUnwindSafe(run))
            .map_err(|_| format!("seed {seed} panics with {}", spelled(engine, options)))
    };

    let expected: Behaviour = behaviour(Engine::Hir, &checked(Level::O0))?;

    for (engine, options) in configurations(&mut rng) {
        if behaviour(engine, &options)? != expected {
            return Err(format!("seed {seed} differs with {}", spelled(engine, &options)));
        }
    }

    if seed.is_multiple_of(SEEDS_PER_NATIVE_RUN) && !uses_trigonometry {
        panic::catch_unwind(|| compare_natively(&source, &expected, &mut rng.clone()))
            .unwrap_or_else(|_| Err("does not build outside Strata".to_owned()))
            .map_err(|fault| format!("seed {seed} {fault}"))?;
    }
    Ok(expected.trap.is_some())
}

fn compare_natively(source: &str, expected: &Behaviour, rng: &mut Rng) -> Result<(), String> {
    let status = if expected.trap.is_some() { TRAP_STATUS } else { 0 };

    for layer in [Layer::Asm, Layer::C, Layer::Llvm] {
        let [ours, clangs] = [(); 2].map(|()| Level::ALL[rng.usize(..Level::ALL.len())]);
        let compilation = compile(source, Language::Mbt, &checked(ours));

        let output = match layer {
            Layer::Asm => run_under_qemu(&compilation.emit(layer).expect("it compiled"), INPUT),
            _ => run_on_host(&compilation, layer, clangs, INPUT),
        };

        if output.status.code() != Some(status) || output.stdout != expected.output.as_bytes() {
            return Err(format!("differs as {layer} from -O{ours}, with clang at -O{clangs}"));
        }
    }
    Ok(())
}

fn configurations(rng: &mut Rng) -> Vec<(Engine, Options)> {
    let mut shuffled = Level::O2.passes();
    rng.shuffle(&mut shuffled[1..]);

    let mut thinned = Level::O2.passes();
    thinned.retain(|_| rng.u8(..4) != 0);

    let any = (0..rng.usize(..12)).map(|_| &PASSES[rng.usize(..PASSES.len())]).collect();
    let with_passes = |passes| Options { passes: Some(passes), ..checked(Level::O2) };

    let reordered = [shuffled, thinned, any].map(with_passes);

    let allocated = Allocator::ALL.iter().flat_map(|&allocator| {
        [None, Some(rng.usize(FEWEST_REGISTERS..9))].map(|register_limit| Options {
            allocation: AllocationOptions { allocator, register_limit },
            ..checked(Level::O2)
        })
    });

    let on_machine =
        [checked(Level::O0), checked(Level::O1)].into_iter().chain(reordered).chain(allocated);
    let interpreted =
        Engine::ALL.iter().filter(|engine| !matches!(engine, Engine::Hir | Engine::Riscv));

    on_machine
        .map(|options| (Engine::Riscv, options))
        .chain(interpreted.map(|&engine| (engine, checked(Level::O2))))
        .collect()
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
