//! Reads a function: first its declarations and the names that it defines, then its code.

use strata_base::arithmetic::Type;
use strata_base::{Diagnostic, HashMap, Name, Origin, Span, message};

use super::cursor::{Cursor, Parse, error, scalar};
use super::scope::{Definition, Scope, declare};
use crate::{Block, Field, Function, Op, ShapeData, Value};

/// `lines` runs from the header, which has been read as far as the name, to the closing brace.
pub fn parse_function(
    name: Name,
    lines: &mut [Cursor],
    spare_numbers: &mut usize,
) -> Result<Function, Vec<Diagnostic>> {
    let [header, body @ .., closer] = lines else {
        return Err(vec![Diagnostic::error(lines[0].span(), message!("tir-no-blocks"))]);
    };

    let function = Function::empty(name.clone(), name, None, header.origin());
    let mut parser = FunctionParser {
        scope: Scope::new(function, spare_numbers),
        parameters: Vec::new(),
        phis: Vec::new(),
        diagnostics: Vec::new(),
    };

    parser.attempt(header, FunctionParser::header);
    parser.attempt(closer, |_, line| line.expect("}"));
    let mut code = parser.declarations(body);

    // Each stage leans on the one before, whose errors it would only repeat.
    if parser.diagnostics.is_empty() {
        parser.attempt(header, |parser, header| parser.define_names(header, &code));
    }
    if parser.diagnostics.is_empty() {
        code.iter_mut().for_each(|line| parser.attempt(line, FunctionParser::code));
    }
    if parser.diagnostics.is_empty() {
        parser.attempt(header, |parser, _| parser.connect_phis());
    }

    if parser.diagnostics.is_empty() { Ok(parser.scope.function) } else { Err(parser.diagnostics) }
}

