//! That the checker catches allocations that have been broken on purpose.

use strata_mir::*;

use crate::toy::{Builder, TOY, allocated, looping, register, text};

/// A loop that swaps two values and makes a call, which more values cross than there are registers.
fn original() -> Function {
    let mut code = Builder::new();
    let (header, exit) = (code.new_block(1, 10.0), code.new_block(0, 1.0));
    let [first, second, third] = [(); 3].map(|()| code.int(&[]));
    let [left, right] = [(); 2].map(|()| code.parameter(header, Class::Integer));
    let constant = code.constant(Class::Integer, 7);

    code.jump(header, &[first, second]);
    code.enter(header);
    let result = code.call(None, &[left, constant]);
    let condition = code.int(&[result, right, third]);
    code.branch(&[condition, constant], [(header, &[right, left]), (exit, &[])]);
    code.enter(exit);
    code.leave(left);
    code.function
}

/// Asserts that a change is caught at each instruction to which it applies, and that there is one.
fn assert_caught(change: impl Fn(&mut Function, Block, Node) -> bool) {
    let before = original();
    let mut tried = 0;

    for after in [Some(3), None].map(|limit| allocated(&before, limit)) {
        for &block in &after.order {
            for node in after.code(block) {
                let mut broken = after.clone();

                if change(&mut broken, block, node) {
                    assert!(
                        check_allocation(&before, &broken, &TOY).is_err(),
                        "{node}\n{}",
                        text(&broken)
                    );
                    tried += 1;
                }
            }
        }
    }
    assert!(tried > 0);
}

#[test]
fn a_missing_instruction() {
    assert_caught(|function, block, node| {
        function[block].instructions.retain(|&other| other != node);
        true
    });
}

#[test]
fn a_wrong_argument() {
    assert_caught(|function, _, node| {
        function[node].arguments.first_mut().map(|first| *first = register("zero")).is_some()
    });
}

#[test]
fn a_result_in_a_reserved_register() {
    assert_caught(|function, _, node| {
        function[node].result.as_mut().map(|result| *result = register("zero")).is_some()
    });
}

#[test]
fn a_wrong_slot_or_constant() {
    assert_caught(|function, _, node| {
        function[node].immediate = match function[node].immediate {
            Immediate::Slot(_) => Immediate::Slot(function.new_slot(SlotKind::Spill)),
            Immediate::Integer(number) => Immediate::Integer(number + 2),
            _ => return false,
        };
        true
    });
}

#[test]
fn a_value_left_in_a_register_that_a_call_overwrites() {
    let before = original();
    let mut after = allocated(&before, None);

    for instruction in after.nodes.values_mut() {
        for operand in instruction.arguments.iter_mut().chain(&mut instruction.result) {
            if *operand == register("s0") {
                *operand = register("t1");
            }
        }
    }
    assert!(check_allocation(&before, &after, &TOY).unwrap_err().contains("may not hold"));
}

#[test]
fn a_swap_that_is_made_as_two_plain_moves() {
    let before = looping(|_, [first, second]| [second, first]);
    let mut after = allocated(&before, None);

    let header = after.order.iter().copied().find(|&block| after[block].loop_depth == 1).unwrap();
    let copies: Vec<_> = after.code(header).filter(|&node| after[node].op == Op::Copy).collect();
    let [set_aside, _, bring_back] = copies[..] else { panic!("{}", text(&after)) };

    after[bring_back].arguments = after[set_aside].arguments.clone();
    assert!(check_allocation(&before, &after, &TOY).unwrap_err().contains("may not hold"));
}
