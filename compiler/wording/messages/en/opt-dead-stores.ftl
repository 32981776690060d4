pass-dead-stores = Removes a store when no load could tell that it happened.

dead-stores-overwritten = What `{ $code }` writes is always overwritten before anything can read it.
dead-stores-same = `{ $code }` puts back the value that is already there.
dead-stores-read = `{ $code }` stays, although another store writes to the same place: `{ $reader }` may read it first.
