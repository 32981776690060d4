### Messages of the `hir` crate.

## Declarations

hir-built-in-type = `{ $name }` is a built-in type, so it cannot be defined again.
hir-repeated-type = There is already a type called `{ $name }`.
hir-repeated-function = There is already a function called `{ $name }`.
hir-repeated-function-hint = Each use refers to the nearest definition above it, or to the first if there is none above.
hir-repeated-main = A program can have only one `main`.
hir-repeated-name = `{ $name }` appears twice here.
hir-earlier-definition = the earlier definition
hir-earlier-mention = it first appears here
hir-defined-here = it is defined here
hir-parameter-needs-type = The parameter `{ $name }` needs a type.
hir-parameter-needs-type-hint = Only a local function can leave its types out. Write, for example, `{ $name }: Int`.
hir-unknown-symbol = There is no external function called `{ $symbol }`.
hir-known-symbols = These are available: { $known }.
hir-extern-signature = The external function `{ $symbol }` has type `{ $actual }`, but this declares it as `{ $declared }`.

## Names

hir-unknown-name = Nothing called `{ $name }` is defined here.
hir-unknown-type = There is no type called `{ $name }`.
hir-unknown-member = `{ $owner }` has no constructor or function called `{ $name }`.
hir-unknown-method = `{ $ty }` has no method called `{ $name }`.
hir-unknown-field = `{ $ty }` has no field called `{ $name }`.
hir-used-too-early = `{ $name }` is used before it is defined.
hir-used-too-early-hint = A top-level `let` can be used only below its definition.
hir-ambiguous-constructor = `{ $name }` could be a constructor of `{ $first }` or of `{ $second }`.
hir-ambiguous-constructor-hint = Say which, as in `{ $first }::{ $name }`.

## Types that do not fit

hir-mismatch = Expected `{ $wanted }`, but this is `{ $found }`.
hir-pattern-mismatch = This pattern matches `{ $found }`, but the value is `{ $wanted }`.
hir-dropped-value = This gives a value of type `{ $found }` that nothing uses.
hir-missing-else = This `if` needs an `else`, so that it always gives `{ $wanted }`.
hir-convert-hint = Numbers are never converted for you. `.to_{ $method }()` converts one.
hir-infinite-type = The type of this would have to contain itself.
hir-infinite-type-hint = Only a struct or an enum can be recursive.
hir-type-not-known = The type of this is not known yet, so its fields and methods cannot be found.
hir-type-not-known-hint = Add a type annotation where it is defined.
hir-type-too-large = This type is too large. A type can have at most { $size } parts, nested { $depth } deep.
hir-type-argument-count =
    `{ $name }` takes { $wanted ->
        [0] no type arguments
        [one] 1 type argument
       *[other] { $wanted } type arguments
    }, but this gives it { $given }.

## Why a type was expected

hir-because-annotation = expected because of this annotation
hir-because-result = expected because of this result type
hir-because-no-result = this function names no result type, so it returns `Unit`
hir-because-inferred-result = earlier code makes this function return `{ $ty }`
hir-because-parameter = this parameter takes `{ $ty }`
hir-because-callee = this takes `{ $ty }` there
hir-because-field = this field holds `{ $ty }`
hir-because-target = this holds `{ $ty }`
hir-because-operand = this is `{ $ty }`, and both sides of `{ $operator }` must have the same type
hir-because-branch = this branch gives `{ $ty }`, and all branches must give the same type
hir-because-element = this element is `{ $ty }`, and all elements must have the same type
hir-because-scrutinee = the value that is matched
hir-because-entry = `main` and `init` give no value. To see one, pass it to `println`.
hir-because-condition = A condition must be `Bool`.
hir-because-logic = `&&`, `||` and `!` work on `Bool`.
hir-because-index = An index must be `Int`.
hir-because-shift-count = A shift count must be `Int`.
hir-because-statement = To drop it on purpose, write `let _ =` in front of it.
hir-because-no-else = An `if` with no `else` gives no value.

## Operators

hir-wrong-operand = `{ $operator }` cannot be used on `{ $ty }`.
hir-operands = `{ $operator }` works on { $class }.
hir-class-number = numbers
hir-class-addable = numbers and `String`
hir-class-integer = `Int`, `UInt`, `Int64` and `UInt64`
hir-class-ordered = numbers and `Char`
hir-class-equatable = numbers, `Bool`, `Char`, `String` and `Unit`
hir-class-printable = numbers, `Bool`, `Char` and `String`
hir-not-indexable = Only an array or a string can be indexed, but this is `{ $ty }`.

