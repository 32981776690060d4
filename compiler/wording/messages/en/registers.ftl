## The first and last steps of a replay of register allocation

registers-scan-start =
    { $count ->
        [0] No value here needs a register of its own.
        [one] There is one live range to place.
       *[other] There are { $count } live ranges to place.
    } The scan goes down the code once, and finds a register for each as it starts.
registers-colouring-start =
    The graph has { $count ->
        [one] one value
       *[other] { $count } values
    }. Two that are live at the same time are neighbours, and need different registers. The graph is first taken apart, and then coloured as it is put back.
registers-colouring-again = Round { $round }. A spilled value now needs a register only for the moment of each use, so the graph is built again.
registers-done =
    Done, with { $used ->
        [one] one register
       *[other] { $used } registers
    }. { $spilled ->
        [0] Nothing has to wait in the stack frame.
        [one] One value is spilled to the stack frame.
       *[other] { $spilled } values are spilled to the stack frame.
    }{ $remade ->
        [0] { "" }
        [one] { " " }One constant is made again where it is needed.
       *[other] { " " }{ $remade } constants are made again where they are needed.
    }
