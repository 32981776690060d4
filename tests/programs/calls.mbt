// More arguments than registers, deep recursion, and loops written as tail calls.
fn weigh(
  a: Int, b: Int, c: Int, d: Int, e: Int, f: Int, g: Int, h: Int, i: Int, j: Int,
  p: Double, q: Double, r: Double, s: Double, t: Double, u: Double, v: Double, w: Double,
  x: Double, y: Double, turns: Int,
) -> Int {
  if turns > 0 {
    1 + weigh(j, a, b, c, d, e, f, g, h, i, y, p, q, r, s, t, u, v, w, x, turns - 1)
  } else {
    let ints = a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i + 10 * j
    ints * 1000 + truncate(p + q + r + s + t + u + v + w + 2.0 * x + 3.0 * y)
  }
}

fn depth(n: Int) -> Int { if n == 0 { 0 } else { depth(n - 1) / 1 + 1 } }

fn swap_down(a: Int, b: Int, n: Int) -> Int { if n == 0 { a * 10 + b } else { swap_down(b, a, n - 1) } }

fn main {
  println(weigh(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, read_int()))
  println(depth(read_int()))
  println(swap_down(1, 2, read_int()))
  println(read_char())
  println(read_int())
}
