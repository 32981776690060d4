//! The verifier notices each kind of damage.

use std::sync::Arc;

use strata_hir::{Expr, ExprKind, Function, Type};

const SOURCE: &str = "
enum E { A; B }
fn f(e: E, n: Int) -> Int {
  let mut total = n + 1
  while total < 9 { total = 9 }
  match (e, n) { (A, 0) => total, _ => 2 }
}";

fn assert_caught(fault: &str, damage: impl Fn(&mut Function)) {
    let mut program = crate::program(SOURCE);
    damage(Arc::make_mut(&mut program.functions["f"]));

    let report = strata_hir::verify(&program).unwrap_err();
    assert!(report.contains(fault), "{report}");
}

fn each_node(damage: impl Fn(&mut Expr)) -> impl Fn(&mut Function) {
    move |function| function.expressions.values_mut().for_each(&damage)
}

#[test]
fn damaged_nodes_are_caught() {
    assert_caught("no origin", each_node(|node| node.origin.parent = None));

    assert_caught(
        "two parents",
        each_node(|node| {
            if let ExprKind::Binary { left, right, .. } = &mut node.kind {
                *right = *left;
            }
        }),
    );

    assert_caught(
        "has a gap",
        each_node(|node| {
            if let ExprKind::Switch { default, .. } = &mut node.kind {
                *default = None;
            }
        }),
    );

    assert_caught(
        "cannot reach its join",
        each_node(|node| {
            if let ExprKind::Joins { joins, .. } = &mut node.kind {
                joins.clear();
            }
        }),
    );

    assert_caught(
        "no loop",
        each_node(|node| {
            if let ExprKind::Scalar(_) = node.kind {
                node.kind = ExprKind::Break;
            }
        }),
    );
}

#[test]
fn damaged_headers_and_variables_are_caught() {
    assert_caught("expected `Bool`", |function| function.result = Type::Bool);
    assert_caught("out of scope", |function| function.parameters.clear());
    assert_caught("bound twice", |function| function.parameters.push(function.parameters[0]));

    assert_caught("immutable", |function| {
        function.variables.values_mut().for_each(|variable| variable.is_mutable = false);
    });
}