struct FunctionParser<'a, 'file> {
    scope: Scope<'a, 'file>,
    parameters: Vec<(Definition<'a>, Type, Origin)>,
    phis: Vec<Phi>,
    diagnostics: Vec<Diagnostic>,
}

struct Phi {
    block: Block,
    /// Its place among the block's parameters.
    position: usize,
    entries: Vec<(Block, Span, Value)>,
    span: Span,
}

impl<'a> FunctionParser<'a, '_> {
    /// Reads a whole line, or reports it.
    fn attempt(
        &mut self,
        line: &mut Cursor<'a>,
        read: impl FnOnce(&mut Self, &mut Cursor<'a>) -> Parse<()>,
    ) {
        if let Err(diagnostic) = read(self, line).and_then(|()| line.finish()) {
            self.diagnostics.push(*diagnostic);
        }
    }

    fn header(&mut self, line: &mut Cursor<'a>) -> Parse<()> {
        line.expect("(")?;
        self.parameters = line.list(")", |line| {
            let definition = definition(line)?;

            Ok((definition, line.ty()?, line.origin_of_last(3)))
        })?;

        if line.eat("->") {
            self.scope.function.signature.result = Some(line.ty()?);
        }
        line.expect("{")
    }

    /// Reads the declarations, which may stand anywhere, and returns the other lines.
    fn declarations(&mut self, body: &mut [Cursor<'a>]) -> Vec<Cursor<'a>> {
        let is_field = |line: &Cursor| line.peek(0).starts_with(['+', '-']);
        let mut code = Vec::new();

        for group in body.chunk_by_mut(|_, next| is_field(next)) {
            let (line, fields) = group.split_first_mut().expect("a group is not empty");
            let is_declaration = line.peek(1) != ":";

            if is_declaration && line.eat("layout") {
                self.attempt(line, |parser, line| parser.layout(line, fields));
                continue;
            } else if is_declaration && line.eat("slot") {
                self.attempt(line, |parser, line| parser.scope.declare_slot(line));
            } else if is_declaration && line.eat("variable") {
                self.attempt(line, Self::variable);
            } else {
                code.push(line.clone());
            }
            code.extend_from_slice(fields);
        }

        code
    }

    fn variable(&mut self, line: &mut Cursor) -> Parse<()> {
        let variable = self.scope.variable(&line.local()?, line)?;
        line.expect(":")?;

        let data = &mut self.scope.function.variables[variable];
        data.source_type = line.name()?;
        data.boxed = line.eat("boxed");
        data.origin = line.origin();
        Ok(())
    }

    fn layout(&mut self, line: &mut Cursor, field_lines: &mut [Cursor]) -> Parse<()> {
        let local = line.local()?;
        line.expect(",")?;
        let bytes = line.number()?;
        line.expect("bytes")?;

        let mut fields = Vec::new();
        for line in field_lines {
            let offset = line.offset()?;
            line.expect(":")?;
            fields.push(Field { offset, ty: line.ty()?, region: self.scope.region(line)? });
            line.finish()?;
        }

        let name = local.name.clone().unwrap_or_default();
        let shape = self.scope.function.shape(ShapeData { name, bytes, fields });
        declare(&mut self.scope.shapes, local, shape, line.span())
    }

    fn define_names(&mut self, header: &Cursor, code: &[Cursor<'a>]) -> Parse<()> {
        let mut values: Vec<_> = self.parameters.iter().map(|parameter| parameter.0).collect();
        let mut blocks = Vec::new();

        for line in code.iter().filter(|line| line.peek(1) == ":") {
            let names = if is_label(line) { &mut blocks } else { &mut values };
            names.push(definition(&mut line.clone())?);
        }

        match code.first() {
            None => error(header.span(), message!("tir-no-blocks")),
            Some(first) if !is_label(first) => first.unexpected(message!("tir-a-first-label")),
            Some(_) => self.scope.define(&values, &blocks),
        }
    }

    fn code(&mut self, line: &mut Cursor<'a>) -> Parse<()> {
        if is_label(line) {
            self.start_block(definition(line)?.0);
            return Ok(());
        }

        let function = &mut self.scope.function;
        let block = *function.order.last().expect("the first line is a label");
        let last = function.blocks[block].last;

        if last.is_some_and(|last| function[last].op.is_terminator()) {
            return error(line.span(), message!("tir-after-terminator"));
        }

        let (value, ty) = if line.peek(1) == ":" {
            let (value, ty) = (self.scope.values[definition(line)?.0], line.ty()?);
            line.expect("=")?;
            (value, Some(ty))
        } else {
            (function.new_node(Op::Unreachable, &[], None, line.origin()), None)
        };

        if let Some(ty) = ty.filter(|_| line.eat("phi")) {
            if last.is_some() || block == function.entry() {
                return error(line.span(), message!("tir-misplaced-phi"));
            }
            self.add_parameter(block, value, ty, line.origin());
            return self.phi(block, line);
        }

        let instruction = self.scope.instruction(line)?;
        let function = &mut self.scope.function;
        let node = &mut function.nodes[value];

        (node.op, node.arguments) = (instruction.op, instruction.arguments.into());
        (node.ty, node.origin) = (ty, line.origin());
        function.link(value, block, None);
        function.blocks[block].edges = instruction.targets.into_iter().map(Into::into).collect();
        Ok(())
    }

    fn start_block(&mut self, label: &str) {
        let block = self.scope.blocks[label];
        self.scope.function.order.push(block);

        // Only the first block finds any left.
        for ((name, _), ty, origin) in std::mem::take(&mut self.parameters) {
            self.add_parameter(block, self.scope.values[name], ty, origin);
            self.scope.function.signature.parameters.push(ty);
        }
    }

    fn add_parameter(&mut self, block: Block, value: Value, ty: Type, origin: Origin) {
        let function = &mut self.scope.function;
        let node = &mut function.nodes[value];

        (node.op, node.ty, node.origin, node.block) =
            (Op::Parameter, Some(ty), origin, Some(block));
        function.blocks[block].parameters.push(value);
    }

    fn phi(&mut self, block: Block, line: &mut Cursor) -> Parse<()> {
        line.expect("(")?;
        let entries = line.list(")", |line| {
            let (from, at) = (self.scope.block(line)?, line.previous_span());
            line.expect(":")?;

            Ok((from, at, self.scope.operand(line)?))
        })?;

        let position = self.scope.function.parameters(block).len() - 1;
        self.phis.push(Phi { block, position, entries, span: line.span() });
        Ok(())
    }

    /// Turns each entry of a phi into an argument of the edge that it names.
    fn connect_phis(&mut self) -> Parse<()> {
        let function = &mut self.scope.function;

        let mut sources: HashMap<Block, Vec<(Block, usize)>> = HashMap::default();
        for &from in function.blocks() {
            for (index, to) in function.successors(from).enumerate() {
                sources.entry(to).or_default().push((from, index));
            }
        }

        for phi in &self.phis {
            for &(from, at, value) in &phi.entries {
                let mut edges = function.blocks[from].edges.iter_mut();

                match edges.find(|it| it.to == phi.block && it.arguments.len() == phi.position) {
                    Some(edge) => edge.arguments.push(value),
                    None => return error(at, message!("tir-phi-extra-entry")),
                }
            }

            for &(from, index) in sources.get(&phi.block).into_iter().flatten() {
                if function.edges(from)[index].arguments.len() == phi.position {
                    let label = self.scope.blocks.iter().find(|&(_, &block)| block == from);
                    let label = label.expect("every block has a label").0;

                    return error(phi.span, message!("tir-phi-missing-entry", block = label));
                }
            }
        }

        Ok(())
    }
}

fn is_label(line: &Cursor) -> bool {
    line.peek(1) == ":" && line.peek(2).is_empty()
}

/// A name and the colon after it.
fn definition<'a>(line: &mut Cursor<'a>) -> Parse<Definition<'a>> {
    if scalar(line.peek(0)).is_some() {
        return line.unexpected(message!("tir-a-name"));
    }

    let definition = (line.word(|| message!("tir-a-name"))?, line.previous_span());
    line.expect(":")?;
    Ok(definition)
}
