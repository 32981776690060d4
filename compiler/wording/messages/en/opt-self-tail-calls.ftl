pass-self-tail-calls = Turns a function's call to itself into a loop, when that call is the last thing it does.

self-tail-calls-header = The function ends by calling itself, so its body becomes a loop, with a phi for each parameter.
self-tail-calls-jump = Nothing is left to do after this call, so `{ $name }` jumps back to `{ $block }` with the new arguments and uses no more stack.
self-tail-calls-work-remains = This recursive call is not a tail call: `{ $code }` still has to run after it.
