pass-constants = Computes what depends only on constants, and removes the branches and checks that this decides.

constants-folded = `{ $code }` has only constant operands, and always gives `{ $result }`.
constants-phi = `{ $phi }` is `{ $result }` along every edge that can be taken.
constants-branch = The value tested is always `{ $tested }`, so control always goes to `{ $block }`.
constants-check-passes = `{ $code }` can never fail.
constants-check-fails = `{ $code }` stays: it always fails, and the program must stop if it gets here.
