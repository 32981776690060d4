use strata_base::arithmetic::Scalar;
use strata_runtime::{Interrupt, Trap};
use strata_tir::Interpreter;

use crate::valid;

const HEAP_LIMIT: u64 = 1 << 20;

/// An interpreter that is about to call `@f`.
fn calling(text: &str, arguments: &[Scalar]) -> Interpreter {
    let module = valid(text);
    let mut interpreter = Interpreter::new(&module.functions, &module.data, HEAP_LIMIT).unwrap();

    interpreter.start("f", arguments).unwrap();
    interpreter
}

#[test]
fn phis_take_their_values_all_at_once() {
    let text = "fn @f() -> i32 {
        b0:
          jump b1
        b1:
          x: i32 = phi(b0: 1, b1: y)
          y: i32 = phi(b0: 20, b1: x)
          again: bool = lt x, y
          branch again, b1, b2
        b2:
          difference: i32 = sub x, y
          return difference
        }";
    let mut interpreter = calling(text, &[]);

    assert_eq!(interpreter.run(6), Ok(false));
    assert_eq!(interpreter.run(1), Ok(true));
    assert_eq!((interpreter.result, interpreter.steps), (Some(19.into()), 7));
}

#[test]
fn a_tail_call_reuses_its_frame() {
    let mut interpreter = calling("fn @f() {\nb0:\ntailcall @f()\n}", &[]);

    assert_eq!(interpreter.run(1000), Ok(false));
    assert_eq!(interpreter.calls().count(), 1);
}

#[test]
fn a_read_waits_for_input() {
    let mut interpreter = calling("fn @f() -> i32 {\nb0:\ntailcall minimbt_read_int()\n}", &[]);

    interpreter.runtime.console.give_input(b"4");
    assert_eq!(interpreter.run(9), Err(Interrupt::NeedsInput));

    interpreter.runtime.console.give_input(b"2\n");
    assert_eq!((interpreter.run(9), interpreter.result), (Ok(true), Some(42.into())));
}

#[test]
fn a_null_pointer_traps() {
    let cases = [
        ("x: i32 = load [null+4] field Point.y", Trap::BadAddress { address: 4 }),
        ("call *null()", Trap::BadJump { address: 0 }),
    ];

    for (instruction, trap) in cases {
        let text = format!("fn @f() {{\nb0:\n{instruction}\nreturn\n}}");

        assert_eq!(calling(&text, &[]).run(9), Err(trap.into()));
    }
}
