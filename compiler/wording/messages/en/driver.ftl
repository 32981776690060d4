### Messages of the `driver` crate.

driver-no-entry-point = There is nothing to run, because no function is called `@"{ $name }"`.

driver-call = in `{ $function }`, at { $place }{ $times ->
        [one] {""}
       *[other] {" "}({ $times } times)
    }
driver-calls-omitted = and in { $count } more calls
driver-no-such-engine = The `{ $engine }` engine cannot run this kind of file, which joins the pipeline below that layer.
