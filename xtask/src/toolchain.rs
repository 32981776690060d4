//! The tools that build wasm: a Rust with the target, wasm-pack and wasm-bindgen.
//!
//! The user's own Rust comes first. Where it lacks the target and rustup cannot add it, a Rust
//! from conda-forge builds the wasm, in a target folder of its own so that the two compilers do
//! not undo each other's work. What is installed goes in the user's cache folder, for all checkouts.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use which::{which, which_in};
use xshell::{Cmd, Shell, cmd};

const TARGET: &str = "wasm32-unknown-unknown";
const WASM_PACK: &str = "wasm-pack@0.14.0";

const CONDA_PACKAGES: [&str; 4] =
    ["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0", "wasm-pack", "binaryen"];

pub struct WasmToolchain {
    wasm_pack: PathBuf,
    /// Whether wasm-pack has to download wasm-opt.
    lacks_optimiser: bool,
    environment: Vec<(&'static str, OsString)>,
}

impl WasmToolchain {
    pub fn install(shell: &Shell) -> Result<WasmToolchain> {
        let cache = dirs::cache_dir().context("this user has no cache folder")?.join("strata");
        let conda = cache.join("rust");
        let mut environment = Vec::new();

        let mut folders = vec![install_wasm_bindgen(shell, &cache)?];
        folders.extend(env::split_paths(&shell.var("PATH")?));

        if !has_target(shell, Path::new("rustc")) && !add_target(shell) {
            let programs = install_conda_tools(shell, &conda)?;

            environment.push(("CARGO", programs.join("cargo").into()));
            environment.push(("CARGO_TARGET_DIR", shell.current_dir().join("target/conda").into()));
            folders.insert(1, programs);
        } else if conda.exists() || which("micromamba").is_ok() {
            // Last on the path, it gives a ready-built wasm-pack and wasm-opt, but not its Rust.
            folders.push(install_conda_tools(shell, &conda)?);
        } else if which("wasm-pack").is_err() {
            folders.push(cargo_install(shell, WASM_PACK, &cache.join("wasm-pack"))?);
        }

        let path = env::join_paths(folders)?;
        let find = |program| which_in(program, Some(&path), shell.current_dir());

        let wasm_pack = find("wasm-pack").context("cannot find `wasm-pack`")?;
        let lacks_optimiser = find("wasm-opt").is_err();
        environment.push(("PATH", path));

        Ok(WasmToolchain { wasm_pack, lacks_optimiser, environment })
    }

    /// `wasm-pack SUBCOMMAND`, ready for more arguments.
    pub fn wasm_pack<'a>(&self, shell: &'a Shell, subcommand: &str) -> Cmd<'a> {
        let mode = if self.lacks_optimiser { "normal" } else { "no-install" };

        shell.cmd(&self.wasm_pack).args([subcommand, "--mode", mode]).envs(self.environment.clone())
    }
}

fn has_target(shell: &Shell, rustc: &Path) -> bool {
    let library = cmd!(shell, "{rustc} --print target-libdir --target {TARGET}").read();

    library.is_ok_and(|folder| shell.path_exists(folder))
}

fn add_target(shell: &Shell) -> bool {
    let rustup = cmd!(shell, "rustup target add {TARGET}").env("RUSTUP_MAX_RETRIES", "0");

    rustup.quiet().ignore_stderr().run().is_ok()
}

/// Returns the folder that holds the environment's programs.
fn install_conda_tools(shell: &Shell, prefix: &Path) -> Result<PathBuf> {
    let programs = prefix.join("bin");

    if !has_target(shell, &programs.join("rustc")) {
        ensure!(
            which("micromamba").is_ok(),
            "your Rust cannot build wasm. Run: rustup target add {TARGET}\n\
             Where that cannot work, put `micromamba` on PATH and try again."
        );

        cmd!(shell, "micromamba create --yes --prefix {prefix} --channel conda-forge")
            .args(CONDA_PACKAGES)
            .run()?;
    }

    Ok(programs)
}

/// The program has to be of exactly the version that the library has in `Cargo.lock`.
fn install_wasm_bindgen(shell: &Shell, cache: &Path) -> Result<PathBuf> {
    let id = cmd!(shell, "cargo pkgid wasm-bindgen").read()?;
    let (_, version) = id.rsplit_once('@').context("`cargo pkgid` gave no version")?;
    let root = cache.join(format!("wasm-bindgen-{version}"));

    cargo_install(shell, &format!("wasm-bindgen-cli@{version}"), &root)
}

/// Returns the folder that holds the package's programs.
fn cargo_install(shell: &Shell, package: &str, root: &Path) -> Result<PathBuf> {
    let programs = root.join("bin");

    if !programs.exists() {
        cmd!(shell, "cargo install --locked {package} --root {root}").run()?;
    }

    Ok(programs)
}
