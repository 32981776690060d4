//! Operations on scalars.
//!
//! Where LLVM leaves a case undefined, a small helper decides it first. LLVM inlines the helper,
//! and drops any of its tests that a check has already made.

use strata_base::arithmetic::{BinaryOp, Comparison, Conversion, Scalar, Type, UnaryOp};
use strata_tir::Value;

use super::function::{Translator, put};
use super::spelling::{float, value_type};
use super::support::ATTRIBUTES;
use crate::program::{IntegerRange, bits, is_risky_division};
use crate::writer::comma_separated;

impl Translator<'_> {
    pub fn unary(&mut self, value: Value, op: UnaryOp, operand: Value) {
        let ty = self.function.type_of(value);
        let (spelled, operand) = (value_type(ty), self.operand(operand));

        match op {
            UnaryOp::Negate if ty.is_float() => put!(self, "%{value} = fneg {spelled} {operand}"),
            UnaryOp::Negate => put!(self, "%{value} = sub {spelled} 0, {operand}"),
            UnaryOp::Not => put!(self, "%{value} = xor i1 {operand}, true"),
            UnaryOp::Absolute | UnaryOp::SquareRoot => {
                let name = if op == UnaryOp::Absolute { "fabs" } else { "sqrt" };
                let intrinsic = format!("{spelled} @llvm.{name}.{ty}");

                self.support.declare_intrinsic(format!("declare {intrinsic}({spelled})"));
                put!(self, "%{value} = call {intrinsic}({spelled} {operand})");
            }
        }
    }

    pub fn binary(&mut self, value: Value, op: BinaryOp, left: Value, right: Value) {
        let ty = self.function.type_of(value);

        if is_risky_division(self.function, op, right) {
            return self.call_helper(value, op.name(), &division(op, ty));
        }
        if matches!(op, BinaryOp::MultiplyHigh | BinaryOp::MultiplyHighUnsigned) {
            return self.call_helper(value, op.name(), &multiply_high(op));
        }

        let right = match op.is_shift() {
            true => self.shift_count(value, right),
            false => self.operand(right),
        };
        put!(self, "%{value} = {} {}, {right}", mnemonic(op, ty), self.typed(left));
    }

    /// Only the low bits of a count matter, and LLVM wants it as wide as what is shifted.
    fn shift_count(&mut self, shift: Value, count: Value) -> String {
        let ty = self.function.type_of(shift);
        let mask = i64::from(bits(ty) - 1);

        if let Some(known) = self.function.as_constant(count) {
            return (known.signed() & mask).to_string();
        }

        put!(self, "%{shift}.count = and {}, {mask}", self.typed(count));
        if ty == Type::I32 {
            return format!("%{shift}.count");
        }

        put!(self, "%{shift}.wide = zext i32 %{shift}.count to i64");
        format!("%{shift}.wide")
    }

    pub fn compare(&mut self, value: Value, test: Comparison, left: Value, right: Value) {
        use Comparison::*;

        let ty = self.function.type_of(left);

        let predicate = match test {
            NotEqual if ty.is_float() => "fcmp une".into(),
            _ if ty.is_float() => format!("fcmp o{test}"),
            Less | LessOrEqual | Greater | GreaterOrEqual => {
                format!("icmp {}{test}", if ty == Type::Bool { 'u' } else { 's' })
            }
            _ => format!("icmp {test}"),
        };
        put!(self, "%{value} = {predicate} {}, {}", self.typed(left), self.operand(right));
    }

    pub fn convert(&mut self, value: Value, conversion: Conversion, operand: Value) {
        use Conversion::*;

        let (from, to) = (self.function.type_of(operand), self.function.type_of(value));
        let helper = format!("{conversion}.{from}");

        let mnemonic = match conversion {
            FloatToSigned | FloatToUnsigned => {
                return self.call_helper(value, &helper, &saturation(conversion, from, to));
            }
            Reinterpret if from.is_float() => {
                return self.call_helper(value, &helper, &float_bits(from, to));
            }
            SignExtend | ZeroExtend | Truncate | Reinterpret => conversion.name(),
            SignedToFloat => "sitofp",
            UnsignedToFloat => "uitofp",
            FloatToFloat if to == Type::F64 => "fpext",
            FloatToFloat => "fptrunc",
        };
        put!(self, "%{value} = {mnemonic} {} to {}", self.typed(operand), value_type(to));
    }

    /// Computes a node by a function of its operands, which the body knows as `%a` and `%b`.
    fn call_helper(&mut self, value: Value, name: &str, body: &str) {
        let node = &self.function[value];
        let ty = self.function.type_of(value);
        let helper = format!("{} @strata.{name}.{ty}", value_type(ty));

        let types = node.arguments.iter().map(|&it| value_type(self.function.type_of(it)));
        let parameters =
            comma_separated(types.zip(["a", "b"]).map(|(ty, it)| format!("{ty} %{it}")));
        let arguments = comma_separated(node.arguments.iter().map(|&it| self.typed(it)));

        self.support.define_helper(format!(
            "define internal {helper}({parameters}) alwaysinline {ATTRIBUTES} {{{body}\n}}"
        ));
        put!(self, "%{value} = call {helper}({arguments})");
    }
}

