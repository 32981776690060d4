### What instructions and registers mean.

## What an instruction does

does-set = Sets `{ $result }` to { $value }.
does-copy = Copies `{ $from }` into `{ $to }`.
does-compare = Sets `{ $result }` to whether { $test }.
does-set-if = Sets `{ $result }` to 1 if { $test }, and to 0 if not.
does-convert = Converts `{ $from }`, { $given }, to { $wanted } in `{ $to }`.
does-upper-address = Puts `{ $part }`, the upper 20 bits of an address, in `{ $result }`. A later instruction adds the other 12.
does-phi = Sets `{ $result }` according to the block that control came from: to `{ $value }` if that was `{ $block }`, and so on.
does-element = Sets `{ $result }` to the address of element `{ $index }` of `{ $base }`, at { $stride } bytes for each element. It reads no memory.
does-new = Makes a `{ $name }` of { $bytes } bytes on the heap, fills in its fields, and sets `{ $result }` to point to it.
does-read-slot = Sets `{ $result }` to what the stack slot `{ $slot }` holds.
does-write-slot = Puts `{ $value }` in the stack slot `{ $slot }`.
does-load-field = Loads `{ $result }` from { $place }.
does-store-field = Stores `{ $value }` in { $place }.
does-load = Loads `{ $to }` with the { $bytes ->
        [one] byte
       *[other] { $bytes } bytes
    } at { $place }.
does-store = Stores { $bytes ->
        [one] the lowest byte of
        [4] the low 4 bytes of
       *[other] all { $bytes } bytes of
    } `{ $value }` at { $place }.
does-check-bounds = Stops the program unless the index `{ $index }` is at least 0 and less than the length `{ $length }`.
does-check-nonzero = Stops the program if the divisor `{ $value }` is 0.
does-check-length = Stops the program if the length `{ $value }` is negative.
does-check = If { $test }, a check has failed, and `{ $reporter }` stops the program.
does-call = Calls { $callee }.
does-call-for = Calls { $callee }, and sets `{ $result }` to the result.
does-call-linking = Calls { $callee }, and leaves the address to come back to in `ra`.
does-tail-call = Jumps to { $callee }. Unlike a call, it does not come back here.
does-jump = Goes to `{ $target }`.
does-branch = Goes to `{ $target }` if { $test }. If not, it carries on with the next instruction.
does-branch-either = Goes to `{ $yes }` if { $test }, and to `{ $no }` if not.
does-branch-on = Goes to `{ $yes }` if `{ $condition }` is true, and to `{ $no }` if not.
does-switch = Goes to the block that is listed for the value of `{ $value }`, or failing that to the one after `else`.
does-return = Returns to the caller.
does-return-value = Returns `{ $value }` to the caller.
does-return-through-ra = Returns to the caller, by jumping to the address in `ra`.
does-return-in = Returns to the caller, which will find the result in `{ $register }`.
does-unreachable = Marks a place that control never reaches.

## Values

value-constant = the constant `{ $a }`
value-address = the address of `{ $a }`
value-negated = minus `{ $a }`
value-not = the opposite of `{ $a }`
value-absolute = `{ $a }` without its sign
value-square-root = the square root of `{ $a }`
value-sum = `{ $a }` plus `{ $b }`
value-difference = `{ $a }` minus `{ $b }`
value-product = `{ $a }` times `{ $b }`
value-quotient = `{ $a }` divided by `{ $b }`
value-remainder = the remainder of `{ $a }` divided by `{ $b }`
value-high-product = the upper 64 bits of the 128-bit product of `{ $a }` and `{ $b }`
value-minimum = the smaller of `{ $a }` and `{ $b }`
value-and = the bits that are 1 in both `{ $a }` and `{ $b }`
value-or = the bits that are 1 in `{ $a }` or in `{ $b }`
value-xor = the bits in which `{ $a }` and `{ $b }` differ
value-shifted-left = `{ $a }` with its bits shifted left by `{ $b }`
value-shifted-right = `{ $a }` with its bits shifted right by `{ $b }`, filling in with copies of its sign
value-shifted-right-unsigned = `{ $a }` with its bits shifted right by `{ $b }`, filling in with zeros
value-unsigned = { $phrase } (both taken as unsigned)
value-sign-extended = `{ $a }` widened with copies of its sign
value-zero-extended = `{ $a }` widened with zeros
value-low-half-extended = the low 32 bits of `{ $a }`, widened with copies of their sign
value-truncated = the low 32 bits of `{ $a }`
value-signed-as-float = the float nearest to the integer `{ $a }`
value-unsigned-as-float = the float nearest to the unsigned integer `{ $a }`
value-float-as-signed = the float `{ $a }` rounded toward zero, as an integer
value-float-as-unsigned = the float `{ $a }` rounded toward zero, as an unsigned integer
value-other-float = `{ $a }` as a float of the other width
value-bits = the very bits of `{ $a }`, with no conversion between integer and float

