### Messages of the `strata` command.

command-cannot-read = Cannot read `{ $file }`: { $cause }.
command-not-utf8 = `{ $file }` is not UTF-8 text. Save it with the encoding UTF-8.
command-stream = Cannot use standard input or output: { $cause }.
command-allocated-needs-mir = `--allocated` goes only with the layer `mir`.
command-no-such-layer = This kind of file has no `{ $layer }` layer: it joins the pipeline below that.
command-no-such-function = The program has no function called `{ $name }`. It has: { $names }.
command-fault = This is a fault in Strata, not in your program.
command-why-not = Why not: { $reason }
