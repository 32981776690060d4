//! What is to be translated, and the facts about it that both languages need.

use strata_base::arithmetic::{BinaryOp, Conversion, Scalar, Type};
use strata_base::{HashMap, Name};
use strata_runtime::Builtin;
use strata_tir::{Data, Datum, Function, Op, RegionKind, ShapeData, Value};

/// A whole program, or some of its functions to be looked at.
pub struct Program<'a> {
    pub functions: Vec<&'a Function>,
    pub data: Vec<&'a Data>,
    /// Whether the code is just as lowering left it. Then every address that it computes is inside
    /// its object, and every slot is written before it is read. Other TIR promises neither.
    pub is_as_lowered: bool,
}

impl<'a> Program<'a> {
    /// The type of each top-level variable's cell, which TIR gives only as a number of bytes.
    pub(crate) fn global_types(&self) -> HashMap<&'a Name, Type> {
        let mut types = HashMap::default();

        for &function in &self.functions {
            for value in instructions(function) {
                let node = &function[value];

                if let Op::Store { region, offset: 0 } = node.op
                    && function[region].kind == RegionKind::Global
                    && let Op::Address(cell) = function[node.arguments[0]].op
                {
                    types.insert(&function[cell], function.type_of(node.arguments[1]));
                }
            }
        }
        types
    }
}

pub(crate) fn instructions(function: &Function) -> impl Iterator<Item = Value> + '_ {
    function.blocks().iter().flat_map(|&block| function.instructions(block))
}

/// The offset and type of each datum that is not a run of zeros.
pub(crate) fn typed_cells(data: &Data) -> impl Iterator<Item = (u64, Type, &Datum)> {
    let mut end = 0;

    data.contents.iter().filter_map(move |datum| {
        let offset = end;
        end += u64::from(datum.bytes());

        Some((offset, type_of_datum(datum)?, datum))
    })
}

pub(crate) fn type_of_datum(datum: &Datum) -> Option<Type> {
    match datum {
        Datum::Scalar(scalar) => Some(scalar.ty()),
        Datum::Address(_) => Some(Type::Ptr),
        Datum::Zeros(_) => None,
    }
}

pub(crate) fn allocator(shape: &ShapeData) -> Builtin {
    let holds_pointers = shape.fields.iter().any(|field| field.ty == Type::Ptr);

    if holds_pointers { Builtin::Malloc } else { Builtin::MallocData }
}

/// Whether it is an integer division that C and LLVM might leave undefined: by 0, or by -1.
pub(crate) fn is_risky_division(function: &Function, op: BinaryOp, divisor: Value) -> bool {
    use BinaryOp::*;

    matches!(op, Divide | DivideUnsigned | Remainder | RemainderUnsigned)
        && function.type_of(divisor).is_integer()
        && function.as_constant(divisor).is_none_or(|known| matches!(known.signed(), 0 | -1))
}

pub(crate) fn bits(ty: Type) -> u32 {
    ty.bytes() * 8
}

/// The results that a conversion from a float can have.
pub(crate) struct IntegerRange {
    pub least: Scalar,
    pub greatest: Scalar,
    /// The floats from `floor` up to but not including `ceiling` fit. Both are exact in an `f32`.
    pub floor: f64,
    pub ceiling: f64,
}

impl IntegerRange {
    pub fn of(conversion: Conversion, to: Type) -> IntegerRange {
        let half = (1_u64 << (bits(to) - 1)) as f64;
        let is_signed = conversion == Conversion::FloatToSigned;

        IntegerRange {
            least: conversion.evaluate(f64::NEG_INFINITY.into(), to),
            greatest: conversion.evaluate(f64::INFINITY.into(), to),
            floor: if is_signed { -half } else { 0.0 },
            ceiling: if is_signed { half } else { 2.0 * half },
        }
    }
}
