pass-dead-code = Removes instructions that have no effect and whose results are not needed.

dead-code-value = Nothing needs the result of `{ $code }`.
dead-code-phi = Nothing needs the phi `{ $phi }`.
dead-code-call = `{ $code }` has no effect, and nothing needs its result.
dead-code-object = Nothing needs the object that `{ $code }` makes.
dead-code-store = `{ $code }` writes to an object that nothing reads.
dead-code-kept = Nothing needs the result of `{ $code }`, but the call stays: { $effect }.
