//! Finds where each saved register, and the return address, has to be kept in the frame.
//!
//! A register is stored on the way into the first blocks that overwrite it, and loaded again at
//! each exit that follows them. So a path pays only for the registers that it may use, and never
//! pays twice.

use cranelift_entity::SecondaryMap;
use strata_base::side_table;
use strata_mir::{Block, Function, Instruction, Kind, PhysicalRegister, Role};

use crate::TARGET;
use crate::register::{self, RA};

/// A bit for each register.
pub type RegisterSet = u64;

/// A register that the instruction writes and that must be as it was when the function returns.
pub fn overwritten_for_caller(instruction: &Instruction) -> Option<PhysicalRegister> {
    if TARGET.kind(instruction) == Some(Kind::Call) {
        return Some(RA);
    }

    let written = register::physical(instruction.result?);
    (register::info(written).role == Role::Saved).then_some(written)
}

/// For each block, the registers that are in the frame while it runs. A block with several ways in
/// has the same set as all of them. No set spreads back beyond a block in `prologues`.
pub fn saved_in_blocks(
    function: &Function,
    prologues: &[Block],
) -> SecondaryMap<Block, RegisterSet> {
    let incoming = function.incoming_edges();
    let mut saved = side_table::<Block, RegisterSet>(function.blocks.len());

    for &block in &function.order {
        let written =
            function.code(block).filter_map(|node| overwritten_for_caller(&function[node]));

        saved[block] = written.fold(0, |set, register| set | 1 << register.0);
    }

    let mut pending = function.order.clone();

    while let Some(block) = pending.pop() {
        for successor in function.successors(block) {
            if saved[block] & !saved[successor] != 0 {
                saved[successor] |= saved[block];
                pending.push(successor);
            }
        }

        for &(source, _) in incoming[block].iter().filter(|_| !prologues.contains(&block)) {
            // There is no room for a store on one edge into a shared block. And what all the
            // successors of a block would store, it can store itself.
            let wanted = match incoming[block].len() {
                1 => function.successors(source).fold(!0, |set, to| set & saved[to]),
                _ => saved[block],
            };

            if wanted & !saved[source] != 0 {
                saved[source] |= wanted;
                pending.push(source);
            }
        }
    }
    saved
}
