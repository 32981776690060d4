//! A quick batch of generated programs. `cargo xtask differential` runs a long one.

const SEEDS: u64 = 150;

#[test]
fn a_loop_header_has_no_break() {
    assert!(strata_tests::compare(10_569).is_ok());
}

#[test]
fn generated_programs_behave_alike_everywhere() {
    let verdicts: Vec<_> = (0..SEEDS).map(strata_tests::compare).collect();
    let disagreements: Vec<_> = verdicts.iter().filter_map(|it| it.as_ref().err()).collect();

    assert!(disagreements.is_empty(), "{disagreements:#?}");

    // A program that traps early tests little, and a batch with no traps would not test their order.
    let trapping = verdicts.iter().filter(|&verdict| *verdict == Ok(true)).count() as u64;
    assert!((1..SEEDS / 2).contains(&trapping), "{trapping} programs trap");
}
