//! Switches, checks, and code or data too large for an instruction's own offset.

use strata_runtime::Trap;
use strata_sim::Status;

use crate::harness::{CONFIGURATIONS, OPTIMISED, assembly, output, simulate, with_entry};

pub fn each(count: i64, separator: &str, text: impl Fn(i64) -> String) -> String {
    (0..count).map(text).collect::<Vec<_>>().join(separator)
}

/// `@pick` maps `3 * n - 9` to `n`, and anything else to -1.
fn switch(cases: i64) -> String {
    let edges = each(cases, "", |n| format!("{}: b{}, ", 3 * n - 9, n + 2));
    let arms = each(cases, "", |n| format!("b{}:\njump b1\n", n + 2));
    let results = each(cases, "", |n| format!(", b{}: {n}L", n + 2));

    format!(
        "fn @pick(v0: i32) {{\nb0:\nswitch v0, {edges}else: b1\n{arms}
        b1:\nv1: i64 = phi(b0: -1L{results})\ntailcall @show(v1)\n}}"
    )
}

#[test]
fn a_switch_finds_every_case_and_misses_between_them() {
    for cases in [0, 1, 2, 3, 4, 7, 20] {
        let calls = each(70, "\n", |n| format!("call @pick({})", n - 12));
        let picked = |n| if n % 3 == 0 && (1..=cases).contains(&(n / 3)) { n / 3 - 1 } else { -1 };

        let lines = output(&(with_entry(&calls) + &switch(cases)));
        assert_eq!(lines.join(" "), each(70, " ", |n| picked(n).to_string()));
    }
}

#[test]
fn a_switch_takes_logarithmic_time() {
    let program = with_entry("call @pick(2988)") + &switch(1000);
    let (status, machine) = simulate(&assembly(&program, OPTIMISED));

    assert_eq!(status, Status::Exited(0));
    assert!(machine.instructions() < 70, "{} instructions", machine.instructions());
}

#[test]
fn a_failed_check_reports_its_operands_whatever_registers_they_are_in() {
    for (operands, index, length) in
        [("v0, v1", 9, 5), ("v2, v0", -1, 9), ("v0, 0", 9, 0), ("v1, v3", 5, 2)]
    {
        for parameters in ["v0: i32, v1: i32", "v1: i32, v0: i32"] {
            let arguments = if parameters.starts_with("v0") { "9, 5" } else { "5, 9" };
            let program = with_entry(&format!("call @index({arguments}, -1, 2)"))
                + &format!(
                    "fn @index({parameters}, v2: i32, v3: i32) {{\nb0:\ncheck bounds {operands}\nreturn\n}}"
                );

            for options in CONFIGURATIONS {
                let (status, _) = simulate(&assembly(&program, options));

                assert_eq!(status, Status::Trapped(Trap::BadIndex { index, length }));
            }
        }
    }
}

/// A loop with a check, whose body takes `steps` instructions or more.
pub fn long_loop(steps: i64) -> String {
    let body = each(steps, "\n", |n| format!("x{}: i64 = add x{n}, 5000000001L", n + 1));

    with_entry(&format!(
        "jump b1
        b1:
          v0: i32 = phi(b0: 3, b2: v1)
          x0: i64 = phi(b0: 0L, b2: x{steps})
          v2: bool = gt v0, 0
          branch v2, b2, b3
        b2:
          check nonzero v0
          {body}
          v1: i32 = sub v0, 1
          jump b1
        b3:
          call @show(x0)"
    ))
}

#[test]
fn branches_reach_any_distance() {
    for steps in [1000, 1015, 1022, 1030, 3000] {
        assert_eq!(output(&long_loop(steps)), [(3 * steps * 5_000_000_001).to_string()]);
    }
}

#[test]
fn jumps_reach_past_a_mebibyte() {
    let module = crate::harness::parse(&long_loop(270_000));
    let mut text = strata_base::Listing::text_only();

    for source in &module.functions {
        strata_riscv::print_function(&strata_riscv::compile(source, OPTIMISED), &mut text);
    }
    let (_, mut machine) = simulate(&text.text);

    assert!(text.text.contains("jump "));
    assert_eq!(machine.console().take_output(), b"4050000000810000\n");
}

#[test]
fn frames_and_objects_may_be_larger_than_an_offset() {
    let slots = each(600, "\n", |n| format!("slot s{n}: i64"));
    let writes = each(600, "\n", |n| format!("write s{n}, {n}L"));
    let reads = each(600, "\n", |n| format!("r{n}: i64 = read s{n}"));
    let values = each(600, ", ", |n| format!("r{n}"));
    let fields = each(600, "\n", |n| format!("+{}: i64 field Big.field", 8 * n));

    let program = with_entry("call @big()")
        + &format!(
            "fn @big() {{\n{slots}\nb0:\n{writes}\ncall @show(7L)\n{reads}
              big: ptr = new Big({values})
              last: i64 = load [big+4792] field Big.field
              call @show(last)
              middle: ptr = element big, 300 * 8
              found: i64 = load [middle] field Big.field
              tailcall @show(found)
            layout Big, 4800 bytes\n{fields}\n}}"
        );

    assert_eq!(output(&program), ["7", "599", "300"]);
}
