### The Passes pane.

arrangement-passes = Passes
    .hint = Press ↓ for the next step and → for the next single change.

pane-passes = Passes
    .caption = What each step did, and why

passes-timeline = Timeline
passes-previous-step = Previous step
passes-next-step = Next step
passes-previous-note = Previous change
passes-next-note = Next change

## The list of steps

passes-steps = Steps
    .changes = Changes
    .time = ms

passes-phase-desugaring = Checking and desugaring
passes-phase-lowering = Lowering
passes-phase-optimisation = Optimisation
passes-phase-back-end = Back end

passes-quiet = { $count ->
        [one] One step changed nothing
       *[other] { $count } steps changed nothing
    }

passes-counts = { $changes ->
        [0] no changes
        [one] one change
       *[other] { $changes } changes
    }{ $refusals ->
        [0] {""}
       *[other] , { $refusals } not made
    }

## Changes and refusals

passes-whole = The whole step{ $changes ->
        [0] {""}
        [one] : one change
       *[other] : { $changes } changes
    }{ $refusals ->
        [0] {""}
       *[other] , and { $refusals } under “why not”
    }
passes-why-not = Why not
passes-line = line { $line }
passes-change = Change { $number } of { $count }
passes-refusal = Why not, { $number } of { $count }
passes-all-at-once = The whole step is shown, with this part outlined.
passes-try = This is the whole step. Choose a line above, or press →, to see one change and its reason.
passes-edges = A thick edge is new, and a dotted one is gone.
passes-no-notes-true = This step translates the whole function, and met nothing that needs explaining.
passes-no-notes-false = This step found nothing to do in this function.

## Before and after

passes-before = Before
passes-after = After
passes-look-text = Text
    .hint = Before and after, side by side
passes-look-graph = Graph
    .hint = Before and after, in one graph
passes-look-before = Graph before
    .hint = The same graph, with only what was there before
passes-look-after = Graph after
    .hint = The same graph, with only what is there afterwards
passes-no-graph = Code has no graph until it is lowered to TIR.
passes-graph = The graph of { $function }, with the changes marked

passes-added = added
passes-removed = removed
passes-changed-to = changed
passes-moved-to = moved
