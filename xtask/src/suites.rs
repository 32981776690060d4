//! The public MiniMoonBit suites. They are not ours, so they are run from beside the checkout.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::build::Builder;
use crate::install::PYTHON;

pub const RUNNER: &str = "../shared/run-suites";
pub const HEAVY_PROGRAMS: &str = "../shared/suites/contest/heavy";

/// It allocates more than the heap holds, and nothing is collected.
pub const NEEDS_A_COLLECTOR: &str = "avl";

const CONFIGURATIONS: [&str; 7] = [
    "-O0",
    "-O2",
    "--regs 4",
    "--regalloc graph",
    "--regalloc graph --regs 4",
    "--engine hir",
    "--engine tir",
];

pub fn exist(shell: &Shell) -> bool {
    shell.path_exists(RUNNER)
}

pub fn run_in_each_configuration(shell: &Shell, builder: &Builder) -> Result<()> {
    prepare(shell, builder)?;

    let run = |options: &str| cmd!(shell, "{RUNNER} --").args(options.split(' ')).run();

    CONFIGURATIONS.map(run).into_iter().try_for_each(|result| Ok(result?))
}

pub fn run_heavy(shell: &Shell, builder: &Builder) -> Result<()> {
    prepare(shell, builder)?;

    // The runner takes whole folders, so it is given one of links to the chosen programs.
    let suites = shell.create_temp_dir()?;
    let suites = suites.path();
    let links = shell.create_dir(suites.join("heavy"))?;

    let mut files = shell.read_dir(HEAVY_PROGRAMS)?;
    files.retain(|file| file.file_stem().is_some_and(|name| name != NEEDS_A_COLLECTOR));
    cmd!(shell, "ln -s {files...} {links}").quiet().run()?;

    eprintln!("Leaving out `{NEEDS_A_COLLECTOR}`, which needs a garbage collector.");
    Ok(cmd!(shell, "{RUNNER} --heavy --suites {suites}").run()?)
}

fn prepare(shell: &Shell, builder: &Builder) -> Result<()> {
    ensure!(exist(shell), "there is no {RUNNER}");
    PYTHON.install(shell)?;

    builder.command()
}
