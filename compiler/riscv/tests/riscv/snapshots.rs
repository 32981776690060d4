//! The text that comes out for small functions, to be read and judged.

use insta::assert_snapshot;
use strata_mir::Op;

use crate::convention::FIBONACCI;
use crate::harness::{CONFIGURATIONS, OPTIMISED, assembly, compile, parse};

#[test]
fn muladd_is_three_instructions() {
    let text = assembly(
        "fn @muladd(v0: i32, v1: i32, v2: i32) -> i32 {
        b0:
          v3: i32 = mul v0, v1
          v4: i32 = add v3, v2
          return v4
        }",
        OPTIMISED,
    );
    let mnemonics: Vec<_> =
        text.lines().skip(2).filter_map(|line| line.split_whitespace().next()).collect();

    assert_eq!(mnemonics, ["mulw", "addw", "ret"]);
}

const SCALE: &str = "
    global @total = zeros 8

    fn @scale(v0: ptr, v1: ptr, v2: i32) {
      variable i: Int
    b0:
      jump b1
    b1:
      v3: i32 = phi(b0: 0, b2: v11)
      bind i, v3
      v4: bool = lt v3, 5000
      branch v4, b2, b3
    b2:
      check bounds v3, v2
      v5: ptr = element v0, v3 * 8
      v6: f64 = load [v5] element numbers
      v7: f64 = mul v6, 1.5
      v8: ptr = element v1, v3 * 8
      store [v8] element numbers, v7
      v9: ptr = element v1, 2 * 8
      store [v9] element numbers, 0.0
      store [@total] field total, v7
      v11: i32 = add v3, 1
      bind i, v11
      jump b1
    b3:
      return
    }";

#[test]
fn a_loop_keeps_only_what_changes() {
    assert_snapshot!(assembly(SCALE, OPTIMISED));
}

#[test]
fn binds_do_not_change_the_code() {
    let unbound: Vec<_> = SCALE.lines().filter(|line| !line.contains("bind")).collect();

    for options in CONFIGURATIONS {
        assert_eq!(assembly(SCALE, options), assembly(&unbound.join("\n"), options));
    }
}

#[test]
fn a_path_with_no_call_has_no_frame() {
    let text = assembly(FIBONACCI, OPTIMISED);
    let mnemonics = ["blt", "bge", "sp, sp", "call", "ret"];
    let outline: Vec<_> = (text.lines())
        .filter_map(|line| mnemonics.into_iter().find(|mnemonic| line.contains(mnemonic)))
        .collect();

    assert_eq!(outline, ["blt", "sp, sp", "call", "call", "sp, sp", "ret", "ret"], "{text}");
}

#[test]
fn an_absorbed_comparison_is_remembered_by_each_copy_of_its_branch() {
    let function = compile(&parse(SCALE).functions[0], OPTIMISED);
    let branches = function.order.iter().filter(|&&block| function[block].edges.len() == 2);

    let parents: Vec<_> = branches
        .map(|&block| {
            let branch = function.terminator(block).into();
            let merged = function.provenance.merged.iter().find(|&&(node, _)| node == branch);

            merged.and_then(|(_, origin)| origin.parent)
        })
        .collect();

    assert_eq!(parents, [Some(4), Some(4)]);
}

#[test]
fn objects_slots_and_data() {
    let text = r#"
        data @"Point::origin" = 0, 0, @greeting, 0.5
        data @greeting = 2, "hi"

        fn @Point::new(v0: i32) -> ptr {
          slot x: i32
        b0:
          write x, v0
          v1: i32 = read x
          v2: ptr = new Point(v1, 0, @greeting)
          return v2

        layout Point, 16 bytes
          +0: i32 field Point.x
          +4: i32 field Point.y
          +8: ptr field Point.name
        }"#;

    assert_snapshot!(assembly(text, OPTIMISED));
}

/// The base case calls once, and the other path keeps a value across the calls of a loop.
const UNEVEN: &str = "
    fn @uneven(v0: i32) -> i32 {
    b0:
      v1: bool = lt v0, 2
      branch v1, b1, b2
    b1:
      v2: i32 = call @uneven(7)
      return v2
    b2:
      v3: i32 = call @uneven(v0)
      jump b3
    b3:
      v4: i32 = phi(b2: v3, b3: v5)
      v5: i32 = call @uneven(v4)
      v6: bool = lt v5, v3
      branch v6, b3, b4
    b4:
      return v5
    }";

#[test]
fn a_path_saves_only_the_registers_that_it_uses() {
    let text = assembly(UNEVEN, OPTIMISED);

    assert_eq!(text.matches("ld      ra").count(), 2, "{text}");
    assert_eq!(text.matches("ld      s0").count(), 1, "{text}");
}

#[test]
fn an_argument_that_is_still_in_its_register_is_not_copied_back() {
    let text = assembly(UNEVEN, OPTIMISED);

    assert!(text.contains("mv      s0, a0") && !text.contains("mv      a0, s0"), "{text}");
}

#[test]
fn a_rare_call_in_a_loop_adds_no_moves_to_the_common_path() {
    let text = "
        global @first = zeros 8
        global @second = zeros 8
        global @third = zeros 8

        fn @search(v0: i32) {
        b0:
          jump b1
        b1:
          v1: i32 = phi(b0: 0, b5: v9)
          v2: i32 = load [@first] field first
          v3: bool = lt v2, v1
          branch v3, b2, b5
        b2:
          v4: i32 = load [@second] field second
          v5: bool = lt v4, v1
          branch v5, b3, b5
        b3:
          v6: bool = lt v4, v2
          branch v6, b6, b5
        b6:
          v7: bool = lt v4, v0
          branch v7, b4, b5
        b4:
          call @search(v1)
          store [@third] field third, v1
          jump b5
        b5:
          v9: i32 = add v1, 1
          v10: bool = lt v9, v0
          branch v10, b1, b7
        b7:
          return
        }";
    let function = compile(&parse(text).functions[0], OPTIMISED);
    let common = function.order.iter().filter(|&&block| function[block].frequency > 2.0);

    for node in common.flat_map(|&block| function.code(block)) {
        assert!(
            !matches!(function[node].op, Op::Copy | Op::Spill | Op::Reload),
            "{}",
            assembly(text, OPTIMISED)
        );
    }
}
