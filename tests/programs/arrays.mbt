// Arrays grow, aliases see the growth, and evaluation goes from left to right.
struct Stack { items: Array[Double]; mut pushes: Int }

fn Stack::add(self: Stack, item: Double) -> Int {
  self.items.push(item)
  self.pushes += 1
  self.pushes
}

fn grow(numbers: Array[Int]) -> Int {
  for i = 0; i < 100; i += 1 { numbers.push(i) }
  42
}

fn say(n: Int) -> Int { print_int(n); n }

fn main {
  let numbers = [0]
  let alias = numbers
  numbers[0] = grow(alias)
  println(alias[0] + alias.length())

  let stack = Stack::{ items: [], pushes: 0 }
  println(stack.add(1.5) * 10 + stack.add(2.5))
  println(stack.items[0] + stack.items[1])

  let rows = Array::make(2, Array::make(2, false))
  rows[0][1] = true
  println(rows[1][1])

  let units = Array::make(3, ())
  units.push(())
  println(units.length())

  numbers[say(1)] += say(2)
  let mut x = 1
  println(x + { x = 10; x } + numbers[1])
}
