run-idle = Press Run to see what the program prints.
run-running = Running: { $instructions } instructions so far
run-waiting = Waiting for input
run-finished = Finished after { $instructions } instructions
run-stopped = Stopped after { $instructions } instructions
run-trapped = Stopped by an error after { $instructions } instructions
run-rejected = The program cannot run until its errors are mended.
run-failed = The simulator went wrong, which is not your program's fault: { $reason }

output-printed = Printed text
output-capped = { $count } more characters are not shown.

input = Input
    .placeholder = Input for the program
input-end = End input

trap-stack = Call stack
trap-repeated = ({ $times } times)
trap-more-calls = { $count ->
        [one] and one more call
       *[other] and { $count } more calls
    }
