//! Checks the names by which the items of a module refer to each other.

use strata_base::{Diagnostic, HashMap, Message, Name, Place, message};

use super::Report;
use super::types::Instruction;
use crate::{Callee, Data, Datum, ENTRY_POINT, Function, Module, Op, Signature, Value};

pub(super) struct Symbols<'a> {
    functions: HashMap<&'a Name, &'a Signature>,
    data: HashMap<&'a Name, &'a Data>,
}

impl<'a> Symbols<'a> {
    pub fn collect(module: &'a Module, failures: &mut Vec<Diagnostic<Place>>) -> Symbols<'a> {
        let mut symbols = Symbols { functions: HashMap::default(), data: HashMap::default() };
        let mut fail = |item: &Name, range, problem| {
            failures.push(Diagnostic::error(Place { item: item.clone(), range }, problem));
        };

        for Function { name, signature, provenance, origin, .. } in &module.functions {
            if symbols.functions.insert(name, signature).is_some() {
                fail(&provenance.item, origin.range, message!("tir-defined-twice", name = name));
            }
            if name == ENTRY_POINT && *signature != Signature::default() {
                fail(&provenance.item, origin.range, message!("tir-entry-signature", name = name));
            }
        }

        for data @ Data { name, item, origin, .. } in &module.data {
            let earlier = symbols.data.insert(name, data);

            if earlier.is_some_and(|earlier| earlier.contents != data.contents)
                || symbols.functions.contains_key(name)
            {
                fail(item, origin.range, message!("tir-defined-twice", name = name));
            }
        }

        for data in &module.data {
            for datum in &data.contents {
                if let Datum::Address(name) = datum
                    && !symbols.defines(name)
                {
                    fail(&data.item, data.origin.range, message!("tir-no-symbol", name = name));
                }
            }
        }

        symbols
    }

    pub fn check(&self, report: &mut Report) {
        let function = report.function;

        for value in function.blocks().iter().flat_map(|&block| function.instructions(block)) {
            if let Err(problem) = self.check_instruction(function, value) {
                report.fail(value, problem);
            }
        }
    }

    fn check_instruction(&self, function: &Function, value: Value) -> Result<(), Message> {
        for operand in function.operands(value) {
            if let Op::Address(symbol) = function[operand].op
                && !self.defines(&function[symbol])
            {
                return Err(message!("tir-no-symbol", name = function[symbol]));
            }
        }

        let Some(Callee::Function(symbol)) = function[value].op.callee() else { return Ok(()) };

        match self.functions.get(&function[symbol]) {
            Some(callee) => Instruction { function, value }.fits(&callee.parameters, callee.result),
            None => Err(message!("tir-no-function", name = function[symbol])),
        }
    }

    fn defines(&self, name: &Name) -> bool {
        self.functions.contains_key(name) || self.data.contains_key(name)
    }
}
