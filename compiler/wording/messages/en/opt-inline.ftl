pass-inline = Replaces a call with a copy of the function that it calls, so that other passes can work on both together.

inline-call =
    `{ $name }` is copied in place of this call, because { $motive }. It has { $size ->
        [one] one instruction
       *[other] { $size } instructions
    }, and up to { $allowance } would be worth it here.
inline-self = `{ $name }` is small, so it is copied into itself once. Each call that remains does two levels of the recursion.

## What made a call worth inlining.

inline-for-size = it is small
inline-for-loop = a loop or recursion repeats the call
inline-for-constant = it is given a constant to work with
inline-for-object = an object that crosses the call may then need no allocation
inline-for-closure = the closure that it calls is known here

## Refusals.

inline-too-costly = `{ $name }` is not inlined: it has { $size } instructions, and only { $allowance } would be worth it here.
inline-too-large = `{ $name }` is not inlined: it has { $size } instructions, and the limit for any call is { $limit }.
inline-too-many-frames = `{ $name }` is not inlined: { $frames } calls have been inlined into it already, and the limit is { $limit }.
inline-no-room = `{ $name }` is not inlined: it would add { $growth } instructions, and this function has room for only { $room } more of the { $limit } that it may gain.
inline-recursive = `{ $name }` is not inlined: it is part of a recursion, so a copy would only lead to the same call again.
inline-tail-call = `{ $name }` is not inlined: it ends in a tail call, which would use more stack in a copy.
inline-self-once = `{ $name }` has been copied into itself once already.
inline-self-large = `{ $name }` is not copied into itself: that would add { $growth } instructions, and the limit is { $limit }.
