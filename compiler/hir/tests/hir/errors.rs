crate::snapshots! { crate::diagnostics;
    mismatches: r#"
fn half(x: Double) -> Double { x / 2 }
fn silent() { 1 }
fn partial(c: Bool) -> Int { if c { 1 } }
fn main {
  let a: Int = "one"
  let b = if 1 { 2 } else { false }
  let c = [1, 'c']
  half(1.0)
  let mut d = half(b)
  d = ()
  fn pick(x) { if true { return 1 }; x(x) }
  print_int(c[1L] << 1U)
  !a
}"#,
    operators: "
fn[T] same(a: T, b: T) -> Bool { a == b }
fn main {
  let _ = 1.0 % 2.0
  let _ = true + 1
  fn less(a, b) { a < b }
  let _ = less((1, 2), (3, 4))
  println([1])
  let _ = 3[0]
}",
    names: "
enum A { Same }
enum B { Same }
fn early() -> Int { late }
let late = 1
fn main {
  let x = missing + missing
  println(x.anything(1).more)
  let _ = Same
  let _ = A::Other
  let _: Nope = late.nope()
  fn get(p) { p.field }
}
fn open() -> Unit { fn get(p) { p.field } }",
    declarations: r#"
struct Int { }
struct Twice { a: Array; a: Bool[Bool] }
enum Twice { One }
extern "C" fn launch() = "launch"
extern "C" fn root(x: Int) -> Int = "sqrt"
fn f(x) -> Unit { launch() }
fn f(y: Bool, y: Bool) -> Unit { }
fn main { }
fn main { }"#,
    calls_and_structs: "
struct P { x: Int; y: Int }
enum E { V(Int, Int) }
fn P::origin() -> P { P::{ x: 0 } }
fn main {
  let p = P::{ x: 1, why: 2 }
  let _ = P::origin(1)
  let _ = p.origin()
  let _ = p.x(1)
  let _ = E::{ x: 1 }
  match V(1, 2) { V(a) => (), (a, b) => println(a + b) }
}",
    assignments_and_jumps: r#"
let top = if true { return 1 } else { 2 }
fn f(parameter: Int, text: String) -> Unit {
  let fixed = 1
  fixed = 2
  parameter += 1
  top = 3
  text[0] = 'a'
  for i = 0; i < 3; i += 1 { i = 5; fn leave() { break } }
}"#,
    coverage: "
enum Tree { Leaf; Twig(Bool); Node(Tree, Tree) }
fn gaps(t: Tree) -> Int { match t { Node(Leaf, _) => 1, Twig(true) => 2 } }
fn guarded(n: Int, b: Bool) -> Int { match (n, b) { (0, _) => 1, (_, true) if n > 0 => 2 } }
fn covered(b: Bool) -> Int { match b { true => 1, false => 2, _ => 3 } }
fn refutable(t: Tree) -> Bool { let Twig(b) = t; b }",
    start_up_order: "
let first = outer()
let second = 2
fn outer() -> Int { inner() }
fn inner() -> Int { second }
let fine = outer",
    syntax_errors_cause_no_others: "
struct Broken { x: }
fn unfinished(a: Int -> Int { a }
fn user(b: Broken) -> Int { unfinished(b.x) }
fn wrong() -> Int { true }",
}
