### Messages of the `tir` crate.

## Reading TIR text.

tir-expected = Expected { $wanted }, but found `{ $found }`.
tir-line-ends = Expected { $wanted }, but the line ends here.
tir-a-token = `{ $text }`
tir-the-line-end = the end of the line
tir-an-item = `fn`, `data` or `global`
tir-a-name = a name
tir-a-number = a whole number that is in range
tir-a-type = a type (`bool`, `i32`, `i64`, `f32`, `f64` or `ptr`)
tir-a-datum = a constant, a string, an address or `zeros`
tir-a-label = the label of a block
tir-a-first-label = a label such as `b0:` to start the first block
tir-an-instruction = an instruction
tir-an-operand = a value or a constant (such as `1`, `1L`, `1.0` or `@name`)
tir-a-callee = `@function`, `*value` or the name of a runtime function
tir-a-check = `bounds`, `nonzero` or `length`
tir-a-region-kind = the kind of memory (`field`, `fixed`, `payload`, `element` or `global`)

tir-unclosed-function = This function has no line with its closing `{ "}" }`.
tir-no-blocks = A function needs at least one block, on the lines below its header.
tir-defined-twice = `{ $name }` is already defined. Each name is defined only once.
tir-no-op = There is no instruction called `{ $name }`.
tir-no-value = Nothing in this function defines `{ $name }`.
tir-no-block = This function has no block called `{ $name }`.
tir-no-slot = This function has no `slot` called `{ $name }`.
tir-no-layout = This function has no `layout` called `{ $name }`.
tir-nameless-variable = A variable needs a name in front of its `#`.
tir-ordinal-too-large = The number in `{ $name }` is too large.
tir-after-terminator = The block has already ended. Put a label above this line to start another.
tir-misplaced-phi = A phi defines a value, at the top of any block but the first: `v5: i32 = phi(b0: 0, b2: v7)`.
tir-phi-extra-entry = No further edge leads from that block to this one. A phi has one entry for each edge.
tir-phi-missing-entry = This phi needs a value for the edge from `{ $block }`.

## The verifier. Most of these are the `problem` of the first.

tir-invalid = `{ $code }` in `{ $function }` is not valid. { $problem }

tir-listed-twice = It is listed in two places.
tir-no-origin = It does not say where it came from.
tir-not-an-instruction = A constant or a phi cannot stand among a block's instructions.
tir-signature = Its parameters are not those of the function.

tir-no-terminator = A block must end with `jump`, `branch`, `switch`, `return`, `tailcall` or `unreachable`.
tir-early-terminator = It ends the block, but more instructions follow it.
tir-edge-count =
    It must lead to { $wanted ->
        [one] one block
       *[other] { $wanted } blocks
    }.
tir-switch-edges = A switch needs a block for each case, and then one for `else`.
tir-edge-to-nowhere = `{ $block }` is not part of the function.
tir-edge-to-entry = No edge may lead to the first block. Start the loop in a block of its own.
tir-edge-arguments = It must give exactly one value to each phi of `{ $block }`.

tir-undefined-operand = Nothing in the function defines `{ $value }`.
tir-not-dominated = It can be reached before `{ $value }` is defined. A definition must dominate its uses.
tir-phi-not-dominated = The end of `{ $block }` can be reached before `{ $value }` is defined.

tir-operand-count =
    It needs { $wanted ->
        [one] one operand
       *[other] { $wanted } operands
    }, but has { $found }.
tir-operand-type =
    `{ $value }` has type `{ $found }`, where { $choices ->
        [one] `{ $wanted }`
       *[other] one of `{ $wanted }`
    } is needed.
tir-result-type = Its result has type `{ $wanted }`, not `{ $found }`.
tir-result-unnamed = Its result needs a name and a type, as in `v1: i32 = …`.
tir-no-result = It has no result to name.
tir-conversion = That conversion cannot turn `{ $from }` into `{ $to }`.
tir-switch-case = Each case must be a different constant, and `{ $value }` is not.
tir-field-misplaced = The field at offset { $offset } must be aligned to its size and lie inside the object.
tir-tail-call-result = The function that it calls must have the same result type as this one.
tir-global-store = Only `{ $entry }` may store to a global.

tir-no-symbol = No function or data is called `{ $name }`.
tir-no-function = No function is called `{ $name }`.
tir-entry-signature = The program starts at `{ $name }`, so it can have no parameters and no result.
