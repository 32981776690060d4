//! The TIR that each construct becomes.

use insta::assert_snapshot;
use strata_tir::{Callee, Op};

use crate::pipeline::compile;

fn tir(source: &str) -> String {
    compile(source).tir()
}

#[test]
fn variables_and_the_result_of_an_if_live_in_slots() {
    assert_snapshot!(tir(
        "fn f(a: Int, b: Int) -> Int { let c = if a < b { a } else { 7 }; c / b }"
    ));
}

#[test]
fn a_condition_becomes_branches_and_builds_no_bool() {
    assert_snapshot!(tir(
        "fn f(a: Bool, b: Bool, n: Int) -> Unit { if !(a && n < 3) || !b { print_int(n) } }"
    ));
}

#[test]
fn an_array_is_read_after_the_value_to_store_has_been_computed() {
    assert_snapshot!(tir("fn f(a: Array[Double]) -> Unit { a[1] = { a.push(2.0); 3.0 } }"));
}

#[test]
fn unit_has_no_value_and_no_bytes() {
    assert_snapshot!(tir("let nothing = ()
         fn f(u: Unit, n: Int) -> (Unit, Int) {
           let units = [u, nothing]
           units.push(u)
           (units[n], n)
         }"));
}

#[test]
fn enums_are_tags_or_objects() {
    assert_snapshot!(tir("enum Colour { Red; Green; Blue }
         enum Paint { Bare; Coat(Colour, Double) }
         fn next(paint: Paint) -> Paint {
           match paint { Coat(Red, d) => Coat(Green, d); Coat(Green, _) => Bare; _ => paint }
         }"));
}

#[test]
fn closures_hold_code_and_captures() {
    assert_snapshot!(tir("fn f(g: (() -> Unit) -> Int) -> Int {
           let mut n = 0
           fn bump() { n += 1 }
           g(bump)
         }"));
}

#[test]
fn the_entry_point_runs_initialisers_in_order_and_main_last() {
    assert_snapshot!(tir(r#"let name = "ab"
         fn main { println(name[1]) }
         fn init { println(1.5F) }
         let size = 1"#));
}

#[test]
fn every_call_in_tail_position_is_followed_by_its_return() {
    let compiled = compile(
        "enum Step { Stop; Go(Int) }
         fn a(n: Int) -> Unit { if n > 5 { a(n - 1) } else if n > 0 { a(n - 2); } }
         fn b(n: Int) -> Int { return if n > 0 { b(n - 1) } else { 0 } }
         fn c(n: Int) -> Bool { n == 0 || n > 1 && c(n - 2) }
         fn d(s: Step) -> Unit { match s { Go(0) => d(Stop); Go(n) if n > 1 => d(Go(0)); _ => () } }
         fn e(n: Int) -> Unit { while true { return match n { 0 => (); _ => e(n - 1) } } }
         fn f(k: Int) -> Int { fn go(n) { if n == k { n } else { go(n + 1) } }; go(0) }",
    );

    let mut self_calls = 0;

    for function in &compiled.module.functions {
        for &block in function.blocks() {
            let ops: Vec<Op> = function.instructions(block).map(|it| function[it].op).collect();

            for pair in ops.windows(2) {
                if let Op::Call(Callee::Function(callee)) = pair[0]
                    && function[callee] == function.name
                {
                    assert_eq!(pair[1], Op::Return, "in `{}`", function.name);
                    self_calls += 1;
                }
            }
        }
    }

    assert_eq!(self_calls, 8);
}

#[test]
fn code_that_control_cannot_reach_is_left_out() {
    let text = tir("fn a(n: Int) -> Int { n + { return 1 } + 901 }
         fn b(n: Int) -> Array[Int] { [n, { return [] }, 902] }
         fn c(n: Int) -> Int { let x: Int = if n > 0 { return 1 } else { return 2 }; x + 903 }
         fn d(n: Int) -> Int { while true { if { return n } { print_int(904) } }; 905 }
         fn e(n: Int) -> Int { for i = 0; i < n; i += 906 { break }; n }
         fn f(n: Int) -> Int { if true || n > 907 { 1 } else { 908 } }");

    assert!(!text.contains("90"), "{text}");
}
