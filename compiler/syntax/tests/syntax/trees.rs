//! Correct programs, and how they are printed.

use insta::assert_snapshot;
use strata_base::{HashSet, Listing};
use strata_syntax::{parse, print_ast, print_tokens};

use crate::{TOUR, in_main, tree};

/// Asserts that two bodies have one tree.
fn same(body: &str, other: &str) {
    assert_eq!(tree(&in_main(body)), tree(&in_main(other)), "{body}");
}

#[test]
fn every_form_of_the_grammar() {
    assert_snapshot!(tree(TOUR));
}

#[test]
fn precedence() {
    let body =
        "a || b && c < d | e ^ f & g << h + i * -j.k; a - b + c * d / e; if a { 1 } else { 2 } + 3";

    assert_snapshot!(tree(&in_main(body)));
}

#[test]
fn literals() {
    let body = r#"[2147483647, -2147483648, -9223372036854775808L, 0xfF, 0b101, 1_000, 4294967295U,
        18446744073709551615UL, 3., 2.5e-3, 1.E2, 0.1F, 3.to_double(), 1.exp(), '面', "\t\"\\ \u{3C0} // “”"]"#;

    assert_snapshot!(tree(&in_main(body)));
}

#[test]
fn a_line_break_ends_a_statement() {
    same("f\n(x)", "f; (x)");
    same("a\n-b", "a; -b");
    same("a\n[b]", "a; [b]");
    same("return\nx", "return; x");
    same("f(fn_of({ a\n b }))", "f(fn_of({ a; b }))");
    same("while a { } b", "while a { }\nb;;");
}

#[test]
fn a_line_break_is_passed_over_where_a_statement_cannot_end() {
    same("a\n+ b", "a + b");
    same("a -\nb", "a - b");
    same("a\n.b()", "a.b()");
    same("f(a\n- b)", "f(a - b)");
    same("if a\n{ b }\nelse { c }", "if a { b } else { c }");
}

#[test]
fn tokens() {
    let source = "fn main {\n  let x = 'a' // note\n  f(x, 1.5) <= N\n}";
    let mut out = Listing::new();
    print_tokens(source, &parse(source).tokens[0], &mut out);

    assert_snapshot!(out.text);
}

#[test]
fn every_node_is_marked_and_every_line_leads_back_to_source() {
    let parsed = parse(TOUR);

    for (item, tokens) in parsed.items.iter().zip(&parsed.tokens) {
        let (mut tree, mut list) = (Listing::new(), Listing::new());
        print_ast(item, &mut tree);
        print_tokens(TOUR, tokens, &mut list);

        let nodes: HashSet<_> = tree.marks.iter().map(|mark| mark.node).collect();
        assert!(nodes.iter().all(|&node| node < item.tree.node_count));
        assert!(item.tree.exprs.values().all(|expr| nodes.contains(&expr.id)));

        for listing in [tree, list] {
            let mut offset = 0;

            for line in listing.text.split_inclusive('\n') {
                let start = offset + line.len() - line.trim_start().len();
                let mark = listing.marks.iter().find(|mark| mark.span.range().start == start);

                assert!(parsed.map.span(&item.key, mark.expect(line).origin.range).is_some());
                offset += line.len();
            }
        }
    }
}

#[test]
fn ranges_cover_the_text_of_their_nodes() {
    let source = "let a = 0\nfn f() {\n  g()\n  1 + x[2] - -2147483648\n  return\n}";
    let parsed = parse(source);
    let text = |range| &source[parsed.map.span("f", range).unwrap().range()];

    let texts: Vec<_> = parsed.items[1].tree.exprs.values().map(|expr| text(expr.range)).collect();

    assert_eq!(
        texts[..9],
        ["g", "g()", "1", "x", "2", "x[2]", "-2147483648", "1 + x[2] - -2147483648", "return"]
    );
}
