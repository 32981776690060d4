//! Files as editors, keyboards and slides really produce them.

use strata_syntax::parse;

use crate::{TOUR, tree};

#[test]
fn invisible_differences_make_none() {
    let clean = parse(TOUR).items;

    for variant in [
        format!("\u{feff}{TOUR}"),
        TOUR.replace('\n', "\r\n"),
        TOUR.replace('\n', "\r"),
        TOUR.replace("  ", "\t"),
        TOUR.replace(' ', "\u{a0}"),
        TOUR.replace(' ', "\u{3000}"),
        TOUR.replace('\n', " // 注释（“🙂”）\r\n"),
        TOUR.trim_end().to_owned(),
    ] {
        let parsed = parse(&variant);

        assert_eq!(parsed.diagnostics, []);
        assert_eq!(parsed.items, clean);
    }
}

#[test]
fn a_file_may_hold_nothing() {
    for source in ["", "\u{feff}", " \r\n", "// only a comment", ";;"] {
        assert_eq!(tree(source), "");
    }
}

#[test]
fn the_fixes_for_lookalikes_give_the_program_that_was_meant() {
    let typed = "fn f（x：Int）-＞ Int ｛ g(“a”， ‘b’, \"c”)； A：：b ＝＝ x + 【y】；１ − 2 ｝";
    let mut mended = typed.to_owned();

    for error in parse(typed).diagnostics.iter().rev() {
        let fix = error.fix.as_ref().expect("each error has a fix");
        mended.replace_range(fix.at.range(), &fix.replacement);
    }

    assert_eq!(mended, "fn f(x:Int)-> Int { g(\"a\", 'b', \"c\"); A::b == x + [y];1 - 2 }");
}
