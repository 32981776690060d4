//! Damaged programs: the parser always answers, and one slip seldom gives more than one error.

use strata_base::Span;
use strata_syntax::parse;

use crate::{TOUR, report, tree_of};

fn token_spans(source: &str) -> Vec<Span> {
    parse(source).tokens.iter().flat_map(|item| &item.tokens).map(|token| token.span).collect()
}

/// The number of errors, once everything that a user could be shown has been produced.
fn examine(source: &str) -> usize {
    let parsed = parse(source);
    let is_flagged = parsed.items.iter().any(|item| item.has_errors);
    tree_of(&parsed);

    assert_eq!(is_flagged, !report(source).is_empty(), "{source}");

    for item in &parsed.items {
        for expr in item.tree.exprs.values() {
            assert!(parsed.map.span(&item.key, expr.range).is_some(), "{source}");
        }
    }

    parsed.diagnostics.len()
}

#[test]
fn deleting_or_swapping_a_token_gives_one_error() {
    let mut counts = Vec::new();

    for pair in token_spans(TOUR).windows(2) {
        let (first, second) = (pair[0].range(), pair[1].range());
        let (before, after) = (&TOUR[..first.start], &TOUR[second.end..]);
        let between = &TOUR[first.end..second.start];
        let (first, second) = (&TOUR[first], &TOUR[second]);

        counts.push(examine(&format!("{before}{between}{second}{after}")));
        counts.push(examine(&format!("{before}{second}{between}{first}{after}")));
    }

    let more_than = |limit| counts.iter().filter(|&&count| count > limit).count();

    assert!(more_than(1) * 20 < more_than(0), "{} of {}", more_than(1), more_than(0));
    assert_eq!(more_than(2), 0);
}

#[test]
fn any_damage_is_survived() {
    let spans = token_spans(TOUR);
    let oddities = ["\n", "\"", "'", "\\", "（", "“", "：", "面", "\u{feff}", "@", "1.", "//", ";"];
    let mut random = fastrand::Rng::with_seed(1);

    for _ in 0..3_000 {
        let mut source = TOUR.to_owned();

        for _ in 0..random.usize(1..12) {
            let start = source.floor_char_boundary(random.usize(..=source.len()));
            let end = source.floor_char_boundary(start + random.usize(..8));
            let token = &TOUR[random.choice(&spans).unwrap().range()];
            let oddity = random.choice(oddities).unwrap();

            source.replace_range(start..end, if random.u8(..4) == 0 { oddity } else { token });
        }

        examine(&source);
    }
}

#[test]
fn every_prefix_of_a_program_is_survived() {
    for end in 0..TOUR.len() {
        assert!(examine(&TOUR[..end]) <= 2, "{}", report(&TOUR[..end]));
    }
}
