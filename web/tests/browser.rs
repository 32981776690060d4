//! Run in a worker, as the page runs the module, because a worker's stack is the smallest.

use strata_web::execution::{Execution, Status};
use strata_web::listing::highlight;
use strata_web::options::{Layer, Options};
use strata_web::program::Program;
use tsify::Tsify;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_dedicated_worker);

const FUEL: u32 = 1_000_000;

fn compile(source: &str, opt: u8) -> Program {
    let options = Options { opt: Some(opt), ..Options::default() };

    Program::new(source, options.into_ts().unwrap()).unwrap()
}

fn advance(execution: &mut Execution) -> Status {
    execution.advance(FUEL).unwrap().to_rust().unwrap()
}

fn output(execution: &mut Execution) -> String {
    String::from_utf8(execution.take_output()).unwrap()
}

/// At each level, every layer of `main` can be shown and the program prints what it should.
fn check(source: &str, input: &str, expected: &str) {
    use Layer::*;

    for opt in [0, 2] {
        let program = compile(source, opt);
        let mut execution = program.start();

        execution.supply_input(input.as_bytes());
        execution.end_input();

        let status = advance(&mut execution);
        assert!(matches!(status, Status::Finished { exit_code: 0 }), "-O{opt}: {status:?}");
        assert_eq!(output(&mut execution), expected, "-O{opt}");

        for layer in [Tokens, Ast, Hir, Knf, Closures, Tir, Dot, Mir, Asm] {
            let listing = program.listing(layer.into_ts().unwrap(), Some("main".into())).unwrap();
            let listing = listing.unwrap_or_else(|| panic!("no {layer:?}")).to_rust().unwrap();

            assert_eq!(listing.line_starts.0.length() as usize, listing.text.lines().count() + 1);
        }
    }
}

#[wasm_bindgen_test]
fn closures_enums_and_doubles_run() {
    let source = "
        enum Shape { Square(Double); Point }
        fn area(shape : Shape) -> Double {
          match shape { Square(side) => side * side; Point => 0.0 }
        }
        fn main {
          let scale = float_of_int(read_int())
          fn scaled(shape : Shape) -> Double { scale * area(shape) }
          println(scaled(Square(1.5)) + scaled(Point))
        }";

    check(source, "3", "6.750000\n");
}

#[wasm_bindgen_test]
fn a_sum_of_a_thousand_terms_fits_the_stack() {
    let sum = ["x"; 1000].join(" + ");

    check(&format!("fn main {{ let x = read_int(); println({sum}) }}"), "7", "7000\n");
}

#[wasm_bindgen_test]
fn a_chain_of_five_hundred_branches_fits_the_stack() {
    let chain: String = (0..500).map(|n| format!("if x == {n} {{ {} }} else ", n * 3)).collect();
    let source = format!("fn main {{ let x = read_int(); println({chain} {{ -1 }}) }}");

    check(&source, "499", "1497\n");
}

#[wasm_bindgen_test]
fn a_program_waits_for_input_and_carries_on() {
    let mut execution = compile("fn main { println(1); println(read_int()) }", 2).start();

    assert!(matches!(advance(&mut execution), Status::Waiting));
    assert_eq!(output(&mut execution), "1\n");

    execution.supply_input(b"42\n");
    assert!(matches!(advance(&mut execution), Status::Finished { .. }));
    assert_eq!(output(&mut execution), "42\n");
}

#[wasm_bindgen_test]
fn an_endless_loop_gives_control_back() {
    let mut execution = compile("fn main { while true { } }", 0).start();

    assert!(matches!(advance(&mut execution), Status::Running));
    assert!(execution.instructions() >= f64::from(FUEL / 2));
}

#[wasm_bindgen_test]
fn offsets_are_in_utf16() {
    let source = "// 面积 😀\r\n\r\nfn main { \"😀\" + missing }";
    let units: Vec<u16> = source.encode_utf16().collect();
    let text =
        |start: u32, end: u32| String::from_utf16_lossy(&units[start as usize..end as usize]);

    let at = compile(source, 2).diagnostics().unwrap()[0].to_rust().unwrap().at;
    assert_eq!((text(at.start, at.end).as_str(), at.line, at.column), ("missing", 3, 17));

    let highlights =
        highlight(source, Options::default().into_ts().unwrap()).unwrap().to_rust().unwrap();
    let ranges = highlights.starts.0.to_vec().into_iter().zip(highlights.ends.0.to_vec());
    assert!(ranges.map(|(start, end)| text(start, end)).any(|word| word == "\"😀\""));
}

#[wasm_bindgen_test]
fn the_caret_is_in_utf16() {
    let before = format!("fn first() -> Unit {{}} // {}\nfn main {{", "面".repeat(30));
    let program = compile(&format!("{before} first() }}"), 2);

    assert_eq!(program.function_at(before.encode_utf16().count() as u32).unwrap(), "main");
}
