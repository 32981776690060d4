//! Compiles TIR text with every check on, and runs the result in the simulator.

use strata_base::{Journal, Listing};
use strata_mir::{AllocationOptions, Allocator, Function};
use strata_riscv::{Input, Options, TARGET};
use strata_sim::{Machine, Status};
use strata_tir::{ENTRY_POINT, Interpreter, Module};

pub const OPTIMISED: Options = options(true, None);
pub const CONFIGURATIONS: [Options; 3] = [OPTIMISED, options(false, None), options(true, Some(4))];

const HEAP_LIMIT: u64 = 1 << 24;
const FUEL: u64 = 1 << 26;

const fn options(optimise: bool, register_limit: Option<usize>) -> Options {
    Options {
        optimise,
        allocation: AllocationOptions { allocator: Allocator::LinearScan, register_limit },
    }
}

pub fn parse(text: &str) -> Module {
    let parsed = strata_tir::parse(text);

    if let Some(problem) = parsed.diagnostics.first() {
        let place = text[problem.at.start as usize..].lines().next().unwrap_or_default();

        panic!("{} at `{place}`", strata_wording::word(&problem.headline));
    }
    parsed.module
}

/// Runs the steps one by one, verifying the code and wording the reasons after each.
pub fn compile(source: &strata_tir::Function, options: Options) -> Function {
    let mut function = strata_riscv::declare(source);

    for step in strata_riscv::steps(options) {
        let before = (step.name == "allocate").then(|| function.clone());
        let mut journal = Journal::recording();

        (step.run)(&mut function, Input { source, options }, &mut journal);

        let verdict = match before {
            Some(before) => strata_mir::check_allocation(&before, &function, &TARGET),
            None => strata_mir::verify(&function, &TARGET),
        };
        assert_eq!(verdict, Ok(()), "after `{}`", step.name);

        for reason in journal.notes.iter().map(|note| &note.reason).chain([&(step.summary)()]) {
            assert!(strata_wording::word(reason).ends_with('.'));
        }
    }
    function
}

pub fn assembly(text: &str, options: Options) -> String {
    let module = parse(text);
    let (mut replayed, mut plain) = (Listing::new(), Listing::text_only());

    for source in &module.functions {
        strata_riscv::print_function(&compile(source, options), &mut replayed);
        strata_riscv::print_function(&strata_riscv::compile(source, options), &mut plain);
    }
    for data in &module.data {
        strata_riscv::print_data(data, &mut replayed);
        strata_riscv::print_data(data, &mut plain);
    }

    assert!(replayed.text == plain.text, "recording changed the code");
    assert_every_line_is_marked(&replayed);
    plain.text
}

fn assert_every_line_is_marked(listing: &Listing) {
    let mut is_marked = vec![false; listing.text.len()];
    let mut end = 0;

    for mark in &listing.marks {
        assert!(mark.origin.is_explained());
        is_marked[mark.span.range()].fill(true);
    }
    for line in listing.text.lines() {
        end += line.len() + 1;
        assert!(is_marked[end - 2], "`{line}` has no mark");
    }
}

/// Runs until the program ends or traps.
pub fn simulate(assembly: &str) -> (Status, Machine) {
    let program = strata_sim::assemble(assembly).expect("the text assembles");
    let mut machine = Machine::new(&program, HEAP_LIMIT).expect("there is an entry point");

    (machine.run(FUEL), machine)
}

/// The lines that a program prints, which must be the same in every configuration.
pub fn output(text: &str) -> Vec<String> {
    let outputs = CONFIGURATIONS.map(|options| {
        let (status, mut machine) = simulate(&assembly(text, options));

        assert_eq!(status, Status::Exited(0), "with {options:?}");
        String::from_utf8(machine.console().take_output()).expect("the output is text")
    });

    assert!(outputs.iter().all(|output| *output == outputs[0]), "the configurations disagree");
    outputs[0].lines().map(str::to_owned).collect()
}

/// The lines that a program should print, found without the back end.
pub fn interpret(text: &str) -> Vec<String> {
    let module = parse(text);
    let mut interpreter = Interpreter::new(&module.functions, &module.data, HEAP_LIMIT).unwrap();

    interpreter.start(ENTRY_POINT, &[]).expect("there is an entry point");
    assert_eq!(interpreter.run(FUEL), Ok(true));

    let output = interpreter.runtime.console.take_output();
    String::from_utf8_lossy(&output).lines().map(str::to_owned).collect()
}

/// An entry point with this body, and `@show`, which prints an `i64` on a line.
pub fn with_entry(body: &str) -> String {
    format!(
        "fn @<start>() {{\nb0:\n{body}\nreturn\n}}
        fn @show(v0: i64) {{
        b0:
          call minimbt_print_int64(v0)
          tailcall minimbt_print_endline()
        }}\n"
    )
}
