//! Recursion over types is stopped, and flat code takes no stack.

use strata_tir::Op;

use crate::pipeline::{Compiled, compile, try_compile};

fn refusal(source: &str) -> String {
    let error = try_compile(source).err().expect("the program is past a limit");

    assert_eq!(error.at.item, "grow");
    strata_wording::word(&error.headline)
}

#[test]
fn types_that_grow_wide_or_deep_are_refused() {
    for larger in ["(x, x)", "[x]"] {
        let source =
            format!("fn[T] grow(x: T) -> Unit {{ grow({larger}) }}; fn main {{ grow(1) }}");

        assert!(refusal(&source).contains("more than 1000 parts or nest more than 100 deep"));
    }
}

#[test]
fn instances_that_multiply_are_refused() {
    let source = "fn[T] grow(x: T) -> Unit { grow([x]); grow((x, 1)) }; fn main { grow(1) }";

    assert!(refusal(source).contains("more than 10000 copies"));
}

/// Compiles a function's body on a stack that is far too small for a frame per part.
fn compile_flat(body: String) -> Compiled {
    let source = format!("fn f(n: Int) -> Int {{ {body} }}");
    let thread = std::thread::Builder::new().stack_size(96 << 10);

    thread.spawn(move || compile(&source)).unwrap().join().unwrap()
}

fn count(compiled: &Compiled, wanted: impl Fn(Op) -> bool) -> usize {
    let function = &compiled.module.functions[0];
    let instructions = function.blocks().iter().flat_map(|&block| function.instructions(block));

    instructions.filter(|&value| wanted(function[value].op)).count()
}

fn repeat(times: usize, separator: &str, part: impl Fn(usize) -> String) -> String {
    (0..times).map(part).collect::<Vec<_>>().join(separator)
}

#[test]
fn long_chains_of_operators_are_flat() {
    let sum = compile_flat(repeat(1000, " + ", |_| "n".into()));
    assert_eq!(count(&sum, |op| matches!(op, Op::Binary(_))), 999);

    let all = repeat(1000, " && ", |i| format!("n != {i}"));
    let all = compile_flat(format!("if {all} {{ 1 }} else {{ 0 }}"));
    assert_eq!(count(&all, |op| op == Op::Branch), 1000);
}

#[test]
fn many_branches_and_arms_are_flat() {
    let branches = repeat(500, " else ", |i| format!("if n == {i} {{ {i} }}"));
    let branches = compile_flat(format!("{branches} else {{ n }}"));
    assert_eq!(count(&branches, |op| op == Op::Return), 501);

    let arms = repeat(2000, "; ", |i| format!("{i} => {i}"));
    let arms = compile_flat(format!("match n {{ {arms}; _ => n }}"));
    assert_eq!(count(&arms, |op| op == Op::Return), 2001);
}

#[test]
fn many_statements_are_flat() {
    let statements = compile_flat(repeat(10_000, "; ", |i| format!("let n = n + {i}")) + "; n");

    assert_eq!(statements.module.functions[0].slots.len(), 10_001);
}

#[test]
fn each_element_of_a_long_literal_is_stored_at_once() {
    let elements = repeat(50_000, ", ", |i| format!("n + {i}"));
    let compiled = compile_flat(format!("[{elements}][n]"));

    let function = &compiled.module.functions[0];
    let instructions: Vec<_> = function.instructions(function.entry()).collect();

    let stored_at_once = instructions.windows(2).filter(|pair| {
        let next = &function[pair[1]];

        matches!(next.op, Op::Store { .. }) && next.arguments[1] == pair[0]
    });

    assert_eq!(stored_at_once.count(), 49_999);
}
