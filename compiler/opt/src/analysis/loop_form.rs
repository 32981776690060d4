//! Loops as the passes that move code out of them need to see them.

use strata_base::{HashSet, Invention, message};
use strata_tir::analysis::{Dominators, Flow, Loop, LoopData, Loops};
use strata_tir::{Block, Edge, EdgeId, Editor, Op, Value};

use crate::{Context, Effects};

/// A function's loops, each with a preheader: a block that runs once, just before it.
pub struct Nest {
    pub loops: Loops,
    dominators: Dominators,
}

impl Nest {
    /// Adds the preheaders that are missing. `None` if there is no loop.
    pub fn with_preheaders(editor: &mut Editor) -> Option<Nest> {
        let nest = Nest::find(editor)?;
        let changes = editor.changes();

        for id in nest.loops.inner_first() {
            nest.add_preheader(editor, id);
        }

        if editor.changes() == changes { Some(nest) } else { Nest::find(editor) }
    }

    pub fn find(editor: &mut Editor) -> Option<Nest> {
        let function = editor.function();
        if !function.may_loop() {
            return None;
        }

        let flow = Flow::new(function);
        let dominators = Dominators::new(&flow);
        let loops = Loops::new(&flow, &dominators);

        loops.inner_first().next().map(|_| Nest { loops, dominators })
    }

    pub fn entries(&self, editor: &Editor, id: Loop) -> Vec<EdgeId> {
        let incoming = editor.incoming(self.loops[id].header).iter().copied();

        incoming.filter(|edge| !self.loops.contains(id, edge.from)).collect()
    }

    pub fn exits<'a>(
        &'a self,
        editor: &'a Editor,
        id: Loop,
        block: Block,
    ) -> impl Iterator<Item = EdgeId> + 'a {
        editor.outgoing(block).filter(move |&edge| !self.loops.contains(id, editor.target(edge)))
    }

    pub fn preheader(&self, editor: &Editor, id: Loop) -> Block {
        self.entries(editor, id)[0].from
    }

    /// Whether a value is made outside a loop, and so is the same on every turn.
    pub fn is_invariant(&self, editor: &Editor, id: Loop, value: Value) -> bool {
        editor.block_of(value).is_none_or(|block| !self.loops.contains(id, block))
    }

    /// Whether each turn that comes round again has been through a block.
    pub fn is_on_every_turn(&self, id: Loop, block: Block) -> bool {
        self.loops[id].latches.iter().all(|&latch| self.dominators.dominates(block, latch))
    }

    fn add_preheader(&self, editor: &mut Editor, id: Loop) {
        let header = self.loops[id].header;
        let entries = self.entries(editor, id);

        if let [only] = entries[..]
            && editor.op(editor.terminator(only.from)) == Op::Jump
        {
            return;
        }

        let subject = editor.terminator(header);
        let origin = editor.origin(subject).invented(Invention::EdgeBlock);
        let mut rewrite = editor.rewrite(subject, |_| message!("loop-preheader", header = header));

        let preheader = rewrite.new_block(entries[0].from);
        let mut onward = rewrite.edge(entries[0]);

        // With one way in, the values can be given to the header directly.
        if entries.len() > 1 {
            for (argument, phi) in
                onward.arguments.iter_mut().zip(rewrite.parameters(header).to_vec())
            {
                let (ty, origin) = (rewrite.type_of(phi), rewrite.origin(phi));

                *argument =
                    rewrite.add_parameter(preheader, ty, origin, |_| unreachable!("no edge yet"));
            }
        }

        for &entry in &entries {
            let arguments =
                if entries.len() > 1 { rewrite.edge(entry).arguments } else { Default::default() };

            rewrite.redirect(entry, Edge { to: preheader, arguments });
        }
        rewrite.terminate(preheader, Op::Jump, &[], [onward], origin);
    }
}

/// Follows the first turn of a loop, to tell what could as well be done in front of it.
#[derive(Default)]
pub struct FirstTurn {
    /// Whether an earlier block may have left the loop, or gone round an inner one for ever.
    may_have_left: bool,
    /// Whether the current block is sure to be reached, unless the program stops first.
    pub is_reached: bool,
    /// The first check so far. A later load may be safe only because it passed.
    pub check: Option<Value>,
    /// The first instruction so far that a trap must not overtake. Stores do not count, because
    /// nothing can read memory after a trap.
    pub obstacle: Option<Value>,
    seen: HashSet<Block>,
}

impl FirstTurn {
    /// Moves on to the next of a loop's blocks, which come in reverse postorder.
    pub fn enter(&mut self, editor: &Editor, nest: &Nest, id: Loop, block: Block) {
        let LoopData { header, .. } = nest.loops[id];
        let mut targets = editor.outgoing(block).map(|edge| editor.target(edge));

        self.seen.insert(block);
        self.is_reached = !self.may_have_left && nest.is_on_every_turn(id, block);
        self.may_have_left |= targets.any(|target| {
            !nest.loops.contains(id, target) || (target != header && self.seen.contains(&target))
        });
    }

    /// Goes past an instruction that stays in the loop.
    pub fn pass(&mut self, editor: &Editor, context: &Context, instruction: Value) {
        let hinders = Effects::TRAPS | Effects::INPUT_OUTPUT | Effects::MAY_NOT_END;

        if matches!(editor.op(instruction), Op::Check(_)) {
            self.check.get_or_insert(instruction);
            self.obstacle.get_or_insert(instruction);
        } else if effects_of_call(editor, context, instruction).is_some_and(|it| it.any_of(hinders))
        {
            self.obstacle.get_or_insert(instruction);
        }
    }

    /// Whether a load or store here is to memory that already exists in front of the loop.
    pub fn is_unguarded(&self) -> bool {
        self.is_reached && self.check.is_none()
    }
}

/// `None` unless the instruction is a call.
pub fn effects_of_call(editor: &Editor, context: &Context, call: Value) -> Option<Effects> {
    let callee = editor.op(call).callee()?;

    Some(Effects::of_call(callee, callee.symbol().map(|symbol| &editor[symbol]), context))
}
