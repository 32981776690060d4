### Messages of the `runtime` crate.

trap-bad-index = Index { $index } is out of bounds: the length is { $length }.
trap-zero-divisor = Division by zero.
trap-negative-length = An array cannot have a negative length, but { $length } was asked for.
trap-stack-overflow = Stack overflow: the calls in progress need more than the { $size } of stack.
trap-out-of-memory = Out of memory: the heap is limited to { $limit }.
trap-bad-address = There is no memory at address `{ $address }`.
trap-bad-jump = The program tried to continue at address `{ $address }`, where there is no instruction.
trap-illegal-instruction = The word `{ $word }` is not an instruction that an RV64IMFD program can run.
trap-float-environment = The simulator keeps no floating-point status flags, and its arithmetic always rounds to nearest. Only conversions can name another rounding mode.
trap-system-call = There is no system call { $number }. `ecall` takes the number in `a7`: 63 is `read`, 64 is `write` and 93 is `exit`.
trap-breakpoint = The program stopped at an `ebreak`.
trap-unreachable = The program came to an `unreachable`, which promises that control never gets there.
