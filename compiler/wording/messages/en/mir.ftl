## Register allocation

allocation-assign = `{ $value }` gets `{ $register }`, which is free.
allocation-assign-hinted = `{ $value }` gets `{ $register }`. It comes from that register or goes to it, so this saves a copy.
allocation-assign-saved = `{ $value }` is still needed after a call, so it gets `{ $register }`, which calls leave alone.
allocation-expire = `{ $value }` has no more use for `{ $register }`, so the register is free again.
allocation-split-call = `{ $value }` can have `{ $register }` only until a call overwrites it. Its interval is split before the call, and the rest is placed later.
allocation-split-taken = `{ $value }` can have `{ $register }` only until something else needs it. Its interval is split before that, and the rest is placed later.
allocation-split-use = `{ $value }` must be in a register again further on. Its interval is split at the cheapest place to bring it back.
allocation-split-join = `{ $value }` is somewhere else on the more common way into a later block. Its interval is split there, so that the moves fall on the rarer way.
allocation-evict = `{ $value }` gives up `{ $register }` to `{ $winner }`. No suitable register is free, and of the values that have one it will be missed least.
allocation-spill = `{ $value }` is spilled: it has no register here, so it waits in the stack frame.
allocation-rematerialise = `{ $value }` has no register here. It is a constant, so it is made again when it is needed instead of being stored.
allocation-split-early = `{ $value }` has to survive a call, but some paths return before any call. Its interval is split so that those paths need no saved register, and so no stack frame.

## Register allocation by graph colouring

colouring-simplify = `{ $value }` is set aside. It has fewer neighbours ({ $degree }) than registers to choose from ({ $choices }), so one will be left for it.
colouring-coalesce = `{ $value }` is merged with `{ $partner }`, so the copy between them disappears. Together they have few enough hard neighbours to be sure of a register.
colouring-keep-copy = `{ $value }` cannot be merged with `{ $partner }`, because they are live at the same time. The copy between them stays.
colouring-freeze = `{ $value }` is frozen: merging it with what it is copied to or from might cause a spill, so it stops waiting for that.
colouring-risk-spill = `{ $value }` is set aside, and may have to be spilled. Every value left has too many neighbours, and this one is the cheapest to spill for the number that it has ({ $degree }).
colouring-select = `{ $value }` gets `{ $register }`, which none of its neighbours has.
colouring-select-moment = `{ $value }` is spilled, so it gets `{ $register }` only for the moment when it is written or read.
colouring-spill = `{ $value }` is spilled, because its neighbours have every register that it could use. It will wait in the stack frame, and the graph will be built again.
colouring-rematerialise = `{ $value }` gets no register, because its neighbours have every one that it could use. It is a constant, so it will be made again for each use.
colouring-crowd-out = `{ $value }` is spilled before colouring starts. Far more values are live here than there are registers, and this one is used least for the length of its life.
