pass-algebra = Simplifies single instructions by rules of algebra that hold for every operand.

algebra-rule = `{ $code }` is rewritten: { $rule }.
algebra-negated-branch = The branch can test `{ $condition }` itself if its two targets change places.
algebra-constant-index = The index is always `{ $index }`, so the instruction can hold the offset `{ $offset }` itself.

algebra-constants = both operands are constants
algebra-constant-right = the constant goes on the right, where other rules look for it
algebra-zero-changes-nothing = a zero here leaves the other operand as it is
algebra-shift-by-zero = a shift by zero moves nothing
algebra-by-one = multiplying or dividing by one changes nothing
algebra-by-minus-one = multiplying or dividing by minus one only changes the sign
algebra-zero-absorbs = a zero here makes the result zero, whatever the other operand is
algebra-no-remainder = dividing by one or minus one leaves no remainder
algebra-and-ones = `and` with every bit set keeps the other operand
algebra-or-ones = `or` with every bit set gives every bit set
algebra-xor-true = `xor` with `true` is `not`
algebra-subtract-constant = subtracting a constant is adding its negative, and sums are easier to regroup
algebra-gather = the operands can be regrouped so that two constants become one
algebra-two-shifts = two shifts in the same direction make one
algebra-double-negation = two negations cancel
algebra-negated-difference = `-(a - b)` is `b - a`
algebra-itself-cancels = a value cancels itself, which leaves zero
algebra-itself-repeats = `and` or `or` of a value with itself is that value
algebra-from-zero = `0 - a` is `-a`
algebra-add-negation = `a + -b` is `a - b`
algebra-subtract-negation = `a - -b` is `a + b`
algebra-undone = one value is both added and subtracted, so it drops out

algebra-compare-itself = a value is always equal to itself, unless it is a floating-point number
algebra-negated-comparison = the opposite comparison gives this answer directly
algebra-compare-flag = comparing a truth value with a constant gives that value or its opposite
algebra-divisible = a number is a multiple of a power of two exactly when its low bits are zero
algebra-zero-difference = two values have no difference exactly when they are equal
algebra-move-across = the added constant can move to the other side of the equation

algebra-round-trip = the first conversion loses nothing, and the second undoes it
algebra-one-conversion = one conversion does the work of both

algebra-exact-zero = `a - 0.0` and `a + -0.0` are exactly `a`, even when `a` is `-0.0`
algebra-twice = `a + a` is exactly `a * 2.0`, and needs no constant
algebra-reciprocal = a power of two has an exact reciprocal, and multiplying is faster than dividing

algebra-refused = `{ $code }` stays: { $why }.
algebra-not-plus-zero = adding `0.0` turns `-0.0` into `0.0`
algebra-not-times-zero = the result is `-0.0` for a negative operand, and NaN for an infinite one
algebra-not-itself = the result is NaN if the operand is infinite or NaN
algebra-not-reciprocal = the divisor has no exact reciprocal, so multiplying could change the last digit
algebra-not-regrouped = each floating-point operation rounds, so joining the two constants could change the result
