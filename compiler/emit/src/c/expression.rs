//! Values as C expressions.

use strata_base::arithmetic::{BinaryOp, Comparison, Conversion, Type, UnaryOp};
use strata_tir::{Callee, Op, Region, Value};

use super::function::Translator;
use super::helpers::{self, ELEMENT_AT};
use super::records::CODE;
use super::spelling::{constant, declarator, prototype, type_name, unsigned_type};
use crate::program::is_risky_division;
use crate::writer::{comma_separated, marked};

/// How tightly an expression holds together. One infix operator inside another is always bracketed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    Infix,
    Prefix,
    Postfix,
}

use Binding::{Infix, Postfix, Prefix};

type Expression = (Binding, String);

impl Translator<'_, '_> {
    /// A value, where any expression may stand.
    pub fn operand(&mut self, value: Value) -> String {
        self.operand_within(Infix, value)
    }

    pub fn operand_within(&mut self, least: Binding, value: Value) -> String {
        let (binding, text) = match self.function[value].op {
            Op::Constant(scalar) => {
                let text = constant(scalar);

                (if text.starts_with(['-', '(']) { Prefix } else { Postfix }, text)
            }
            Op::Address(symbol) => {
                (Prefix, format!("(void *)&{}", self.context.symbols.get(&self.function[symbol])))
            }
            _ if self.folding.is_folded(value) => {
                let (binding, text) = self.expression(value);

                (binding, marked(value, &text))
            }
            _ => (Postfix, value.to_string()),
        };

        if binding < least { format!("({text})") } else { text }
    }

    /// What an instruction that only computes or reads comes to.
    pub fn expression(&mut self, value: Value) -> Expression {
        let node = &self.function[value];
        let (ty, arguments) = (self.function.type_of(value), &node.arguments);

        match node.op {
            Op::Unary(op) => self.unary(value, op, arguments[0]),
            Op::Binary(op) => self.binary(value, op, arguments[0], arguments[1]),
            Op::Compare(test) => self.compare(test, arguments[0], arguments[1]),
            Op::Convert(conversion) => self.convert(value, conversion, arguments[0]),
            Op::ReadSlot(slot) => (Postfix, self.slots[slot].clone()),
            Op::Element { stride } => {
                let (start, index) = (self.operand(arguments[0]), self.operand(arguments[1]));

                (Postfix, self.element_at(&start, &index, stride))
            }
            Op::Load { region, offset } => {
                let place = self.place(ty, region, arguments[0], offset);

                (Prefix, if self.holds_code(region) { format!("(void *){place}") } else { place })
            }
            op => unreachable!("`{}` is a statement", op.mnemonic()),
        }
    }

    fn unary(&mut self, value: Value, op: UnaryOp, operand: Value) -> Expression {
        let ty = self.function.type_of(value);
        let suffix = if ty == Type::F32 { "f" } else { "" };

        match op {
            UnaryOp::Negate if ty.is_integer() => {
                (Postfix, self.call_helper(value, op.name(), &helpers::negation(ty)))
            }
            UnaryOp::Negate => (Prefix, format!("-{}", self.operand_within(Postfix, operand))),
            // It counts as loose because `!a == b` misleads.
            UnaryOp::Not => (Infix, format!("!{}", self.operand_within(Prefix, operand))),
            UnaryOp::Absolute => (Postfix, format!("fabs{suffix}({})", self.operand(operand))),
            UnaryOp::SquareRoot => (Postfix, format!("sqrt{suffix}({})", self.operand(operand))),
        }
    }

    fn binary(&mut self, value: Value, op: BinaryOp, left: Value, right: Value) -> Expression {
        use BinaryOp::*;

        let ty = self.function.type_of(value);

        let operator = match op {
            And if ty == Type::Bool => "&&",
            Or if ty == Type::Bool => "||",
            Xor if ty == Type::Bool => "!=",
            And | Or | Xor => helpers::operator(op),
            Divide | Remainder if !is_risky_division(self.function, op, right) => {
                helpers::operator(op)
            }
            _ if ty.is_float() => helpers::operator(op),
            _ => return (Postfix, self.call_helper(value, op.name(), &helpers::binary(op, ty))),
        };
        self.infix("", left, operator, right)
    }

    fn compare(&mut self, test: Comparison, left: Value, right: Value) -> Expression {
        use Comparison::*;

        let ty = self.function.type_of(left);

        let cast = match test {
            Equal | NotEqual => String::new(),
            Less | LessOrEqual | Greater | GreaterOrEqual => {
                if ty == Type::Ptr {
                    "(intptr_t)".into()
                } else {
                    String::new()
                }
            }
            _ => format!("({})", unsigned_type(ty)),
        };

        let operator = match test {
            Equal => "==",
            NotEqual => "!=",
            Less | LessUnsigned => "<",
            LessOrEqual | LessOrEqualUnsigned => "<=",
            Greater | GreaterUnsigned => ">",
            GreaterOrEqual | GreaterOrEqualUnsigned => ">=",
        };
        self.infix(&cast, left, operator, right)
    }

