use strata_base::{Listing, Name};
use strata_tir::{Binds, Module, parse, print_function, print_module};

use crate::{errors, valid};

const EVERYTHING: &str = include_str!("everything.tir");

fn with_binds(module: &Module) -> String {
    let mut out = Listing::new();

    print_module(module, Binds::Shown, &mut out);
    out.text
}

#[test]
fn every_form_prints_as_it_was_written() {
    assert_eq!(with_binds(&valid(EVERYTHING)), EVERYTHING);
    assert_eq!(with_binds(&valid(&EVERYTHING.replace('\n', " // é\r\n"))), EVERYTHING);
}

#[test]
fn binds_are_hidden_by_default() {
    let text = valid(EVERYTHING).to_string();

    assert!(!text.contains("bind") && !text.contains("variable"));
    assert_eq!(valid(&text).to_string(), text);
}

#[test]
fn any_name_survives() {
    let pieces =
        ["a", "v1", " ", "\"", "\\", "\n", "[", "]", ":", "::", "#", "//", "名", ",", "1", "}"];
    let mut random = fastrand::Rng::with_seed(1);

    for _ in 0..2000 {
        let name: String = (0..random.usize(..5)).flat_map(|_| random.choice(pieces)).collect();
        let name = Name::from(name);

        let mut module = valid("fn @f() {\n slot x: i32\nb0:\n write x, 1\n return\n}");
        module.functions[0].name = name.clone();
        module.functions[0].variables.values_mut().for_each(|data| data.name = name.clone());

        let again = valid(&with_binds(&module));
        assert_eq!(again.functions[0].name, name);
        assert_eq!(with_binds(&again), with_binds(&module));
    }
}

#[test]
fn every_line_leads_back_to_the_text() {
    let parsed = parse(EVERYTHING);
    let function = &parsed.module.functions[1];
    let mut out = Listing::new();
    print_function(function, Binds::Shown, &mut out);

    for mark in out.marks.iter().filter(|mark| mark.node != strata_base::DECLARATION) {
        let source = parsed.source_map.span(&function.name, mark.origin.range).unwrap();
        assert_eq!(EVERYTHING[source.range()], out.text[mark.span.range()]);
    }

    for (end, _) in
        out.text.match_indices('\n').filter(|&(end, _)| !out.text[..end].ends_with('\n'))
    {
        assert!(out.marks.iter().any(|mark| mark.span.range().contains(&(end - 1))));
    }
}

#[test]
fn names_are_free_and_huge_numbers_cost_nothing() {
    let module = valid(
        "fn @f(data: i32) -> i32 {\nstart:\n v4000000000: i32 = neg data\n return v4000000000\n}",
    );

    assert_eq!(
        module.to_string(),
        "fn @f(v0: i32) -> i32 {\nb0:\n  v1: i32 = neg v0\n  return v1\n}\n"
    );
}

#[test]
fn each_bad_line_is_reported_where_it_is() {
    let found = errors("fn @f() {\nb0:\n v1: i32 = frob 1\n v2: i32 = add v1, v9\n jump\n}\noops");

    assert_eq!(
        found,
        [
            ("frob", "There is no instruction called `frob`.".into()),
            ("v9", "Nothing in this function defines `v9`.".into()),
            ("oops", "Expected `fn`, `data` or `global`, but found `oops`.".into()),
        ]
    );
}

#[test]
fn damaged_text_never_panics() {
    let words: Vec<_> = EVERYTHING.split_inclusive([' ', '\n', '(', ',']).collect();
    let mut random = fastrand::Rng::with_seed(2);

    for _ in 0..5000 {
        let mut damaged = words.clone();
        for _ in 0..random.usize(1..3) {
            let other = if random.bool() { "" } else { words[random.usize(..words.len())] };
            damaged[random.usize(..words.len())] = other;
        }

        let text = damaged.concat();
        if errors(&text).is_empty() {
            let printed = with_binds(&valid(&text));
            assert_eq!(with_binds(&valid(&printed)), printed);
        }
    }
}
