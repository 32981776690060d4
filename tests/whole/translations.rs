//! The C and the LLVM IR, built by clang, do what Strata's own code does.

use std::process::Output;

use rayon::prelude::*;
use strata_base::arithmetic::{BinaryOp, Comparison, Scalar, Type};
use strata_driver::{Language, Layer, Level, Status};
use strata_tests::generator::{INPUT, generate};
use strata_tests::{
    Case, checked, clang_assembly, compile, own_programs, run, run_on_host, run_under_qemu,
    suite_programs,
};

const LAYERS: [Layer; 2] = [Layer::C, Layer::Llvm];
const LEVELS: [Level; 2] = [Level::O0, Level::O2];

#[track_caller]
fn assert_right(case: &Case, output: &Output, how: &str) {
    assert!(output.status.success(), "{}, {how}: {output:?}", case.name);
    case.assert_printed(&String::from_utf8_lossy(&output.stdout), how);
}

/// Each translation prints and ends as the simulator does, whether or not clang optimises it.
fn assert_agrees(source: &str, language: Language, level: Level) {
    let compilation = compile(source, language, &checked(level));
    let expected = run(&compilation, INPUT);
    let status = if expected.status == Status::Exited(0) { 0 } else { 3 };

    for (layer, clang_level) in LAYERS.into_iter().flat_map(|layer| LEVELS.map(|it| (layer, it))) {
        let output = run_on_host(&compilation, layer, clang_level, INPUT);
        let printed = String::from_utf8_lossy(&output.stdout);
        let how = format!("{layer} at -O{level}, clang -O{clang_level}");

        for (line, wanted) in printed.lines().zip(expected.output.lines()) {
            assert_eq!(line, wanted, "{how}");
        }
        assert_eq!((&*printed, output.status.code()), (&*expected.output, Some(status)), "{how}");
    }
}

/// Only an optimising clang acts on the promises in the LLVM IR. The C has the sanitiser.
#[test]
fn programs_run_on_the_host() {
    let cases: Vec<_> = own_programs().into_iter().chain(suite_programs()).collect();

    cases.par_iter().for_each(|case| {
        for level in LEVELS {
            let compilation = compile(&case.source, Language::Mbt, &checked(level));

            for (layer, clang_level) in [(Layer::C, Level::O0), (Layer::Llvm, Level::O2)] {
                let output = run_on_host(&compilation, layer, clang_level, &case.input);

                assert_right(case, &output, &format!("{layer} at -O{level}"));
            }
        }
    });
}

#[test]
fn programs_run_on_riscv() {
    for case in own_programs() {
        let compilation = compile(&case.source, Language::Mbt, &checked(Level::O0));

        let [from_c, from_llvm] =
            LAYERS.map(|layer| clang_assembly(&compilation, layer, Level::O2));
        assert_right(&case, &run_under_qemu(&from_c, &case.input), "C under QEMU");
        assert_right(&case, &run_under_qemu(&from_llvm, &case.input), "LLVM under QEMU");

        let assembled = compile(&from_llvm, Language::Asm, &checked(Level::O0));
        case.assert_printed(&run(&assembled, &case.input).output, "LLVM in the simulator");
    }
}

#[test]
fn generated_programs_run_on_the_host() {
    (0..8).into_par_iter().for_each(|seed| {
        assert_agrees(&generate(seed).source, Language::Mbt, LEVELS[seed as usize % 2]);
    });
}

/// The comparison with clang is fair only while it can use what the types say.
#[test]
fn clang_is_told_enough_to_fold_across_stores_and_calls() {
    let source = "
        struct Cell { mut value: Int }
        let six = 6
        fn main {
          let cells = Array::make(read_int(), Cell::{ value: 0 })
          let numbers = Array::make(read_int(), 0)
          let cell = cells[read_int()]
          cell.value = 1000
          numbers[read_int()] = read_int()
          print_endline()
          print_int(cell.value + six * 7)
        }";

    let compilation = compile(source, Language::Mbt, &checked(Level::O0));
    let assembly = clang_assembly(&compilation, Layer::Llvm, Level::O2);

    assert!(assembly.contains("a0, 1042"), "{assembly}");
}

#[test]
fn a_trap_keeps_the_output_before_it() {
    for fault in ["[1, 2][n - 1]", "7 / n", "Array::make(n - 1, 0).length()"] {
        let source = format!("fn main {{ let n = 0; print_int(7); print_int({fault}) }}");

        assert_agrees(&source, Language::Mbt, Level::O0);
    }
}

#[test]
fn names_and_strings_stay_text() {
    assert_agrees(include_str!("translations/names.mbt"), Language::Mbt, Level::O0);
}

/// C's aliasing rules ask for this, and no sanitiser here checks them.
#[test]
fn precomputed_objects_are_declared_as_they_are_read() {
    let source = include_str!("translations/precomputed.mbt");
    let c = compile(source, Language::Mbt, &checked(Level::O2)).emit(Layer::C).unwrap();

    for declaration in [
        "struct Point mbt_let_corner_object0 =",
        "int32_t mbt_let_counts_object0[3] =",
        "{.header.tag = 1, ",
    ] {
        assert!(c.contains(declaration), "no `{declaration}` in:\n{c}");
    }
    assert!(!c.contains("_object0 {"), "{c}");

    assert_agrees(source, Language::Mbt, Level::O2);
}

