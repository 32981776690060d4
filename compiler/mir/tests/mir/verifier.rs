//! That the verifier rejects functions that are not well formed.

use strata_mir::*;

use crate::toy::{Builder, TOY, register};

fn assert_rejected(fault: &str, build: impl FnOnce(&mut Builder)) {
    let mut code = Builder::new();
    build(&mut code);

    let found = verify(&code.function, &TOY).unwrap_err();
    assert!(found.contains(fault), "{found}");
}

#[test]
fn a_block_with_no_terminator() {
    assert_rejected("terminator", |code| _ = code.int(&[]));
}

#[test]
fn a_second_definition() {
    assert_rejected("defined twice", |code| {
        let value = code.int(&[]);
        code.emit(Op::Copy, Some(value), &[register("zero")]);
        code.leave(value);
    });
}

#[test]
fn a_use_that_its_definition_does_not_dominate() {
    assert_rejected("before it is defined", |code| {
        let (arm, join) = (code.new_block(0, 0.5), code.new_block(0, 1.0));

        code.branch(&[], [(arm, &[]), (join, &[])]);
        code.enter(arm);
        let value = code.int(&[]);
        code.jump(join, &[]);
        code.enter(join);
        code.leave(value);
    });
}

#[test]
fn an_argument_register_that_is_read_after_a_call() {
    assert_rejected("not set", |code| {
        code.call(None, &[]);
        code.leave(register("a1"));
    });
}

#[test]
fn an_edge_that_changes_a_class() {
    assert_rejected("class", |code| {
        let next = code.new_block(0, 1.0);

        code.parameter(next, Class::Float);
        code.jump(next, &[register("zero")]);
        code.enter(next);
        code.leave(register("zero"));
    });
}
