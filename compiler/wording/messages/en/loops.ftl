### Messages of the passes that reshape loops and move code out of them.

loop-preheader = The loop at `{ $header }` gets a preheader: a block that runs once just before it, where moved code can go.

pass-rotate-loops = Moves each loop's test to its bottom, behind one test in front, so that a turn needs no jump.
rotate-new-header = The block after `{ $header }` can be reached in other ways too, so a new block goes between them, to be the top of the rotated loop.
rotate-slots = `{ $header }` is about to be copied, so its values reach the other blocks through slots for a moment.
rotate-rotated = The test in `{ $header }` now runs at the end of each turn, and a copy of it decides whether the loop is entered at all.
rotate-too-large = The loop is not rotated: that would copy { $size } instructions, and the limit is { $limit }.
rotate-no-test = The loop is not rotated: `{ $header }` does not end in a test that either leaves the loop or goes on.

pass-hoist = Moves work that gives the same result on every turn of a loop to just before the loop.
hoist-moved = `{ $instruction }` is the same on every turn of the loop at `{ $header }`, so it is done once, in front of the loop.
hoist-stays = `{ $instruction }` is not hoisted: { $because }.
hoist-written = `{ $writer }` may change what it loads
hoist-may-fault = it is safe only after a test or check that stays in the loop
hoist-may-not-run = the loop might never reach it
hoist-overtakes = it may trap, and must not do so ahead of `{ $earlier }`

pass-promote-memory = Keeps a memory cell in a register for as long as a loop keeps storing to it.
promote-memory-kept = `{ $store }` writes the same cell on every turn, and nothing else in the loop touches it. It is loaded before the loop, kept in a register, and stored once afterwards.
promote-memory-shared = The cell of `{ $store }` stays in memory: `{ $rival }` may touch it too.

pass-version-loops = Tests once, in front of a loop, that its bounds checks will all pass, and then runs a version without them.
version-loops-tested = The loop at `{ $header }` loses { $checks ->
        [one] its bounds check
       *[other] { $checks } bounds checks
    }: tests in front of it show that every turn is in range. If a test fails, a copy that still checks runs in its place.
version-loops-results = What the loop at `{ $header }` computes may now come from either version, so it passes through slots for a moment.
version-loops-not-counted = This check runs on every turn: the loop does not count by one to a fixed bound, so its range is not known in advance.
version-loops-no-gain = This check runs on every turn: the loop is so short, or so taken up by calls, that a second version would gain little.
version-loops-too-large = This check runs on every turn: a second version of the loop would add { $size } instructions, which is too many.
