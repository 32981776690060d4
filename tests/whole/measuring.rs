//! The time and size of each stage, by a clock that moves on by one each time it is read.

use std::cell::Cell;

use strata_driver::{Compilation, Language, Layer, Options, compile};

thread_local! {
    static READINGS: Cell<u32> = const { Cell::new(0) };
}

fn counting_clock() -> f64 {
    f64::from(READINGS.replace(READINGS.get() + 1))
}

fn timed(source: &str) -> Compilation {
    compile(source, Language::Mbt, &Options { clock: Some(counting_clock), ..Options::default() })
}

const TWO_FUNCTIONS: &str = "fn double(n: Int) -> Int { n * 2 }\nfn main { println(double(4)) }";

#[test]
fn each_stage_is_charged_for_its_own_work_alone() {
    // The back end also compiles the entry point.
    let runs = |layer| match layer {
        Layer::Knf | Layer::Closures => 2.0,
        Layer::Mir | Layer::Allocated => 3.0,
        Layer::Asm => 4.0,
        _ => 1.0,
    };

    for &layer in Layer::ALL {
        let compilation = timed(TWO_FUNCTIONS);
        let measured = compilation.measure(layer).unwrap();

        assert_eq!(measured.milliseconds, runs(layer), "{layer}");
        assert_eq!(compilation.measure(layer), Some(measured), "{layer}, asked again");
    }
}

#[test]
fn a_clock_makes_no_stage_run_sooner() {
    let compilation = timed(TWO_FUNCTIONS);
    let after_checking = READINGS.get();

    compilation.view(Layer::Asm, Some("double")).unwrap();

    // Two readings for the TIR, and two for each half of one function's back end.
    assert_eq!(READINGS.get() - after_checking, 6);
}

#[test]
fn a_layer_is_as_large_as_its_listing() {
    // The lexer adds a fifth token, for the end of the line.
    assert_eq!(timed("fn main { }").measure(Layer::Tokens).unwrap().lines, 5);
    assert_eq!(timed("fn main { missing }").measure(Layer::Tir), None);
}
