### Messages of the `syntax` crate.

## Limits

syntax-source-too-large = This file is too large. Strata reads up to { $limit } MiB of source.
syntax-too-many-errors = There are more errors from here on. Only the first { $limit } are shown.
syntax-too-deep = This code is nested more than { $limit } levels deep.
syntax-too-deep-hint = Give some of the inner parts a name with `let`, or move them into a function.

## Characters

syntax-unknown-character = The character `{ $character }` ({ $code }) has no meaning in MiniMoonBit.
syntax-invisible-character = There is an invisible character here ({ $code }). Delete it.
syntax-full-width = `{ $found }` is the full-width form of `{ $wanted }`. Code needs the ASCII one.
syntax-typographic = `{ $found }` is a typographic sign that only looks like `{ $wanted }`. Code needs the ASCII one.
syntax-curly-quotes = This text has curly or full-width quotes around it. Code needs the straight quote `{ $quote }`.
syntax-foreign-name = `{ $name }` cannot be a name, because it has letters outside ASCII.
syntax-foreign-name-hint = A name is made of the letters a to z and A to Z, digits and `_`. Comments and strings may hold any text.

## Literals

syntax-unclosed-quote = This text has no closing `{ $quote }` on its line.
syntax-malformed-number = `{ $text }` is not a number. Numbers look like `42`, `0xFF`, `7L`, `7U`, `7UL`, `1.5`, `1.0e9` and `1.5F`.
syntax-integer-range = This number does not fit in the type `{ $type_name }`, which goes from { $least } to { $most }.
syntax-float-range = This number is too large for the type `{ $type_name }`.
syntax-char-length = Single quotes hold exactly one character. A string has double quotes.
syntax-unknown-escape = `{ $escape }` is not an escape. The escapes are `\n`, `\t`, `\r`, `\\`, `\'`, `\"` and `\u{"{"}…{"}"}`.
syntax-bad-code-point = `\u` needs the hexadecimal number of a Unicode character in braces, as in `\u{"{"}3C0{"}"}`.

## Brackets

syntax-unclosed-bracket = This `{ $bracket }` is never closed: its `{ $partner }` is missing.
syntax-unopened-bracket = This `{ $bracket }` closes nothing: there is no `{ $partner }` for it.
syntax-mismatched-bracket = A `{ $bracket }` cannot be closed by `{ $found }`.
syntax-mismatched-bracket-label = this needs a `{ $partner }`

## A token that does not fit. `$wanted` is one of the phrases below.

syntax-unexpected = Expected { $wanted }, but found `{ $found }`.
syntax-missing = Expected { $wanted } after `{ $after }`.

syntax-a-statement = a statement
syntax-an-expression = an expression
syntax-a-pattern = a name or a pattern
syntax-a-type = a type
syntax-a-name = a name
syntax-an-upper-name = a name with a capital letter
syntax-a-string = a string
syntax-a-separator = the end of the line
syntax-token = `{ $text }`
syntax-list = { $first }, { $rest }
syntax-either = { $others } or { $last }

syntax-upper-case-hint = The names of types and constructors start with a capital letter.
syntax-lower-case-hint = The names of fields, methods and external functions start with a small letter.
syntax-arm-hint = `=>` comes after the pattern of an arm, as in `match value {"{"} 0 => … {"}"}`.
syntax-keyword-hint = `{ $word }` is a keyword, so it cannot be used as a name.

## Particular mistakes

syntax-not-an-item = Expected `fn`, `let`, `struct`, `enum` or `extern`, but found `{ $found }`.
syntax-not-an-item-hint = Only declarations stand at the top level. Statements go inside a function, such as `fn main {"{"} … {"}"}`.
syntax-only-at-top-level = `{ $keyword }` declarations belong at the top level, outside every function.
syntax-chained-comparison = Comparisons cannot be chained.
syntax-chained-comparison-hint = Join two comparisons with `&&`, as in `a < b && b < c`.
syntax-assignment-as-condition = `=` assigns a value. To compare two values, write `==`.
syntax-mutable-global = A top-level `let` cannot be `mut`.
syntax-mutable-global-hint = Keep the changing value in a struct or in an array of one element.
syntax-else-without-if = This `else` does not come straight after the block of an `if`.
syntax-not-assignable = Only a variable, an array element or a field can be assigned to.
syntax-for-start = The first part of a `for` gives `{ $name }` its first value, so it needs a plain `=`.
syntax-float-pattern = A pattern cannot be a floating-point number. Compare it in a guard, as in `x if x == 1.5`.
syntax-signed-pattern = In a pattern, only an integer can have a minus sign.
syntax-type-parameters-twice = This function has two lists of type parameters. Put them all in one.
syntax-no-parameter-list = `{ $name }` needs a list of parameters, even an empty one: `fn { $name }()`.