## Tests

test-equal = `{ $a }` equals `{ $b }`
test-not-equal = `{ $a }` differs from `{ $b }`
test-less = `{ $a }` is less than `{ $b }`
test-at-most = `{ $a }` is at most `{ $b }`
test-greater = `{ $a }` is greater than `{ $b }`
test-at-least = `{ $a }` is at least `{ $b }`

## Places, callees and formats

place-at-pointer = the `{ $region }` that `{ $pointer }` points to
place-at-offset = the `{ $region }` that is { $offset } bytes from where `{ $pointer }` points
place-in-register = the address in `{ $base }`
place-from-register = the address `{ $base }` plus `{ $offset }`
place-slot = `{ $slot }` of the stack frame
place-constant = the label `{ $label }`
callee-named = `{ $name }`
callee-indirect = the function whose address is in `{ $register }`
callee-with = { $callee } with `{ $arguments }`
format-float = a { $bits }-bit float
format-signed = a { $bits }-bit integer
format-unsigned = an unsigned { $bits }-bit integer

## Further remarks

note-32-bits = The `w` means that it works on 32 bits, and fills the upper half of the register with the result's sign.
note-float = Each operand is { $kind }.
note-toward-zero = It rounds toward zero.
note-sign-filled = The rest of the register is filled with copies of the sign.
note-zero-filled = The rest of the register is filled with zeros.
note-scratch = It builds the address in `{ $register }`.
note-result-in = The result comes back in `{ $register }`.
note-pseudo-instruction = A pseudo-instruction: the assembler turns it into { $count ->
        [one] this real one.
       *[other] these { $count } real ones.
    }

## Why invented code is there

invented-support = It is something that the whole translation relies on, such as a helper or a declaration from the runtime.
invented-entry-point = It is part of the code that starts the program: that sets each top-level variable, and then calls `main`.
invented-closure-adapter = It lets a plain function be called as a closure.
invented-phi = Paths with different values meet here, and in SSA form each name may be assigned only once.
invented-phi-copy = Machines have no phi, so the value is put in place on the way into the block that had one.
invented-edge-block = The compiler needed a place for code on this edge of the graph.
invented-calling-convention = The calling convention fixes where arguments and results go, so that any function can call any other.
invented-constant = An instruction needs this constant in a register.
invented-spill = This value cannot keep a register all its life, so it is spilled to the stack frame.
invented-reload = This value had to give up its register, and is needed again.
invented-split-copy = This value changes register part way through its life.
invented-prologue = It is part of the prologue, which makes the stack frame and saves the registers that the caller expects back.
invented-epilogue = It is part of the epilogue, which restores the saved registers and gives back the stack frame.
invented-trap-stub = It runs only if a check fails, to report the failure. It is out of the way, so a check that passes is cheap.

## Registers

register-integer = Integer register `x{ $number }`.
register-float = Floating-point register `f{ $number }`.
register-virtual = A virtual register: there are as many as the code needs. Register allocation gives each a real one, or a place in the stack frame.
register-first-argument = It carries the first argument of its kind into a call, and the result out.
register-argument = It carries argument { $position } of its kind into a call. Between calls it can hold anything.
register-temporary = It is a temporary, for values that are not needed after the next call.
register-saved = It is a saved register, for values that must outlive a call.
register-zero = It always reads as 0, and what is written to it is thrown away.
register-return-address = It holds the return address: a call sets it, and `ret` jumps to it.
register-stack-pointer = It is the stack pointer. A function lowers it to make room for its frame.
register-for-addresses = It is a temporary that Strata keeps free, to build addresses that do not fit in an instruction.
register-for-moves = It is a temporary that Strata keeps free, for values that have to swap places.
register-caller-saves = The caller saves it: any call may overwrite it.
register-callee-saves = The callee saves it: a function that changes it must put it back before returning.
register-nobody-saves = Nobody has to save it.
