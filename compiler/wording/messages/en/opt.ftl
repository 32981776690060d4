### What the passes share. Each pass has a file of its own.

## Why code must run even though its result is not used.

effect-unknown = it could do anything, as far as the compiler knows
effect-input-output = it reads input or prints
effect-writes = it writes to memory
effect-traps = it may stop the program with an error
effect-may-not-end = it has recursion, or a loop that may never end
