pass-unroll = Copies the body of a loop, so that its test runs less often or not at all.
unroll-fully = The loop at `{ $header }` always reaches its test { $trips } times, so that many copies of its body replace it.
unroll-partly = The loop at `{ $header }` always reaches its test { $trips } times. Its body is repeated { $factor } times, and only the last copy needs the test.
unroll-unknown = The loop at `{ $header }` is not unrolled, because its number of turns is not known until the program runs.
unroll-no-gain = The loop at `{ $header }` reaches its test { $trips } times. That many copies would be too much code, and no smaller number both divides it and saves enough.
