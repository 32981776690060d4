//! What a cache relies on.

use strata_base::Journal;
use strata_hir::Lookup;

#[test]
fn a_function_is_the_same_wherever_it_stands() {
    let function = "fn f(n: Int) -> Int { match n { 0 => g(), _ => n } }";
    let first = crate::program(&format!("{function}\nfn g() -> Int {{ 1 }}"));
    let second =
        crate::program(&format!("enum E {{ A }}\nfn g() -> Int {{ 2 }}\n// …\n{function}"));

    assert_eq!(first.functions["f"], second.functions["f"]);
}

#[test]
fn names_that_are_not_found_are_looked_up_too() {
    let items = strata_syntax::parse("fn f(n: Int) -> Gone { println(n.to_double()); Lost }").items;
    let declarations = strata_hir::check(&items).declarations;
    let checked = strata_hir::check_item(&items[0], &declarations, &mut Journal::off());

    let expected = [
        Lookup::Type("Gone".into()),
        Lookup::Value("println".into()),
        Lookup::Value("Int::to_double".into()),
        Lookup::Value("Lost".into()),
        Lookup::Constructor("Lost".into()),
    ];

    assert_eq!(checked.lookups, expected);
}
