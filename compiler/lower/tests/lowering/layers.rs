//! Instances, K-normal form and closure conversion.

use insta::assert_snapshot;

use crate::pipeline::compile;

fn normal(source: &str) -> String {
    let compiled = compile(source);

    compiled.text(&compiled.normal)
}

fn converted(source: &str) -> String {
    let compiled = compile(source);

    compiled.text(&compiled.converted)
}

#[test]
fn a_generic_function_is_copied_once_for_each_list_of_types() {
    assert_snapshot!(normal(
        "fn[A, B] swap(pair: (A, B)) -> (B, A) { let (a, b) = pair; (b, a) }
         fn main { let x = swap((1, true)); let y = swap(x); let z = swap(y) }"
    ));
}

#[test]
fn a_mutable_variable_is_read_before_a_later_operand_assigns_it() {
    assert_snapshot!(normal("fn f(a: Int) -> Int { let mut x = a; x * 2 + x + { x = 5; a } }"));
}

#[test]
fn variables_of_one_name_are_told_apart_once_blocks_are_flat() {
    assert_snapshot!(normal("fn f(x: Int) -> Int { let y = { let x = x + 1; x * 2 }; x + y }"));
}

#[test]
fn choices_and_loops_keep_their_parts_as_blocks() {
    assert_snapshot!(normal(
        "enum Shape { Dot; Line(Int); Frame(Int, Int) }
         fn area(shapes: Array[Shape]) -> Int {
           let mut sum = 0
           for i = 0; i < shapes.length(); i += 1 {
             sum += match shapes[i] { Frame(w, h) if w > 0 => w * h; _ => 0 }
           }
           sum
         }"
    ));
}

#[test]
fn a_captured_mutable_variable_is_boxed_and_any_other_is_not() {
    assert_snapshot!(converted(
        "fn counter(step: Int) -> () -> Int {
           let mut count = step * 2
           let mut private = 0
           fn next() { count += step; count }
           private = next()
           next
         }"
    ));
}

#[test]
fn a_function_that_mentions_only_plain_functions_is_plain() {
    assert_snapshot!(converted(
        "fn main {
           fn twice(n: Int) -> Int { n * 2 }
           fn down(n: Int) -> Int { fn again() { down(n - 1) }; if n == 0 { twice(1) } else { again() } }
           fn twice(n: Int) -> Int { down(n) }
           println(twice(3))
         }"
    ));
}

#[test]
fn a_function_used_as_a_value_gets_one_adapter() {
    assert_snapshot!(converted(
        "fn call(f: (Int) -> Unit) -> Unit { f(1) }
         fn ignore(n: Int) -> Unit { }
         fn main { call(ignore); call(ignore); call(print_int) }"
    ));
}

#[test]
fn a_local_function_cannot_take_the_name_of_a_string() {
    let compiled = compile(r#"fn main { fn string0() { }; string0(); println("text") }"#);

    assert_eq!(compiled.module.functions[1].name, "main.string0#2");
    assert_eq!(compiled.module.data[0].name, "main.string0");
}

#[test]
fn each_step_gives_its_reasons() {
    let compiled = compile(
        "enum List { Nil; Cons(Int, List) }
         fn[T] call(f: () -> T) -> T { f() }
         fn main {
           let mut n = 1
           fn empty() { Nil }
           fn share() { 12 / n }
           let all = Array::make(share(), call(empty))
           all.push(if n > 0 && n < 9 { all[0] } else { Nil })
         }",
    );

    assert_snapshot!(compiled.reasons.join("\n"));
}
