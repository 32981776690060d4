//! Algebraic rules against the definition of arithmetic, on edge and seeded operands.

use std::fmt::Write;

use fastrand::Rng;
use strata_base::arithmetic::{Scalar, Type};
use strata_opt::{Pass, optimise};
use strata_tir::Interpreter;

use crate::{load, valid, verify};

const SIGNED: &[&str] = &["add", "add", "sub", "sub", "mul", "div"];
const BITWISE: &[&str] = &["and", "or", "xor"];
const DIVISIONS: &[&str] = &["div", "rem", "udiv", "urem"];
const TESTS: &[&str] = &["eq", "ne", "eq", "ne", "lt", "le", "gt", "ge"];
const CONVERSIONS: &[(Type, &str, Type)] = {
    use Type::*;

    &[
        (Bool, "zext", I32),
        (Bool, "zext", I64),
        (I32, "sext", I64),
        (I32, "zext", I64),
        (I64, "trunc", I32),
        (I32, "itof", F32),
        (I32, "itof", F64),
        (I32, "utof", F64),
        (I64, "itof", F32),
        (I64, "utof", F64),
        (F32, "ftoi", I32),
        (F64, "ftoi", I32),
        (F64, "ftou", I32),
        (F32, "ftof", F64),
        (F64, "ftof", F32),
        (F64, "bitcast", I64),
        (I64, "bitcast", F64),
    ]
};

fn operand(random: &mut Rng, ty: Type) -> Scalar {
    let floats = [0.0, 1.0, 2.0, 0.5, 3.0, 0.1, 5e-324, 1e308, f64::INFINITY, f64::NAN];
    let sign = if random.bool() { 1 } else { -1 };
    let width = ty.bytes() * 8;

    if ty.is_float() {
        return Scalar::rounded(ty, random.choice(floats).unwrap() * sign as f64);
    }

    let magnitude = match random.u8(..6) {
        0..3 => random.i64(0..3),
        3 => (1_i64 << random.u32(..width)).wrapping_add(random.i64(-1..=1)),
        4 => (1_i64 << (width - 1)).wrapping_add(random.i64(-1..=1)),
        _ => random.i64(..) >> random.u32(..64),
    };
    Scalar::new(ty, magnitude.wrapping_mul(sign))
}

/// A few instructions, each of which uses the one before.
fn random_chain(random: &mut Rng, first: Type) -> String {
    let mut types = vec![first, first];
    let mut body = String::new();

    for _ in 0..random.usize(1..5) {
        let (last, ty) = (types.len() - 1, types[types.len() - 1]);
        let mut operands = [format!("v{last}"), operand(random, ty).to_string()];
        if random.bool() {
            let alike: Vec<_> = (0..=last).filter(|&index| types[index] == ty).collect();
            operands[1] = format!("v{}", random.choice(alike).unwrap());
        }
        random.shuffle(&mut operands);

        let both = operands.join(", ");
        let pick =
            |random: &mut Rng, ops: &[&str]| format!("{} {both}", random.choice(ops).unwrap());
        let (result, code) = match random.u8(..12) {
            0 | 1 => (Type::Bool, pick(random, TESTS)),
            2 | 3 => {
                let fitting: Vec<_> = CONVERSIONS.iter().filter(|it| it.0 == ty).collect();
                let (_, conversion, to) = random.choice(fitting).unwrap();
                (*to, format!("{conversion} v{last}"))
            }
            4..8 if ty == Type::Bool => (ty, format!("not v{last}")),
            _ if ty == Type::Bool => (ty, pick(random, BITWISE)),
            4 => (ty, format!("neg v{last}")),
            5 if ty.is_integer() => (ty, pick(random, BITWISE)),
            6 if ty.is_integer() => (ty, pick(random, DIVISIONS)),
            7 if ty.is_integer() => {
                let shift = random.choice(["shl", "shr", "ushr"]).unwrap();
                (ty, format!("{shift} v{last}, {}", random.i32(-2..40)))
            }
            _ => (ty, pick(random, SIGNED)),
        };

        writeln!(body, "v{}: {result} = {code}", last + 1).unwrap();
        types.push(result);
    }

    let (last, result) = (types.len() - 1, types[types.len() - 1]);
    format!("fn @f(v0: {first}, v1: {first}) -> {result} {{\nb0:\n{body}return v{last}\n}}")
}

fn evaluate(interpreter: &mut Interpreter, inputs: &[Scalar]) -> Scalar {
    interpreter.start("f", inputs).unwrap();
    interpreter.run(u64::MAX).unwrap();

    interpreter.result.unwrap()
}

/// Returns the rewritten function.
fn assert_same_results<const N: usize>(
    text: &str,
    inputs: impl Iterator<Item = [Scalar; N]>,
) -> String {
    let passes = ["algebra", "cheap-arithmetic"].map(|name| Pass::named(name).unwrap());
    let before = valid(text);
    let mut after = before.clone();
    optimise(&mut after, &passes, verify);

    let mut both = [&before, &after].map(load);

    for input in inputs {
        let [old, new] = both.each_mut().map(|it| evaluate(it, &input));
        assert_eq!(old, new, "on {input:?}:\n{before}\n{after}");
    }
    after.to_string()
}

#[test]
fn rules_keep_every_result() {
    for seed in 0..20_000 {
        let mut random = Rng::with_seed(seed);
        let ty = random.choice([Type::I32, Type::I32, Type::I64, Type::F32, Type::F64]).unwrap();
        let text = random_chain(&mut random, ty);

        assert_same_results(&text, (0..16).map(|_| [(); 2].map(|()| operand(&mut random, ty))));
    }
}

#[test]
fn division_by_a_constant_is_exact_and_divides_no_more() {
    let mut random = Rng::with_seed(0);

    for (ty, op) in DIVISIONS.iter().flat_map(|op| [(Type::I32, op), (Type::I64, op)]) {
        let seeded: Vec<i64> = (0..600).map(|_| operand(&mut random, ty).signed()).collect();

        for d in (-40..130).chain(seeded).filter(|&d| d != 0) {
            let c = Scalar::new(ty, d);
            let text =
                format!("fn @f(x: {ty}) -> {ty} {{\nb0:\nq: {ty} = {op} x, {c}\nreturn q\n}}");

            // An inexact reciprocal fails first beside the multiples that are furthest from zero.
            let top = 1_i128 << (ty.bytes() * 8 - 1);
            let ends = [0, top - 1, -top, 2 * top - 1, random.i64(..).into()];
            let multiples = ends.map(|end| [end, end - end % i128::from(d)]).concat();
            let near = multiples.into_iter().flat_map(|it| [it - 1, it, it + 1]);

            let after = assert_same_results(&text, near.map(|x| [Scalar::new(ty, x as i64)]));
            assert!(!after.contains(op), "{after}");
        }
    }
}
