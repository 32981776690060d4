//! The text builds with GCC, and under QEMU does what it does in the simulator.

use std::path::Path;
use std::process::Command;

use strata_runtime::C_SOURCE;

use crate::control::{each, long_loop};
use crate::convention::{arguments, receiver};
use crate::harness::{OPTIMISED, assembly, output, with_entry};

/// Links assembly with the runtime and some more C, and gives the lines that it prints.
fn run_under_qemu(name: &str, assembly: &str, c: &str) -> Vec<String> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let run = |program: &str, arguments: &[&str]| {
        let result = Command::new(program).args(arguments).current_dir(&folder).output();
        let result = result.unwrap_or_else(|error| panic!("cannot run `{program}`: {error}"));

        assert!(result.status.success(), "{}", String::from_utf8_lossy(&result.stderr));
        String::from_utf8(result.stdout).expect("the output is text")
    };

    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("x.s"), assembly).unwrap();
    std::fs::write(folder.join("runtime.c"), format!("{C_SOURCE}\n{c}")).unwrap();

    run("riscv64-linux-gnu-gcc", &["-static", "x.s", "runtime.c", "-lm"]);
    run("qemu-riscv64", &["./a.out"]).lines().map(str::to_owned).collect()
}

#[test]
fn awkward_names_constants_and_far_branches_assemble() {
    let names = ["a0", "main", "minimbt_malloc", "map[Int,(Bool) -> T]", "Point::new", "数"];
    let functions = names.map(|name| {
        format!(
            "global @\"{name}.cell\" = zeros 16
            fn @\"{name}\"(v0: f32) {{
            b0:
              v1: f32 = mul v0, 2.5F
              store [@\"{name}.cell\"+8] field cell, v1
              v2: f32 = load [@\"{name}.cell\"+8] field cell
              v3: i64 = ftoi v2
              tailcall @show(v3)
            }}\n"
        )
    });
    let calls = each(6, "", |n| format!("call @\"{}\"({n}.0F)\n", names[n as usize]));
    let program =
        long_loop(3000).replacen("jump b1", &(calls + "jump b1"), 1) + &functions.concat();

    assert_eq!(run_under_qemu("names", &assembly(&program, OPTIMISED), ""), output(&program));
}

#[test]
fn arguments_go_where_a_c_compiler_puts_them() {
    let types = ["f64", "f32", "f64", "i32"].repeat(6);
    let c_types = ["double", "float", "double", "int"].repeat(6).join(", ");
    let c = format!(
        "void many({c_types}) __asm__(\"mbt.many\");
        __attribute__((constructor)) static void call_many(void) {{ many({}); }}",
        arguments(&types)
    );

    let text = assembly(&(with_entry("") + &receiver("many", &types)), OPTIMISED);
    let lines = run_under_qemu("arguments", &format!(".globl mbt.many\n{text}"), &c);

    assert_eq!(lines.join(" "), each(24, " ", |n| (n - 5).to_string()));
}
