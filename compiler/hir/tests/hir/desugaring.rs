use strata_base::Journal;
use strata_hir::Step;

crate::snapshots! { crate::hir;
    loops: "
fn main {
  let mut n = 3
  while n > 0 { n -= 1 }
  for i = 0, j = 9; i < j; i += 1, j = j - i { if i == 2 { continue } }
  for k = 0;; k = k + 1 { fn get() { k }; if get() > 1 { break } }
}",
    compound_assignment: "
struct Cell { mut value: Int }
fn bump(cells: Array[Cell], counts: Array[Int]) -> Unit {
  cells[read_int()].value *= 2
  counts[read_int()] += 1
}",
    operators: r#"
fn logic(a: Bool, b: Bool, c: Bool) -> Bool { a && b || !a && b && c }
fn unsigned(a: UInt) -> Bool { (a + 1U) / 2U >> 1 < a % 3U }
fn other(s: String, u: Unit) -> Bool { s + "!" != "hi" || u == () || s[0] < 'z' }
fn convert(a: UInt) -> Float { a.to_int64().to_int().reinterpret_as_float() }"#,
    generics_and_function_values: r#"
extern "C" fn root(x: Double) -> Double = "sqrt"
enum Maybe[T] { Nothing; Just(T) }
fn[A, B] apply(f: (A) -> B, x: A) -> B { f(x) }
let unused = Nothing
fn main {
  let _ = apply(Just, 1)
  apply(println, apply(root, 2.0))
}"#,
    methods_and_fields: "
struct Pair { first: Int; size: () -> Int }
fn Pair::first(self: Pair) -> Int { self.first }
fn main {
  let pair = Pair::{ size: read_int, first: 1 }
  let (a, (_, b)) = (pair.first(), (0, pair.size()))
  let a = a + b
  println(a)
}",
    decision_tree: r#"
enum List { Nil; Cons(Int, List) }
fn zip(a: List, b: List) -> Int {
  match (a, b) {
    (Cons(x, _), Cons(y, Nil)) if x > y => x
    (Nil, Cons(_)) => 1
    (rest, _) => zip(rest, Nil)
  }
}
fn word(s: String, flag: Bool) -> Int {
  match s { "a" => 1, "b" => match flag { false => return 5, true => 2 }, _ => 3 }
}"#,
    constructor_chosen_by_expected_type: "
enum Light { Red; Green }
enum Card { Red; Black }
enum Maybe[T] { Nothing; Just(T) }
fn card(light: Light) -> Maybe[Card] { match light { Red => Just(Red), Green => Nothing } }",
}

#[test]
fn every_step_writes_a_note_that_can_be_worded() {
    let source = r#"
        struct P { x: Int; y: () -> Int }
        fn main {
          let p = P::{ y: read_int, x: 1 }
          let (a, b) = (p.y(), p.x.to_string())
          while b == "" && () == () || a > 0 { p.x += 1 }
          for i = 0; i < 1; i += 1 { fn f() { i } }
          match (a, a) { (0, 0) if a > 0 => (), _ => () }
        }"#;

    let mut journal = Journal::recording();
    let recorded =
        strata_hir::check_with(&strata_syntax::parse(source).items, |item, declarations| {
            strata_hir::check_item(item, declarations, &mut journal)
        });

    let mut steps: Vec<_> = journal.notes.iter().map(|note| Step::of(note).unwrap()).collect();
    steps.sort();
    steps.dedup();

    assert_eq!(steps, Step::ALL);
    assert!(journal.notes.iter().all(|note| strata_wording::word(&note.reason).ends_with('.')));
    assert_eq!(recorded.program, Some(crate::program(source)));
}

#[test]
fn main_runs_after_every_initialiser() {
    let program = crate::program("fn main { }\nlet a = 1\nfn init { }\nlet b = a\nfn init { }");

    assert_eq!(program.start_up, ["let a", "init", "let b", "init#2", "main"]);
}
