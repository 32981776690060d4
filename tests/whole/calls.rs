//! What `-O2` promises about calls and top-level variables.

use strata_driver::{Language, Layer, Level};
use strata_tests::{checked, compile, run};

/// The program's output at `-O2`, and the TIR of `main`.
fn optimised(source: &str, input: &str) -> (String, String) {
    let compilation = compile(source, Language::Mbt, &checked(Level::O2));
    let tir = compilation.emit(Layer::Tir).unwrap();
    let main = tir.split("fn @").find(|function| function.starts_with("main(")).unwrap();

    (run(&compilation, input.as_bytes()).output, main.to_owned())
}

#[test]
fn mutual_recursion_runs_ten_million_deep() {
    let source = "
        fn even(n: Int) -> Bool { if n == 0 { true } else { pass(odd, n - 1) } }
        fn odd(n: Int) -> Bool { if n == 0 { false } else { even(n - 1) } }
        fn pass(to: (Int) -> Bool, n: Int) -> Bool { to(n) }
        fn main { println(even(read_int())) }";

    assert_eq!(optimised(source, "10000001").0, "false\n");
}

#[test]
fn a_closure_passed_to_a_loop_leaves_no_call_and_no_object() {
    let source = "
        fn repeat(times: Int, step: (Int) -> Unit) -> Unit {
          let mut i = 0
          while i < times { step(i); i = i + 1 }
        }
        fn main {
          let mut sum = 0
          fn add(i: Int) -> Unit { sum = sum + i }
          repeat(read_int(), add)
          println(sum)
        }";
    let (output, main) = optimised(source, "5");

    assert_eq!(output, "10\n");
    assert!(["new ", "call @", "call *"].iter().all(|it| !main.contains(it)), "{main}");
}

#[test]
fn a_global_array_of_one_needs_no_handle_and_no_check() {
    let source = "
        let step = 2 * 3
        let next = [step + 1]
        fn main { next[0] = next[0] + read_int(); println(next[0]) }";
    let (output, main) = optimised(source, "5");

    assert_eq!(output, "12\n");
    assert!(["check", ".length", ".buffer"].iter().all(|it| !main.contains(it)), "{main}");
}

#[test]
fn a_static_array_can_grow_and_is_shared() {
    let source = "
        let row = [1, 2]
        let rows = Array::make(2, row)
        let copy = { row.push(read_int()); row }
        fn main { rows[0].push(4); println(rows[1][2] + copy[3] + row[1]) }";

    assert_eq!(optimised(source, "30").0, "36\n");
}

#[test]
fn doubling_calls_do_not_double_the_code() {
    let mut source = String::from("fn f0(a: Int) -> Int { let b = a; b }\n");
    for level in 1..60 {
        source += &format!("fn f{level}(a: Int) -> Int {{ f{0}(f{0}(a)) }}\n", level - 1);
    }
    source += "fn main { println(f10(read_int())) }";

    assert_eq!(optimised(&source, "5").0, "5\n");
}

/// How many of the calls in `body` remain, of a function with so many instructions.
fn calls_left(size: usize, body: &str) -> usize {
    let steps = "print_int(a)\n".repeat(size);
    let source = format!(
        "fn work(a: Int) -> Unit {{ {steps} }}
        fn main {{ let mut a = read_int()\n {body} }}"
    );

    optimised(&source, "0").1.matches("call @work").count()
}

#[test]
fn a_loop_makes_a_larger_callee_worth_inlining() {
    let in_loop = "while a > 0 { work(a); a = read_int() }";

    assert_eq!(calls_left(25, "work(a)"), 0);
    assert_eq!(calls_left(26, "work(a)"), 1);
    assert_eq!(calls_left(125, in_loop), 0);
    assert_eq!(calls_left(126, in_loop), 1);
}

#[test]
fn growth_is_limited() {
    assert!((100..200).contains(&calls_left(25, &"work(a)\n".repeat(200))));
}
