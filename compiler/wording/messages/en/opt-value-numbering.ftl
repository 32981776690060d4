pass-value-numbering = Reuses a result that has already been computed on every path, and removes tests whose answer an earlier branch has given.

value-numbering-same = `{ $code }` computes what `{ $earlier }` already holds.
value-numbering-load = `{ $code }` reads memory that never changes, and `{ $earlier }` has already read it.
value-numbering-check = `{ $code }` has already passed on every path to here.
value-numbering-call = `{ $code }` repeats an earlier call, and the function depends only on its arguments and changes nothing.
value-numbering-phi = `{ $phi }` gets the same value as `{ $earlier }` along every edge.
value-numbering-decided = The branches on the way here show that `{ $code }` gives `{ $answer }`.
value-numbering-branch = The value tested is known to be `{ $tested }` here, so control always goes to `{ $block }`.
