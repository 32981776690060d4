mod cases;
mod random;
mod rules;

use strata_opt::Pass;
use strata_runtime::DEFAULT_HEAP_LIMIT;
use strata_tir::{Function, Interpreter, Module, parse, verify_function};
use strata_wording::word;

fn valid(text: &str) -> Module {
    let parsed = parse(text);
    let errors: Vec<_> = parsed.diagnostics.iter().map(|error| word(&error.headline)).collect();

    assert!(errors.is_empty(), "{errors:#?} in:\n{text}");
    parsed.module
}

fn load(module: &Module) -> Interpreter {
    Interpreter::new(&module.functions, &module.data, DEFAULT_HEAP_LIMIT).unwrap()
}

fn verify(pass: &Pass, function: &Function) {
    if let Some(failure) = verify_function(function).first() {
        panic!("after {}: {}\n{function}", pass.name, word(&failure.headline));
    }
}
