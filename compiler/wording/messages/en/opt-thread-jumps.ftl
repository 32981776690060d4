pass-thread-jumps = Lets a path skip a test when the values that it brings already decide the answer.

thread-jumps-decided = Coming from `{ $from }`{ $others ->
        [0] {""}
        [one] {" "}or one other block
       *[other] {" "}or { $others } other blocks
    }, the test in `{ $block }` always leads to `{ $target }`, so that path gets a copy of the block without the test.
thread-jumps-header = One way into `{ $block }` decides its test, but the block starts a loop, and going past it could give the loop a second entrance.
thread-jumps-large = One way into `{ $block }` decides its test, but the block is too long to be worth copying.
