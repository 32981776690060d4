### Messages of the `knf` crate.

## Monomorphisation

knf-substituted = In the copy `{ $instance }`, the type parameter `{ $parameter }` is `{ $ty }`, so the size of every value is known.
knf-instance-chosen = `{ $function }` is generic. The types here call for its copy `{ $instance }`.
knf-type-too-large = In a copy of `{ $function }`, this type would have more than { $size } parts or nest more than { $depth } deep.
knf-too-many-instances = This program needs more than { $limit } copies of its generic functions.
knf-polymorphic-recursion = A generic function is copied for each type that it is used at. If `{ $function }` is called at a larger type on each round of a recursion, the copies never end.

## K-normal form

knf-named = This result is named `{ $name }`, because an operand must be a name or a constant. That fixes when it is computed.
knf-read-named = This variable can be assigned, so its value at this moment is copied to `{ $name }`.

## Closure conversion

knf-lifted-plain = `{ $function }` needs no variable from around it, so it becomes a plain top-level function with no closure.
knf-lifted-closure = `{ $function }` moves to the top level. It uses `{ $captures }` from around it, so it takes a closure that holds a copy of each.
knf-boxed = `{ $name }` can be assigned and a closure captures it. It moves to a box on the heap, so that both see the same value.
knf-direct-call = The callee can only be `{ $function }`, so it is called directly.
knf-indirect-call = This call is not made direct: the callee is a value that could be any function, so the address of its code is read from its closure.
knf-adapted = `{ $function }` is used as a value, so it needs a closure. That holds only `{ $adapter }`, which drops the closure argument and calls it.
