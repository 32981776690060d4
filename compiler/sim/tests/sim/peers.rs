//! Comparisons with GNU `as`, `ld`, `gcc` and QEMU, so that the simulator is not its own judge.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use fastrand::Rng;
use strata_sim::isa::{Field, Mnemonic, Operand, Rounding, Slot, decode};
use strata_sim::{Register, Status, TEXT_START};

use crate::{finish, machine, program};

const GCC: &str = "riscv64-linux-gnu-gcc -march=rv64imfd_zicsr_zifencei";

/// A folder for one test's files.
struct Folder(PathBuf);

impl Folder {
    fn with(name: &str, files: &[(&str, &str)]) -> Folder {
        let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("sim").join(name);
        fs::create_dir_all(&path).unwrap();

        for (file, text) in files {
            fs::write(path.join(file), text).unwrap();
        }

        Folder(path)
    }

    fn output(&self, command: &str) -> Output {
        Command::new("sh").args(["-c", command]).current_dir(&self.0).output().unwrap()
    }

    fn run(&self, command: &str) -> Vec<u8> {
        let output = self.output(command);
        assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));

        output.stdout
    }
}

fn check_encoding(name: &str, text: &str) {
    let folder = Folder::with(name, &[("a.s", text)]);
    folder.run(&format!("{GCC} -fno-pic -nostdlib -static -Wl,-Ttext={TEXT_START:#x} a.s"));

    let bytes = folder.run("riscv64-linux-gnu-objcopy -O binary -j .text a.out a.bin; cat a.bin");
    let theirs: Vec<_> = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    let program = program(text);

    for (index, (ours, &theirs)) in program.words().zip(&theirs).enumerate() {
        let line = || program.line_at(TEXT_START + 4 * index as u64).unwrap() as usize;

        assert_eq!(ours, theirs, "{}", text.lines().nth(line()).unwrap());
    }

    assert_eq!(program.words().count(), theirs.len());
}

fn random_operand(operand: Operand, random: &mut Rng) -> String {
    let register = random.u8(..32);
    let mut number = |field: Field| {
        let range = field.range();

        [*range.start(), *range.end(), random.i64(range)][random.usize(..6).min(2)]
    };

    match operand {
        Operand::Integer(_) => Register::integer(register).to_string(),
        Operand::Float(_) => Register::float(register).to_string(),
        Operand::Number(field @ (Field::B | Field::J)) => format!(". + {}", number(field) & !3),
        Operand::Number(field) => number(field).to_string(),
        Operand::Address(field) => format!("{}(x{register})", number(field)),
        Operand::Rounding(Rounding::Dynamic) => random.choice(Rounding::ALL).unwrap().to_string(),
        Operand::ControlRegister => random.u32(..4096).to_string(),
        Operand::ControlValue => register.to_string(),
        Operand::FenceSet(_) => random.choice(["r", "w", "io", "iorw"]).unwrap().to_string(),
        Operand::Rounding(_) | Operand::FloatTwice | Operand::Value => String::new(),
    }
}

#[test]
fn every_instruction_is_encoded_as_gnu_does_and_decodes_again() {
    let mut random = Rng::with_seed(1);
    let mnemonics = Mnemonic::ALL.repeat(20);
    let mut text = String::new();

    for mnemonic in &mnemonics {
        let operands = mnemonic.operands().iter().map(|&it| random_operand(it, &mut random));
        let operands: Vec<_> = operands.filter(|text| !text.is_empty()).collect();

        writeln!(text, "{mnemonic} {}", operands.join(", ")).unwrap();
    }

    check_encoding("instructions", &text);
    assert!(program(&text).words().map(|word| decode(word).unwrap().mnemonic).eq(mnemonics));
}

#[test]
fn pseudo_instructions_and_directives_are_encoded_as_gnu_does() {
    check_encoding("syntax", include_str!("programs/syntax.s"));
}

#[test]
fn constants_are_built_as_gnu_does() {
    let constants = edge_values().into_iter().flat_map(|it| [it, it >> 20, it << 20, !it]);
    let text: String = constants.map(|constant| format!("li a0, {constant:#x}\n")).collect();

    check_encoding("constants", &text);
}

#[test]
fn jumps_are_relaxed_as_gnu_does() {
    let text = "
        back: bltu a0, a1, near
        bge a0, a1, far
        .fill 1018, 4, 0x13
        near: call back@plt
        tail back
        call beyond
        .fill 8, 4, 0x13
        far: beqz a0, back
        .fill 300000, 4, 0x13
        beyond: tail back
        jump back, t2
        call t0, back";

    check_encoding("relaxation", text);
}

/// Register contents at which integers, doubles or singles tend to go wrong.
fn edge_values() -> Vec<u64> {
    let integers = [0, 1, 31, 32, 63, 0x800, 0x7fff_ffff, 1 << 31, 0xffff_ffff, i64::MAX, i64::MIN];
    let ties = [(1 << 24) + 1, (1 << 24) + 3, (1 << 53) + 1, (1 << 53) + 3];
    let floats = [0.0, 0.5, 1.5, 2.5, 2147483647.5, 4294967295.5, 9.3e18, 1e300, 1e-40, 7e-46];
    let more = [1.0 + f64::from(f32::EPSILON) / 2.0, f64::INFINITY, f64::NAN];

    let mut random = Rng::with_seed(2);
    let mut values = vec![0x7ff0_0000_0000_0001, 0xffff_ffff_7f80_0001];

    for integer in integers.into_iter().chain(ties) {
        values.extend([integer as u64, integer.wrapping_neg() as u64]);
    }

    for float in floats.into_iter().chain(more).flat_map(|float| [float, -float]) {
        values.extend([float.to_bits(), u64::from((float as f32).to_bits()) | !0 << 32]);
    }

    values.extend((0..10).map(|_| random.u64(..)));
    values
}

