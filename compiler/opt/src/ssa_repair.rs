//! Keeps SSA form when a block is copied, and so each of its values gets a second definition.
//!
//! The values go through stack slots for a moment, and SSA construction then places the phis.

use cranelift_entity::EntitySet;
use strata_base::IndexSet;
use strata_tir::analysis::{Use, Uses};
use strata_tir::{At, Block, Op, Rewrite, Slot, SlotData, Value};

/// Other blocks must get a value from whichever copy ran, so it goes to them through a slot.
pub fn pass_through_slots(
    rewrite: &mut Rewrite,
    block: Block,
    uses: &Uses,
    slots: &mut EntitySet<Slot>,
) {
    let values = rewrite.parameters(block).iter().copied().chain(rewrite.instructions(block));

    for value in values.collect::<Vec<_>>() {
        let users = uses.of(value).map(|place| match place {
            Use::Argument(user) => user,
            Use::Input { edge, .. } => rewrite.terminator(edge.from),
        });
        let users: IndexSet<Value> =
            users.filter(|&user| rewrite.block_of(user) != Some(block)).collect();
        if users.is_empty() {
            continue;
        }

        let (ty, origin) = (rewrite.type_of(value), rewrite.origin(value));
        let slot = rewrite.slot(SlotData { ty, variable: None });

        slots.insert(slot);
        rewrite.insert(At::End(block), Op::WriteSlot(slot), &[value], None, origin);

        for user in users {
            let read = rewrite.insert(At::Before(user), Op::ReadSlot(slot), &[], Some(ty), origin);

            rewrite.map_operands(user, |operand| if operand == value { read } else { operand });
        }
    }
}
