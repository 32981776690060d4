### What each step above TIR is for.

replay-check = Finds what each name means and what type each expression has, and builds the HIR.
replay-loops = Turns every kind of loop into one plain `loop` that is left by `break`.
replay-assignments = Spells out assignments such as `x += 1` as a read, an operation and a write.
replay-logic = Turns `&&` and `||` into `if`, which runs the right side only when it is needed.
replay-equality = Rewrites `==` on strings and on `Unit`, which no single instruction compares.
replay-methods = Turns each method call into a plain call, with the receiver as its first argument.
replay-function-values = Wraps a constructor or built-in that is used as a value in a function of its own.
replay-structs = Puts the fields of a new struct in the order of its declaration.
replay-patterns = Turns a pattern in a `let` into one plain variable for each part.
replay-matches = Turns each `match` into a tree of simple tests.
replay-monomorphise = Makes a copy of a generic function for the types that it is used with.
replay-normalise = Gives every intermediate result a name, which fixes the order of evaluation.
replay-closures = Lifts local functions to the top level, and packs the variables that they capture into closures.
replay-lower = Turns nested code into basic blocks, and objects into loads and stores of memory.
