enum List[T] { Nil; Cons(T, List[T]) }
struct Pair[A, B] { mut f0: A; f1: B }
extern "C" fn saturate(x: Double) -> Int = "truncate"
let size = read_int()
fn[T] either(first: Bool, a: T, b: T) -> T { if first { a } else { b } }
fn[T] count(list: List[T]) -> Int { match list { Nil => 0; Cons(_, rest) => 1 + count(rest) } }
fn even(n: Int) -> Bool { if n <= 0 { true } else { odd(n - 1) } }
fn odd(n: Int) -> Bool { if n <= 0 { false } else { even(n - 1) } }
