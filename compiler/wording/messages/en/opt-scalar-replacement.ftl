pass-scalar-replacement = Keeps an object off the heap when it never leaves its function, by giving each field a value of its own.

scalar-replacement-split = The object from `{ $code }` never leaves this function, so its parts become plain values and nothing is allocated.
scalar-replacement-phi =
    What `{ $phi }` points to is only read, so each field gets a phi of its own, and { $objects ->
        [one] one allocation goes.
       *[other] { $objects } allocations go.
    }
scalar-replacement-escapes = The object from `{ $code }` stays on the heap: it escapes through `{ $user }`.
scalar-replacement-indexed = The buffer from `{ $code }` stays on the heap: the index in `{ $user }` is not known until the program runs.
scalar-replacement-meets = The object from `{ $code }` stays on the heap: `{ $phi }` may point to it or to another, and they cannot all be split.
