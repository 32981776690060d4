//! The verifier, which is also the definition of valid TIR.
//!
//! - **Graph.** Each block ends in its only terminator, which has the right number of edges. An
//!   edge leads to a block other than the entry, with a value for each of its parameters.
//! - **Dominance.** A value is defined on every path to each of its uses and binds.
//! - **Types.** Each instruction has the operands and the result that its operation asks for.
//! - **Origins.** Each node leads back to source, or says why it does not.
//! - **Symbols.** In a module, each name is defined, and each direct call fits its callee.
//!
//! It cannot check what regions promise, that a pointer points to anything, or an indirect call.

mod dominance;
mod graph;
mod symbols;
mod types;

use strata_base::{Diagnostic, Message, Origin, Place, message};

use crate::{Function, Module, Value};

/// One mistake tends to cause many failures, and the first few are the ones worth reading.
const MOST_FAILURES_PER_FUNCTION: usize = 10;

/// Checks everything that can be checked without the rest of the program.
pub fn verify_function(function: &Function) -> Vec<Diagnostic<Place>> {
    let mut report = Report { function, failures: Vec::new() };

    graph::check(&mut report);

    // The other checks walk the graph and ask for the type of each operand.
    if report.failures.is_empty() {
        types::check(&mut report);
        dominance::check(&mut report);
    }

    report.failures
}

pub fn verify_module(module: &Module) -> Vec<Diagnostic<Place>> {
    let mut failures = Vec::new();
    let symbols = symbols::Symbols::collect(module, &mut failures);

    for function in &module.functions {
        let mut report = Report { function, failures: verify_function(function) };

        if report.failures.is_empty() {
            symbols.check(&mut report);
        }
        failures.append(&mut report.failures);
    }

    failures
}

struct Report<'a> {
    function: &'a Function,
    failures: Vec<Diagnostic<Place>>,
}

impl Report<'_> {
    fn fail(&mut self, node: Value, problem: Message) {
        if self.failures.len() < MOST_FAILURES_PER_FUNCTION {
            let code = self.function.instruction_text(node);

            self.fail_at(self.function[node].origin, &code, problem);
        }
    }

    fn fail_at(&mut self, origin: Origin, code: &str, problem: Message) {
        let function = self.function;
        let place =
            Place { item: function.provenance.item_of(origin.frame).clone(), range: origin.range };
        let headline = message!("tir-invalid", function = function.name, code = code, problem: Phrase = problem);

        self.failures.push(Diagnostic::error(place, headline));
    }
}