/// The ways of writing `mnemonic` to take `a1` to `a3` or `fa1` to `fa3`, and leave `a0` or `fa0`.
fn computations(mnemonic: Mnemonic) -> Vec<String> {
    let mut texts = vec![mnemonic.to_string()];

    for (index, &operand) in mnemonic.operands().iter().enumerate() {
        let choices: Vec<String> = match operand {
            _ if matches!(mnemonic, Mnemonic::Auipc | Mnemonic::Jalr) => Vec::new(),
            Operand::Integer(slot) => vec![format!("a{}", slot as u8)],
            Operand::Float(slot) => vec![format!("fa{}", slot as u8)],
            Operand::Address(_) => vec!["1(sp)".into()],
            Operand::Number(field) if !matches!(field, Field::B | Field::J) => {
                [*field.range().start(), 5, *field.range().end()].map(|it| it.to_string()).into()
            }
            Operand::Number(Field::B) => vec!["3f; li a0, 1; 3:".into()],
            Operand::Rounding(Rounding::Dynamic) if mnemonic.name().starts_with("fcvt") => {
                Rounding::ALL.iter().map(Rounding::to_string).collect()
            }
            Operand::Rounding(_) => continue,
            _ => Vec::new(),
        };

        let comma = if index == 0 { " " } else { ", " };
        let extend = |text| choices.iter().map(move |choice| format!("{text}{comma}{choice}"));
        texts = texts.iter().flat_map(extend).collect();
    }

    if mnemonic.operands().is_empty() { Vec::new() } else { texts }
}

#[test]
fn every_computation_gives_what_qemu_gives() {
    let values = edge_values();
    let mut cases = Vec::new();
    let mut text = String::from(".option norelax\n.globl _start\n_start: addi sp, sp, -16\n");

    for &mnemonic in Mnemonic::ALL {
        let result = match mnemonic.operands() {
            [Operand::Float(Slot::Rd), ..] => "fmv.x.d a0, fa0",
            [_, Operand::Address(Field::S)] => "ld a0, 1(sp)",
            _ => "",
        };

        for case in computations(mnemonic) {
            writeln!(text, "la s0, 1f; call on_all_pairs; j 2f\n1: {case}\n{result}; ret\n2:")
                .unwrap();
            cases.push(case);
        }
    }

    let table: String = values.iter().map(|value| format!(".quad {value:#x}\n")).collect();
    writeln!(text, "{}values: {table}values_end:", include_str!("programs/pairs.s")).unwrap();

    let folder = Folder::with("results", &[("a.s", &text)]);
    let theirs = folder.run(&format!("{GCC} -nostdlib -static a.s && qemu-riscv64 a.out"));
    let (status, ours) = finish(&mut machine(&text));

    let count = values.len();
    assert_eq!((status, ours.len()), (Status::Exited(0), 8 * count * count * cases.len()));
    assert_eq!(ours.len(), theirs.len());

    for (index, (ours, theirs)) in ours.chunks(8).zip(theirs.chunks(8)).enumerate() {
        let (left, right) = (values[index / count % count], values[index % count]);

        assert_eq!(ours, theirs, "{} on {left:#x}, {right:#x}", cases[index / count / count]);
    }
}

#[test]
fn both_runtimes_agree_on_what_each_compiler_prints() {
    let input = " 12\n-7x+99999999999 é";
    let folder = Folder::with(
        "runtime",
        &[
            ("runtime.c", strata_runtime::C_SOURCE),
            ("builtins.c", include_str!("programs/builtins.c")),
            ("input", input),
        ],
    );

    folder.run("riscv64-linux-gnu-gcc -static -Wall -Werror builtins.c runtime.c -lm");
    let theirs = folder.output("qemu-riscv64 a.out < input");
    assert_eq!(theirs.status.code(), Some(3));

    let clang = "clang-19 --target=riscv64-linux-gnu -march=rv64imfd";

    for compiler in [GCC, clang] {
        for options in ["-O0 -g -fPIC", "-O2 -fno-pic"] {
            let text = folder.run(&format!("{compiler} {options} -S builtins.c -o -"));
            let mut machine = machine(&String::from_utf8(text).unwrap());
            machine.console().give_input(input.as_bytes());
            machine.console().end_input();

            let (status, ours) = finish(&mut machine);
            let trap = strata_runtime::Trap::BadIndex { index: -1, length: 3 };

            assert_eq!(status, Status::Trapped(trap), "{compiler} {options}");
            assert_eq!(String::from_utf8_lossy(&ours), String::from_utf8_lossy(&theirs.stdout));
        }
    }
}

#[test]
fn the_c_runtime_keeps_output_when_the_stack_overflows() {
    let text = "
        .globl minimbt_main
        minimbt_main: li a0, 7
        call minimbt_print_int
        1: addi sp, sp, -64
        sd ra, 0(sp)
        j 1b
    ";
    let folder = Folder::with("stack", &[("runtime.c", strata_runtime::C_SOURCE), ("a.s", text)]);
    folder.run("riscv64-linux-gnu-gcc -static a.s runtime.c -lm");

    let output = folder.output("qemu-riscv64 a.out");
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(3), &b"7"[..]));
}
