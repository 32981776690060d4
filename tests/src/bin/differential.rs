//! A long run of generated programs. Each disagreement is printed with its seed.

use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use clap::Parser;
use strata_tests::generator::generate;

#[derive(Parser)]
struct Arguments {
    /// How many programs to try.
    #[arg(default_value_t = 20_000)]
    count: u64,
    /// The first seed.
    #[arg(long, default_value_t = 0)]
    from: u64,
    /// Print the program of this seed, and run nothing.
    #[arg(long, value_name = "SEED")]
    show: Option<u64>,
}

fn main() -> ExitCode {
    let Arguments { count, from, show } = Arguments::parse();

    if let Some(seed) = show {
        print!("{}", generate(seed).source);
        return ExitCode::SUCCESS;
    }

    let [started, trapped, failed] = [0; 3].map(AtomicU64::new);
    let work = || {
        let numbers = std::iter::repeat_with(|| started.fetch_add(1, Ordering::Relaxed));

        for number in numbers.take_while(|&number| number < count) {
            match strata_tests::compare(from + number) {
                Ok(traps) => trapped.fetch_add(traps.into(), Ordering::Relaxed),
                Err(disagreement) => {
                    println!("{disagreement}");
                    failed.fetch_add(1, Ordering::Relaxed)
                }
            };
        }
    };

    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(work);
        }
    });

    let (trapped, failed) = (trapped.into_inner(), failed.into_inner());
    println!("{count} programs, of which {trapped} trap: {failed} disagreements");

    ExitCode::from(u8::from(failed > 0))
}
