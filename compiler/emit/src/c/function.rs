//! A function's variables and statements.

use cranelift_entity::PrimaryMap;
use strata_base::arithmetic::{Scalar, Type};
use strata_base::{HashSet, Listing};
use strata_runtime::Effect;
use strata_tir::analysis::Flow;
use strata_tir::{Block, Callee, ENTRY_POINT, Edge, Function, Op, Region, Shape, Slot, Value};

use super::expression::Binding;
use super::folding::{Folding, copies, is_expression};
use super::names::Scope;
use super::spelling::{CODE_POINTER, DIALECT, constant, declarator, prototype};
use super::{Context, helpers};
use crate::Part;
use crate::program::allocator;
use crate::writer::Writer;

pub struct Translator<'a, 'program> {
    pub function: &'a Function,
    pub context: &'a mut Context<'program>,
    pub folding: Folding,
    pub slots: PrimaryMap<Slot, String>,
    /// The block that is printed next, which control can fall into.
    next: Option<Block>,
    /// The blocks that a `goto` names.
    labelled: HashSet<Block>,
}

pub fn translate(function: &Function, context: &mut Context, blank: &Listing) -> Part {
    // In this order a value's declaration comes before its uses, as C's scopes demand.
    let flow = Flow::new(function);
    let blocks = flow.reverse_postorder();

    let mut scope = Scope::default();
    let slots = function.slots.values().map(|slot| {
        scope.declare(slot.variable.map_or("result", |variable| &function.variables[variable].name))
    });

    let mut translator = Translator {
        function,
        context,
        folding: Folding::new(function, blocks),
        slots: slots.collect(),
        next: None,
        labelled: HashSet::default(),
    };

    let mut bodies = Vec::new();
    for (index, &block) in blocks.iter().enumerate() {
        translator.next = blocks.get(index + 1).copied();

        let statements =
            function.instructions(block).map(|it| (it, translator.statement(block, it)));
        bodies.push(statements.collect::<Vec<_>>());
    }

    let mut out = Writer::for_function(&DIALECT, blank, function);
    out.declaration(function.origin, &translator.header());
    translator.declare_variables(blocks, &mut out);

    for (block, body) in blocks.iter().zip(bodies) {
        if translator.labelled.contains(block) {
            out.declaration(function[body[0].0].origin, &format!("\n{block}:;"));
        }
        for (value, text) in body {
            out.instruction(value, &indented(&text));
        }
    }

    out.declaration(function.origin, "}");
    out.finish()
}

fn indented(text: &str) -> String {
    text.lines().flat_map(|line| ["    ", line, "\n"]).collect()
}

impl Translator<'_, '_> {
    fn header(&mut self) -> String {
        let function = self.function;
        let linkage = if function.name == ENTRY_POINT { "" } else { "static " };

        let parameters = function.parameters(function.entry()).iter();
        let parameters = parameters.map(|&value| self.variable_for(value));
        let parameters: Vec<_> = parameters.collect();
        let call = prototype(&self.context.symbols.get(&function.name), parameters.into_iter());

        format!("{linkage}{} {{", declarator(function.signature.result, &call))
    }

    fn declare_variables(&self, blocks: &[Block], out: &mut Writer) {
        let function = self.function;

        let declare = |ty: Type, name: &str, is_read: bool| {
            let excuse = if is_read { "" } else { "__attribute__((unused)) " };

            indented(&format!(
                "{excuse}{} = {};",
                declarator(ty, name),
                constant(Scalar::new(ty, 0))
            ))
        };

        for (slot, data) in function.slots.iter().filter(|&(slot, _)| self.folding.is_touched(slot))
        {
            let origin = data.variable.map_or(function.origin, |it| function.variables[it].origin);

            out.declaration(
                origin,
                &declare(data.ty, &self.slots[slot], self.folding.is_read(slot)),
            );
        }

        for &phi in blocks[1..].iter().flat_map(|&block| function.parameters(block)) {
            out.instruction(
                phi,
                &declare(function.type_of(phi), &phi.to_string(), self.folding.is_used(phi)),
            );
        }
    }

