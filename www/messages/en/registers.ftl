pane-registers = Registers
    .caption = Who gets which register, and why
arrangement-registers = Registers
    .hint = Take registers away with the slider, then press → to watch the allocator cope.

registers-too-long = This function has too many instructions for its live ranges to be drawn.
registers-ranges = Live ranges
registers-legend = A bar is the stretch over which a value is still needed. ● writes it and ○ reads it. A dotted bar has no register.
registers-spills = Spills: { $stores } { $stores ->
        [one] store
       *[other] stores
    }, { $reloads } { $reloads ->
        [one] reload
       *[other] reloads
    }

registers-step = Step { $step } of { $count }.
    .first = First step
    .back = Previous step
    .on = Next step
    .last = Last step

registers-home =
    .stack = stack
    .remade = const
registers-fixed = carries an argument or a result
registers-list =
    .active = Active: live, and in a register
    .inactive = Inactive: in a hole
    .spilled = Without a register
    .waiting = Waiting their turn
    .free = Registers that are free
    .stack = The stack, latest first
    .none = None

registers-round = Round { $round } of { $rounds }
registers-graph = Interference graph
    .legend = A line joins values that are live together. A dashed one is a copy, and + marks merged values.
    .excerpt = The graph is large, so this is only the current value and its neighbours.
