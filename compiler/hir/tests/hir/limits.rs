//! Long things stay flat, and things that would explode are refused.

fn repeat(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

/// Checks, verifies and prints on a stack too small for a recursion as deep as the input is long.
fn assert_flat(body: String) {
    let source = format!("fn f(n: Int, s: String) -> Int {{ {body} }}");
    let thread = std::thread::Builder::new().stack_size(128 << 10);

    let run = move || assert!(crate::hir(&source).len() < 30 * source.len());

    thread.spawn(run).unwrap().join().unwrap();
}

#[test]
fn long_expressions_and_blocks_stay_flat() {
    assert_flat(format!("n{}", " + n".repeat(10_000)));
    assert_flat(format!("if true{} {{ 1 }} else {{ 0 }}", " && n > 0".repeat(5000)));
    assert_flat(repeat(5000, |i| format!("if n == {i} {{ {i} }} else ")) + "{ 0 }");
    assert_flat("let n = n + 1\n".repeat(10_000) + "n");
    assert_flat(format!("[{}][n]", "1, ".repeat(50_000)));
}

#[test]
fn long_matches_stay_flat_and_linear() {
    type Arm = fn(usize) -> String;

    let cases: [(&str, Arm); 5] = [
        ("n", |i| format!("{i} => {i}\n")),
        ("s", |i| format!("\"{i}\" => {i}\n")),
        ("n", |i| format!("x if x > {i} => x\n")),
        ("n", |i| format!("{i} => 1\nx if x < -{i} => x\n")),
        ("(n, n)", |i| format!("({i}, _) => 1\n(_, {i}) => 2\n")),
    ];

    for (subject, arm) in cases {
        assert_flat(format!("match {subject} {{ {} _ => 0 }}", repeat(2000, arm)));
    }
}

fn assert_refused(source: &str, complaint: &str) {
    let report = crate::diagnostics(source);

    assert!(report.contains(complaint) && report.matches("Error at").count() == 1, "{report}");
}

#[test]
fn a_type_that_doubles_or_deepens_is_refused() {
    for step in ["let a = (a, a)\n", "let a = [a]\n"] {
        assert_refused(&format!("fn main {{ let a = 1\n{} }}", step.repeat(500)), "too large");
    }

    // Here each type is small when it is made, and grows only afterwards.
    let arrays = repeat(60, |i| format!("let a{i} = []\n"));
    let pushes = repeat(59, |i| format!("a{i}.push((a{0}, a{0}))\n", i + 1));

    assert_refused(&format!("fn main {{ {arrays}{pushes} }}"), "too large");
}

#[test]
fn an_exponential_decision_tree_is_refused() {
    let columns = |cell: &dyn Fn(usize) -> &'static str| repeat(60, |i| format!("{}, ", cell(i)));
    let row = |row| format!("({}) => 1\n", columns(&|i| if i / 2 == row { "true" } else { "_" }));
    let source = format!(
        "fn f(b: Bool) -> Int {{ match ({}) {{ {} _ => 0 }} }}",
        columns(&|_| "b"),
        repeat(30, row)
    );

    assert_refused(&source, "too large a decision tree");
}

#[test]
fn guards_that_are_copied_inside_each_other_are_refused() {
    let nest =
        |inner, _| format!("match (b, b) {{ (true, true) => b, (_, _) if {inner} => b, _ => b }}");
    let body = (0..25).fold("b".to_owned(), nest);

    assert_refused(&format!("fn f(b: Bool) -> Bool {{ {body} }}"), "too large a decision tree");
}
