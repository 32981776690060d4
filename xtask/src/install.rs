//! Programs and packages that come from outside Rust.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use which::which;
use xshell::{Shell, cmd};

/// A program, and the Debian packages that make it work.
pub struct SystemTool {
    program: &'static str,
    packages: &'static [&'static str],
}

pub const CHROMIUM: SystemTool = SystemTool { program: "chromium", packages: &["chromium"] };
pub const CHROMEDRIVER: SystemTool =
    SystemTool { program: "chromedriver", packages: &["chromium-driver"] };
pub const CLANG: SystemTool = SystemTool { program: "clang-19", packages: &["clang-19"] };
pub const PYTHON: SystemTool = SystemTool { program: "python3", packages: &["python3"] };
pub const QEMU: SystemTool = SystemTool { program: "qemu-riscv64", packages: &["qemu-user"] };
pub const RISCV_GCC: SystemTool = SystemTool {
    program: "riscv64-linux-gnu-gcc",
    packages: &["gcc-riscv64-linux-gnu", "libc6-dev-riscv64-cross"],
};

impl SystemTool {
    /// The program's path. Only root may install a missing one; others are told how.
    pub fn install(&self, shell: &Shell) -> Result<PathBuf> {
        let SystemTool { program, packages } = *self;

        if let Ok(path) = which(program) {
            return Ok(path);
        }

        if which("apt-get").is_err() || cmd!(shell, "id -u").read()? != "0" {
            bail!(
                "`{program}` is not on PATH. On Debian, run: sudo apt-get install {}",
                packages.join(" ")
            );
        }

        cmd!(shell, "apt-get update").run()?;
        cmd!(shell, "apt-get install --yes --no-install-recommends {packages...}")
            .env("DEBIAN_FRONTEND", "noninteractive")
            .run()?;

        which(program).with_context(|| format!("`{program}` is still not on PATH"))
    }
}

/// Makes `node_modules` match the lock file.
pub fn node_packages(shell: &Shell) -> Result<()> {
    const INSTALLED_LOCK: &str = "node_modules/.installed-lock.json";

    ensure!(
        which("npm").is_ok(),
        "`npm` is not on PATH. Install Node.js 20.19 or later, for example: nvm install --lts"
    );

    let lock = shell.read_file("package-lock.json")?;

    if shell.read_file(INSTALLED_LOCK).ok().as_ref() != Some(&lock) {
        cmd!(shell, "npm ci --no-audit --no-fund").run()?;
        shell.write_file(INSTALLED_LOCK, lock)?;
    }

    Ok(())
}
