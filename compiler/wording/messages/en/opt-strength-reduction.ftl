pass-strength-reduction = Replaces addresses and products that a loop works out from a counter by values that it only adds to.
strength-reduction-address = `{ $code }` moves by the same distance on every turn, so a pointer steps through the array instead.
strength-reduction-test = Only the loop's test still needs the counter `{ $counter }`, so the test now asks whether the pointer has reached its end.
strength-reduction-multiply = `{ $code }` changes by the same amount on every turn, so an addition keeps it up to date.
strength-reduction-checked = This loop gets no stepping pointers: `{ $code }` needs the index anyway, so they would save little.
strength-reduction-call = This loop gets no stepping pointers: `{ $code }` may start the garbage collector, which cannot follow a pointer that has stepped outside its array.
strength-reduction-preheader = The loop at `{ $header }` gets a block in front of it, so that its set-up runs only when the loop does.
