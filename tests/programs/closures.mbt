// Closures share the variables that they capture, and may outlive them.
fn counter(step: Int) -> () -> Int {
  let mut total = 0
  fn next() { total += step; total }
  next
}

fn[A, B, C] compose(f: (A) -> B, g: (B) -> C) -> (A) -> C {
  fn both(x) { g(f(x)) }
  both
}

fn[T] each(items: Array[T], action: (T) -> Unit) -> Unit {
  for i = 0; i < items.length(); i += 1 { action(items[i]) }
}

fn main {
  let twos = counter(2)
  let tens = counter(10)
  println(twos() + twos() + tens())

  let root = compose(compose(float_of_int, sqrt), int_of_float)
  println(root(150))

  let mut seen = ""
  fn note(n: Int) { seen = seen + n.to_string() + "," }
  each([1, 2, 3], note)
  println(seen)

  fn outer(a: Int) -> Int {
    fn inner(b: Int) -> Int { if b == 0 { a } else { outer(a + 1) * 0 + inner(b - 1) } }
    if a < 3 { inner(1) } else { a }
  }
  println(outer(0))
  each([7, 8], print_int)
}
