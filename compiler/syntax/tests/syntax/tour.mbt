struct Pair[A, B] {
  mut left: A
  right: B
}

enum Route {
  Stop
  Walk(Int, Route)
}

extern "C" fn root(x: Double) -> Double = "sqrt"

let Limit: Int = 0x10

fn[T] apply(action: (T) -> (T, Bool), _: Array[T]) {}

fn Route::steps(self: Route) -> Int {
  match self {
    Route::Stop => return 0
    Walk(-1, _) => 1
    Walk(n, rest) if n > 0 => n + rest.steps()
    _ => {
      Limit
    }
  }
}

fn init {
  let (N, (_, text)) = (1, ((), "a\n"))
  let right = ['x', '\'',]
  let pair = Pair::{ left: 1.5F, right }
  pair.left = (pair.left)(3.)
}

fn main {
  let mut total: Int64 = 0L
  fn half(n) { n / 2 }
  for i = 0, j = 9; i < j; i += 1, j = j - 1 {
    if i == 2 {
      continue
    } else if !true {
      break
    } else {
      total -= 1L
    }
  }
  while false {
    Array::make(2, 7UL)[half(1)] = -8U.to_uint64()
  }
}
