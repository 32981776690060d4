//! The calling convention, and the frame states that a call stack is unwound with.

use strata_base::Listing;
use strata_riscv::FrameStates;
use strata_sim::{Machine, Register, Status};

use crate::control::each;
use crate::harness::{CONFIGURATIONS, compile, output, parse, with_entry};

/// `@name` shows each of its parameters, which have these types.
pub fn receiver(name: &str, types: &[&str]) -> String {
    let count = types.len() as i64;
    let parameters = each(count, ", ", |n| format!("p{n}: {}", types[n as usize]));
    let body = each(count, "\n", |n| {
        let widen = if types[n as usize] == "i32" { "sext" } else { "ftoi" };

        format!("w{n}: i64 = {widen} p{n}\ncall @show(w{n})")
    });

    format!("fn @{name}({parameters}) {{\nb0:\n{body}\nreturn\n}}\n")
}

pub fn arguments(types: &[&str]) -> String {
    each(types.len() as i64, ", ", |n| match types[n as usize] {
        "i32" => format!("{}", n - 5),
        "f32" => format!("{}.0F", n - 5),
        _ => format!("{}.0", n - 5),
    })
}

#[test]
fn arguments_overflow_to_integer_registers_and_then_to_the_stack() {
    for types in [["f64", "f32"].repeat(11), ["i32"].repeat(300), ["i32", "f32", "f64"].repeat(8)] {
        let arguments = arguments(&types);
        let calls = format!("call @many({arguments})\ncall @indirectly(@many)");
        let indirectly = format!("fn @indirectly(v0: ptr) {{\nb0:\ntailcall *v0({arguments})\n}}");
        let expected = each(types.len() as i64, " ", |n| (n - 5).to_string());

        let lines = output(&(with_entry(&calls) + &receiver("many", &types) + &indirectly));
        assert_eq!(lines.join(" "), format!("{expected} {expected}"));
    }
}

#[test]
fn a_tail_call_reuses_the_stack_that_its_own_arguments_came_on() {
    let parameters = each(10, ", ", |n| format!("p{n}: i64"));
    let rotated = each(10, ", ", |n| format!("p{}", (n + 1) % 10));
    let first = each(10, ", ", |n| format!("{n}L"));

    // Without tail calls this would need more stack than there is.
    let program = with_entry(&format!("call @rotate(@rotate, 1000003, {first})"))
        + &format!(
            "fn @rotate(code: ptr, turns: i32, {parameters}) {{
            b0:
              done: bool = eq turns, 0
              branch done, b1, b2
            b1:
              tailcall @show(p9)
            b2:
              fewer: i32 = sub turns, 1
              tailcall *code(code, fewer, {rotated})
            }}"
        );

    assert_eq!(output(&program), ["2"]);
}

pub const FIBONACCI: &str = "
    fn @fib(v0: i64) -> i64 {
    b0:
      v1: bool = lt v0, 2L
      branch v1, b2, b1
    b1:
      v2: i64 = sub v0, 1L
      v3: i64 = call @fib(v2)
      v4: i64 = sub v0, 2L
      v5: i64 = call @fib(v4)
      v6: i64 = add v3, v5
      jump b2
    b2:
      v7: i64 = phi(b0: v0, b1: v6)
      return v7
    }";

/// Single-steps, and at each instruction recovers the registers that its function was entered with.
#[test]
fn the_frame_state_is_right_at_every_instruction() {
    let module = parse(&(with_entry("v0: i64 = call @fib(6L)") + FIBONACCI));
    let preserved = ["ra", "sp", "s0", "s1", "s2"].map(|name| Register::from_name(name).unwrap());

    for options in CONFIGURATIONS {
        let mut listing = Listing::new();
        let mut marks = Vec::new();
        let functions: Vec<_> =
            module.functions.iter().map(|source| compile(source, options)).collect();
        let states: Vec<_> = functions.iter().map(FrameStates::of).collect();

        for (function, states) in functions.iter().zip(&states) {
            strata_riscv::print_function(function, &mut listing);
            marks.resize(listing.marks.len(), states);
        }

        let program = strata_sim::assemble(&listing.text).unwrap();
        let mut machine = Machine::new(&program, 1 << 20).unwrap();
        let mut entries = Vec::new();
        let starts = ["minimbt_main", "mbt.fib"].map(|name| program.symbol(name));

        while let Some(line) = program.line_at(machine.pc()) {
            let text = listing.text.lines().nth(line as usize).unwrap();
            let end: usize =
                listing.text.lines().take(line as usize + 1).map(|line| line.len() + 1).sum();
            let mark =
                listing.marks.iter().position(|mark| mark.span.end as usize == end - 1).unwrap();
            let state = marks[mark].at(listing.marks[mark].node);

            if starts.contains(&Some(machine.pc())) {
                entries.push(preserved.map(|register| machine.register(register)));
            }

            let entry_sp = machine.register(preserved[1]) + u64::from(state.depth);
            let recovered = preserved.map(|register| {
                match state.saved.iter().find(|saved| saved.register.0 == register.index()) {
                    Some(saved) => machine
                        .memory()
                        .load(entry_sp.wrapping_add_signed(saved.offset.into()), 8)
                        .unwrap(),
                    None if register == preserved[1] => entry_sp,
                    None => machine.register(register),
                }
            });
            assert_eq!(Some(&recovered), entries.last(), "at `{text}`");

            if text.trim() == "ret" {
                entries.pop();
            }
            if machine.run(1) != Status::Running || entries.is_empty() {
                break;
            }
        }
        assert!(entries.is_empty() && machine.instructions() > 100);
    }
}