fn mnemonic(op: BinaryOp, ty: Type) -> String {
    match op {
        _ if ty.is_float() => format!("f{op}"),
        BinaryOp::Divide | BinaryOp::Remainder => format!("s{op}"),
        BinaryOp::ShiftRight => "ashr".into(),
        BinaryOp::ShiftRightUnsigned => "lshr".into(),
        _ => op.name().into(),
    }
}

fn division(op: BinaryOp, ty: Type) -> String {
    let is_quotient = matches!(op, BinaryOp::Divide | BinaryOp::DivideUnsigned);
    let is_signed = matches!(op, BinaryOp::Divide | BinaryOp::Remainder);
    let divide = mnemonic(op, ty);

    let by_zero = if is_quotient { "-1" } else { "%a" };
    let by_minus_one = if is_quotient { "sub i64 0, %a" } else { "and i64 0, %a" };
    let directly = format!("\n  %result = {divide} {ty} %a, %b\n  ret {ty} %result");

    let otherwise = match ty {
        _ if !is_signed => directly,
        // In 64 bits the least `i32` divided by -1 does not overflow, so there is nothing to test.
        Type::I32 => format!(
            "
  %wide.a = sext i32 %a to i64
  %wide.b = sext i32 %b to i64
  %wide = {divide} i64 %wide.a, %wide.b
  %result = trunc i64 %wide to i32
  ret i32 %result"
        ),
        _ => format!(
            "
  %is.minus.one = icmp eq i64 %b, -1
  br i1 %is.minus.one, label %minus.one, label %usual
minus.one:
  %wrapped = {by_minus_one}
  ret i64 %wrapped
usual:{directly}"
        ),
    };

    format!(
        "
  %is.zero = icmp eq {ty} %b, 0
  br i1 %is.zero, label %zero, label %nonzero
zero:
  ret {ty} {by_zero}
nonzero:{otherwise}"
    )
}

fn multiply_high(op: BinaryOp) -> String {
    let extend = if op == BinaryOp::MultiplyHigh { "sext" } else { "zext" };

    format!(
        "
  %wide.a = {extend} i64 %a to i128
  %wide.b = {extend} i64 %b to i128
  %product = mul i128 %wide.a, %wide.b
  %high = lshr i128 %product, 64
  %result = trunc i128 %high to i64
  ret i64 %result"
    )
}

fn saturation(conversion: Conversion, from: Type, to: Type) -> String {
    let range = IntegerRange::of(conversion, to);
    let (least, greatest) = (range.least.signed(), range.greatest.signed());
    let (floor, ceiling) = (float(range.floor), float(range.ceiling));

    let convert = if conversion == Conversion::FloatToSigned { "fptosi" } else { "fptoui" };
    let from = value_type(from);

    format!(
        "
  %is.high = fcmp uge {from} %a, {ceiling}
  %is.low = fcmp olt {from} %a, {floor}
  %converted = {convert} {from} %a to {to}
  %raised = select i1 %is.low, {to} {least}, {to} %converted
  %result = select i1 %is.high, {to} {greatest}, {to} %raised
  ret {to} %result"
    )
}

fn float_bits(from: Type, to: Type) -> String {
    let nan = Scalar::rounded(from, f64::NAN).signed();
    let from = value_type(from);

    format!(
        "
  %is.nan = fcmp uno {from} %a, %a
  %raw = bitcast {from} %a to {to}
  %result = select i1 %is.nan, {to} {nan}, {to} %raw
  ret {to} %result"
    )
}
