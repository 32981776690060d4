//! How one variable gets its phis: its assignments, their iterated frontier, and pruning.

use cranelift_entity::SecondaryMap;
use strata_base::{IndexSet, Journal, message};
use strata_tir::analysis::IteratedFrontier;
use strata_tir::{Block, Editor, Function, Op, Slot, Value};

use super::{Dominance, Role, Step, set};
use crate::graphs::Diagram;

impl Dominance<'_> {
    /// The slots that are assigned. Those assigned in several blocks, which teach most, are first.
    pub fn variables(&self) -> Vec<String> {
        let writes = self.writes();
        let (mut several, mut single) = (Vec::new(), Vec::new());

        for (slot, name) in self.function.slot_names() {
            match self.blocks_of(&writes[slot]).len() {
                0 => {}
                1 => single.push(name),
                _ => several.push(name),
            }
        }

        several.append(&mut single);
        several
    }

    /// `None` if it is not one of the [`variables`](Self::variables).
    pub fn explain_variable(&self, name: &str) -> Option<Vec<Step>> {
        let (slot, _) = self.function.slot_names().find(|(_, slot)| slot == name)?;
        let writes = Some(self.writes()[slot].clone()).filter(|writes| !writes.is_empty())?;
        let frontier = self.frontiers.iterated(self.blocks_of(&writes));

        let mut promoted = self.function.clone();
        Editor::edit(&mut promoted, &mut Journal::off(), |editor| {
            strata_opt::promote_slots(editor, |it| it == slot);
        });

        let mut steps = vec![self.assignments(name, slot, &writes)];

        steps.extend(frontier.visited.iter().map(|&block| self.growth(name, block, &frontier)));
        steps.push(conclusion(name, &frontier));
        steps.extend(frontier.joins.keys().map(|&join| self.placement(name, join, &promoted)));
        steps.push(self.renaming(name, &promoted));

        Some(steps)
    }

    fn assignments(&self, name: &str, slot: Slot, writes: &[Value]) -> Step {
        let blocks = Vec::from_iter(self.blocks_of(writes));

        let sentence = match self.function.slots[slot].variable {
            Some(_) => message!("dominance-assigned", name = name, blocks = set(&blocks)),
            None => message!("dominance-temporary", name = name, blocks = set(&blocks)),
        };

        Step {
            rows: self.graph().rows_of(writes),
            ..Step::new("assigned", sentence).giving(Role::Assigns, &blocks)
        }
    }

    /// Adds one block's frontier to the iterated frontier.
    fn growth(&self, name: &str, block: Block, frontier: &IteratedFrontier) -> Step {
        let joins = self.frontiers.of(block);
        let added: Vec<_> =
            joins.iter().copied().filter(|join| frontier.joins[join] == block).collect();

        let position = |block| frontier.visited.get_index_of(&block);
        let was_found_earlier =
            frontier.joins.get(&block).is_some_and(|&cause| position(cause) < position(block));

        let why = match was_found_earlier {
            true => message!("dominance-visit-join", name = name, block = block),
            false => message!("dominance-visit-assignment", name = name, block = block),
        };
        let sentence = match (joins, added.as_slice()) {
            ([], _) => message!("dominance-adds-empty", why: Phrase = why),
            (_, []) => message!("dominance-adds-known", why: Phrase = why, blocks = set(joins)),
            _ => message!(
                "dominance-adds",
                why: Phrase = why,
                blocks = set(joins),
                added = set(&added),
            ),
        };

        Step {
            focus: Some(block),
            edges: joins.iter().flat_map(|&join| self.edges_into(join, block)).collect(),
            ..Step::new(format!("frontier {block}"), sentence).giving(Role::Frontier, &added)
        }
    }

    fn placement(&self, name: &str, join: Block, promoted: &Function) -> Step {
        let step =
            |sentence| Step { focus: Some(join), ..Step::new(format!("phi {join}"), sentence) };

        let Some(phi) = self.new_phi(join, promoted) else {
            return step(message!("dominance-pruned", name = name, block = join))
                .giving(Role::Pruned, &[join]);
        };

        let code = promoted.instruction_text(phi);

        Step {
            edges: self.flow.predecessors(join).iter().map(|&from| (from, join)).collect(),
            ..step(message!("dominance-phi", name = name, block = join, code = code))
                .giving(Role::Phi, &[join])
        }
    }

    fn renaming(&self, name: &str, promoted: &Function) -> Step {
        let blocks = self.function.blocks().iter();
        let phis: Vec<_> = blocks.filter_map(|&block| self.new_phi(block, promoted)).collect();

        let diagram = Diagram::of_tir(promoted, self.compilation);
        let sentence = message!("dominance-renamed", name = name, phis: Count = phis.len());

        Step {
            rows: diagram.rows_of(&phis),
            diagram: Some(diagram),
            ..Step::new("renamed", sentence)
        }
    }

    fn new_phi(&self, block: Block, promoted: &Function) -> Option<Value> {
        promoted.parameters(block).get(self.function.parameters(block).len()).copied()
    }

    /// For each slot, the writes to it that can be reached.
    fn writes(&self) -> SecondaryMap<Slot, Vec<Value>> {
        let mut writes: SecondaryMap<Slot, Vec<Value>> = SecondaryMap::new();
        let blocks = self.function.blocks().iter().filter(|&&block| self.flow.is_reachable(block));

        for value in blocks.flat_map(|&block| self.function.instructions(block)) {
            if let Op::WriteSlot(slot) = self.function[value].op {
                writes[slot].push(value);
            }
        }
        writes
    }

    fn blocks_of(&self, instructions: &[Value]) -> IndexSet<Block> {
        instructions.iter().filter_map(|&value| self.function[value].block).collect()
    }
}

fn conclusion(name: &str, frontier: &IteratedFrontier) -> Step {
    let joins: Vec<_> = frontier.joins.keys().copied().collect();

    let sentence = message!(
        "dominance-iterated",
        name = name,
        blocks = set(&joins),
        count: Count = joins.len(),
    );

    Step::new("iterated", sentence)
}
