// Halve an even number. Triple an
// odd one and add 1. How many
// steps does it take to reach 1?
fn steps(start : Int) -> Int {
  let mut n = start
  let mut count = 0
  while n != 1 {
    if is_odd(n) {
      n = 3 * n + 1
      count += 1
    }
    n = n >> 1 // It is even now.
    count += 1
  }
  count
}

fn is_odd(n : Int) -> Bool {
  n % 2 != 0
}

fn main {
  for n = 25; n < 29; n += 1 {
    print(n)
    print(": ")
    println(steps(n))
  }
}