    fn infix(&mut self, cast: &str, left: Value, operator: &str, right: Value) -> Expression {
        let [left, right] = [left, right].map(|operand| self.operand_within(Prefix, operand));

        (Infix, format!("{cast}{left} {operator} {cast}{right}"))
    }

    fn convert(&mut self, value: Value, conversion: Conversion, operand: Value) -> Expression {
        use Conversion::*;

        let (from, to) = (self.function.type_of(operand), self.function.type_of(value));
        let helper = format!("{conversion}_{from}");

        let first = match conversion {
            FloatToSigned | FloatToUnsigned => {
                return (
                    Postfix,
                    self.call_helper(value, &helper, &helpers::saturation(conversion, to)),
                );
            }
            Reinterpret => {
                return (
                    Postfix,
                    self.call_helper(value, &helper, &helpers::reinterpretation(from, to)),
                );
            }
            ZeroExtend | UnsignedToFloat if from.is_integer() => {
                format!("({})", unsigned_type(from))
            }
            _ => String::new(),
        };
        (Prefix, format!("({}){first}{}", type_name(to), self.operand_within(Prefix, operand)))
    }

    /// Does a node's work by a function of its operands.
    pub fn call_helper(&mut self, value: Value, operation: &str, body: &str) -> String {
        let (function, node) = (self.function, &self.function[value]);
        let name =
            format!("{operation}_{}", node.ty.unwrap_or(function.type_of(node.arguments[0])));

        let parameters = node.arguments.iter().zip(["a", "b"]);
        let parameters = parameters.map(|(&it, name)| declarator(function.type_of(it), name));
        let head = declarator(node.ty, &prototype(&name, parameters));

        self.context.helpers.insert(format!("static inline {head} {{\n    {body}\n}}"));
        format!("{name}({})", self.arguments(&node.arguments))
    }

    pub fn call(&mut self, callee: Callee, arguments: &[Value], result: Option<Type>) -> String {
        let (code, arguments) = match callee {
            Callee::Function(symbol) => {
                (self.context.symbols.get(&self.function[symbol]), arguments)
            }
            Callee::Builtin(builtin) => {
                self.context.builtins.insert(builtin);
                (builtin.to_string(), arguments)
            }
            Callee::Indirect => {
                let types =
                    arguments[1..].iter().map(|&it| type_name(self.function.type_of(it)).into());
                let pointer_type = declarator(result, &prototype("(*)", types));

                (format!("(({pointer_type}){})", self.code(arguments[0])), &arguments[1..])
            }
        };

        format!("{code}({})", self.arguments(arguments))
    }

    /// A code address, left as a function pointer if it is one already.
    pub fn code(&mut self, value: Value) -> String {
        let node = &self.function[value];

        match node.op {
            Op::Address(symbol) => format!("&{}", self.context.symbols.get(&self.function[symbol])),
            Op::Load { region, offset } if self.folding.is_folded(value) => {
                marked(value, &self.place(Type::Ptr, region, node.arguments[0], offset))
            }
            _ => self.operand_within(Prefix, value),
        }
    }

    fn arguments(&mut self, values: &[Value]) -> String {
        comma_separated(values.iter().map(|&value| self.operand(value)))
    }

    pub fn holds_code(&self, region: Region) -> bool {
        self.function[region].name == CODE
            && self.context.records.member(CODE).is_some_and(|member| member.ty == Type::Ptr)
    }

    /// A cell of memory: a member, a variable, an array's element, or failing those an offset.
    pub fn place(&mut self, ty: Type, region: Region, pointer: Value, offset: i32) -> String {
        let (function, source) = (self.function, &self.function[pointer]);
        let cast = format!("({})", declarator(ty, "*"));

        if let Some(member) = self.context.records.member(&function[region].name) {
            let (record, name) = (member.record.clone(), member.name.clone());

            return format!(
                "((struct {record} *){})->{name}",
                self.operand_within(Prefix, pointer)
            );
        }

        match source.op {
            _ if offset != 0 => {
                let start = self.operand(pointer);

                format!("*{cast}{}", self.element_at(&start, &offset.to_string(), 1))
            }
            Op::Address(cell) if self.context.global_types.get(&function[cell]) == Some(&ty) => {
                self.context.symbols.get(&function[cell])
            }
            Op::Element { stride }
                if stride == ty.bytes()
                    && self.folding.is_folded(pointer)
                    && matches!(
                        function[source.arguments[0]].op,
                        Op::Load { .. } | Op::Call(_)
                    ) =>
            {
                let start = self.operand_within(Prefix, source.arguments[0]);

                marked(pointer, &format!("({cast}{start})[{}]", self.operand(source.arguments[1])))
            }
            _ => format!("*{cast}{}", self.operand_within(Prefix, pointer)),
        }
    }

    fn element_at(&mut self, start: &str, index: &str, stride: u32) -> String {
        self.context.helpers.insert(ELEMENT_AT.into());

        format!("element_at({start}, {index}, {stride})")
    }
}
