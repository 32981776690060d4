## The options editor

options = Options
options-changed = changed
options-close = Close the options
options-level = Level
options-reset = Reset
    .hint = Go back to the passes, allocator and registers of plain -O{ $level }
options-allocator = Allocator
    .linear = Linear scan
    .graph = Graph colouring
options-registers = Registers
    .all = All
options-passes = Passes
    .hint = They run from the top. Switch one off, or move it: drag it, or press Alt+↑ or Alt+↓. Choosing a level starts the list afresh.
options-required = required
options-up = Run { $name } earlier
options-down = Run { $name } later
options-add = Add at the end
    .which = Pass to add
options-placed = `{ $name }` is now number { $at } in the list.

## Comparing

pane-compare = Compare
    .caption = One function, compiled in two ways
arrangement-compare = Compare
    .hint = Switch off a pass on one side, and see what it was worth.

compare-layer = Layer to compare
compare-side-0 = A
    .hint = These options are for this pane alone.
compare-side-1 = B
    .hint = These options are the toolbar's, which every pane uses.
compare-options = Options of { $side }
compare-lines = { $count ->
        [one] 1 line
       *[other] { $count } lines
    } only in { $side }

compare-alike = Every step gives the same code for `{ $function }` on both sides.
compare-part = For `{ $function }`, the pipelines part where A goes on with { $a } and B with { $b }.
compare-part-within = The pipelines part at { $step }, which gives `{ $function }` different code on each side.
compare-part-alone = The pipelines part at { $step }, which changes `{ $function }` only in { $side }.

compare-count = Count instructions
    .hint = Run the whole program both ways, with the text of the input box
compare-stop = Stop counting
compare-equal = A and B execute equally many.
compare-ratio = { $more } executes { NUMBER($ratio, minimumFractionDigits: 2, maximumFractionDigits: 2) } times as many as { $fewer }.

## Run from here

step-name = { $run ->
        [1] `{ $name }`
       *[other] `{ $name }` (run { $run })
    }
run-from-here = Run from here
    .hint = Run the program as it stands after this step, with only the required steps that remain
run-stopped-after = The program as it stands after { $step }

## Editing lower down

language-mbt = MiniMoonBit
language-tir = TIR
language-asm = assembly

lower-edit = Edit the whole program as { $language }
lower-editing = You are editing { $language }. What it came from is kept.
lower-back = Back to { $language }
    .hint = Undo brings this text back again.
lower-tir = The source is TIR now, so the compiler starts below this layer.
lower-asm = The source is assembly now, so it goes straight to the assembler, and no layer is made from it.
