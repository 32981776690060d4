pass-ssa = Takes variables out of their stack slots and makes them values, with a phi where paths that assign them meet.

ssa-variable =
    { $writes ->
        [one] `{ $name }` is assigned only once, so each read of it can use that value and it needs no slot.
       *[other] `{ $name }` leaves its slot. Each read uses the last value assigned, and a phi chooses where paths with different values meet.
    }
ssa-temporary = This result no longer passes through a slot. A phi chooses it where paths with different values meet.
ssa-pruned = `{ $name }` gets no phi in `{ $block }`. Different values of it meet there, but nothing goes on to read them.
