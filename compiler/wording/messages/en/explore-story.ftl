### The parts of a life story that are not some step's own reasons.

story-lowered = It is translated into TIR.
story-selected = Machine instructions are chosen for it.
story-copied = The code that it is part of is copied to a new place.
story-dropped = It goes with the code that it is part of.
story-kept = { $count ->
        [one] `{ $value }` is kept in `{ $list }`.
       *[other] `{ $value }` is kept in these registers at different times: `{ $list }`.
    }
story-spilled = `{ $value }` is spilled to `{ $slot }` of the stack frame, and passes through `{ $list }`.
