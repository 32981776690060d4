//! That allocations are right, and that they are good.

use strata_base::{Journal, Listing};
use strata_mir::*;

use crate::generate::random_function;
use crate::toy::{
    Builder, TOY, allocated, allocated_with, each_allocator, looping, register, text,
};

const LIMITS: [Option<usize>; 5] = [Some(3), Some(4), Some(5), Some(6), None];

#[test]
fn random_functions_pass_the_checker_and_keep_to_the_limit() {
    for seed in 0..300 {
        let before = random_function(seed, 1 + seed as usize % 16);

        for options in LIMITS.into_iter().flat_map(each_allocator) {
            let after = allocated_with(&before, options);

            for node in after.order.iter().flat_map(|&block| after.code(block)) {
                if let Some(Register::Virtual(value)) = after.virtual_operands[node].result
                    && let Some(Register::Physical(id)) = after[node].result
                {
                    let allowed = options.registers(&TOY, after.registers[value]);

                    assert!(allowed.len() <= options.register_limit.unwrap_or(usize::MAX));
                    assert!(allowed.contains(&id) || TOY.scratch.contains(&id));
                }
            }
        }
    }
}

/// This is long enough to use up the budget for exact liveness.
#[test]
fn a_long_function_with_many_far_reaching_values_passes_the_checker() {
    for options in each_allocator(Some(4)) {
        allocated_with(&random_function(1, 500), options);
    }
}

#[test]
fn binds_do_not_affect_the_code() {
    for seed in 0..50 {
        let with_binds = random_function(seed, 10);
        let mut without = with_binds.clone();

        for &block in &with_binds.order {
            without[block].instructions = with_binds.code(block).collect();
        }

        for options in each_allocator(Some(4)) {
            let code = |function| text(&allocated_with(function, options));

            assert_eq!(code(&with_binds), code(&without));
        }
    }
}

#[test]
fn recording_gives_the_same_code_and_a_sentence_for_each_step() {
    for (seed, options) in
        (0..20).flat_map(|seed| std::iter::repeat(seed).zip(each_allocator(Some(4))))
    {
        let before = random_function(seed, 10);
        let (mut quiet, mut recorded) = (before.clone(), before.clone());
        let (mut off, mut on) = (Journal::off(), Journal::recording());

        allocate(&mut quiet, &TOY, options, &mut off);
        allocate(&mut recorded, &TOY, options, &mut on);
        assert_eq!(text(&quiet), text(&recorded));
        assert_eq!(off.changes, on.notes.len());

        let reasons: Vec<_> = match options.allocator {
            Allocator::LinearScan => {
                let steps = trace(&before, &TOY, options).steps;

                assert!(steps.is_sorted_by_key(|(step, _)| step.position));
                steps.into_iter().map(|(_, reason)| reason).collect()
            }
            Allocator::GraphColouring => {
                let rounds = trace_colouring(&before, &TOY, options).into_iter();

                rounds.flat_map(|round| round.steps).map(|(_, reason)| reason).collect()
            }
        };

        assert!(reasons.iter().eq(on.notes.iter().map(|note| &note.reason)));
        assert!(reasons.iter().all(|reason| strata_wording::word(reason).starts_with("`%")));
    }
}

#[test]
fn every_printed_line_is_marked() {
    let before = random_function(3, 10);

    for function in [&allocated(&before, Some(3)), &before] {
        let mut listing = Listing::new();
        print(function, &TOY, &mut listing);

        let marked = listing.marks.iter().map(|mark| &listing.text[mark.span.range()]);
        assert!(marked.eq(listing.text.lines().map(str::trim_start)));
    }
}

/// How many instructions of a kind there are at a loop depth.
fn count(function: &Function, loop_depth: u32, op: Op) -> usize {
    let blocks = function.order.iter().filter(|&&block| function[block].loop_depth == loop_depth);

    blocks.flat_map(|&block| function.code(block)).filter(|&node| function[node].op == op).count()
}

#[test]
fn copies_and_phis_vanish() {
    let before = looping(|code, [sum, index]| [code.int(&[sum, index]), code.int(&[index])]);

    assert_eq!(
        text(&before),
        "\
fn f
b0:
  %0 = copy a0
  %1 = copy a1
  jump b1
b1:  # loop depth 1
  %2 = phi [b0: %0], [b1: %4]
  %3 = phi [b0: %1], [b1: %5]
  %4 = op %2, %3
  %5 = op %3
  %6 = op %4, %5
  branch %6 -> b1, else b2
b2:
  a0 = copy %4
  return a0
"
    );
    assert_eq!(
        text(&allocated(&before, None)),
        "\
fn f
b0:
  jump b1
b1:  # loop depth 1
  a0 = op a0, a1  # %4
  a1 = op a1  # %5
  t0 = op a0, a1  # %6
  branch t0 -> b1, else b2
b2:
  return a0
"
    );
}

#[test]
fn a_move_on_a_back_edge_adds_no_jump() {
    let before = looping(|code, [first, second]| {
        let (next, other) = (code.int(&[second]), code.int(&[first]));
        [code.int(&[next, second, other]), next]
    });
    let after = allocated(&before, None);

    assert_eq!(
        (count(&after, 1, Op::Copy), count(&after, 1, Op::Jump)),
        (1, 0),
        "{}",
        text(&after)
    );
}

#[test]
fn a_value_that_crosses_a_call_in_a_loop_gets_a_saved_register() {
    let before = looping(|code, [sum, index]| {
        let result = code.call(None, &[]);
        [code.int(&[sum, result]), code.int(&[index])]
    });
    let after = allocated(&before, None);

    assert!(after.slots.is_empty() && count(&after, 1, Op::Copy) == 0, "{}", text(&after));
}