    fn statement(&mut self, block: Block, value: Value) -> String {
        let (function, node) = (self.function, &self.function[value]);
        let (arguments, edges) = (node.arguments.as_slice(), function.edges(block));

        match node.op {
            _ if self.folding.is_folded(value) => String::new(),
            op if is_expression(op) => {
                match (self.expression(value).1, self.folding.is_used(value)) {
                    (expression, true) => format!("{} = {expression};", self.variable_for(value)),
                    (expression, false) => format!("(void)({expression});"),
                }
            }

            Op::WriteSlot(slot) => {
                let operand = self.operand(arguments[0]);

                format!("{} = {operand};", self.slots[slot])
            }
            Op::New(shape) => self.new_object(value, shape, arguments),
            Op::Store { region, offset } => self.store(region, arguments[0], offset, arguments[1]),

            Op::Check(check) => {
                self.context.builtins.insert(check.trap());
                self.call_helper(value, &format!("check_{check}"), &helpers::check(check)) + ";"
            }
            Op::Call(callee) => {
                match (self.call(callee, arguments, node.ty), self.folding.is_used(value)) {
                    (call, true) => format!("{} = {call};", self.variable_for(value)),
                    (call, false) => call + ";",
                }
            }
            Op::TailCall(callee) => self.tail_call(callee, arguments),

            Op::Jump => self.last_edge(&edges[0]),
            Op::Branch => self.branch(arguments[0], &edges[0], &edges[1]),
            Op::Switch => self.switch(arguments, edges),
            Op::Return if arguments.is_empty() => "return;".into(),
            Op::Return => format!("return {};", self.operand(arguments[0])),
            Op::Unreachable => "abort();".into(),

            _ => unreachable!("`{value}` is not an instruction"),
        }
    }

    fn variable_for(&self, value: Value) -> String {
        declarator(self.function.type_of(value), &value.to_string())
    }

    fn new_object(&mut self, object: Value, shape: Shape, values: &[Value]) -> String {
        let shape = &self.function[shape];
        let allocation = format!("{}({});", allocator(shape), shape.bytes);
        self.context.builtins.insert(allocator(shape));

        if values.is_empty() && !self.folding.is_used(object) {
            return allocation;
        }

        let mut text = format!("{} = {allocation}\n", self.variable_for(object));
        for (field, &value) in shape.fields.iter().zip(values) {
            text += &(self.store(field.region, object, field.offset, value) + "\n");
        }
        text
    }

    fn store(&mut self, region: Region, pointer: Value, offset: i32, value: Value) -> String {
        let place = self.place(self.function.type_of(value), region, pointer, offset);

        match self.holds_code(region) {
            true => format!("{place} = ({CODE_POINTER}){};", self.code(value)),
            false => format!("{place} = {};", self.operand(value)),
        }
    }

    fn tail_call(&mut self, callee: Callee, arguments: &[Value]) -> String {
        let result = self.function.signature.result;
        let call = self.call(callee, arguments, result);

        match (callee, result) {
            (Callee::Builtin(builtin), _) if builtin.effect() == Effect::Traps => call + ";",
            (_, Some(_)) => format!("return {call};"),
            (_, None) => call + ";\nreturn;",
        }
    }

    fn branch(&mut self, condition: Value, if_true: &Edge, if_false: &Edge) -> String {
        let (test, taken, other) = if self.next == Some(if_true.to) {
            (format!("!{}", self.operand_within(Binding::Prefix, condition)), if_false, if_true)
        } else {
            (self.operand(condition), if_true, if_false)
        };

        format!("if ({test}) {}\n{}", self.goto(taken), self.last_edge(other))
    }

    fn switch(&mut self, arguments: &[Value], edges: &[Edge]) -> String {
        let mut text = format!("switch ({}) {{\n", self.operand(arguments[0]));

        for (&case, edge) in arguments[1..].iter().zip(edges) {
            text += &format!("case {}: {}\n", self.operand(case), self.goto(edge));
        }
        text + &format!("default: {}\n}}", self.goto(&edges[edges.len() - 1]))
    }

    /// An edge that ends its block's text, and so may need no `goto`.
    fn last_edge(&mut self, edge: &Edge) -> String {
        let assignments = self.assign_phis(edge);

        if self.next == Some(edge.to) { assignments } else { assignments + &self.label(edge.to) }
    }

    /// An edge as one statement.
    fn goto(&mut self, edge: &Edge) -> String {
        match (self.assign_phis(edge), self.label(edge.to)) {
            (assignments, jump) if assignments.is_empty() => jump,
            (assignments, jump) => format!("{{\n{}}}", indented(&(assignments + &jump))),
        }
    }

    fn label(&mut self, block: Block) -> String {
        self.labelled.insert(block);

        format!("goto {block};")
    }

    /// Phis take their values all at once, so one that is needed after it changes is saved first.
    fn assign_phis(&mut self, edge: &Edge) -> String {
        let (mut saves, mut assignments) = (String::new(), String::new());
        let mut changed = HashSet::default();

        for (phi, argument) in copies(self.function, edge) {
            let mut operand = self.operand(argument);

            if changed.contains(&argument) {
                saves += &format!("{}_next = {operand};\n", self.variable_for(phi));
                operand = format!("{phi}_next");
            }
            assignments += &format!("{phi} = {operand};\n");
            changed.insert(phi);
        }

        match saves.is_empty() {
            true => assignments,
            false => format!("{{\n{}}}\n", indented(&(saves + &assignments))),
        }
    }
}
