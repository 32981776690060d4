//! Programs print what they should: at every level, through TIR text, and under QEMU.

use strata_driver::{
    AllocationOptions, Allocator, Engine, Language, Layer, Level, Options, Status,
};
use strata_tests::{
    Case, checked, compile, documented_programs, levels, own_programs, run, run_on, run_under_qemu,
    suite_programs,
};

fn all_programs() -> impl Iterator<Item = Case> {
    own_programs().into_iter().chain(suite_programs())
}

fn assert_right_at_every_level(case: &Case) {
    for options in levels() {
        let outcome = run(&compile(&case.source, Language::Mbt, &options), &case.input);

        assert_eq!(outcome.status, Status::Exited(0), "{}", case.name);
        case.assert_printed(&outcome.output, &format!("{:?}", options.level));
    }
}

#[test]
fn programs_run_at_every_level() {
    all_programs().for_each(|case| assert_right_at_every_level(&case));
}

#[test]
fn programs_run_with_each_allocator_and_with_few_registers() {
    for case in all_programs() {
        for &allocator in Allocator::ALL {
            for register_limit in [None, Some(4)] {
                let allocation = AllocationOptions { allocator, register_limit };
                let options = Options { allocation, ..checked(Level::O2) };
                let outcome = run(&compile(&case.source, Language::Mbt, &options), &case.input);

                case.assert_printed(&outcome.output, &format!("{allocation:?}"));
            }
        }
    }
}

#[test]
fn every_engine_runs_our_programs() {
    for case in own_programs() {
        let compilation = compile(&case.source, Language::Mbt, &checked(Level::O2));

        for &engine in Engine::ALL {
            case.assert_printed(&run_on(engine, &compilation, &case.input).output, engine.name());
        }
    }
}

#[test]
fn the_examples_of_the_language_reference_run() {
    let examples = documented_programs("docs/language.md");

    assert!(!examples.is_empty());
    examples.iter().for_each(assert_right_at_every_level);
}

#[test]
fn printed_tir_and_assembly_are_programs_too() {
    for case in own_programs() {
        for options in levels() {
            let original = compile(&case.source, Language::Mbt, &options);

            for (layer, language) in [(Layer::Tir, Language::Tir), (Layer::Asm, Language::Asm)] {
                let printed = compile(&original.emit(layer).unwrap(), language, &options);

                case.assert_printed(&run(&printed, &case.input).output, layer.name());
            }
        }
    }
}

#[test]
fn programs_run_under_qemu() {
    for case in all_programs() {
        for level in [Level::O0, Level::O2] {
            let assembly = compile(&case.source, Language::Mbt, &checked(level)).emit(Layer::Asm);
            let output = run_under_qemu(&assembly.unwrap(), &case.input);

            assert!(output.status.success(), "{}: {output:?}", case.name);
            case.assert_printed(&String::from_utf8_lossy(&output.stdout), "under QEMU");
        }
    }
}
