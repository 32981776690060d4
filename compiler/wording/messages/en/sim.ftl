### Messages of the `sim` crate.

## What the assembler expected, and what it found

asm-expected = Expected { $wanted }, but found { $found }.
asm-code = `{ $code }`
asm-line-end = the end of the line
asm-wanted-statement = an instruction, a directive or a label
asm-wanted-name = a name
asm-wanted-value = a number or a symbol
asm-wanted-character = one ASCII character between single quotes
asm-wanted-string = text between double quotes
asm-wanted-float = a decimal number
asm-wanted-register = an integer register, such as `a0`
asm-wanted-float-register = a floating-point register, such as `fa0`
asm-wanted-rounding = a rounding mode (`rne`, `rtz`, `rdn`, `rup`, `rmm` or `dyn`)
asm-wanted-fence = some of the letters `iorw`
asm-wanted-relocation = `hi` or `pcrel_hi` for a 20-bit operand, or `lo` or `pcrel_lo` for a 12-bit one

## Statements

asm-unknown-instruction = `{ $name }` is not an RV64IMFD instruction.
asm-unknown-directive = `{ $name }` is not a directive that this assembler knows.
asm-unsupported-directive = This assembler has no macros, conditions or included files, so it cannot take `{ $name }`.
asm-open-string = This string has no closing `"` on its line.
asm-outside-text = An instruction must be in a section of code. Write `.text` before it.
asm-only-zeros = A `.bss` section can hold only zeros. Put other values in `.data`.
asm-bad-alignment = An alignment must be a power of two.
asm-misaligned = An instruction's address must be a multiple of 4. Write `.balign 4` after the data that comes before it.

## Values

asm-bad-number = `{ $text }` is not a number that fits in 64 bits.
asm-out-of-range = { $number } does not fit here: it must be from { $least } to { $most }.
asm-not-constant = This value must be known here, so it cannot depend on an address or on a symbol that is defined later.
asm-zero-divisor = This expression divides by zero.
asm-defined-twice = `{ $name }` is already defined.
asm-undefined = `{ $name }` is not defined in this file, and is not one of the runtime's functions.
asm-register-as-value = `{ $name }` is a register, but a number or a label is needed here.
asm-no-value = This symbol has no value: it depends on itself or on a long chain of later definitions, or it divides by zero.
asm-too-far = A jump reaches only 1 MiB each way, and this target is further. `call`, `tail` and `jump` can reach it.
asm-misaligned-target = A jump's target must be a multiple of 4.
asm-lone-low-half = `%pcrel_lo` takes the label of an instruction that has `%pcrel_hi`.
asm-no-entry = There is nowhere to start: the program has no label `minimbt_main`, `_start` or `main`.

## Limits

asm-text-too-long = The assembly text is longer than the limit of { $limit } MiB.
asm-too-deep = This expression is nested more than { $limit } deep.
asm-too-much-data = The program has too much data. The limit is { $data } MiB, and another { $zeros } MiB in `.bss`.
