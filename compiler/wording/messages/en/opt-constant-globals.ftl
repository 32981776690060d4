pass-constant-globals = Works out top-level variables while compiling, and lays out their small objects as static data.

constant-globals-value = The initialiser of `{ $name }` was worked out while compiling, so this is always `{ $value }`.
constant-globals-part = `{ $code }` reads a part of an object that is known and that nothing changes, so it is always `{ $value }`.
constant-globals-initialiser = The initialiser of `{ $name }` need not run. It was worked out while compiling, and gives `{ $value }`.
constant-globals-computed = `{ $name }` must be read from memory: its initialiser does more than build small objects from constants.
