//! Graph clean-up: removes the blocks, jumps and phis that other passes leave with no purpose.
//!
//! ```text
//! b0: jump b1
//! b1: v2 = phi(b0: v0)      ->     b0: return v0
//!     return v2
//! ```
//!
//! It drops unreachable blocks, replaces phis that have one input, joins a block to its only
//! predecessor, sends edges past empty blocks, and turns a branch whose edges agree into a jump.
//! It keeps an empty block in front of a loop, because that is where hoisted code goes.

use cranelift_entity::EntitySet;
use strata_base::{HashMap, message};
use strata_tir::analysis::Flow;
use strata_tir::{At, Block, Edge, EdgeId, Editor, Op, Value};

use crate::Context;

pub fn run(editor: &mut Editor, _: &Context) {
    drop_unreachable(editor);

    loop {
        let order = Flow::new(editor.function()).reverse_postorder().to_vec();

        while replace_trivial_phis(editor, &order) {}
        join_blocks(editor, &order);

        if !shorten_paths(editor, &order) {
            return;
        }
    }
}

/// For any pass that has cut edges.
pub fn drop_unreachable(editor: &mut Editor) {
    let flow = Flow::new(editor.function());

    for block in editor.blocks().into_iter().filter(|&block| !flow.is_reachable(block)) {
        let first = editor.instructions(block).next().expect("a block has a terminator");

        editor
            .rewrite(first, |_| message!("clean-up-unreachable", block = block))
            .remove_block(block);
    }
}

/// Returns whether it replaced any, which can make trivial a phi that it has already passed.
fn replace_trivial_phis(editor: &mut Editor, order: &[Block]) -> bool {
    let changes = editor.changes();

    for &block in &order[1..] {
        for position in (0..editor.parameters(block).len()).rev() {
            let phi = editor.parameters(block)[position];
            let Some(input) = only_input(editor, block, position) else { continue };

            let reason = |editor: &Editor| {
                message!("clean-up-phi", phi = phi, input = editor.operand_text(input))
            };
            editor.rewrite(phi, reason).replace(phi, input);
        }
    }

    editor.changes() > changes
}

/// The one value, other than itself, that a phi can take.
fn only_input(editor: &Editor, block: Block, position: usize) -> Option<Value> {
    let phi = editor.parameters(block)[position];
    let inputs = editor.incoming(block).iter().map(|&edge| editor.edge_argument(edge, position));
    let mut others = inputs.filter(|&input| input != phi);

    others.next().filter(|&first| others.all(|input| input == first))
}

fn join_blocks(editor: &mut Editor, order: &[Block]) {
    for &block in order {
        while !editor.is_removed(block)
            && let Some(next) = jump_target(editor, block)
            && editor.incoming(next).len() == 1
        {
            let reason = |_: &Editor| message!("clean-up-join", first = block, second = next);

            editor.rewrite(editor.terminator(block), reason).absorb_successor(block);
        }
    }
}

fn jump_target(editor: &Editor, from: Block) -> Option<Block> {
    let is_jump = editor.op(editor.terminator(from)) == Op::Jump;

    is_jump.then(|| editor.target(EdgeId { from, index: 0 }))
}

/// Skips empty blocks and needless branches. Returns whether it found any.
fn shorten_paths(editor: &mut Editor, order: &[Block]) -> bool {
    let changes = editor.changes();
    let order: Vec<Block> = order.iter().copied().filter(|&it| !editor.is_removed(it)).collect();
    let (headers, with_escaping_phis) = survey(editor, &order);

    // Backwards, so that each edge goes to the end of a chain of empty blocks in one step.
    let mut passed = EntitySet::new();
    for &block in order.iter().rev() {
        drop_needless_branch(editor, block);

        if let Some(target) = jump_target(editor, block)
            && editor.instructions(block).nth(1).is_none()
            && block != editor.entry()
            && block != target
            && editor.incoming(target).len() > 1
            && !with_escaping_phis.contains(block)
            && !(headers.contains(target) && passed.contains(target))
        {
            skip(editor, block);
        }
        passed.insert(block);
    }

    editor.changes() > changes
}

/// The blocks that a backward edge leads to, and those with a phi that another block uses.
fn survey(editor: &Editor, order: &[Block]) -> (EntitySet<Block>, EntitySet<Block>) {
    let (mut headers, mut with_escaping_phis) = (EntitySet::new(), EntitySet::new());
    let mut passed = EntitySet::new();

    for &block in order {
        passed.insert(block);

        let targets = editor.outgoing(block).map(|edge| editor.target(edge));
        headers.extend(targets.filter(|&target| passed.contains(target)));

        let operands = editor.instructions(block).flat_map(|value| editor.operands(value));
        let phis = operands.filter(|&operand| editor.op(operand) == Op::Parameter);
        let homes = phis.filter_map(|phi| editor.block_of(phi));
        with_escaping_phis.extend(homes.filter(|&home| home != block));
    }

    (headers, with_escaping_phis)
}

fn drop_needless_branch(editor: &mut Editor, block: Block) {
    let terminator = editor.terminator(block);
    let mut edges = editor.outgoing(block);
    let Some(first) = edges.next().filter(|_| editor.op(terminator) != Op::Jump) else { return };

    if edges.all(|other| editor.edge(other) == editor.edge(first)) {
        let target = editor.target(first);

        editor
            .rewrite(terminator, |_| message!("clean-up-branch", block = target))
            .keep_only(first);
    }
}

fn skip(editor: &mut Editor, block: Block) {
    let Edge { to, arguments } = editor.edge(EdgeId { from: block, index: 0 });
    let positions: HashMap<Value, usize> =
        editor.parameters(block).iter().copied().zip(0..).collect();

    let reason = |_: &Editor| message!("clean-up-skip", block = block, target = to);
    let mut rewrite = editor.rewrite(editor.terminator(block), reason);

    for edge in rewrite.incoming(block).to_vec() {
        let along_edge = |value: &Value| match positions.get(value) {
            Some(&position) => rewrite.edge_argument(edge, position),
            None => *value,
        };

        let arguments = arguments.iter().map(along_edge).collect();
        rewrite.redirect(edge, Edge { to, arguments });
    }

    // The variables that it bound must not seem to keep their old values. Those that are still
    // live have a phi in the target, whose bind comes after these.
    for bind in rewrite.binds(block).collect::<Vec<_>>() {
        rewrite.change(bind, rewrite.op(bind), &[]);
        rewrite.move_to(bind, At::Start(to));
    }

    rewrite.remove_block(block);
}
