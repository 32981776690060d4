pass-dead-globals = Stops computing the top-level variables that the program never reads.

dead-globals-store = No code that can run reads `{ $name }`, so nothing needs to be stored there.
dead-globals-call = The initialiser of `{ $name }` has no effect, and its result is no longer stored.
dead-globals-kept = `{ $name }` is never read, but its initialiser still runs: { $effect }.
