//! The command as a script meets it: streams and exit statuses.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use assert_cmd::Command;
use tempfile::TempDir;

struct Reply {
    status: i32,
    stdout: String,
    stderr: String,
}

/// Runs `strata ARGUMENTS… "my program.mbt"`.
fn strata(arguments: &[&str], source: impl AsRef<[u8]>, input: &str) -> Reply {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("my program.mbt"), source).unwrap();

    let mut command = Command::new(env!("CARGO_BIN_EXE_strata"));
    let command = command.current_dir(&folder).args(arguments).arg("my program.mbt");
    let output = command.write_stdin(input).output().unwrap();

    Reply {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

#[test]
fn run_passes_input_and_output_and_ends_with_statistics() {
    let reply = strata(&["run", "--stats", "-O0"], "fn main { println(read_int() * 2) }", "21");
    let stats: serde_json::Value = serde_json::from_str(&reply.stderr).unwrap();

    assert_eq!((reply.status, reply.stdout.as_str()), (0, "42\n"));
    assert!(stats["instructions"].as_u64().unwrap() > 5);
}

#[test]
fn errors_in_two_functions_are_both_shown() {
    let reply = strata(&["check"], "fn f() -> Int { true }\nfn main { let x = 1 + }\n", "");

    assert_eq!(reply.status, 1);
    insta::assert_snapshot!(reply.stderr);
}

#[test]
fn a_trap_keeps_the_output_and_shows_the_stack() {
    let source = "fn half(n: Int) -> Int { 100 / n }\nfn main {\n  println(1)\n  println(half(read_int()))\n}";
    let reply = strata(&["run"], source, "0");

    assert_eq!((reply.status, reply.stdout.as_str()), (3, "1\n"));
    insta::assert_snapshot!(reply.stderr);
}

#[test]
fn passes_gives_reasons_with_places() {
    let source = "fn six() -> Int {\n  let two = 2\n  two * 3\n}";
    let reply = strata(&["passes", "--fn", "six", "--passes", "ssa,constants"], source, "");

    assert_eq!(reply.status, 0);
    insta::assert_snapshot!(reply.stdout);
}

#[test]
fn wrong_usage_exits_with_two() {
    let wrong: &[&[&str]] = &[
        &["run", "-O3"],
        &["run", "--passes", "magic"],
        &["run", "--regs", "0"],
        &["emit", "cobol"],
        &["emit", "asm", "--allocated"],
        &["passes", "--fn", "missing"],
    ];

    for &arguments in wrong {
        assert_eq!(strata(arguments, "fn main {}", "").status, 2, "{arguments:?}");
    }
    Command::new(env!("CARGO_BIN_EXE_strata")).args(["run", "missing.mbt"]).assert().code(2);
}

#[test]
fn a_file_in_another_encoding_is_named_as_such() {
    let reply = strata(&["check"], b"\xff\xfef\0n\0", "");

    assert_eq!(reply.status, 1);
    assert!(reply.stderr.contains("is not UTF-8"));
}

#[test]
fn a_dash_reads_the_program_from_standard_input() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_strata"));

    command.args(["run", "-"]).write_stdin("fn main { print(5) }").assert().success().stdout("5");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("endless.mbt");
    fs::write(&file, "fn main { while true { println(1) } }").unwrap();

    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_strata"));
    let command = command.arg("run").arg(file).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();

    child.stdout.take().unwrap().read_exact(&mut [0; 2]).unwrap();
    let output = child.wait_with_output().unwrap();

    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}
