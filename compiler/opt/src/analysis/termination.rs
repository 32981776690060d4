//! Whether a function's loops are sure to end.
//!
//! A counter that moves by an odd step takes every value of its type in turn, even if it wraps. So
//! its loop ends if each turn tests it against a fixed bound, and some value fails that test.

use cranelift_entity::EntitySet;
use strata_base::arithmetic::{BinaryOp, Comparison, Scalar};
use strata_tir::analysis::{Dominators, Flow, Loop, Loops};
use strata_tir::{Block, Function, Op, Value};

pub fn loops_end(function: &Function) -> bool {
    let flow = Flow::new(function);

    // In a graph with no cycle, every edge leads forwards in reverse postorder.
    let mut passed = EntitySet::new();
    let mut backwards = Vec::new();
    for &block in flow.reverse_postorder() {
        passed.insert(block);
        backwards.extend(
            function.successors(block).filter(|&to| passed.contains(to)).map(|to| (block, to)),
        );
    }
    if backwards.is_empty() {
        return true;
    }

    let dominators = Dominators::new(&flow);
    let loops = Loops::new(&flow, &dominators);

    let is_counted = |id: Loop| {
        let latches = &loops[id].latches;
        let above_a_latch = std::iter::successors(Some(latches[0]), |&it| dominators.parent(it));

        above_a_latch.take_while(|&block| loops.contains(id, block)).any(|block| {
            tests_counter(function, &loops, id, block)
                && latches.iter().all(|&latch| dominators.dominates(block, latch))
        })
    };

    // A cycle with two ways in is not among the loops.
    backwards.iter().all(|&(from, to)| dominators.dominates(to, from))
        && loops.inner_first().all(is_counted)
}

/// Whether a block leaves the loop for some value of a counter.
fn tests_counter(function: &Function, loops: &Loops, id: Loop, block: Block) -> bool {
    let branch = &function[function.terminator(block)];
    let (Op::Branch, [yes, no]) = (branch.op, function.edges(block)) else { return false };

    let condition = &function[branch.arguments[0]];
    let Op::Compare(test) = condition.op else { return false };

    let stays_while = match (loops.contains(id, yes.to), loops.contains(id, no.to)) {
        (true, false) => test,
        (false, true) => test.negated(),
        _ => return false,
    };
    let (left, right) = (condition.arguments[0], condition.arguments[1]);

    [(left, stays_while, right), (right, stays_while.swapped(), left)].into_iter().any(
        |(counter, test, bound)| {
            function[bound].block.is_none_or(|home| !loops.contains(id, home))
                && is_counter(function, loops, id, counter)
                && can_fail(test, function.as_constant(bound))
        },
    )
}

/// Whether a value is a phi of the header that each turn moves by one odd step, or is near to one.
fn is_counter(function: &Function, loops: &Loops, id: Loop, value: Value) -> bool {
    let header = loops[id].header;
    let phi = split_sum(function, value).map_or(value, |(variable, _)| variable);
    let Some(position) = function.parameters(header).iter().position(|&it| it == phi) else {
        return false;
    };

    let edges = loops[id].latches.iter().flat_map(|&latch| function.edges(latch));
    let mut steps = edges
        .filter(|edge| edge.to == header)
        .map(|it| split_sum(function, it.arguments[position]));

    let first = steps.next().flatten();
    first.is_some_and(|(from, step)| from == phi && step % 2 != 0) && steps.all(|it| it == first)
}

/// An integer as another one plus a constant.
fn split_sum(function: &Function, value: Value) -> Option<(Value, i64)> {
    let node = &function[value];
    let sign = match node.op {
        Op::Binary(BinaryOp::Add) => 1,
        Op::Binary(BinaryOp::Subtract) => -1,
        _ => return None,
    };
    let constant = function.as_constant(node.arguments[1]).filter(|it| it.ty().is_integer())?;

    Some((node.arguments[0], constant.signed().wrapping_mul(sign)))
}

/// `i < n` fails when `i` is `n`, but `i <= n` never does if `n` is the largest integer.
fn can_fail(test: Comparison, bound: Option<Scalar>) -> bool {
    use Comparison::*;

    let fails_next_to = |bound: Scalar| {
        let near = |step| Scalar::new(bound.ty(), bound.signed().wrapping_add(step));
        [1, -1].into_iter().any(|step| !test.evaluate(near(step), bound))
    };

    match test {
        Equal | NotEqual | Less | Greater | LessUnsigned | GreaterUnsigned => true,
        _ => bound.is_some_and(fails_next_to),
    }
}
