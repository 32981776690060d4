//! Replaying a function gives the code that was compiled, and shows truly what each step did.

use std::cell::Cell;

use rayon::prelude::*;
use strata_driver::{Compilation, Language, Layer, Level, Options, compile};
use strata_explore::replay::{Change, Form, Replay, Sheet};
use strata_tests::{own_programs, suite_programs};

const HOISTABLE: &str = "
fn sum(n : Int, a : Int, b : Int) -> Int {
  let mut total = 0
  let mut i = 0
  while i < n {
    if i > 2 { total += a * b + a / b }
    i += 2 * 3
  }
  total
}
fn main { println(sum(read_int(), read_int(), read_int())) }";

fn compiled(source: &str, level: Level) -> Compilation {
    compile(source, Language::Mbt, &Options { level, ..Options::default() })
}

fn rows(sheet: &Sheet, change: Change) -> Vec<&str> {
    let lines = sheet.text.lines().zip(&sheet.rows);

    lines.filter(|(_, row)| row.change == Some(change)).map(|(line, _)| &line[2..]).collect()
}

#[test]
fn a_replay_ends_each_layer_with_the_code_that_was_compiled() {
    let cases: Vec<_> = own_programs().into_iter().chain(suite_programs()).collect();

    cases.par_iter().for_each(|case| {
        for level in [Level::O0, Level::O2] {
            let compilation = compiled(&case.source, level);

            for name in compilation.functions().into_iter().map(|function| function.name) {
                let replay = Replay::new(&compilation, &name).unwrap();
                let after = |name| replay.step(name, 1).map(|step| &step.after);

                for (layer, form) in [
                    (Layer::Knf, after("normalise")),
                    (Layer::Closures, after("convert-closures")),
                    (Layer::Tir, replay.step("select", 1).map(|step| &step.before)),
                    (Layer::Mir, after("select")),
                    (Layer::Allocated, replay.steps.last().map(|step| &step.after)),
                ] {
                    let replayed = form.map(|form| form.listing(&compilation).text);

                    assert_eq!(
                        replayed.unwrap_or_default(),
                        compilation.view(layer, Some(&name)).unwrap().text,
                        "{}: {layer} of {name} at -O{level}",
                        case.name
                    );
                }
            }
        }
    });
}

#[test]
fn single_rewrites_lead_from_a_steps_start_to_its_end() {
    own_programs().par_iter().for_each(|case| {
        let compilation = compiled(&case.source, Level::O2);
        let text = |form: &Form| form.listing(&compilation).text;

        for name in compilation.functions().into_iter().map(|function| function.name) {
            let replay = Replay::new(&compilation, &name).unwrap();

            for step in replay.steps.iter().filter(|step| step.before.tir().is_some()) {
                let around = |change| replay.around_change(&compilation, step, change);
                let mut code = text(&step.before);

                for (before, after) in (0..).map_while(around) {
                    assert_eq!(text(&before), code, "{}: {} of {name}", case.name, step.name);
                    code = text(&after);
                }
                if step.after.tir().is_some() {
                    assert_eq!(text(&step.after), code, "{}: {} of {name}", case.name, step.name);
                }
            }
        }
    });
}

#[test]
fn every_scene_shows_all_of_both_sides() {
    own_programs().par_iter().for_each(|case| {
        let compilation = compiled(&case.source, Level::O2);

        for name in compilation.functions().into_iter().map(|function| function.name) {
            let replay = Replay::new(&compilation, &name).unwrap();

            for step in &replay.steps {
                // A stride keeps the long steps quick.
                let notes = (0..step.notes.len()).step_by(1 + step.notes.len() / 8);

                for note in notes.map(Some).chain([None]) {
                    let scene = replay.scene(&compilation, step, note);
                    let sheets = scene.sheets();

                    for (sheet, form) in sheets.iter().zip([&scene.before, &scene.after]) {
                        let shown = sheet.text.lines().filter_map(|line| line.get(2..));

                        assert!(shown.eq(form.listing(&compilation).text.lines()), "{name}");
                    }

                    assert!(!scene.shares_ids() || sheets[0].rows.len() == sheets[1].rows.len());
                    assert_eq!(
                        scene.graph().is_some(),
                        matches!(scene.after.layer(), Layer::Tir | Layer::Mir)
                    );
                }
            }
        }
    });
}

#[test]
fn moved_changed_added_and_removed_lines_are_told_apart() {
    let compilation = compiled(HOISTABLE, Level::O2);
    let replay = Replay::new(&compilation, "sum").unwrap();
    let scene = |name| replay.scene(&compilation, replay.step(name, 1).unwrap(), None);

    let [before, after] = scene("ssa").sheets();
    assert!(rows(&before, Change::Removed).iter().any(|line| line.contains("slot total")));
    assert!(rows(&after, Change::Added).iter().all(|line| line.contains("phi")));
    assert!(rows(&after, Change::ChangedTo).iter().any(|line| line.contains("return")));

    let [before, after] = scene("hoist").sheets();
    assert_eq!(rows(&before, Change::MovedFrom), rows(&after, Change::MovedTo));
    assert!(rows(&after, Change::MovedTo).iter().any(|line| line.contains("mul")));

    let graph = scene("clean-up").graph().unwrap();
    assert!(graph.blocks.iter().all(|&(_, change)| change == Change::Removed));
    assert!(graph.edges.iter().any(|&(.., change)| change == Change::Removed));
}

#[test]
fn a_step_is_named_by_its_pass_and_run_and_timed_by_the_clock_it_is_given() {
    let compilation = compiled(HOISTABLE, Level::O2);
    let replay = Replay::new(&compilation, "sum").unwrap();
    let step = |name, run| replay.step(name, run).unwrap();

    assert!(step("constants", 1).has_effect() && !step("inline", 2).has_effect());
    assert!(replay.step("inline", 3).is_none());

    let ticks = Cell::new(0.0);
    let clock = || ticks.replace(ticks.get() + 2.0);

    assert_eq!(replay.time(&compilation, step("ssa", 1), &clock), Some(2.0));
    assert_eq!(replay.time(&compilation, step("desugar-loops", 1), &clock), None);
}
