pass-known-closures = Calls a closure's function directly when it is known which function that is.

known-closures-direct = `{ $code }` can only ever call `{ $name }`, so it calls it directly.
known-closures-unknown = `{ $code }` stays indirect: which function it calls is not known until the program runs.
