## Register allocation

allocation-assign = `{ $value }` gets `{ $register }`, which is free.
allocation-assign-hinted = `{ $value }` gets `{ $register }`. It comes from that register or goes to it, so this saves a copy.
allocation-assign-saved = `{ $value }` is still needed after a call, so it gets `{ $register }`, which calls leave alone.
allocation-expire = `{ $value }` has no more use for `{ $register }`, so the register is free again.
allocation-split-call = `{ $value }` can have `{ $register }` only until a call overwrites it. Its interval is split before the call, and the rest is placed later.
allocation-split-taken = `{ $value }` can have `{ $register }` only until something else needs it. Its interval is split before that, and the rest is placed later.
allocation-split-use = `{ $value }` must be in a register again further on. Its interval is split at the cheapest place to bring it back.
allocation-evict = `{ $value }` gives up `{ $register }` to `{ $winner }`. No suitable register is free, and of the values that have one it will be missed least.
allocation-spill = `{ $value }` is spilled: it has no register here, so it waits in the stack frame.
allocation-rematerialise = `{ $value }` has no register here. It is a constant, so it is made again when it is needed instead of being stored.
allocation-split-early = `{ $value }` has to survive a call, but some paths return before any call. Its interval is split so that those paths need no saved register, and so no stack frame.
