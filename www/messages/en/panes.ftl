pane-source = Source
    .caption = { $language ->
        [tir] TIR
        [asm] RISC-V assembly
       *[mbt] MiniMoonBit
    }
pane-tokens = Tokens
    .caption = The words of the text
pane-ast = AST
    .caption = The shape of the text
pane-hir = HIR
    .caption = Typed, with no sugar
pane-knf = KNF
    .caption = Every step has a name
pane-closures = Closures
    .caption = No function inside another
pane-tir = TIR
    .caption = Control flow in SSA form
pane-mir = Machine IR
    .caption = Selected code
pane-asm = RISC-V
    .caption = Assembly text
pane-c = C
    .caption = The TIR, for a C compiler
pane-llvm = LLVM IR
    .caption = The TIR, for LLVM
pane-output = Output
    .caption = From the RISC-V simulator

pane-stale = Out of date
    .hint = This is from the last version of the program that compiled.
pane-empty = Nothing to show here.

source-editor = Program text
source-problems = Problems
source-position = Line { $line }, column { $column }
source-fix = Fix
source-more-problems = And { $count } more.
