### Messages of the `lower` crate.

lower-variable-slot = `{ $name }` gets a slot in the stack frame. SSA construction can later replace the slot with plain values.
lower-result-slot = Each branch writes its result to one stack slot, which is read here, where the branches meet.
lower-short-circuit = This test can settle the whole condition, so it branches straight to the code that runs next. No Bool is stored.
lower-check-bounds = The index is checked against the length before memory is touched. If it is out of range, the program stops.
lower-check-divisor = Dividing by zero must stop the program, and the machine's division would carry on, so the divisor is checked first.
lower-check-length = An array's length cannot be negative, so it is checked first.
lower-closure-call = A function value is a closure. The address of its code is loaded from it, and the closure is passed as the first argument.
lower-object = `{ $name }` is an object of { $bytes } bytes on the heap. The value is a pointer to it.
lower-static-variant = This constructor has nothing to hold but its tag, so every use shares one static object and nothing is allocated.
lower-buffer = The elements go in a buffer of their own, so that `push` can replace it with a larger one while the array's handle stays where it is.
lower-push = `push` compares the length with the capacity, and asks the runtime for a larger buffer only when this one is full.
