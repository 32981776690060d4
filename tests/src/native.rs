//! Builds Strata's output with other people's tools, and runs it outside Strata.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use tempfile::TempDir;

const CROSS_COMPILER: &str = "riscv64-linux-gnu-gcc";

/// Compiling the C runtime takes longer than most programs do, so it is done once.
static RUNTIME_OBJECT: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let folder = Folder::new();
    let source = folder.write("runtime.c", strata_runtime::C_SOURCE.as_bytes());

    folder.build(Command::new(CROSS_COMPILER).args(["-O2", "-c"]).arg(source));
    fs::read(folder.product()).expect("the compiler wrote it")
});

/// Links assembly with the C runtime, and runs it under QEMU.
pub fn run_under_qemu(assembly: &str, input: &[u8]) -> Output {
    let folder = Folder::new();
    let files = [
        folder.write("program.s", assembly.as_bytes()),
        folder.write("runtime.o", &RUNTIME_OBJECT),
    ];

    folder.build(Command::new(CROSS_COMPILER).arg("-static").args(files).arg("-lm"));

    let input = File::open(folder.write("input", input)).expect("it was just written");
    output_of(Command::new("qemu-riscv64").arg(folder.product()).stdin(input))
}

struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(TempDir::new().expect("there is a temporary folder"))
    }

    fn write(&self, name: impl AsRef<Path>, contents: &[u8]) -> PathBuf {
        let path = self.0.path().join(name);

        fs::write(&path, contents).expect("the folder is writable");
        path
    }

    fn product(&self) -> PathBuf {
        self.0.path().join("product")
    }

    fn build(&self, command: &mut Command) {
        let output = output_of(command.arg("-o").arg(self.product()));

        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

fn output_of(command: &mut Command) -> Output {
    command.output().unwrap_or_else(|error| {
        panic!("cannot run {:?}, which `cargo xtask test` installs: {error}", command.get_program())
    })
}
