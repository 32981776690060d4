//! Each mistake, with the message as a user reads it.

use insta::assert_snapshot;

use crate::{error_keys, in_main, report};

/// The reports of programs that each hold one mistake.
fn one_each<S: AsRef<str>>(sources: impl IntoIterator<Item = S>) -> String {
    let checked = |source: S| {
        let text = report(source.as_ref());
        assert_eq!(error_keys(source.as_ref()).len(), 1, "{}\n{text}", source.as_ref());
        text
    };

    sources.into_iter().map(checked).collect::<Vec<_>>().join("\n")
}

#[test]
fn in_statements() {
    let bodies = [
        "let x = 1 + * 2",
        "let x =\n  let y = 2",
        "let x = 1 +",
        "let x 1",
        "let x\n  x = 1",
        "let = 1",
        "let mut match = 1",
        "let x: int = 1",
        "f(a b)",
        "[1 2]",
        "a b",
        "a.B",
        "a < b < c",
        "if a = b { }",
        "if a b { }",
        "if a { } else b",
        "if a { }; else { }",
        "f(x) = 1",
        "for i += 1; i < 2; i += 1 { }",
        "for i = 0; i < ; i += 1 { }",
        "for i in list { }",
        "P::{ x 1, y: 2 }",
        "match a { A -> 1, B => 2 }",
        "match a { A => 1 B => 2 }",
        "match a { A => 1,, B => 2 }",
        "match {\n    A => 1\n    B => 2\n  }",
        "match a { Ab, c, d) => 1 }",
        "match a { 1.5 => 1 }",
        "match a { -true => 1 }",
        "struct P { }",
    ];

    assert_snapshot!(one_each(bodies.map(in_main)));
}

#[test]
fn in_items() {
    assert_snapshot!(one_each([
        "println(1)",
        "pub fn f() { }",
        "fn f { }",
        "fn f(x Int) { }",
        "fn f(): Int { 1 }",
        "fn f() -> { 1 }",
        "fn f() -> Int",
        "fn[T] f[U]() { }",
        "fn",
        "let mut x = 1",
        "let x = 1 2",
        "struct point { x: Int }",
        "struct P { x Int; y Int }",
        "enum E { a }",
        "extern fn f() = \"f\"",
    ]));
}

#[test]
fn in_brackets() {
    assert_snapshot!(one_each([
        "fn f() {\n  while a {\n    if b {\n      c\n  }\n  let d = 1\n}\nfn g() { }",
        "fn f() {\n  a\n\nfn main {\n}",
        "fn f() {\nlet a = 1\nlet mut b = 2\nb = a\n\nfn g() {\n}",
        "fn f() {\n  if a\n    b\n  }\n  let c = 1\n  c\n}",
        "fn f()\n  let a = 1\n  a\n}",
        "fn f() { }\n}",
        "fn f() {\n  g(h(1)\n  let b = 2\n}",
        "fn f() {\n  g(\n    1,\n    2\n  let b = 2\n}",
        "fn f() {\n  g(1))\n}",
        "fn f() {\n  g(a[1)\n}",
        "fn f() {\n  g(1]\n}",
        "fn f(x: Int { x }",
    ]));
}

#[test]
fn in_literals_and_characters() {
    let bodies = [
        "2147483648",
        "1 -2147483648",
        "-2147483649",
        "4294967296U",
        "99999999999999999999999UL",
        "12px",
        "0x",
        "1.0e999",
        "1.0e39F",
        "'ab'",
        "''",
        r#""\q""#,
        r#""\u{D800}""#,
        "println(\"open)\n  f()",
        "if a == \"open {\n  }",
        "a @ b",
        "a \u{7} b",
        "let 👩‍💻 = 1",
        "let 面积 = 1\n  f(面积)",
        "let café_2 = 1",
        "f(1，2)",
        "a – b",
        "println(“hello”)",
    ];

    assert_snapshot!(one_each(bodies.map(in_main)));
}

#[test]
fn several_mistakes_in_one_run() {
    assert_snapshot!(report(
        "fn f(x Int) {
  let a = ;
  g(1
  let b = match a {
    A => 1 1
    B(,) => 2
  }
  while a {
    b c
  }
  300000000000
}

fn g() {
  if a {
}

fn main {
  1 +
}"
    ));
}

#[test]
fn a_missing_brace_and_a_spare_one_do_not_cancel() {
    let source = "fn f() {\n  if a {\n}\nfn main {\n  b\n  }\n}";

    assert_eq!(error_keys(source), ["syntax-unclosed-bracket", "syntax-unopened-bracket"]);
}
