struct Point { mut x: Int; mut y: Double; unread: Bool }
enum Chain { End; Link(Int, Chain) }

fn adder(n: Int) -> (Int) -> Int {
  fn add(x: Int) -> Int { x + n }
  add
}

let corner = Point::{ x: 1, y: 2.5, unread: true }
let counts = Array::make(3, 0)
let word = [2, 104, 105]
let chain = Link(4, Link(5, End))
let steps = [adder(6), adder(7)]
let pairs = [(true, 8L), (false, 9L)]

fn sum(chain: Chain) -> Int {
  match chain { End => 0; Link(n, rest) => n + sum(rest) }
}

fn main {
  let at = read_int() & 1
  for i = 0; i <= at; i = i + 1 {
    corner.x += word[i]
    corner.y *= 2.0
    counts[i] += steps[i](sum(chain))
  }
  let (flag, large) = pairs[at]

  println(corner.x + counts[at])
  println(corner.y)
  println(flag)
  println(large)
}
