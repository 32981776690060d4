//! The three things that Strata ships: the command, the npm package and the site.

use std::cell::Cell;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::install;
use crate::toolchain::WasmToolchain;

pub struct Builder<'a> {
    shell: &'a Shell,
    quick: bool,
    /// Optimising the wasm module is slow even when nothing has changed, so it is done once.
    package_is_built: Cell<bool>,
}

impl<'a> Builder<'a> {
    pub fn new(shell: &'a Shell, quick: bool) -> Self {
        Builder { shell, quick, package_is_built: Cell::new(false) }
    }

    /// Leaves `target/release/strata`.
    pub fn command(&self) -> Result<()> {
        Ok(cmd!(self.shell, "cargo build --release --bin strata").run()?)
    }

    /// Leaves the wasm module in `pkg/wasm/` and the package's entry points in `pkg/dist/`.
    pub fn package(&self) -> Result<()> {
        if self.package_is_built.get() {
            return Ok(());
        }

        install::node_packages(self.shell)?;
        let profile: &[&str] = if self.quick { &["--dev"] } else { &["--profile", "wasm"] };

        WasmToolchain::install(self.shell)?
            .wasm_pack(self.shell, "build")
            .args(profile)
            .args(["--target", "web", "--no-pack", "--out-name", "strata"])
            .args(["--out-dir", "../pkg/wasm", "web"])
            .run()?;

        // npm would obey this file, and pack no wasm.
        self.shell.remove_path("pkg/wasm/.gitignore")?;
        cmd!(self.shell, "npm run --silent --workspace pkg build").run()?;

        self.package_is_built.set(true);
        Ok(())
    }

    /// Leaves the static site in `www/dist/`.
    pub fn site(&self) -> Result<()> {
        self.package()?;

        Ok(cmd!(self.shell, "npm run --silent --workspace www build").run()?)
    }
}
