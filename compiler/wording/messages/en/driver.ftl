### Messages of the `driver` crate.

driver-no-entry-point = There is nothing to run, because no function is called `@"{ $name }"`.

driver-call = in `{ $function }`, at { $place }{ $times ->
        [one] {""}
       *[other] {" "}({ $times } times)
    }
driver-calls-omitted = and in { $count } more calls
