//! Builds Strata's output with other people's tools, and runs it outside Strata.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use strata_driver::{Compilation, Layer, Level};
use tempfile::TempDir;

const CROSS_COMPILER: &str = "riscv64-linux-gnu-gcc";
const CLANG: &str = "clang-19";

const FOR_RISCV: &[&str] =
    &["--target=riscv64-linux-gnu", "-march=rv64imfd", "-mabi=lp64d", "-fno-pic"];

/// Undefined behaviour stops the program. The warnings left out are about what its author wrote.
const FOR_C: &[&str] = &[
    "-std=c11",
    "-fsanitize=undefined",
    "-fsanitize-trap=undefined",
    "-Wall",
    "-Werror",
    "-Wno-infinite-recursion",
    "-Wno-self-assign",
    "-Wno-tautological-compare",
    "-Wno-xor-used-as-pow",
];

/// Compiling the C runtime takes longer than most programs do, so it is done once for each target.
static HOST_RUNTIME: LazyLock<Vec<u8>> = LazyLock::new(|| runtime_object(CLANG));
static RISCV_RUNTIME: LazyLock<Vec<u8>> = LazyLock::new(|| runtime_object(CROSS_COMPILER));

/// Links assembly with the C runtime, and runs it under QEMU.
pub fn run_under_qemu(assembly: &str, input: &[u8]) -> Output {
    let folder = Folder::new();
    let files =
        [folder.write("program.s", assembly.as_bytes()), folder.write("runtime.o", &RISCV_RUNTIME)];

    folder.build(Command::new(CROSS_COMPILER).arg("-static").args(files).arg("-lm"));
    folder.run(Command::new("qemu-riscv64").arg(folder.product()), input)
}

/// Builds the `c` or `llvm` layer for this machine, with clang at its own `level`, and runs it.
pub fn run_on_host(compilation: &Compilation, layer: Layer, level: Level, input: &[u8]) -> Output {
    let folder = Folder::new();
    let runtime = folder.write("runtime.o", &HOST_RUNTIME);

    folder.build(folder.clang(compilation, layer, level).arg(runtime).args(["-lm", "-pthread"]));
    folder.run(&mut Command::new(folder.product()), input)
}

/// The RISC-V assembly that clang makes of the `c` or `llvm` layer, at its own `level`.
pub fn clang_assembly(compilation: &Compilation, layer: Layer, level: Level) -> String {
    let folder = Folder::new();

    // GNU's assembler knows nothing of clang's table of significant addresses.
    folder.build(
        folder.clang(compilation, layer, level).args(FOR_RISCV).args(["-S", "-fno-addrsig"]),
    );
    fs::read_to_string(folder.product()).expect("the compiler wrote it")
}

fn runtime_object(compiler: &str) -> Vec<u8> {
    let folder = Folder::new();
    let source = folder.write("runtime.c", strata_runtime::C_SOURCE.as_bytes());

    folder.build(Command::new(compiler).args(["-O2", "-c"]).arg(source));
    fs::read(folder.product()).expect("the compiler wrote it")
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

    fn clang(&self, compilation: &Compilation, layer: Layer, level: Level) -> Command {
        let (file, options) = match layer {
            Layer::C => ("program.c", FOR_C),
            Layer::Llvm => ("program.ll", ["-Wno-override-module"].as_slice()),
            _ => panic!("clang does not read `{layer}`"),
        };

        let text = compilation.emit(layer).expect("the program has that layer");
        let mut command = Command::new(CLANG);

        command.arg(format!("-O{}", level.name())).arg("-ffp-contract=off").args(options);
        command.arg(self.write(file, text.as_bytes()));
        command
    }

    fn run(&self, command: &mut Command, input: &[u8]) -> Output {
        output_of(
            command.stdin(File::open(self.write("input", input)).expect("it was just written")),
        )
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
