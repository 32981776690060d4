// Names that mean something to C, to its library or to the translation, and awkward strings.
struct NULL { int: Int; char: Bool; header: Double }
struct Closure { code: Int }
enum EOF { NAN; INFINITY(Int) }

let linux = 3

fn abort(goto: Int) -> Int { goto + linux }
fn minimbt_main(v0: Int, v1: Int, b1: Int) -> Int { v0 - v1 * b1 }
fn a_b() -> Int { 1 }

fn a() -> Int {
  fn b() -> Int { 2 }
  b()
}

fn main {
  let add_i32 = NULL::{ int: 1, char: true, header: 2.0 }
  let int32_t = Closure::{ code: 4 }
  let mbt_abort = abort(add_i32.int + int32_t.code)
  let _static = minimbt_main(mbt_abort, a_b(), a())
  fn element_at(unix: Int) -> Int { unix + _static }

  match INFINITY(element_at(5)) {
    NAN => println(0)
    INFINITY(void) => println(void)
  }
  println("\" */ // ??/ ???= \\ %s \n\t7 é 中 🙂 \u{1}1\u{2}\u{3} \u{85}\u{202e}")
  println("")
}
