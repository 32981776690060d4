//! Pruned SSA construction: variables leave their stack slots and become values.
//!
//! ```text
//! b1: write x, 1               b1: jump b3
//!     jump b3                  b2: jump b3
//! b2: write x, 2        ->     b3: v9 = phi(b1: 1, b2: 2)
//!     jump b3                      return v9
//! b3: v5 = read x
//!     return v5
//! ```
//!
//! Different writes can first meet only in the iterated dominance frontier of the blocks that
//! write. With those joins counted as definitions too, a read sees the nearest definition above it
//! in the dominator tree. A join gets its phi only once a read is found to see it, which is what
//! "pruned" means.
//!
//! It leaves the graph alone, and leaves a bind for each write and phi of a source variable.
//! See Cytron and others, "Efficiently Computing Static Single Assignment Form and the Control
//! Dependence Graph" (1991).

use cranelift_entity::SecondaryMap;
use strata_base::arithmetic::Scalar;
use strata_base::{HashMap, IndexMap, IndexSet, Invention, Message, Origin, message};
use strata_tir::analysis::{Dominators, Flow, Frontiers};
use strata_tir::{At, Block, Editor, Op, Rewrite, Slot, Value};

use crate::Context;

pub fn run(editor: &mut Editor, _: &Context) {
    promote(editor, |_| true);
}

/// Turns the chosen slots into values. A pass that breaks SSA form can mend it by passing values
/// through slots of its own and then calling this. A read that no write reaches gives zero.
pub fn promote(editor: &mut Editor, is_chosen: impl Fn(Slot) -> bool) {
    let mut accesses: SecondaryMap<Slot, Vec<Value>> = SecondaryMap::new();

    for value in editor.all_instructions() {
        if let Op::ReadSlot(slot) | Op::WriteSlot(slot) = editor.op(value)
            && is_chosen(slot)
        {
            accesses[slot].push(value);
        }
    }
    if accesses.is_empty() {
        return;
    }

    let flow = Flow::new(editor.function());
    let dominators = Dominators::new(&flow);
    let frontiers = Frontiers::new(&flow, &dominators);

    for (slot, accesses) in accesses.iter().filter(|(_, accesses)| !accesses.is_empty()) {
        let mut promotion = Promotion::new(editor, slot, accesses, &dominators);

        promotion.find_joins(&frontiers);
        promotion.rename(editor, accesses);
    }
}

/// The work on one slot.
struct Promotion<'a> {
    slot: Slot,
    dominators: &'a Dominators,
    /// The value that each block last writes.
    written: HashMap<Block, Value>,
    /// The blocks that write, and then those that may need a phi.
    definitions: IndexSet<Block>,
    joins: IndexMap<Block, Block>,
    /// From each of these places in the dominator tree's preorder on, the nearest definition.
    nearest: Vec<(usize, Option<Block>)>,
    phis: HashMap<Block, Value>,
    /// Joins whose phi still lacks its inputs.
    unfilled: Vec<Block>,
    phi_origin: Origin,
    zero: Value,
}

impl<'a> Promotion<'a> {
    fn new(
        editor: &mut Editor,
        slot: Slot,
        accesses: &[Value],
        dominators: &'a Dominators,
    ) -> Self {
        let mut written = HashMap::default();
        let mut definitions = IndexSet::default();

        for &write in accesses.iter().filter(|&&it| editor.op(it) == Op::WriteSlot(slot)) {
            let block = editor.block_of(write).expect("it is in a block");

            if !dominators.span(block).is_empty() {
                written.insert(block, editor.argument(write, 0));
                definitions.insert(block);
            }
        }

        let cause = match editor[slot].variable {
            Some(variable) => editor[variable].origin,
            None => editor.origin(accesses[accesses.len() - 1]),
        };

        Promotion {
            slot,
            dominators,
            written,
            definitions,
            joins: IndexMap::default(),
            nearest: Vec::new(),
            phis: HashMap::default(),
            unfilled: Vec::new(),
            phi_origin: cause.invented(Invention::Phi),
            zero: editor.constant(Scalar::new(editor[slot].ty, 0)),
        }
    }

