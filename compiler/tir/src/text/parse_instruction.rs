//! Reads an instruction, from its mnemonic on. The verifier checks its operands' number and types.

use strata_base::arithmetic::{BinaryOp, Comparison, Conversion, UnaryOp};
use strata_base::{HashMap, Message, message};
use strata_runtime::Builtin;

use super::cursor::{Cursor, Parse, error};
use super::locals::Local;
use super::scope::Scope;
use crate::{Block, Callee, Check, Op, Region, RegionData, RegionKind, Value};

pub struct Instruction {
    pub op: Op,
    pub arguments: Vec<Value>,
    pub targets: Vec<Block>,
}

impl Scope<'_, '_> {
    pub fn instruction(&mut self, line: &mut Cursor) -> Parse<Instruction> {
        let mnemonic = line.word(|| message!("tir-an-instruction"))?;

        if matches!(mnemonic, "jump" | "branch" | "switch") {
            return self.transfer(mnemonic, line);
        }

        let (op, arguments) = match mnemonic {
            "element" => {
                let pointer = self.operand(line)?;
                line.expect(",")?;
                let index = self.operand(line)?;
                line.expect("*")?;

                (Op::Element { stride: line.number()? }, vec![pointer, index])
            }
            "read" | "write" => {
                let slot = declared(&self.slots, line, |it| message!("tir-no-slot", name = it))?;
                let op = if mnemonic == "read" { Op::ReadSlot(slot) } else { Op::WriteSlot(slot) };

                (op, self.further_operands(Vec::new(), line)?)
            }
            "bind" => {
                let variable = self.variable(&line.local()?, line)?;

                (Op::Bind(variable), self.further_operands(Vec::new(), line)?)
            }
            "new" => {
                let shape =
                    declared(&self.shapes, line, |it| message!("tir-no-layout", name = it))?;

                (Op::New(shape), self.parenthesised(line)?)
            }
            "load" => self.access(line, |region, offset| Op::Load { region, offset })?,
            "store" => self.access(line, |region, offset| Op::Store { region, offset })?,
            "call" => self.call(line, Op::Call)?,
            "tailcall" => self.call(line, Op::TailCall)?,
            _ => (plain_op(mnemonic, line)?, line.list("", |line| self.operand(line))?),
        };

        Ok(Instruction { op, arguments, targets: Vec::new() })
    }

    fn transfer(&mut self, mnemonic: &str, line: &mut Cursor) -> Parse<Instruction> {
        let op = match mnemonic {
            "jump" => Op::Jump,
            "branch" => Op::Branch,
            _ => Op::Switch,
        };

        let mut arguments = Vec::new();
        if op != Op::Jump {
            arguments.push(self.operand(line)?);
            line.expect(",")?;
        }

        let mut has_default = false;
        let targets = line.list("", |line| {
            if op == Op::Switch {
                if has_default {
                    return line.unexpected(message!("tir-the-line-end"));
                }

                has_default = line.eat("else");
                if !has_default {
                    arguments.push(self.operand(line)?);
                }
                line.expect(":")?;
            }
            self.block(line)
        })?;

        Ok(Instruction { op, arguments, targets })
    }

    fn access(&mut self, line: &mut Cursor, op: fn(Region, i32) -> Op) -> Parse<(Op, Vec<Value>)> {
        line.expect("[")?;
        let pointer = self.operand(line)?;
        let offset = if line.peek(0).starts_with(['+', '-']) { line.offset()? } else { 0 };
        line.expect("]")?;

        Ok((op(self.region(line)?, offset), self.further_operands(vec![pointer], line)?))
    }

    fn call(&mut self, line: &mut Cursor, op: fn(Callee) -> Op) -> Parse<(Op, Vec<Value>)> {
        let mut arguments = Vec::new();

        let callee = if line.eat("@") {
            Callee::Function(self.function.symbol(line.name()?))
        } else if line.eat("*") {
            arguments.push(self.operand(line)?);
            Callee::Indirect
        } else {
            let wanted = || message!("tir-a-callee");
            Callee::Builtin(line.require(|token| Builtin::from_name(token.text), wanted)?)
        };

        arguments.extend(self.parenthesised(line)?);
        Ok((op(callee), arguments))
    }

    pub fn region(&mut self, line: &mut Cursor) -> Parse<Region> {
        let wanted = || message!("tir-a-region-kind");
        let kind = line.require(|token| RegionKind::from_name(token.text), wanted)?;

        Ok(self.function.region(RegionData { name: line.name()?, kind }))
    }

    pub fn block(&self, line: &mut Cursor) -> Parse<Block> {
        let name = line.word(|| message!("tir-a-label"))?;
        let unknown = || error(line.previous_span(), message!("tir-no-block", name = name));

        self.blocks.get(name).copied().map_or_else(unknown, Ok)
    }

    pub fn operand(&mut self, line: &mut Cursor) -> Parse<Value> {
        if let Some(scalar) = line.scalar() {
            return Ok(self.function.constant(scalar));
        }
        if line.eat("@") {
            return Ok(self.function.address(line.name()?));
        }

        let name = line.word(|| message!("tir-an-operand"))?;
        let unknown = || error(line.previous_span(), message!("tir-no-value", name = name));

        self.values.get(name).copied().map_or_else(unknown, Ok)
    }

    fn further_operands(&mut self, mut values: Vec<Value>, line: &mut Cursor) -> Parse<Vec<Value>> {
        while line.eat(",") {
            values.push(self.operand(line)?);
        }
        Ok(values)
    }

    fn parenthesised(&mut self, line: &mut Cursor) -> Parse<Vec<Value>> {
        line.expect("(")?;
        line.list(")", |line| self.operand(line))
    }
}

/// An operation that is followed by nothing but its operands.
fn plain_op(mnemonic: &str, line: &mut Cursor) -> Parse<Op> {
    let op = match mnemonic {
        "return" => Some(Op::Return),
        "unreachable" => Some(Op::Unreachable),
        "check" => {
            let wanted = || message!("tir-a-check");
            Some(Op::Check(line.require(|token| Check::from_name(token.text), wanted)?))
        }
        "phi" => return error(line.span(), message!("tir-misplaced-phi")),
        _ => (UnaryOp::from_name(mnemonic).map(Op::Unary))
            .or(BinaryOp::from_name(mnemonic).map(Op::Binary))
            .or(Comparison::from_name(mnemonic).map(Op::Compare))
            .or(Conversion::from_name(mnemonic).map(Op::Convert)),
    };

    op.map_or_else(|| error(line.previous_span(), message!("tir-no-op", name = mnemonic)), Ok)
}

fn declared<Id: Copy>(
    table: &HashMap<Local, Id>,
    line: &mut Cursor,
    unknown: fn(&Local) -> Message,
) -> Parse<Id> {
    let local = line.local()?;

    table.get(&local).copied().map_or_else(|| error(line.previous_span(), unknown(&local)), Ok)
}