## Calls and structs

hir-not-a-function = This is `{ $ty }`, not a function, so it cannot be called.
hir-not-a-method = `{ $name }` has no parameters, so it cannot be called as a method.
hir-argument-count =
    This call needs { $wanted ->
        [0] no arguments
        [one] 1 argument
       *[other] { $wanted } arguments
    }, but it has { $given }.
hir-has-type = this has type `{ $ty }`
hir-not-a-struct = `{ $name }` is not a struct.
hir-missing-fields =
    This `{ $name }` lacks { $count ->
        [one] the field
       *[other] the fields
    } { $fields }.

## Assignments and jumps

hir-immutable = `{ $name }` cannot be assigned to.
hir-immutable-let = To let it change, define it with `let mut { $name }`.
hir-immutable-parameter = Make a copy that can change, with `let mut { $name } = { $name }`.
hir-immutable-counter = Only the last part of its own loop's header can change a `for` variable.
hir-immutable-top-level = What is defined at the top level never changes. Keep the value in an array or a struct.
hir-assign-string = The characters of a string cannot be changed.
hir-return-outside-function = `return` can be used only inside a function.
hir-outside-loop = `{ $keyword }` can be used only in the body of a loop.

## Patterns

hir-payload-count =
    `{ $name }` holds { $wanted ->
        [0] no values
        [one] 1 value
       *[other] { $wanted } values
    }, but this pattern has { $given }.
hir-missing-cases = This `match` does not cover { $cases }.
hir-all-cases = { $cases }
hir-some-cases = { $cases } and more
hir-missing-cases-hint = Add an arm for each missing case, or a last arm with the pattern `_`.
hir-missing-cases-guard-hint = An arm with a guard does not count, because the guard may be false.
hir-refutable-let = The pattern of a `let` must match every value, but this one does not cover { $cases }.
hir-refutable-let-hint = Use `match` to say what happens in the other cases.
hir-unreachable-arm = This arm can never be chosen.
hir-unreachable-arm-hint = The arms above it take every value that it matches.
hir-match-too-large = This `match` needs too large a decision tree.
hir-match-too-large-hint = Split it into several that each look at a part of the value.

## Start-up

hir-early-read = This can read `{ $name }` before it has a value: { $path }.
hir-early-read-here = `{ $name }` is read here
hir-early-read-hint = Top-level `let`s and `init` blocks run from top to bottom.

## Desugaring

desugar-loops-while = `while` becomes a `loop` that tests the condition and leaves with `break` when it is false.
desugar-loops-for = `for` becomes its variables and a `loop` whose step runs after the body, and after a `continue`.
desugar-loops-copy = A local function captures `{ $name }`, so each iteration gets its own copy of it.
desugar-assignments-compound = `{ $operator }=` becomes a read, a `{ $operator }` and a write. The parts of the place are evaluated only once.
desugar-logic-and = `&&` becomes `if`, because nothing after a false operand may be evaluated.
desugar-logic-or = `||` becomes `if`, because nothing after a true operand may be evaluated.
desugar-equality-string = Strings are compared by their characters, so this becomes a call of `String::equal`.
desugar-equality-unit = `Unit` has only one value, so the answer is known. Both sides are still evaluated.
desugar-methods-call = The receiver is `{ $owner }`, which settles what `{ $name }` means. The receiver becomes its first argument.
desugar-methods-field = There is no method `{ $name }`, so this calls the function in the field of that name.
desugar-function-values-wrapper = A built-in or a constructor is used as a value here, so it is wrapped in a function that calls it.
desugar-structs-order = The fields are evaluated in the order written, and then stored in the order of the definition.
desugar-patterns-let = The pattern becomes one `let` for the whole value and one for each name in it.
desugar-matches-tree =
    `match` becomes a decision tree: simple tests on parts of the value that lead to { $arms ->
        [one] its one arm
       *[other] one of its { $arms } arms
    }.
desugar-matches-guard = The guard becomes an `if`. When it is false, the search goes on with the arms below.
desugar-matches-shared-arm = { $uses } paths through the tree lead to this arm, so they jump to one copy of it.
