//! `cargo xtask`: every command installs what it lacks, or names the command that would.

mod bench;
mod build;
mod install;
mod suites;
mod test;
mod toolchain;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use xshell::{Shell, cmd};

use build::Builder;

#[derive(Parser)]
#[command(name = "cargo xtask", about = "Sets up, builds, serves and tests Strata")]
struct Arguments {
    #[command(subcommand)]
    task: Task,

    /// Build the wasm module quickly. It is larger and slower, but checks more.
    #[arg(long, global = true)]
    quick: bool,
}

#[derive(Subcommand)]
enum Task {
    /// Build the explorer and serve it on loopback. With --quick, edits to `www/` show at once.
    Serve {
        /// If this port is taken, the next free one is used.
        #[arg(long, default_value_t = 5173)]
        port: u16,
    },
    /// Run every lint and test, or only the parts named.
    Test { parts: Vec<test::Part> },
    /// Build `target/release/strata`, the npm package in `pkg/` and the site in `www/dist/`.
    Build,
    /// Print the benchmark tables. With --quick, on small inputs and with the development build.
    Bench(bench::Settings),
    /// Run generated programs in every way, and print each disagreement.
    Differential {
        /// How many programs, `--from SEED`, or `--show SEED` to print one.
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Build only the wasm module and the npm package around it.
    Wasm,
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(Arguments { task, quick }: Arguments) -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("a workspace member"));

    let builder = Builder::new(&shell, quick);

    match task {
        Task::Serve { port } => serve(&shell, &builder, quick, port),
        Task::Test { parts } => test::run(&shell, &builder, &parts),
        Task::Build => builder.command().and_then(|()| builder.site()),
        Task::Bench(settings) => bench::run(&shell, &builder, quick, settings),
        Task::Differential { arguments } => test::differential(&shell, &arguments),
        Task::Wasm => builder.package(),
    }
}

fn serve(shell: &Shell, builder: &Builder, quick: bool, port: u16) -> Result<()> {
    let server = if quick {
        builder.package()?;
        "dev"
    } else {
        builder.site()?;
        "preview"
    };

    let port = port.to_string();
    Ok(cmd!(shell, "npm run --silent --workspace www {server} -- --port {port}").run()?)
}
