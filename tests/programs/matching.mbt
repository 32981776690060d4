// Nested patterns, guards, literals and generic enums.
enum Tree[T] { Leaf; Node(Tree[T], T, Tree[T]) }
enum Suit { Clubs; Hearts; Spades }

fn[T] insert(tree: Tree[T], item: T, less: (T, T) -> Bool) -> Tree[T] {
  match tree {
    Leaf => Node(Leaf, item, Leaf)
    Node(left, here, right) if less(item, here) => Node(insert(left, item, less), here, right)
    Node(left, here, right) => Node(left, here, insert(right, item, less))
  }
}

fn[T] walk(tree: Tree[T], visit: (T) -> Unit) -> Unit {
  match tree {
    Leaf => ()
    Node(left, here, right) => { walk(left, visit); visit(here); walk(right, visit) }
  }
}

fn score(card: (Suit, Int), word: String) -> Int {
  match (card, word) {
    ((Hearts, 1), _) => 100
    ((Spades, -1), "trump") => 50
    ((_, rank), "trump") if rank > 9 => rank * 2
    ((Clubs, _), _) => 0
    ((_, rank), _) => rank
  }
}

fn main {
  fn less(a: Char, b: Char) -> Bool { a < b }
  fn show(c: Char) -> Unit { print(c) }
  let word = "strata"
  let mut tree = Leaf
  for i = 0; i < word.length(); i += 1 { tree = insert(tree, word[i], less) }
  walk(tree, show)
  print_endline()

  println(score((Hearts, 1), ""))
  println(score((Spades, -1), "trump"))
  println(score((Clubs, 12), "trump"))
  println(score((Clubs, 3), "trump"))
  println(score((Spades, -1), "plain"))
}