    /// Finds the iterated dominance frontier, and indexes all the definitions for look-up.
    fn find_joins(&mut self, frontiers: &Frontiers) {
        let frontier = frontiers.iterated(self.definitions.iter().copied());

        self.definitions = frontier.visited;
        self.joins = frontier.joins;

        let span = |block| self.dominators.span(block);
        self.definitions.sort_unstable_by_key(|&block| span(block).start);

        // The definitions whose subtrees hold the current place, outermost first.
        let mut open: Vec<Block> = Vec::new();
        for block in self.definitions.iter().copied().map(Some).chain([None]) {
            let start = block.map_or(usize::MAX, |block| span(block).start);

            while let Some(closed) = open.pop_if(|&mut above| span(above).end <= start) {
                self.nearest.push((span(closed).end, open.last().copied()));
            }
            open.extend(block);
            self.nearest.push((start, block));
        }
    }

    fn rename(&mut self, editor: &mut Editor, accesses: &[Value]) {
        let (slot, variable) = (self.slot, editor[self.slot].variable);
        let mut rewrite = editor.rewrite(accesses[0], |editor| reason(editor, slot, accesses));
        let mut latest: Option<(Block, Value)> = None;

        for &access in accesses {
            let block = rewrite.block_of(access).expect("it is in a block");

            if rewrite.op(access) == Op::ReadSlot(slot) {
                let value = match latest {
                    _ if self.dominators.span(block).is_empty() => self.zero,
                    Some((written_in, value)) if written_in == block => value,
                    _ => self.value_on_entry(&mut rewrite, block),
                };
                rewrite.replace(access, value);
            } else {
                let value = rewrite.argument(access, 0);
                latest = Some((block, value));

                match variable {
                    Some(variable) => rewrite.change(access, Op::Bind(variable), &[value]),
                    None => rewrite.remove(access),
                }
            }
        }

        while let Some(join) = self.unfilled.pop() {
            let position = rewrite.parameters(join).len() - 1;

            for edge in rewrite.incoming(join).to_vec() {
                let input = self.value_on_exit(&mut rewrite, edge.from);
                rewrite.set_edge_argument(edge, position, input);
            }
        }
        drop(rewrite);

        if let Some(variable) = variable.filter(|_| self.written.len() > 1) {
            for join in self.joins.keys().filter(|join| !self.phis.contains_key(join)) {
                editor.refuse(accesses[0], |editor| {
                    message!("ssa-pruned", name = editor[variable].name, block = join)
                });
            }
        }
    }

    fn value_on_entry(&mut self, rewrite: &mut Rewrite, block: Block) -> Value {
        if self.joins.contains_key(&block) {
            return self.phi(rewrite, block);
        }

        self.dominators.parent(block).map_or(self.zero, |above| self.value_on_exit(rewrite, above))
    }

    fn value_on_exit(&mut self, rewrite: &mut Rewrite, block: Block) -> Value {
        let span = self.dominators.span(block);
        let passed = self.nearest.partition_point(|&(start, _)| start <= span.start);

        match self.nearest[..passed].last() {
            Some(&(_, Some(definition))) if !span.is_empty() => {
                let written = self.written.get(&definition).copied();

                written.unwrap_or_else(|| self.phi(rewrite, definition))
            }
            _ => self.zero,
        }
    }

    fn phi(&mut self, rewrite: &mut Rewrite, join: Block) -> Value {
        *self.phis.entry(join).or_insert_with(|| {
            let (ty, origin) = (rewrite[self.slot].ty, self.phi_origin);
            let phi = rewrite.add_parameter(join, ty, origin, |_| self.zero);

            if let Some(variable) = rewrite[self.slot].variable {
                rewrite.insert(At::Start(join), Op::Bind(variable), &[phi], None, origin);
            }
            self.unfilled.push(join);
            phi
        })
    }
}

fn reason(editor: &Editor, slot: Slot, accesses: &[Value]) -> Message {
    let writes = accesses.iter().filter(|&&it| editor.op(it) == Op::WriteSlot(slot)).count();

    match editor[slot].variable {
        Some(variable) => {
            message!("ssa-variable", name = editor[variable].name, writes: Count = writes)
        }
        None => message!("ssa-temporary"),
    }
}
