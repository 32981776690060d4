//! Stopping after a step, and comparing two sets of options.

use rayon::prelude::*;
use strata_driver::{AllocationOptions, Language, Layer, Level, Options, View};
use strata_explore::compare::{align, parting};
use strata_explore::replay::{Replay, stop_after};
use strata_tests::{checked, compile, own_programs, run};

const SQUARES: &str = "
fn square(n : Int) -> Int { n * n }

fn main {
  let (a, b, c, d) = (read_int(), read_int(), read_int(), read_int())
  for i = 0; i < a; i += 1 { println(square(i) + b * i + c / d) }
}";

fn stopping_after(name: &str, run: u32) -> Options {
    let options = checked(Level::O2);

    Options { stop_after: Some(stop_after(&options, name, run).unwrap()), ..options }
}

#[test]
fn a_program_runs_as_it_stands_after_any_step() {
    own_programs().par_iter().for_each(|case| {
        let whole = compile(&case.source, Language::Mbt, &checked(Level::O2));
        let replay = Replay::new(&whole, "main").unwrap();
        let first_pass = replay.steps.iter().position(|step| step.name == "ssa").unwrap();

        for step in &replay.steps[first_pass - 1..] {
            let stopped =
                compile(&case.source, Language::Mbt, &stopping_after(step.name, step.run));

            case.assert_printed(&run(&stopped, &case.input).output, step.name);

            // Until then the required pass is still to come.
            let is_complete = !matches!(step.name, "lower" | "ssa");

            if step.after.tir().is_some() && is_complete {
                let ran = stopped.view(Layer::Tir, Some("main")).unwrap();

                assert_eq!(ran.text, step.after.listing(&whole).text, "{}", step.name);
            }
        }
    });
}

#[test]
fn only_required_steps_follow_a_stop() {
    let assembly = |options| compile(SQUARES, Language::Mbt, &options).emit(Layer::Asm);

    assert_eq!(assembly(stopping_after("check", 1)), assembly(checked(Level::O0)));
    assert_eq!(assembly(stopping_after("copy-tests", 1)), assembly(checked(Level::O2)));
    assert_ne!(assembly(stopping_after("select", 1)), assembly(checked(Level::O2)));
}

#[test]
fn a_step_that_does_not_run_is_no_place_to_stop() {
    for (name, run) in [("inline", 3), ("inline", 0), ("polish", 1)] {
        assert_eq!(stop_after(&checked(Level::O2), name, run), None);
    }
}

#[test]
fn pipelines_part_at_the_first_step_that_gives_other_code() {
    let usual = compile(SQUARES, Language::Mbt, &checked(Level::O2));
    let parts_at = |options: Options, function| {
        let other = compile(SQUARES, Language::Mbt, &options);

        parting([&other, &usual], function).map(|next| next.map(|step| step.unwrap().name))
    };

    let mut passes = Level::O2.passes();
    passes.retain(|pass| pass.name != "inline");

    let no_inlining = Options { passes: Some(passes), ..checked(Level::O2) };
    let allocation = AllocationOptions { register_limit: Some(3), ..Default::default() };

    assert_eq!(parts_at(checked(Level::O0), "main"), Some(["select", "ssa"]));
    assert_eq!(parts_at(no_inlining.clone(), "main").unwrap()[1], "inline");
    assert_eq!(parts_at(no_inlining, "square"), None);
    assert_eq!(
        parts_at(Options { allocation, ..checked(Level::O2) }, "main"),
        Some(["allocate"; 2])
    );
}

#[test]
fn aligning_levels_equal_lines_and_keeps_every_style() {
    let words = |view: &View| -> Vec<String> {
        view.styles.iter().map(|it| view.text[it.span.range()].to_owned()).collect()
    };

    for layer in [Layer::Tir, Layer::Mir, Layer::Asm] {
        let [left, right] = [Level::O0, Level::O2].map(|level| {
            compile(SQUARES, Language::Mbt, &checked(level)).view(layer, Some("main")).unwrap()
        });
        let [one, other] = align(left.clone(), right.clone());

        assert_eq!((words(&one.view), words(&other.view)), (words(&left), words(&right)));
        assert_eq!(one.view.text.lines().count(), other.view.text.lines().count());
        assert!(!one.differing_rows.is_empty());

        for (row, lines) in (0..).zip(one.view.text.lines().zip(other.view.text.lines())) {
            let is_marked = one.differing_rows.contains(&row) || one.blank_rows.contains(&row);

            assert!(is_marked || lines.0 == lines.1, "{lines:?}");
        }
    }
}
