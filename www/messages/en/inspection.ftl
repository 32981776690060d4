pane-layouts = Layouts
    .caption = How values lie in memory
arrangement-layouts = Layouts
    .hint = Use a struct, then reorder its fields and watch the padding change.

layouts-key = Drawn to scale: each row is 8 bytes, and each field shows its offset and size. Press a pointer to follow it.
layouts-none = This function keeps nothing in memory. Give it a struct, a tuple, an enum, an array, a string or a closure: try `let things = [(true, 1, 2.5)]`.
layouts-left-out = { $count ->
        [one] One more layout is
       *[other] { $count } more layouts are
    } not drawn, to keep this pane quick.
layouts-bytes = { $bytes ->
        [1] 1 B
       *[other] { $bytes } bytes
    }
layouts-padding = padding
layouts-more = and so on
layouts-points-to = points to
layouts-pointer-code = the function's instructions
layouts-pointer-buffer = the elements, below

tooltip-why = Why it is here:

inspector = Inspector
    .caption = Life story
inspector-fold = Fold the Inspector
inspector-unfold = Unfold the Inspector
inspector-unpin = Unpin
inspector-where = Line { $line }, in `{ $function }`.
inspector-hint = Each entry opens its step.
inspector-invented = The compiler made this for its own purposes, or it is not an expression, so it has no story.
inspector-uneventful = It has no instruction of its own: pin a part of it, or the expression around it.
inspector-left-out = { $count } entries from the middle are left out.
inspector-was = was
inspector-now = now

event-made = Made
event-changed = Changed
event-moved = Moved
event-replaced = Replaced
event-reused = Reused
event-removed = Deleted
event-refused = Refused
event-noted = Decided
event-placed = Kept
