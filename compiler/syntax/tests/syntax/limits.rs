//! Long things are flat, and deep or huge things are refused.

use strata_syntax::ast::MAX_NESTING;
use strata_syntax::{MAX_ERRORS, MAX_SOURCE_BYTES};

use crate::{error_keys, in_main, tree};

#[test]
fn long_things_do_not_nest() {
    for body in [
        "f()\n".repeat(10_000),
        "1 + ".repeat(10_000) + "1",
        "a && ".repeat(10_000) + "a",
        "if a { 1 } else ".repeat(10_000) + "{ 2 }",
        format!("match a {{ {} }}", "1 => 2\n".repeat(10_000)),
        format!("[{}]", "1, ".repeat(50_000)),
    ] {
        let tree = tree(&in_main(&body));
        let deepest = tree.lines().map(|line| line.len() - line.trim_start().len()).max();

        assert!(tree.lines().count() > 10_000);
        assert!(deepest < Some(12));
    }
}

#[test]
fn nesting_is_accepted_up_to_the_limit_and_no_further() {
    // The text before, the opening and closing of a level, what is innermost, and the text after.
    let shapes = [
        ("", "(", "1", ")", ""),
        ("", "{", "1", "}", ""),
        ("", "-", "1", "", ""),
        ("", "", "a", ".f()", ""),
        ("", "while a {", "1", "}", ""),
        ("", "fn f() {", "1", "}", ""),
        ("let ", "A(", "a", ")", " = 1"),
        ("let a: ", "() -> ", "A", "", " = 1"),
    ];

    for (before, open, core, close, after) in shapes {
        let errors = |levels: usize| {
            let (opening, closing) = (open.repeat(levels), close.repeat(levels));
            error_keys(&in_main(&format!("{before}{opening}{core}{closing}{after}")))
        };

        // The body of `main` and the innermost node are levels too.
        assert!(errors(MAX_NESTING as usize - 2).is_empty(), "{open}{close}");
        assert_eq!(errors(MAX_NESTING as usize - 1), ["syntax-too-deep"], "{open}{close}");
        assert_eq!(errors(50_000), ["syntax-too-deep"], "{open}{close}");
    }
}

#[test]
fn a_huge_file_is_refused() {
    assert!(error_keys(&" ".repeat(MAX_SOURCE_BYTES)).is_empty());
    assert_eq!(error_keys(&" ".repeat(MAX_SOURCE_BYTES + 1)), ["syntax-source-too-large"]);
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    for line in ["fn f() {\n", "let a = @\n", "fn f() { a b }\n"] {
        let keys = error_keys(&line.repeat(20_000));

        assert_eq!(keys.len(), MAX_ERRORS + 1);
        assert_eq!(keys[MAX_ERRORS], "syntax-too-many-errors");
    }
}
