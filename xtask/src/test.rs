//! Every lint and test, in parts. A failing part does not keep the later ones from running.

use std::time::Instant;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::build::Builder;
use crate::install::{self, CHROMEDRIVER, CHROMIUM, CLANG, QEMU, RISCV_GCC};
use crate::suites;
use crate::toolchain::WasmToolchain;

#[derive(Clone, Copy, ValueEnum)]
pub enum Part {
    /// Formatting of the Rust code
    Rustfmt,
    /// Lints on the Rust code, with warnings denied
    Clippy,
    /// Formatting and lints of the TypeScript and CSS
    Biome,
    /// Types of the page and the npm package
    Tsc,
    /// `cargo test`
    Rust,
    /// The wasm module's tests, in a browser worker
    Wasm,
    /// The npm package's tests, in Node
    Package,
    /// The page's tests, in Chromium
    Page,
    /// The public suites in `../shared`, with each allocator and engine
    Suites,
    /// The long programs of those suites
    Heavy,
}

pub fn run(shell: &Shell, builder: &Builder, named: &[Part]) -> Result<()> {
    let parts = if named.is_empty() { Part::value_variants() } else { named };
    let mut summary = Vec::new();
    let mut failures = 0;

    for part in parts {
        let name = part.to_possible_value().expect("no part is hidden").get_name().to_owned();

        if named.is_empty() && matches!(part, Part::Suites | Part::Heavy) && !suites::exist(shell) {
            summary.push(format!("{name:<8} not run: there is no {}", suites::RUNNER));
            continue;
        }

        eprintln!("\n=== {name} ===");
        let start = Instant::now();
        let result = part.run(shell, builder);
        let seconds = start.elapsed().as_secs();

        failures += usize::from(result.is_err());
        summary.push(match result {
            Ok(()) => format!("{name:<8} passed in {seconds} s"),
            Err(error) => format!("{name:<8} FAILED: {error:#}"),
        });
    }

    eprintln!("\n{}", summary.join("\n"));
    ensure!(failures == 0, "{failures} of {} parts failed", parts.len());

    Ok(())
}

impl Part {
    fn run(self, shell: &Shell, builder: &Builder) -> Result<()> {
        match self {
            Part::Rustfmt => cmd!(shell, "cargo fmt --all --check").run()?,
            Part::Clippy => {
                cmd!(shell, "cargo clippy --workspace --all-targets -- -D warnings").run()?;
            }
            Part::Biome => {
                install::node_packages(shell)?;
                cmd!(shell, "npm run --silent lint").run()?;
            }
            Part::Tsc => {
                builder.package()?;
                cmd!(shell, "npm run --silent --workspace www check").run()?;
            }
            Part::Rust => {
                install_judges(shell)?;
                cmd!(shell, "cargo test --workspace --exclude strata-web --no-fail-fast").run()?;
            }
            Part::Wasm => test_wasm(shell)?,
            Part::Package => {
                builder.package()?;
                cmd!(shell, "npm test --silent --workspace pkg").run()?;
            }
            Part::Page => {
                let chromium = CHROMIUM.install(shell)?;

                builder.site()?;
                cmd!(shell, "npm test --silent --workspace www").env("CHROMIUM", chromium).run()?;
            }
            Part::Suites => suites::run_in_each_configuration(shell, builder)?,
            Part::Heavy => suites::run_heavy(shell, builder)?,
        }

        Ok(())
    }
}

pub fn differential(shell: &Shell, arguments: &[String]) -> Result<()> {
    install_judges(shell)?;

    Ok(cmd!(shell, "cargo run --release --bin differential -- {arguments...}").run()?)
}

/// Other people's tools, which give a second opinion on Strata's output.
fn install_judges(shell: &Shell) -> Result<()> {
    CLANG.install(shell)?;
    QEMU.install(shell)?;
    RISCV_GCC.install(shell)?;

    Ok(())
}

fn test_wasm(shell: &Shell) -> Result<()> {
    CHROMIUM.install(shell)?;
    let chromedriver = CHROMEDRIVER.install(shell)?;

    WasmToolchain::install(shell)?
        .wasm_pack(shell, "test")
        .args(["--headless", "--chrome", "--chromedriver"])
        .arg(chromedriver)
        .arg("web")
        .env("WASM_BINDGEN_TEST_TIMEOUT", "180")
        .run()?;

    Ok(())
}
