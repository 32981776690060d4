//! Decides which values are written where they are used, and so need no variable.
//!
//! Folding delays a computation, so it is done only within a *stretch*: a run of one block's
//! instructions in which nothing is written.

use cranelift_entity::{EntitySet, SecondaryMap};
use strata_base::arithmetic::BinaryOp;
use strata_tir::{Block, Edge, Function, Op, Slot, Value};

/// Keeps lines short, and the printer's recursion shallow.
const DEEPEST_EXPRESSION: u8 = 4;

pub struct Folding {
    uses: SecondaryMap<Value, u32>,
    /// How deep each folded value's expression is. It is 0 for the others.
    depths: SecondaryMap<Value, u8>,
    read_slots: EntitySet<Slot>,
    written_slots: EntitySet<Slot>,
}

impl Folding {
    /// `blocks` has each value's definition before its uses.
    pub fn new(function: &Function, blocks: &[Block]) -> Folding {
        let mut folding = Folding {
            uses: SecondaryMap::new(),
            depths: SecondaryMap::new(),
            read_slots: EntitySet::new(),
            written_slots: EntitySet::new(),
        };
        let used_afar = folding.count_uses(function, blocks);

        for value in blocks.iter().flat_map(|&block| function.instructions(block)) {
            let node = &function[value];
            let depth = 1 + node.arguments.iter().map(|&it| folding.depths[it]).max().unwrap_or(0);

            let is_foldable = match node.op {
                Op::ReadSlot(_) => folding.uses[value] > 0,
                // Within an expression, C may fuse it with an addition and round only once.
                Op::Binary(BinaryOp::Multiply) if function.type_of(value).is_float() => false,
                op => is_expression(op) && folding.uses[value] == 1,
            };

            if is_foldable && !used_afar.contains(value) && depth <= DEEPEST_EXPRESSION {
                folding.depths[value] = depth;
            }
        }
        folding
    }

    pub fn is_folded(&self, value: Value) -> bool {
        self.depths[value] > 0
    }

    pub fn is_used(&self, value: Value) -> bool {
        self.uses[value] > 0
    }

    pub fn is_read(&self, slot: Slot) -> bool {
        self.read_slots.contains(slot)
    }

    pub fn is_touched(&self, slot: Slot) -> bool {
        self.is_read(slot) || self.written_slots.contains(slot)
    }

    /// Gives the values that are used outside the stretch that defines them.
    fn count_uses(&mut self, function: &Function, blocks: &[Block]) -> EntitySet<Value> {
        let mut used_afar = EntitySet::new();
        let mut stretches = SecondaryMap::<Value, u32>::new();
        let mut stretch = 0;

        for &block in blocks {
            for value in function.instructions(block) {
                let node = &function[value];
                stretches[value] = stretch;

                for &argument in &node.arguments {
                    self.uses[argument] += 1;

                    if stretches[argument] != stretch {
                        used_afar.insert(argument);
                    }
                }

                match node.op {
                    Op::ReadSlot(slot) => _ = self.read_slots.insert(slot),
                    Op::WriteSlot(slot) => _ = self.written_slots.insert(slot),
                    _ => {}
                }

                if !is_expression(node.op) && !matches!(node.op, Op::Check(_)) {
                    stretch += 1;
                }
            }

            // An edge writes to phis one by one, so what it passes must be computed beforehand.
            for (_, argument) in function.edges(block).iter().flat_map(|it| copies(function, it)) {
                self.uses[argument] += 1;
                used_afar.insert(argument);
            }
        }
        used_afar
    }
}

/// Whether it only computes or reads.
pub fn is_expression(op: Op) -> bool {
    use Op::*;

    matches!(
        op,
        Unary(_) | Binary(_) | Compare(_) | Convert(_) | Element { .. } | ReadSlot(_) | Load { .. }
    )
}

/// Each phi that an edge changes, with its new value.
pub fn copies(function: &Function, edge: &Edge) -> Vec<(Value, Value)> {
    let pairs = function.parameters(edge.to).iter().copied().zip(edge.arguments.iter().copied());

    pairs.filter(|(phi, argument)| phi != argument).collect()
}
