use crate::errors;

#[test]
fn a_failure_names_its_node() {
    let text = "fn @f(v0: i32) {\nb0:\n v1: i32 = add v0, 1.5\n return\n}";
    let sentence = "`v1: i32 = add v0, 1.5` in `f` is not valid. \
        `1.5` has type `f64`, where `i32` is needed.";

    assert_eq!(errors(text), [("v1: i32 = add v0, 1.5", sentence.into())]);
}

#[test]
fn each_rule_is_enforced() {
    let diamond = "branch c, b1, b2\nb1:\n x: i32 = neg 1\n jump b2\nb2:";

    for (body, expected) in [
        ("x: i32 = neg 1", "A block must end with"),
        ("jump b0", "No edge may lead to the first block"),
        ("branch c, b1\nb1:\n return", "must lead to 2 blocks"),
        ("switch 1, 0: b1\nb1:\n return", "one for `else`"),
        ("switch 1, 0: b1, 0: b1, else: b1\nb1:\n return", "a different constant"),
        ("x: i32 = neg x\n return", "before `v1` is defined"),
        (&format!("{diamond}\n y: i32 = neg x\n return"), "before `v1` is defined"),
        (&format!("{diamond}\n y: i32 = phi(b0: x, b1: x)\n return"), "The end of `b0`"),
        (&format!("{diamond}\n y: i32 = phi(b0: c, b1: x)\n return"), "has type `bool`"),
        (&format!("{diamond}\n y: i32 = phi(b1: x)\n return"), "the edge from `b0`"),
        ("x: i64 = neg 1\n return", "has type `i32`, not `i64`"),
        ("x: f64 = rem 1.0, 2.0\n return", "one of `i32`, `i64`"),
        ("x: f64 = sext 1\n return", "cannot turn `i32` into `f64`"),
        ("neg 1\n return", "needs a name"),
        ("return 1", "needs 0 operands, but has 1"),
        ("call @f(1)\n return", "where `bool` is needed"),
        ("call @g()\n return", "No function is called `g`"),
        ("x: i32 = load [@g] global g\n return", "No function or data is called `g`"),
        ("store [null] global g, 1\n return", "may store to a global"),
        ("tailcall minimbt_read_int()", "the same result type"),
        ("x: ptr = new P(1)\n return\nlayout P, 4 bytes\n +4: i32 field x", "inside the object"),
    ] {
        let text = format!("fn @f(c: bool) {{\nb0:\n {body}\n}}");
        let found = errors(&text);

        assert!(found.len() == 1 && found[0].1.contains(expected), "{text}\n{found:?}");
    }
}
