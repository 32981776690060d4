// Initialisers and `init` blocks run in source order, and user names never clash with the C library.
fn malloc(n: Int) -> Int { print_int(n); n }
fn a0(n: Int) -> Int { n + 1 }

let unused = malloc(1)

fn init { print_int(2) }

let exit = a0(malloc(3))

fn main {
  let mut i = 0
  while true {
    i += 1
    if i % 2 == 0 { continue }
    if i > exit { break }
    print_int(i)
  }
  println("面积".length())
  println("面积")
}
