//! The graphs, and what the explorer says about dominators and phis.

use std::collections::BTreeSet;

use strata_driver::{Compilation, Language, Options};
use strata_explore::dominance::{Dominance, Role, Step};
use strata_explore::graphs::machine_dot;
use strata_explore::replay::Replay;
use strata_tests::{own_programs, suite_programs};
use strata_wording::word;

const LOOP: &str = "
fn steps(start : Int) -> Int {
  let mut n = start
  while n != 1 {
    let half = n / 2
    if n % 2 == 0 { n = half } else { n = 3 * n + 1 }
    println(n)
  }
  n
}
fn main { println(steps(read_int())) }";

fn compile(source: &str, language: Language) -> Compilation {
    let compilation = strata_driver::compile(source, language, &Options::default());

    assert_eq!(compilation.diagnostics().iter().find(|it| it.is_error()), None);
    compilation
}

fn blocks_that_are(wanted: Role, steps: &[Step]) -> Vec<String> {
    let roles = steps.iter().flat_map(|step| &step.roles);

    roles.filter(|(_, role)| *role == wanted).map(|(block, _)| block.to_string()).collect()
}

#[test]
fn a_block_has_dominators_a_subtree_and_a_frontier() {
    let compilation = compile(LOOP, Language::Mbt);
    let steps = Dominance::new(&compilation, "steps").unwrap().explain_block("b3").unwrap();

    assert_eq!(blocks_that_are(Role::Dominator, &steps), ["b1", "b0"]);
    assert_eq!(blocks_that_are(Role::Dominated, &steps).len(), 3);
    assert_eq!(blocks_that_are(Role::Frontier, &steps), ["b1"]);
    assert_eq!(format!("{:?}", steps[2].edges), "[(b5, b1)]");
}

#[test]
fn the_frontier_grows_a_block_at_a_time() {
    let compilation = compile(LOOP, Language::Mbt);
    let dominance = Dominance::new(&compilation, "steps").unwrap();
    let steps = dominance.explain_variable("n").unwrap();

    assert_eq!(dominance.variables(), ["n", "start", "half"]);
    assert_eq!(blocks_that_are(Role::Assigns, &steps), ["b0", "b6", "b7"]);
    assert_eq!(blocks_that_are(Role::Phi, &steps), ["b5", "b1"]);

    let sentences: Vec<_> = steps[1..6].iter().map(|step| word(&step.sentence)).collect();
    let endings = ["nothing to add.", "add `{b5}`.", "already.", "add `{b1}`.", "already."];

    for (sentence, ending) in sentences.iter().zip(endings) {
        assert!(sentence.ends_with(ending), "{sentence}");
    }
    assert!(sentences[3].starts_with("A phi in `b5`"));

    let text = dominance.graph().view.text;
    for &row in &steps[0].rows {
        assert!(text.lines().nth(row as usize).unwrap().starts_with("  write n,"));
    }
    assert_eq!(steps[0].rows.len(), 3);
}

#[test]
fn a_phi_that_nothing_reads_is_pruned() {
    let compilation = compile(LOOP, Language::Mbt);
    let steps = Dominance::new(&compilation, "steps").unwrap().explain_variable("half").unwrap();

    assert_eq!(blocks_that_are(Role::Pruned, &steps), ["b1"]);
    assert_eq!(blocks_that_are(Role::Phi, &steps), [""; 0]);
}

#[test]
fn what_is_not_there_has_no_explanation() {
    let compilation = compile(LOOP, Language::Mbt);
    let dominance = Dominance::new(&compilation, "steps").unwrap();

    assert!(Dominance::new(&compilation, "absent").is_none());
    assert!(dominance.explain_block("b99").is_none());
    assert!(dominance.explain_variable("absent").is_none());
}

#[test]
fn an_unreachable_block_is_left_out_of_the_tree() {
    let source = "fn @f() {\n slot x: i32\nb0:\n return\nb1:\n write x, 1\n return\n}";
    let compilation = compile(source, Language::Tir);
    let dominance = Dominance::new(&compilation, "f").unwrap();

    assert!(!dominance.tree().dot.contains("b1"));
    assert!(dominance.variables().is_empty());
    assert_eq!(dominance.explain_block("b1").unwrap()[0].name, "unreachable");
}

#[test]
fn the_phis_explained_are_those_that_the_pass_makes() {
    let mut total = 0;

    for case in [own_programs(), suite_programs()].into_iter().flatten() {
        let compilation = compile(&case.source, Language::Mbt);

        for name in compilation.functions().iter().map(|function| &function.name) {
            let Some(dominance) = Dominance::new(&compilation, name) else { continue };
            let replay = Replay::new(&compilation, name).unwrap();
            let pass = replay.step("ssa", 1).unwrap();
            let (before, after) = (pass.before.tir().unwrap(), pass.after.tir().unwrap());

            let mut made = Vec::new();
            for &block in after.blocks() {
                let added = after.parameters(block).len() - before.parameters(block).len();
                made.extend(vec![block.to_string(); added]);
            }

            let mut explained = Vec::new();
            for variable in dominance.variables() {
                let steps = dominance.explain_variable(&variable).unwrap();
                let names: BTreeSet<_> = steps.iter().map(|step| &step.name).collect();

                assert_eq!(names.len(), steps.len());
                explained.extend(blocks_that_are(Role::Phi, &steps));
            }

            made.sort();
            explained.sort();
            assert_eq!(explained, made, "{name} in {}", case.name);
            total += made.len();
        }
    }

    assert!(total > 0);
}

#[test]
fn the_machine_graph_marks_branches_and_one_back_edge_for_a_loop() {
    let source = "fn main { let mut n = read_int(); while n > 0 { println(n); n = n / 3 } }";
    let dot = machine_dot(&compile(source, Language::Mbt), true, Some("main")).unwrap();

    assert_eq!(dot.matches(" back\"").count(), 1, "{dot}");
    assert_eq!(dot.matches("loop-header").count(), 1);
    assert!(dot.contains("class=\"true") && dot.contains("class=\"false"));
}
