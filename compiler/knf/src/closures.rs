//! Closure conversion: lifts local functions to the top level, and hands them what they capture.
//!
//! ```text
//! fn adder(n) {                      fn adder(n) { let add = closure adder.add(n); add }
//!   fn add(x) { x + n }      =>
//!   add                              fn adder.add(add, x) { let n = add.n; x + n }
//! }
//! ```
//!
//! A closure is made only where it must be. A function that captures nothing stays a plain
//! function, and a call whose callee is known is direct. Captures are copies, so a mutable variable
//! that is captured moves to a box, and the pointer to the box is what is copied.
//!
//! Nodes keep their ids. See Appel, "Compiling with Continuations", chapter 10.

use std::mem;

use strata_base::{HashMap, Invention, Journal, Message, Name, Origin, format_name, message};
use strata_hir::{Type, VariableId};

use crate::captures::{FreeVariables, free_variables};
use crate::code::*;
use crate::names::Names;

pub fn convert_closures(mut code: Code, journal: &mut Journal) -> Code {
    let mut function = code.functions.remove(0);
    let free = free_variables(&mut function.body, &code.variables);

    function.node.origin = function.node.lowered();
    for variable in code.variables.values_mut() {
        variable.node.origin = variable.node.lowered();
    }

    let mut converter = Converter {
        code,
        journal,
        free,
        instance: function.name.clone(),
        names: Names::default(),
        known: HashMap::default(),
        adapters: HashMap::default(),
    };

    converter.choose_boxes();
    converter.block(&mut function.body, &function.name);
    converter.code.functions.insert(0, function);
    converter.code
}

/// A local function that has been lifted, or is being lifted.
struct Known {
    name: Name,
    has_closure: bool,
}

struct Converter<'a> {
    code: Code,
    journal: &'a mut Journal,
    free: FreeVariables,
    instance: Name,
    names: Names,
    known: HashMap<VariableId, Known>,
    /// The adapter of each plain function that has been used as a value.
    adapters: HashMap<Name, Name>,
}

