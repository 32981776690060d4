// Halve an even number. Triple an
// odd one and add 1. How many
// steps does it take to reach 1?
fn steps(start : Int) -> Int {
  let mut n = start
  let mut count = 0
  while n != 1 {
    if n % 2 == 0 {
      n = n / 2
    } else {
      n = 3 * n + 1
    }
    count += 1
  }
  count
}

fn main {
  for n = 25; n < 29; n += 1 {
    print(n)
    print(": ")
    println(steps(n))
  }
}
