pass-tail-calls = Turns a call that is the last thing a function does into a jump, so that it uses no more stack.

tail-calls-made = Nothing is left to do after `{ $code }`, so the callee takes over this function's frame and returns straight to its caller.
tail-calls-work-remains = `{ $code }` is not a tail call: `{ $work }` still has to run after it.
tail-calls-runs-once = This call stays as it is. `{ $name }` runs only once, so a tail call would save almost nothing and would hide it from the call stack.
