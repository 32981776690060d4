pass-ranges = Works out how large and how small each integer can be, and removes the checks and comparisons that this settles.

ranges-in-bounds = `{ $code }` cannot fail: here `{ $value }` is at least 0 and less than the length.
ranges-not-zero = `{ $code }` cannot fail: here `{ $value }` is never 0.
ranges-not-negative = `{ $code }` cannot fail: here `{ $value }` is never negative.
ranges-decided = For all the values that its operands can have here, `{ $code }` gives `{ $answer }`.
ranges-unsigned = Neither operand of `{ $code }` can be negative, so the simpler unsigned operation gives the same result.

ranges-may-be-zero = `{ $code }` stays, because nothing shows that `{ $value }` is not 0.
ranges-may-be-negative = `{ $code }` stays, because nothing shows that `{ $value }` is not negative.
ranges-may-be-too-large = `{ $code }` stays: `{ $value }` is not negative, but nothing shows that it is less than the length.
