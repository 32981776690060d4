//! Every operation on edge operands, held in registers and written as constants, against the
//! definitions in `strata_base::arithmetic`.

use std::fmt::Write;

use strata_base::arithmetic::Type::{self, *};
use strata_base::arithmetic::{BinaryOp, Comparison, Conversion, Scalar, UnaryOp};

use crate::harness::{output, with_entry};

fn edge_values(ty: Type) -> Vec<Scalar> {
    let small = [0, 1, -1, 2, 33, 2047, 2048, -2048, -2049, i32::MAX.into(), i32::MIN.into()];
    let large = [1 << 40, 0x1234_5678_9abc_def1, i64::MAX, i64::MIN];
    let floats = [0.0, -0.0, 1.5, -2.75, 3e9, -1e19, f64::INFINITY, f64::NAN];

    match ty {
        Bool => vec![false.into(), true.into()],
        I32 => small.map(|bits| Scalar::new(ty, bits)).into(),
        I64 | Ptr => small.into_iter().chain(large).map(|bits| Scalar::new(ty, bits)).collect(),
        F32 | F64 => floats.map(|value| Scalar::rounded(ty, value)).into(),
    }
}

/// Small functions, each called once, and what each must give.
#[derive(Default)]
struct Cases {
    functions: String,
    calls: String,
    expected: Vec<(String, i64)>,
}

impl Cases {
    /// `code` leaves a value in `result`. In it `$0` and `$1` stand for the operands, which are
    /// tried both as parameters and, one at a time, as constants.
    fn add(&mut self, code: &str, operands: &[Scalar], expected: Scalar) {
        let widen = match expected.ty() {
            Bool => "wide: i64 = zext result",
            I32 => "wide: i64 = sext result",
            F32 => "bits: i32 = bitcast result\nwide: i64 = sext bits",
            F64 => "wide: i64 = bitcast result",
            I64 | Ptr => "wide: i64 = or result, result",
        };

        for constant in 0..=operands.len() {
            let (mut code, mut parameters, mut arguments) = (code.to_owned(), vec![], vec![]);

            for (index, operand) in operands.iter().enumerate() {
                let spelling =
                    if index == constant { operand.to_string() } else { format!("p{index}") };

                code = code.replace(&format!("${index}"), &spelling);
                parameters.push(format!("p{index}: {}", operand.ty()));
                arguments.push(operand.to_string());
            }

            let (number, parameters, arguments) =
                (self.expected.len(), parameters.join(", "), arguments.join(", "));
            let body = format!("b0:\n{code}\n{widen}\ntailcall @show(wide)");

            writeln!(self.functions, "fn @case{number}({parameters}) {{\n{body}\n}}").unwrap();
            writeln!(self.calls, "call @case{number}({arguments})").unwrap();
            self.expected.push((format!("{code} with {arguments}"), expected.signed()));
        }
    }

    fn check(self) {
        let lines = output(&(with_entry(&self.calls) + &self.functions));

        assert_eq!(lines.len(), self.expected.len());
        for (line, (case, expected)) in lines.iter().zip(self.expected) {
            assert_eq!(*line, expected.to_string(), "{case}");
        }
    }
}

fn pairs(left: Type, right: Type) -> impl Iterator<Item = [Scalar; 2]> {
    edge_values(left)
        .into_iter()
        .flat_map(move |a| edge_values(right).into_iter().map(move |b| [a, b]))
}

#[test]
fn binary_operations() {
    use BinaryOp::*;

    for &op in BinaryOp::ALL {
        let mut cases = Cases::default();
        let types: &[Type] = match op {
            Add | Subtract | Multiply | Divide => &[I32, I64, F32, F64],
            And | Or | Xor => &[Bool, I32, I64],
            MultiplyHigh | MultiplyHighUnsigned => &[I64],
            _ => &[I32, I64],
        };

        for &ty in types {
            for [a, b] in pairs(ty, if op.is_shift() { I32 } else { ty }) {
                cases.add(&format!("result: {ty} = {op} $0, $1"), &[a, b], op.evaluate(a, b));
            }
        }
        cases.check();
    }
}

#[test]
fn comparisons_as_values_and_as_branches() {
    for (index, &test) in Comparison::ALL.iter().enumerate() {
        let mut cases = Cases::default();
        let types: &[Type] = if index < 6 { &[I32, I64, F32, F64] } else { &[I32, I64] };

        let branching = format!(
            "holds: bool = {test} $0, $1\nfails: bool = not holds\nbranch fails, b1, b2
            b1:\njump b2\nb2:\nresult: bool = phi(b0: true, b1: false)"
        );

        for [a, b] in types.iter().flat_map(|&ty| pairs(ty, ty)) {
            cases.add(
                &format!("result: bool = {test} $0, $1"),
                &[a, b],
                test.evaluate(a, b).into(),
            );
            cases.add(&branching, &[a, b], test.evaluate(a, b).into());
        }
        cases.check();
    }
}

#[test]
fn unary_operations() {
    let mut cases = Cases::default();

    for &op in UnaryOp::ALL {
        let types: &[Type] = match op {
            UnaryOp::Negate => &[I32, I64, F32, F64],
            UnaryOp::Not => &[Bool],
            UnaryOp::Absolute | UnaryOp::SquareRoot => &[F32, F64],
        };

        for value in types.iter().flat_map(|&ty| edge_values(ty)) {
            cases.add(&format!("result: {} = {op} $0", value.ty()), &[value], op.evaluate(value));
        }
    }
    cases.check();
}

#[test]
fn conversions() {
    use Conversion::*;

    let mut cases = Cases::default();

    for &conversion in Conversion::ALL {
        let types: &[(Type, Type)] = match conversion {
            SignExtend => &[(I32, I64)],
            ZeroExtend => &[(I32, I64), (Bool, I32), (Bool, I64)],
            Truncate => &[(I64, I32)],
            SignedToFloat | UnsignedToFloat => &[(I32, F32), (I32, F64), (I64, F32), (I64, F64)],
            FloatToSigned | FloatToUnsigned => &[(F32, I32), (F64, I32), (F32, I64), (F64, I64)],
            FloatToFloat => &[(F32, F64), (F64, F32)],
            Reinterpret => &[(I32, F32), (F32, I32), (I64, F64), (F64, I64)],
        };

        for &(from, to) in types {
            for value in edge_values(from) {
                cases.add(
                    &format!("result: {to} = {conversion} $0"),
                    &[value],
                    conversion.evaluate(value, to),
                );
            }
        }
    }
    cases.check();
}

#[test]
fn a_truncation_that_is_left_out_changes_no_result() {
    let mut cases = Cases::default();
    let truncate = |value| Conversion::Truncate.evaluate(value, I32);

    for value in edge_values(I64) {
        for op in BinaryOp::ALL.iter().filter(|op| !op.name().ends_with("mulh")) {
            let code = format!("low: i32 = trunc $0\nresult: i32 = {op} low, 7");

            cases.add(&code, &[value], op.evaluate(truncate(value), 7.into()));
        }

        for op in [BinaryOp::ShiftRight, BinaryOp::ShiftRightUnsigned] {
            for count in [31, 32, 33, 64] {
                let code = format!("high: i64 = {op} $0, {count}\nresult: i32 = trunc high");

                cases.add(&code, &[value], truncate(op.evaluate(value, count.into())));
            }
        }
    }
    cases.check();
}
