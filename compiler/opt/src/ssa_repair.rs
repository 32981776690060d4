//! Keeps SSA form when a block is copied, and so each of its values gets a second definition.
//!
//! The values go through stack slots for a moment, and SSA construction then places the phis.

use cranelift_entity::EntitySet;
use strata_base::IndexSet;
use strata_tir::analysis::{Use, Uses};
use strata_tir::{At, Block, Op, Rewrite, Slot, SlotData, Value};

/// Other blocks must get a value from whichever copy ran, so it goes to them through a slot. The
/// result lists each such value with its slot.
pub fn pass_through_slots(
    rewrite: &mut Rewrite,
    blocks: &[Block],
    uses: &Uses,
    slots: &mut EntitySet<Slot>,
) -> Vec<(Value, Slot)> {
    let made_in =
        |&block| rewrite.parameters(block).iter().copied().chain(rewrite.instructions(block));
    let mut passed = Vec::new();

    for value in blocks.iter().flat_map(made_in).collect::<Vec<_>>() {
        let users = uses.of(value).map(|place| match place {
            Use::Argument(user) => user,
            Use::Input { edge, .. } => rewrite.terminator(edge.from),
        });
        let is_outside =
            |&user: &Value| rewrite.block_of(user).is_none_or(|it| !blocks.contains(&it));
        let users: IndexSet<Value> = users.filter(is_outside).collect();

        let Some(home) = rewrite.block_of(value).filter(|_| !users.is_empty()) else { continue };
        let (ty, origin) = (rewrite.type_of(value), rewrite.origin(value));
        let slot = rewrite.slot(SlotData { ty, variable: None });

        slots.insert(slot);
        passed.push((value, slot));
        rewrite.insert(At::End(home), Op::WriteSlot(slot), &[value], None, origin);

        for user in users {
            let read = rewrite.insert(At::Before(user), Op::ReadSlot(slot), &[], Some(ty), origin);

            rewrite.map_operands(user, |operand| if operand == value { read } else { operand });
        }
    }
    passed
}
