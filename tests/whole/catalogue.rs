//! The code and the message catalogue agree.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use regex::Regex;
use strata_tests::root;
use walkdir::WalkDir;

fn texts_under(folder: &str, extensions: &[&str]) -> Vec<String> {
    let paths =
        WalkDir::new(root().join(folder)).into_iter().map(|entry| entry.unwrap().into_path());
    let wanted =
        paths.filter(|path| extensions.iter().any(|it| path.extension() == Some(it.as_ref())));

    wanted.map(|path| fs::read_to_string(path).unwrap()).collect()
}

/// Each key, with the placeholders that its sentence has.
fn catalogue() -> BTreeMap<String, BTreeSet<String>> {
    let entry = Regex::new(r"(?m)^([a-z][\w-]*) *=(.*(?:\n+ .*)*)").unwrap();
    let placeholder = Regex::new(r"\{\s*\$(\w+)").unwrap();
    let text = texts_under("compiler/wording/messages/en", &["ftl"]).join("\n");

    let placeholders =
        |text: &str| placeholder.captures_iter(text).map(|it| it[1].to_owned()).collect();
    entry.captures_iter(&text).map(|it| (it[1].to_owned(), placeholders(&it[2]))).collect()
}

/// The key of each `message!`, with the text of its arguments.
fn uses() -> Vec<(String, String)> {
    let call = Regex::new(r#"\bmessage!\(\s*"([\w-]+)""#).unwrap();
    let comment = Regex::new(r"(?m)^\s*//.*$").unwrap();
    let mut uses = Vec::new();

    for text in ["compiler", "web/src"].iter().flat_map(|it| texts_under(it, &["rs", "lalrpop"])) {
        let text = comment.replace_all(&text, "");

        for found in call.captures_iter(&text) {
            let arguments = up_to_closing_bracket(&text[found.get(0).unwrap().end()..]);
            uses.push((found[1].to_owned(), arguments.to_owned()));
        }
    }
    uses
}

fn up_to_closing_bracket(text: &str) -> &str {
    let mut depth = 1;
    let closes = |character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        depth == 0
    };

    &text[..text.find(closes).unwrap_or(text.len())]
}

#[test]
fn every_message_has_a_sentence_and_fills_its_placeholders() {
    let catalogue = catalogue();

    for (key, arguments) in uses() {
        let placeholders = catalogue.get(&key).unwrap_or_else(|| panic!("no sentence for `{key}`"));

        for name in placeholders {
            let is_given =
                [" =", ":"].iter().any(|sign| arguments.contains(&format!("{name}{sign}")));

            assert!(is_given, "`{key}` is not given `{name}`");
        }
    }
}

#[test]
fn every_sentence_is_used() {
    let used: BTreeSet<_> = uses().into_iter().map(|(key, _)| key).collect();
    let unused: Vec<_> = catalogue().into_keys().filter(|key| !used.contains(key)).collect();

    assert_eq!(unused, Vec::<String>::new());
}
