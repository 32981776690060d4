//! Long programs with no deep nesting compile in as little stack as a browser worker has.

use strata_driver::{Language, Layer};
use strata_tests::{compile, levels, run};

const STACK_BYTES: usize = 256 << 10;

fn assert_prints(source: String, expected: &'static str) {
    let test = move || {
        for options in levels() {
            let compilation = compile(&source, Language::Mbt, &options);

            assert_eq!(run(&compilation, b"499").output, expected);
            assert!(Layer::ALL.iter().all(|&layer| compilation.view(layer, None).is_some()));
        }
    };

    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(test).unwrap().join().unwrap();
}

fn joined(count: usize, separator: &str, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect::<Vec<_>>().join(separator)
}

fn main_with(body: &str) -> String {
    format!("fn main {{\n  let x = read_int()\n  {body}\n}}")
}

#[test]
fn a_sum_of_a_thousand_terms() {
    let sum = joined(1000, " + ", |_| "x".to_owned());

    assert_prints(main_with(&format!("print_int({sum})")), "499000");
}

#[test]
fn a_condition_of_a_thousand_terms() {
    let all = joined(1000, " && ", |n| format!("x != {}", n + 500));

    assert_prints(main_with(&format!("print({all})")), "true");
}

#[test]
fn five_hundred_else_ifs() {
    let chain = joined(500, " else ", |n| format!("if x == {n} {{ {} }}", n * 2));

    assert_prints(main_with(&format!("print_int({chain} else {{ 0 }})")), "998");
}

#[test]
fn two_thousand_arms() {
    let arms = joined(2000, "\n", |n| format!("{n} => {}", n + 1));

    assert_prints(main_with(&format!("print_int(match x {{ {arms}\n _ => 0 }})")), "500");
}

#[test]
fn ten_thousand_statements() {
    let steps = joined(10_000, "\n", |_| "sum = sum + x".to_owned());

    assert_prints(main_with(&format!("let mut sum = 0\n{steps}\nprint_int(sum)")), "4990000");
}

#[test]
fn fifty_thousand_elements() {
    let elements = joined(50_000, ", ", |n| (n * 3).to_string());

    assert_prints(main_with(&format!("print_int([{elements}][x])")), "1497");
}
