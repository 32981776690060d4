//! Escape analysis: whether anything but this function's own loads and stores can reach an object.

use strata_base::IndexSet;
use strata_tir::analysis::{Use, Uses};
use strata_tir::{Editor, Op, Value};

use super::alias::Cell;

/// Everything that is done with an object that does not escape.
#[derive(Default)]
pub struct Accesses {
    /// Its loads and stores, each at a fixed place.
    pub cells: Vec<(Value, Cell)>,
    /// The `element` instructions that lead to those.
    pub addresses: Vec<Value>,
}

/// Why an object has to be in memory.
pub enum Escape {
    /// This instruction passes, returns, stores or compares its address.
    Through(Value),
    /// This `element` chooses a place in it only when the program runs.
    Indexed(Value),
    /// It meets other objects in this phi.
    Meets(Value),
}

pub fn accesses(editor: &Editor, uses: &Uses, object: Value) -> Result<Accesses, Escape> {
    let mut found = Accesses::default();
    let mut pointers = vec![object];

    while let Some(pointer) = pointers.pop() {
        for place in uses.of(pointer) {
            let user = match place {
                Use::Argument(user) => user,
                Use::Input { phi, .. } => return Err(Escape::Meets(phi)),
            };

            match (editor.op(user), Cell::of(editor, user)) {
                (Op::Element { .. }, _) if editor.op(editor.argument(user, 1)).is_constant() => {
                    found.addresses.push(user);
                    pointers.push(user);
                }
                (Op::Element { .. }, _) => return Err(Escape::Indexed(user)),
                (Op::Store { .. }, _) if editor.argument(user, 1) == pointer => {
                    return Err(Escape::Through(user));
                }
                (_, Some(cell)) if cell.base == object => found.cells.push((user, cell)),
                _ => return Err(Escape::Through(user)),
            }
        }
    }

    Ok(found)
}

/// Phis that feed one another, the pointers that they choose among, and the loads through them.
#[derive(Default)]
pub struct Web {
    pub phis: IndexSet<Value>,
    pub objects: IndexSet<Value>,
    /// Inputs that were not made here by a `new`: arguments, static data, and so on.
    pub others: IndexSet<Value>,
    pub loads: Vec<Value>,
    /// An instruction that does more than read a member.
    pub escape: Option<Value>,
}

impl Web {
    /// The web that a `new` is part of.
    pub fn around(editor: &Editor, uses: &Uses, object: Value) -> Web {
        let mut web = Web::default();
        let mut pending = vec![object];

        while let Some(member) = pending.pop() {
            let is_first_visit = match (editor.op(member), editor.block_of(member)) {
                (Op::New(_), _) => web.objects.insert(member),
                (Op::Parameter, Some(block)) if block != editor.entry() => web.phis.insert(member),
                _ => {
                    web.others.insert(member);
                    false
                }
            };
            if !is_first_visit {
                continue;
            }

            if editor.op(member) == Op::Parameter {
                pending.extend(editor.inputs(member).map(|(_, input)| input));
            }
            for place in uses.of(member) {
                match place {
                    Use::Input { phi, .. } => pending.push(phi),
                    Use::Argument(user) if matches!(editor.op(user), Op::Load { .. }) => {
                        web.loads.push(user);
                    }
                    Use::Argument(user) => web.escape = Some(user),
                }
            }
        }

        web
    }
}
