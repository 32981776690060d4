//! Items stand alone: their keys, their independence of position, and what a broken one keeps.

use insta::assert_snapshot;
use strata_syntax::ast::{Declared, ItemKind};
use strata_syntax::parse;

use crate::{TOUR, tree_of};

#[test]
fn keys_are_unique() {
    let source = "struct P { }; let P = 1; fn P() { } fn P::m() { } fn init { } fn init { }
        extern \"C\" fn e() = \"e\" fn[T] g() { } enum E { } let P = 2";
    let parsed = parse(source);
    let keys: Vec<_> = parsed.items.iter().map(|item| item.key.as_str()).collect();

    assert_eq!(parsed.diagnostics, []);
    assert_eq!(
        keys,
        ["type P", "let P", "P", "P::m", "init", "init#2", "e", "g", "type E", "let P#2"]
    );
}

#[test]
fn an_item_is_the_same_wherever_it_stands_and_however_it_is_spaced() {
    let moved = format!("fn first() {{ oops( }}\n\n{}", TOUR.replace('\n', " // note\n\n"));

    assert_eq!(parse(&moved).items[1..], parse(TOUR).items);
}

#[test]
fn spellings_show_just_the_line_breaks_that_matter() {
    let spellings = |source: &str| {
        parse(source).tokens[0].spellings(source).map(String::from).collect::<Vec<_>>()
    };

    assert_eq!(spellings("fn main{a-b}"), spellings("fn main {\n  a - // note\n  b\n}\n"));
    assert_ne!(spellings("fn main{a-b}"), spellings("fn main{a\n-b}"));
}

#[test]
fn broken_items_keep_what_is_known() {
    let source = "
fn unclosed(x: Int) -> Int {
  if x > 0 {
    1
}
fn Point::bad_signature(x Int) { 1 }
let value: Int = 1 +
fn statements() {
  let kept = * 2
  lost lost
  kept
}
enum Shown { A } derive(Show)
no_keyword(x: Int) { x }
fn sound() { }
";
    let parsed = parse(source);
    let sound: Vec<_> = parsed.items.iter().filter(|item| !item.has_errors).collect();

    assert_eq!(sound.iter().map(|item| &item.key).collect::<Vec<_>>(), ["sound"]);
    assert_snapshot!(tree_of(&parsed));
}

#[test]
fn a_broken_enum_keeps_its_constructors() {
    let parsed = parse("enum Tree[T] {\n  Leaf(T Int)\n  Node(Tree[T], Int), Empty\n}");

    let ItemKind::Broken(Declared::Type { name, constructors }) = &parsed.items[0].kind else {
        panic!("{:?}", parsed.items[0].kind)
    };

    assert_eq!(name.name, "Tree");
    assert_eq!(
        constructors.iter().map(|it| &it.name).collect::<Vec<_>>(),
        ["Leaf", "Node", "Empty"]
    );
}