#[test]
fn tir_that_lowering_never_makes_is_translated_too() {
    assert_agrees(include_str!("translations/unusual.tir"), Language::Tir, Level::O0);
}

#[test]
fn every_operation_agrees_on_edge_operands() {
    use Type::{Bool, F32, F64, I32, I64};

    let mut cases = Vec::new();
    let mut add = |operation: &str, operands: &[Type], result| {
        cases.push(exercise(cases.len(), operation, operands, result));
    };

    for (integer, float) in [(I32, F32), (I32, F64), (I64, F32), (I64, F64)] {
        ["itof", "utof"].iter().for_each(|op| add(op, &[integer], float));
        ["ftoi", "ftou"].iter().for_each(|op| add(op, &[float], integer));
    }

    for (integer, float, other_float) in [(I32, F32, F64), (I64, F64, F32)] {
        for &op in BinaryOp::ALL.iter().filter(|op| integer == I64 || !op.name().ends_with("mulh"))
        {
            add(op.name(), &[integer, if op.is_shift() { I32 } else { integer }], integer);
        }
        Comparison::ALL.iter().for_each(|test| add(test.name(), &[integer; 2], Bool));
        add("neg", &[integer], integer);
        add("zext", &[Bool], integer);

        BinaryOp::ALL[..4].iter().for_each(|op| add(op.name(), &[float; 2], float));
        Comparison::ALL[..6].iter().for_each(|test| add(test.name(), &[float; 2], Bool));
        ["neg", "abs", "sqrt"].iter().for_each(|op| add(op, &[float], float));
        add("ftof", &[float], other_float);
        add("bitcast", &[integer], float);
    }

    ["and", "or", "xor", "lt", "uge"].iter().for_each(|op| add(op, &[Bool; 2], Bool));
    ["sext", "zext"].iter().for_each(|op| add(op, &[I32], I64));
    add("trunc", &[I64], I32);
    add("not", &[Bool], Bool);

    let calls: String = (0..cases.len()).map(|index| format!("call @case{index}()\n")).collect();
    let tables = [Bool, I32, I64, F32, F64].map(edge_operands).concat();

    let source = format!("{tables}{}fn @<start>() {{\nb0:\n{calls}return\n}}", cases.concat());
    assert_agrees(&source, Language::Tir, Level::O0);
}

const EDGE_COUNT: usize = 12;

fn edge_operands(ty: Type) -> String {
    let integers: [i64; EDGE_COUNT] = [
        0,
        1,
        -1,
        -7,
        31,
        32,
        65,
        0x7fff_ffff,
        0x8000_0000,
        0x7fff_0000_ffff_0001,
        i64::MAX,
        i64::MIN,
    ];
    let power = |exponent| 2_f64.powi(exponent);
    let floats: [f64; EDGE_COUNT] = [
        0.0,
        -0.0,
        -0.5,
        -1.5,
        power(31),
        -power(31) - 1.0,
        power(32),
        power(63),
        power(64),
        1e300,
        f64::NEG_INFINITY,
        f64::NAN,
    ];

    let scalars = match ty.is_float() {
        true => floats.map(|it| Scalar::rounded(ty, it)),
        false => integers.map(|it| Scalar::new(ty, it)),
    };
    format!("data @edges.{ty} = {}\n", scalars.map(|it| it.to_string()).join(", "))
}

/// A function that prints the bits of an operation's result, for every choice of edge operands.
fn exercise(index: usize, operation: &str, operands: &[Type], result: Type) -> String {
    let load = |(&ty, (split, digit)): (&Type, (&str, u32))| {
        format!(
            "v{digit}0: i32 = {split} v0, {EDGE_COUNT}
             v{digit}1: ptr = element @edges.{ty}, v{digit}0 * {}
             v{digit}2: {ty} = load [v{digit}1] element {ty}\n",
            ty.bytes()
        )
    };
    let loads: String = operands.iter().zip([("rem", 1), ("div", 2)]).map(load).collect();
    let arguments = ["v12", "v22"][..operands.len()].join(", ");

    let print = match result {
        Type::Bool => "call minimbt_print_bool(v1)",
        Type::I32 => "call minimbt_print_int(v1)",
        Type::F32 => "v2: i32 = bitcast v1\ncall minimbt_print_int(v2)",
        Type::F64 => "v2: i64 = bitcast v1\ncall minimbt_print_int64(v2)",
        _ => "call minimbt_print_int64(v1)",
    };

    format!(
        "fn @case{index}() {{
         b0:
           call minimbt_print_int({index})
           jump b1
         b1:
           v0: i32 = phi(b0: 0, b1: v3)
           {loads}
           v1: {result} = {operation} {arguments}
           call minimbt_print_char(32)
           {print}
           v3: i32 = add v0, 1
           v4: bool = lt v3, {}
           branch v4, b1, b2
         b2:
           call minimbt_print_endline()
           return
         }}\n",
        EDGE_COUNT.pow(operands.len() as u32)
    )
}