#[test]
fn values_that_only_pass_through_a_loop_are_spilled_outside_it() {
    let mut code = Builder::new();
    let (header, exit) = (code.new_block(1, 10.0), code.new_block(0, 1.0));
    let [step, start, first, second] = [(); 4].map(|()| code.int(&[]));
    let index = code.parameter(header, Class::Integer);

    code.jump(header, &[start]);
    code.enter(header);
    let next = code.int(&[index, step]);
    let (left, right) = (code.int(&[next]), code.int(&[next]));
    code.branch(&[left, right], [(header, &[next]), (exit, &[])]);
    code.enter(exit);
    let result = code.int(&[first, second]);
    code.leave(result);

    let after = allocated(&code.function, Some(4));
    let counts = |depth| [Op::Spill, Op::Reload, Op::Copy].map(|op| count(&after, depth, op));

    assert_eq!(counts(1), [0, 0, 0], "{}", text(&after));
    assert_eq!(counts(0)[..2], [2, 2], "{}", text(&after));
}

#[test]
fn a_rare_call_bears_the_cost_of_the_values_that_cross_it() {
    let before = looping(|code, [sum, index]| {
        let (rare, join) = (code.new_block(2, 0.01), code.new_block(1, 10.0));

        code.branch(&[sum, index], [(rare, &[]), (join, &[])]);
        code.enter(rare);
        code.call(None, &[]);
        code.jump(join, &[]);
        code.enter(join);
        [code.int(&[sum]), code.int(&[index])]
    });
    let after = allocated(&before, None);
    let counts = |depth| [Op::Spill, Op::Reload, Op::Copy].map(|op| count(&after, depth, op));

    assert_eq!([counts(0), counts(1), counts(2)], [[0; 3], [0; 3], [2, 2, 0]], "{}", text(&after));
}

#[test]
fn a_value_is_stored_once_and_a_constant_never() {
    let mut code = Builder::new();
    let mut values = vec![code.constant(Class::Integer, 7)];
    values.extend([(); 4].map(|()| code.int(&[])));

    for _ in 0..3 {
        code.call(None, &[]);

        for &value in &values {
            code.int(&[value]);
        }
    }
    code.leave(register("zero"));

    let after = allocated(&code.function, Some(3));
    let spills = after.code(after.entry()).filter(|&node| after[node].op == Op::Spill);
    let mut stored: Vec<_> =
        spills.map(|node| after.virtual_operands[node].result.unwrap()).collect();
    let stores = stored.len();
    stored.sort_by_key(|value| value.as_virtual());
    stored.dedup();

    assert!(
        stores >= 3 && stored.len() == stores && !stored.contains(&values[0]),
        "{}",
        text(&after)
    );
}

#[test]
fn a_bind_names_the_place_of_a_live_value_and_keeps_the_name_of_a_dead_one() {
    let mut code = Builder::new();
    let bind = Op::Bind(Variable::from_u32(0));
    let argument = code.copy(register("a1"));
    let while_live = code.emit(bind, None, &[argument]);
    let result = code.int(&[argument]);
    let when_dead = code.emit(bind, None, &[argument]);
    code.leave(result);

    let after = allocated(&code.function, None);

    assert_eq!(after[while_live].arguments[..], [register("a1")]);
    assert_eq!(after[when_dead].arguments[..], []);
    assert_eq!(after.virtual_operands[when_dead].arguments[..], [argument]);
}

#[test]
fn a_path_that_returns_before_any_call_uses_no_saved_register() {
    let mut code = Builder::new();
    let (recursion, base) = (code.new_block(0, 0.7), code.new_block(0, 0.3));
    let argument = code.copy(register("a0"));

    code.branch(&[argument], [(base, &[]), (recursion, &[])]);
    code.enter(recursion);
    for _ in 0..4 {
        code.call(None, &[argument]);
    }
    code.leave(argument);
    code.enter(base);
    code.leave(argument);

    let after = allocated(&code.function, None);
    let lengths = [after.entry(), base].map(|block| after.code(block).count());

    assert!(lengths == [1, 1] && text(&after).contains("s0 = copy a0"), "{}", text(&after));
}

#[test]
fn a_value_that_is_spilled_for_a_call_is_not_moved_first() {
    let mut code = Builder::new();
    let (recursion, join) = (code.new_block(0, 0.5), code.new_block(0, 1.0));
    let (argument, result) = (code.copy(register("a0")), code.parameter(join, Class::Integer));

    code.branch(&[argument], [(join, &[argument]), (recursion, &[])]);
    code.enter(recursion);
    let halves = [(); 2].map(|()| {
        let smaller = code.int(&[argument]);
        code.call(None, &[smaller])
    });
    let sum = code.int(&halves);
    code.jump(join, &[sum]);
    code.enter(join);
    code.leave(result);

    let after = allocated(&code.function, None);
    let counts = [Op::Spill, Op::Reload, Op::Copy].map(|op| count(&after, 0, op));

    assert_eq!(counts, [2, 2, 0], "{}", text(&after));
}

#[test]
fn spill_slots_are_used_again() {
    let after = allocated(&random_function(2, 40), Some(3));
    let code = after.order.iter().flat_map(|&block| after.code(block));
    let spills = code.filter(|&node| after[node].op == Op::Spill).count();

    assert!(2 * after.slots.len() < spills, "{} slots for {spills} spills", after.slots.len());
}
