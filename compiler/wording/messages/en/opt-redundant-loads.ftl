pass-redundant-loads = Removes a load when the value in memory is already known from an earlier load, store or allocation.

redundant-loads-loaded = `{ $code }` reads what was loaded before, and nothing since can have changed it, so it is `{ $value }`.
redundant-loads-stored = `{ $code }` reads what was stored there last, which is `{ $value }`.
redundant-loads-new = `{ $code }` reads a part of a new object that still has its first value, `{ $value }`.
redundant-loads-static = `{ $code }` reads data that never changes, and always gives `{ $value }`.
redundant-loads-phi = Every path to `{ $code }` already knows what is there, so a phi in `{ $block }` chooses the value.
redundant-loads-partly = Coming from `{ $has }`, the result of `{ $code }` is already known. So the load moves up to `{ $lacks }`, and a phi chooses the value.
redundant-loads-may-alias = `{ $code }` must read memory again: `{ $store }` may have written to the same place.
redundant-loads-call = `{ $code }` must read memory again: `{ $call }` may have changed it.
