//! The replay of register allocation that the explorer draws.

use std::rc::Rc;

use strata_driver::{AllocationOptions, Allocator, Compilation, Language, Level, Options};
use strata_explore::registers::{Allocation, AllocationScene, Books, Home, Segment, Spills};
use strata_tests::{checked, compile, own_programs};

const MIX: &str = "fn mix(a: Int, b: Int, c: Int, d: Int, e: Int) -> Int {
    (a * b + c * d + e) * (a + b + c + d + e)
}";

fn compiled(source: &str, allocator: Allocator, limit: Option<usize>) -> Rc<Compilation> {
    let allocation = AllocationOptions { allocator, register_limit: limit };

    compile(source, Language::Mbt, &Options { allocation, ..checked(Level::O2) })
}

fn segments(scene: &AllocationScene) -> impl Iterator<Item = &Segment> {
    scene.bars.iter().flat_map(|bar| &bar.segments)
}

#[test]
fn few_registers_cause_spills_and_values_keep_their_names() {
    for &allocator in Allocator::ALL {
        let (roomy, tight) = (compiled(MIX, allocator, None), compiled(MIX, allocator, Some(3)));
        let allocation = Allocation::of(&tight, "mix").unwrap();
        let names: Vec<_> = allocation.values().into_iter().filter_map(|it| it.variable).collect();

        assert_eq!(Spills::of(&roomy, "mix"), Some(Spills { stores: 0, reloads: 0 }));
        assert!(Spills::of(&tight, "mix").unwrap().stores > 0);
        assert!(allocation.steps().iter().any(|step| step.is_spill));
        assert_eq!(names, ["a", "b", "c", "d", "e"]);
    }
}

#[test]
fn every_replay_ends_with_everything_placed_and_no_register_shared() {
    for case in own_programs() {
        for &allocator in Allocator::ALL {
            let compilation = compiled(&case.source, allocator, Some(4));

            for function in compilation.functions() {
                let allocation = Allocation::of(&compilation, &function.name).unwrap();
                let steps = allocation.steps();
                let last = allocation.scene(steps.len() - 1);

                assert_eq!(
                    allocation.listing().text.lines().count(),
                    allocation.row_sources().len()
                );
                assert!(segments(&allocation.scene(0)).all(|it| it.home == Home::Undecided));
                assert!(segments(&last).all(|it| it.home != Home::Undecided && it.top < it.bottom));
                assert_no_clash(&last);

                for (index, step) in steps.iter().enumerate().step_by(7) {
                    assert!(!strata_wording::word(&step.reason).is_empty());
                    assert_books_are_sound(&allocation.scene(index).books);
                }
            }
        }
    }
}

fn assert_no_clash(scene: &AllocationScene) {
    for one in segments(scene).filter(|it| matches!(it.home, Home::Register { .. })) {
        let mut rivals = segments(scene).filter(|it| it.home == one.home && it.value != one.value);

        assert!(rivals.all(|it| it.bottom <= one.top || one.bottom <= it.top), "{one:?}");
    }
}

fn assert_books_are_sound(books: &Books) {
    match books {
        Books::Scan(scan) => {
            assert!(scan.line.is_none() || scan.registers.iter().all(|it| it.holders.len() <= 1));
        }
        Books::Colouring(graph) => {
            for edge in graph.edges.iter().filter(|edge| !edge.is_copy) {
                let [one, other] = [edge.from, edge.to].map(|end| graph.vertices[end].home);

                assert!(one != other || !matches!(one, Home::Register { .. }));
            }
        }
    }
}