impl Converter<'_> {
    fn choose_boxes(&mut self) {
        let mut names = Names::default();

        for &captured in self.free.values().flatten() {
            let variable = &mut self.code.variables[captured];

            if variable.is_mutable && variable.box_name.is_none() {
                let name = format_name!("{}.{}", self.instance, variable.name);
                variable.box_name = Some(names.unique(name));
            }
        }
    }

    /// Converts a block of the function called `owner`.
    fn block(&mut self, block: &mut Block, owner: &Name) {
        for mut binding in mem::replace(block, Vec::with_capacity(block.len())) {
            binding.node.origin = binding.node.lowered();

            if let Operation::Function(_) = binding.operation {
                block.extend(self.lift(binding, owner));
                continue;
            }

            self.operation(&mut binding);

            for inner in binding.operation.blocks_mut() {
                self.block(inner, owner);
            }

            match binding.variable {
                Some(variable) if self.is_boxed(variable) => {
                    self.bind_box(binding, variable, block)
                }
                _ => block.push(binding),
            }
        }
    }

    fn operation(&mut self, binding: &mut Binding) {
        let first = binding.operands.first().and_then(Operand::variable);
        let is_boxed = first.is_some_and(|variable| self.is_boxed(variable));

        match binding.operation {
            Operation::Read if is_boxed => binding.operation = Operation::ReadBox,
            Operation::Write if is_boxed => binding.operation = Operation::WriteBox,
            Operation::Apply => self.call(binding, first),
            _ => {}
        }

        for operand in &mut binding.operands {
            operand.node.origin = operand.node.lowered();

            if let Some(function) = self.plain_function(&operand.atom) {
                operand.atom = Atom::StaticClosure(self.adapter(function, operand));
            }
        }
    }

    fn call(&mut self, call: &mut Binding, callee: Option<VariableId>) {
        let Node { id, origin } = call.node;

        let Some(known) = callee.and_then(|variable| self.known.get(&variable)) else {
            return self.journal.refuse(id, origin, || message!("knf-indirect-call"));
        };

        self.journal.change(id, origin, || message!("knf-direct-call", function = known.name));
        call.operation = Operation::Call(known.name.clone());

        if !known.has_closure {
            call.operands.remove(0);
        }
    }

    /// Moves a local function to the top level. What is left makes its closure, if it needs one.
    fn lift(&mut self, binding: Binding, owner: &Name) -> Option<Binding> {
        let (Operation::Function(mut function), Some(variable)) =
            (binding.operation, binding.variable)
        else {
            unreachable!("a local function is bound to its name");
        };

        // Any function that this one mentions was declared earlier or around it, and so is known.
        let is_plain = |free| self.known.get(free).is_some_and(|known| !known.has_closure);
        let captures: Vec<_> =
            self.free[&variable].iter().filter(|v| !is_plain(v)).copied().collect();

        let name = self.local_name(owner, &function.name);
        let has_closure = !captures.is_empty();
        let Node { id, origin } = binding.node;

        self.known.insert(variable, Known { name: name.clone(), has_closure });
        self.journal.change(id, origin, || reason_to_lift(&name, &captures, &self.code.variables));
        self.block(&mut function.body, &name);

        function.name = name.clone();
        function.node = binding.node;

        if !has_closure {
            self.code.functions.push(*function);
            return None;
        }

        let operands = captures.iter().map(|&captured| self.mention(captured, origin)).collect();

        function.node = self.code.nodes.next(origin);
        function.captures = captures;
        self.unpack(&mut function, variable);
        self.code.functions.push(*function);

        Some(Binding { operation: Operation::Closure(name), operands, ..binding })
    }

    fn local_name(&mut self, owner: &Name, local: &str) -> Name {
        let name = format_name!("{owner}.{local}");

        // Lowering gives such names to the owner's string literals.
        if local.strip_prefix("string").is_some_and(|rest| rest.parse::<u32>().is_ok()) {
            self.names.reserve(name.clone());
        }

        self.names.unique(name)
    }

    /// Has a function take its closure first, and begin by reading its captures from it.
    fn unpack(&mut self, function: &mut Function, closure: VariableId) {
        let origin = function.node.origin;

        let reads = function.captures.iter().zip(0..).map(|(&captured, index)| Binding {
            node: self.code.nodes.next(origin),
            variable: Some(captured),
            ty: self.code.variables[captured].ty.clone(),
            operation: Operation::Capture(index),
            operands: vec![self.mention(closure, origin)],
        });

        function.body.splice(..0, reads);
        function.parameters.insert(0, closure);
    }

    /// Turns `let mut x = value` into `let x = box(value)`.
    fn bind_box(&mut self, mut binding: Binding, variable: VariableId, block: &mut Block) {
        let Variable { name, ty, node, .. } = self.code.variables[variable].clone();

        let operands = if binding.operation == Operation::Atom {
            binding.operands
        } else {
            let first = Variable::temporary(format_name!("${name}"), ty.clone(), binding.node);
            let first = self.code.variables.push(first);
            let operand = self.mention(first, binding.node.origin);

            binding.variable = Some(first);
            block.push(binding);
            vec![operand]
        };

        let node = self.code.nodes.next(node.origin);
        let (variable, operation) = (Some(variable), Operation::NewBox);

        self.journal.change(node.id, node.origin, || message!("knf-boxed", name = name));
        block.push(Binding { node, variable, ty, operation, operands });
    }

    /// The function that an atom names, if that has no closure of its own.
    fn plain_function(&self, atom: &Atom) -> Option<Name> {
        match atom {
            Atom::Function(name) => Some(name.clone()),
            Atom::Variable(variable) => {
                let known = self.known.get(variable)?;

                (!known.has_closure).then(|| known.name.clone())
            }
            _ => None,
        }
    }

    /// The function that takes a closure, ignores it, and passes its other arguments to `callee`.
    fn adapter(&mut self, callee: Name, value: &Operand) -> Name {
        let name = match self.adapters.get(&callee) {
            Some(name) => name.clone(),
            None => self.new_adapter(&callee, value),
        };

        self.journal.change(value.node.id, value.node.origin, || {
            message!("knf-adapted", function = callee, adapter = name)
        });

        name
    }

    fn new_adapter(&mut self, callee: &Name, value: &Operand) -> Name {
        let Type::Function(signature) = &value.ty else { unreachable!("it is a function") };
        let origin = value.node.origin.invented(Invention::ClosureAdapter);

        let path = callee.strip_prefix(&format!("{}.", self.instance)).unwrap_or(callee);
        let name = self.names.unique(format_name!("{}.{path}.adapter", self.instance));

        let mut parameters = vec![self.parameter("$closure".into(), &value.ty, origin)];
        let mut operands = Vec::new();

        for (ty, number) in signature.parameters.iter().zip(1..) {
            let parameter = self.parameter(format_name!("$argument{number}"), ty, origin);

            parameters.push(parameter);
            operands.push(self.mention(parameter, origin));
        }

        let call = Binding {
            node: self.code.nodes.next(origin),
            variable: None,
            ty: signature.result.clone(),
            operation: Operation::Call(callee.clone()),
            operands,
        };

        self.adapters.insert(callee.clone(), name.clone());
        self.code.functions.push(Function {
            name: name.clone(),
            node: self.code.nodes.next(origin),
            parameters,
            captures: Vec::new(),
            result: signature.result.clone(),
            body: vec![call],
        });

        name
    }

    fn parameter(&mut self, name: Name, ty: &Type, origin: Origin) -> VariableId {
        let node = self.code.nodes.next(origin);

        self.code.variables.push(Variable::temporary(name, ty.clone(), node))
    }

    fn mention(&mut self, variable: VariableId, origin: Origin) -> Operand {
        let ty = self.code.variables[variable].ty.clone();

        Operand { node: self.code.nodes.next(origin), ty, atom: Atom::Variable(variable) }
    }

    fn is_boxed(&self, variable: VariableId) -> bool {
        self.code.variables[variable].box_name.is_some()
    }
}

fn reason_to_lift(function: &Name, captures: &[VariableId], variables: &Variables) -> Message {
    if captures.is_empty() {
        return message!("knf-lifted-plain", function = function);
    }

    let names: Vec<&str> = captures.iter().map(|&id| variables[id].name.as_str()).collect();

    message!("knf-lifted-closure", function = function, captures = names.join(", "))
}
