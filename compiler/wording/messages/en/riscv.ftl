### Messages of the `riscv` crate.

## What each step is for

step-select = Picks RISC-V instructions for each operation, as if there were no limit to the number of registers.
step-allocate = Gives each value a real register, or a place in the stack frame when the registers run out.
step-copy-exits = Copies a short block that leaves the function, so that no path has to jump to it.
step-redundant-moves = Removes copies, reloads and constants that put in a register what it holds already.
step-frame = Lays out the stack frame, and adds the code that sets it up and takes it down.
step-layout = Orders the blocks so that the common paths need no jumps.
step-copy-tests = Replaces a jump to a loop's test with a copy of the test.

## Instruction selection

select-immediate = The constant { $number } fits inside `{ $instruction }`, so it needs no register.
select-address = `{ $address }` is a fixed distance from a pointer, and `{ $instruction }` can add that distance itself.
select-branch = Only branches use `{ $condition }`, so it needs no register: `{ $instruction }` tests and branches at once.
select-check = The check costs one `{ $instruction }`. If it fails, code at the end of the function goes to `{ $function }`.
select-shared = An earlier `{ $instruction }` has already put this value in a register.
select-hoisted = This `{ $instruction }` gives the same value every time round the loop, so it is done before the loop, in `{ $block }`.
select-already-extended = Widening this value takes no instruction, because it already fills its 64-bit register correctly.
select-already-narrow = Narrowing this value takes no instruction, because the shift has left only 32 bits of it.
select-low-half-only = Narrowing this value takes no instruction, because nothing reads its upper 32 bits.
select-canonical-nan = The minimum of a number and itself is that number, but any NaN comes out with the one standard pattern of bits.
select-new = A new `{ $object }` is a call to `{ $function }` for { $bytes } bytes, and then a store for each field.
select-switch-search = The { $cases } cases are sorted, and each branch rules out half of those that are left.
select-switch-tests = There are so few cases that each is tested in turn.
select-tail-call = Nothing is left to do after this call, so it is a jump, and the callee returns straight to this function's caller.
select-tail-call-no-room = This cannot be a jump: the callee takes more arguments on the stack than this function's caller made room for.

## Redundant moves

redundant-move = `{ $register }` holds this value already, so the instruction is removed.

## Frames

frame-none = This function needs no stack frame: it keeps everything in registers that it is free to overwrite.
frame-prologue = The prologue takes { $bytes } bytes of stack{ $saves ->
        [0] {""}
        [one] , and saves one register that the caller expects back
       *[other] , and saves { $saves } registers that the caller expects back
    }.
frame-shrink-wrapped = The frame of { $bytes } bytes is set up here instead of at the entry, because another path returns without needing one.
frame-late-saves = { $saves ->
        [one] One register that the caller expects back is
       *[other] { $saves } registers that the caller expects back are
    } saved here instead of in the prologue, because another path has no need for that.
frame-epilogue = Before the function leaves, the epilogue restores what the prologue saved and gives back the stack.

## Layout

layout-chains = { $blocks ->
        [one] One block now comes
       *[other] { $blocks } blocks now each come
    } straight after a block that leads there, which saves a jump.
tail-exit-copied = `{ $block }` is short and leaves the function, so `{ $from }` gets a copy of its own.
tail-test-copied = `{ $block }` is short and ends in a branch, so `{ $from }` runs a copy of it instead of jumping there.
