//! A program that goes wrong stops with a reason, a place and a call stack, and keeps its output.

use strata_driver::{Engine, Language, Layer, Level, Lines, Status, TrapReport};
use strata_runtime::Trap;
use strata_tests::{checked, compile, levels, run_on, run_under_qemu};

const BAD_INDEX: &str = "
fn pick(items: Array[Int], at: Int) -> Int { items[at] }
fn down(n: Int) -> Int { if n == 0 { pick([1, 2], read_int()) + 1 } else { down(n - 1) * n + n } }
fn main { print_int(7); print_int(down(read_int()) + 1) }";

/// The report at each level from each engine below the HIR, once it is seen that the output is kept.
fn reports(source: &str, language: Language, input: &str, output: &str) -> Vec<TrapReport> {
    let engines: &[_] = match language {
        Language::Asm => &[Engine::Riscv],
        _ => &[Engine::Tir, Engine::Riscv],
    };
    let report = |engine, options| {
        let outcome = run_on(engine, &compile(source, language, &options), input.as_bytes());
        assert_eq!(outcome.output, output);

        match outcome.status {
            Status::Trapped(report) => report,
            status => panic!("it ended with {status:?}"),
        }
    };

    engines.iter().flat_map(|&engine| levels().map(|options| report(engine, options))).collect()
}

fn stack<'a>(report: &'a TrapReport, source: &'a str) -> Vec<(&'a str, &'a str, u32)> {
    let calls = report.stack.iter();

    calls
        .map(|call| (call.function.as_str(), &source[call.at.unwrap().range()], call.times))
        .collect()
}

#[test]
fn a_bad_index_names_every_call() {
    for report in reports(BAD_INDEX, Language::Mbt, "3 -1", "7") {
        assert_eq!(report.trap, Trap::BadIndex { index: -1, length: 2 });
        assert_eq!(
            stack(&report, BAD_INDEX),
            [
                ("pick", "items[at]", 1),
                ("down", "pick([1, 2], read_int())", 1),
                ("down", "down(n - 1)", 3),
                ("main", "down(read_int())", 1),
            ]
        );
    }
}

#[test]
fn a_zero_divisor_traps_even_if_the_result_is_unused() {
    let source = "fn main { print_int(1); let _ = 5 % read_int(); print_int(2) }";

    for report in reports(source, Language::Mbt, "0", "1") {
        assert_eq!(report.trap, Trap::ZeroDivisor);
        assert_eq!(stack(&report, source), [("main", "5 % read_int()", 1)]);
    }
}

#[test]
fn endless_recursion_overflows_the_stack() {
    let source = "
        fn ping(n: Int) -> Int { pong(n + 1) / n }
        fn pong(n: Int) -> Int { ping(n + 1) / n }
        fn main { print_int(1); print_int(ping(1)) }";

    for report in reports(source, Language::Mbt, "", "1") {
        assert_eq!(report.trap, Trap::StackOverflow);
        assert!(stack(&report, source).contains(&("ping", "pong(n + 1)", 1)));
        assert!(report.omitted > 100_000);
    }
}

#[test]
fn a_huge_array_runs_out_of_memory() {
    let source = "fn main {
        print_int(1)
        let items = Array::make(read_int(), 0.5)
        items[0] = 1.5
        println(items[read_int()])
    }";

    for report in reports(source, Language::Mbt, "2000000000 0", "1") {
        assert!(matches!(report.trap, Trap::OutOfMemory { .. }));
        assert_eq!(stack(&report, source), [("main", "Array::make(read_int(), 0.5)", 1)]);
    }
}

#[test]
fn a_trap_in_assembly_names_its_line() {
    let source = "main:\n  li a0, 8\n  ld a1, 0(a0)\n  ret\n";

    for report in reports(source, Language::Asm, "", "") {
        assert_eq!(stack(&report, source), [("main", "ld a1, 0(a0)", 1)]);
        assert_eq!(Lines::new(source).position(report.stack[0].at.unwrap().start).line, 3);
    }
}

#[test]
fn a_trap_under_qemu_keeps_the_output_too() {
    let assembly = compile(BAD_INDEX, Language::Mbt, &checked(Level::O2)).emit(Layer::Asm);
    let output = run_under_qemu(&assembly.unwrap(), b"3 2");

    assert_eq!((output.status.code(), output.stdout.as_slice()), (Some(3), b"7".as_slice()));
}
