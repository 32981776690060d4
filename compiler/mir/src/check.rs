//! Checks that an allocation keeps the meaning of a function, however it was chosen.
//!
//! We run the allocated code on names instead of numbers. Each register and spill slot holds a set
//! of names: the operands of the original code whose value it is known to have.
//!
//! - An ordinary instruction must find the name of each original argument in the register that it
//!   now reads. Its result register then holds the name of the original result, and no other.
//! - A move, spill or reload carries a set from place to place, and a call empties the registers
//!   that it may overwrite.
//! - A copy or a phi of the original code moves nothing. It gives a value one more name.
//! - A constant is named by the instruction that makes it, so it may be made anywhere.
//! - Where paths meet, only what holds on all of them is kept.
//!
//! The sets only shrink, so repeating this until nothing changes covers every path.

use std::collections::BTreeSet;

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;
use strata_base::HashMap;

use crate::{
    Block, Class, Function, Immediate, Instruction, Kind, Node, Op, Opcode, PhysicalRegister,
    Register, Role, Slot, Target, VirtualRegister, verify,
};

/// Describes the first way in which `after` fails to be an allocation of `before`.
pub fn check_allocation(
    before: &Function,
    after: &Function,
    target: &Target,
) -> Result<(), String> {
    verify(after, target)?;

    if !after.is_allocated || after.entry() != before.entry() {
        return Err(format!("{}: it is not an allocation of this function", after.name));
    }

    let checker = Checker::new(before, after, target);
    let mut ranks = SecondaryMap::<Block, usize>::new();

    for (rank, &block) in before.order.iter().enumerate() {
        ranks[block] = rank;
    }

    let mut states = vec![None::<State>; before.order.len()];
    let mut pending = BTreeSet::from([0]);
    states[0] = Some(checker.state_at_entry());

    while let Some(rank) = pending.pop_first() {
        let block = before.order[rank];
        let in_block = |fault| format!("{}, {block}: {fault}", after.name);

        let mut state = states[rank].clone().expect("a pending block has been reached");
        checker.block(block, &mut state).map_err(in_block)?;

        for (index, successor) in before.successors(block).enumerate() {
            let arriving = checker.edge(block, index, state.clone()).map_err(in_block)?;

            match &mut states[ranks[successor]] {
                Some(known) if known.is_implied_by(&arriving) => continue,
                Some(known) => known.keep_common(&arriving),
                unreached => *unreached = Some(arriving),
            }
            pending.insert(ranks[successor]);
        }
    }
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Name {
    Operand(Register),
    Constant(Opcode, Immediate),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Place {
    Register(PhysicalRegister),
    Slot(Slot),
}

type Names = SmallVec<[Name; 2]>;

#[derive(Clone, Default)]
struct State(HashMap<Place, Names>);

impl State {
    fn holds(&self, place: Place, name: Name) -> bool {
        self.0.get(&place).is_some_and(|names| names.contains(&name))
    }

    /// Takes a name away from the old value that had it.
    fn forget(&mut self, name: Name) {
        self.0.values_mut().for_each(|names| names.retain(|held| *held != name));
    }

    /// Gives each new name to the value that has the old one, all at the same moment.
    fn rename(&mut self, pairs: &[(Name, Name)]) {
        for names in self.0.values_mut() {
            let gained: Names =
                pairs.iter().filter(|(_, old)| names.contains(old)).map(|&(new, _)| new).collect();

            names.retain(|held| pairs.iter().all(|(new, _)| new != held));
            names.extend(gained);
        }
    }

    fn is_implied_by(&self, other: &State) -> bool {
        self.0.iter().all(|(&place, names)| names.iter().all(|&name| other.holds(place, name)))
    }

    fn keep_common(&mut self, other: &State) {
        self.0.retain(|&place, names| {
            names.retain(|name| other.holds(place, *name));
            !names.is_empty()
        });
    }
}

struct Checker<'a> {
    before: &'a Function,
    after: &'a Function,
    target: &'a Target,
    constants: SecondaryMap<VirtualRegister, Option<Name>>,
}

impl<'a> Checker<'a> {
    fn new(before: &'a Function, after: &'a Function, target: &'a Target) -> Checker<'a> {
        let mut checker = Checker { before, after, target, constants: SecondaryMap::new() };

        for node in before.order.iter().flat_map(|&block| before.code(block)) {
            if let Some(Register::Virtual(value)) = before[node].result {
                checker.constants[value] = checker.constant(&before[node]);
            }
        }
        checker
    }

    fn state_at_entry(&self) -> State {
        let own_name =
            |id| (Place::Register(id), Names::from_slice(&[self.name(Register::Physical(id))]));

        State(
            self.registers().filter(|id| !self.target.scratch.contains(id)).map(own_name).collect(),
        )
    }

    /// Runs the two versions of a block side by side. They meet at each ordinary instruction.
    fn block(&self, block: Block, state: &mut State) -> Result<(), String> {
        let mut allocated = self.after.code(block);
        let mut copies = Vec::new();

        for node in self.before.code(block) {
            let original = &self.before[node];

            if let (Op::Copy, Some(result)) = (original.op, original.result) {
                copies.push((self.name(result), self.name(original.arguments[0])));
            } else if let (Some(constant), Some(result)) =
                (self.constant(original), original.result)
            {
                copies.extend(Some((self.name(result), constant)).filter(|(new, old)| new != old));
            } else if self.run_moves(&mut allocated, state)? == Some(node) {
                copies.drain(..).for_each(|copy| state.rename(&[copy]));
                self.instruction(node, state).map_err(|fault| format!("{node}: {fault}"))?;
            } else {
                return Err(format!("{node} is missing or out of order"));
            }
        }
        Ok(())
    }

    /// Follows an edge, through the block that was added on it if there is one.
    fn edge(&self, block: Block, index: usize, mut state: State) -> Result<State, String> {
        let edge = &self.before[block].edges[index];
        let next = self.after[block].edges[index].to;

        if next != edge.to {
            let stop = self.run_moves(&mut self.after.code(next), &mut state)?;

            if self.before.blocks.is_valid(next)
                || stop.is_none_or(|node| self.after[node].op != Op::Jump)
                || self.after[next].edges[0].to != edge.to
            {
                return Err(format!("the edge to {} has gone astray", edge.to));
            }
        }

        let parameters = self.before[edge.to].parameters.iter();
        let results = parameters.filter_map(|&node| self.before[node].result);
        let pairs =
            results.zip(&edge.arguments).map(|(new, &old)| (self.name(new), self.name(old)));

        state.rename(&pairs.collect::<Vec<_>>());
        Ok(state)
    }

    /// Runs moves and constants up to the next ordinary instruction, and returns that.
    fn run_moves(
        &self,
        code: &mut impl Iterator<Item = Node>,
        state: &mut State,
    ) -> Result<Option<Node>, String> {
        for node in code {
            let instruction = &self.after[node];
            let slot = match instruction.immediate {
                Immediate::Slot(slot) => Some(Place::Slot(slot)),
                _ => None,
            };

            let names = if let Some(constant) = self.constant(instruction) {
                self.overwrite_scratch(state);
                Names::from_slice(&[constant])
            } else if matches!(instruction.op, Op::Copy | Op::Spill | Op::Reload) {
                let source = instruction.arguments.first().map(|&from| place(from)).or(slot);
                source.and_then(|source| state.0.get(&source)).cloned().unwrap_or_default()
            } else {
                return Ok(Some(node));
            };

            let destination =
                instruction.result.map(place).or(slot).expect("the move is well formed");

            if !self.may_be_overwritten(destination) {
                return Err(format!("{node} overwrites a place that is not the allocator's"));
            }
            state.0.insert(destination, names);
        }
        Ok(None)
    }

    fn instruction(&self, node: Node, state: &mut State) -> Result<(), String> {
        let (original, allocated) = (&self.before[node], &self.after[node]);

        if self.shape(self.before, original) != self.shape(self.after, allocated) {
            return Err("it has been changed".to_owned());
        }

        for (&wanted, &read) in original.arguments.iter().zip(&allocated.arguments) {
            let is_moved = wanted.as_virtual().is_none() && wanted != read;

            if is_moved || !state.holds(place(read), self.name(wanted)) {
                return Err(format!("{read:?} may not hold {wanted:?}"));
            }
        }

        self.overwrite_scratch(state);

        if self.target.kind(original) == Some(Kind::Call) {
            for id in
                self.registers().filter(|&id| self.target.register(id).role.is_lost_in_calls())
            {
                state.0.remove(&Place::Register(id));
            }
        }

        if let (Some(wanted), Some(written)) = (original.result, allocated.result) {
            let may_move = wanted.as_virtual().is_some() && self.may_be_overwritten(place(written));

            if wanted != written && !may_move {
                return Err(format!("it may not write {written:?}"));
            }
            state.forget(self.name(wanted));
            state.0.insert(place(written), Names::from_slice(&[self.name(wanted)]));
        }
        Ok(())
    }

    /// All of an instruction that allocation has to leave alone.
    fn shape(&self, function: &Function, instruction: &Instruction) -> impl PartialEq {
        let class = |&register: &Register| function.class_of(register, self.target);
        let arguments: SmallVec<[Class; 4]> = instruction.arguments.iter().map(class).collect();

        (instruction.op, instruction.immediate, instruction.result.as_ref().map(class), arguments)
    }

    fn may_be_overwritten(&self, place: Place) -> bool {
        match place {
            Place::Slot(slot) => !self.before.slots.is_valid(slot),
            Place::Register(id) => {
                self.target.register(id).role != Role::Reserved || self.target.scratch.contains(&id)
            }
        }
    }

    fn overwrite_scratch(&self, state: &mut State) {
        for scratch in self.target.scratch {
            state.0.remove(&Place::Register(scratch));
        }
    }

    fn constant(&self, instruction: &Instruction) -> Option<Name> {
        match (instruction.op, self.target.kind(instruction)) {
            (Op::Machine(opcode), Some(Kind::Constant)) => {
                Some(Name::Constant(opcode, instruction.immediate))
            }
            _ => None,
        }
    }

    fn name(&self, operand: Register) -> Name {
        let constant = operand.as_virtual().and_then(|value| self.constants[value]);

        constant.unwrap_or(Name::Operand(operand))
    }

    fn registers(&self) -> impl Iterator<Item = PhysicalRegister> + use<> {
        (0..self.target.registers.len() as u8).map(PhysicalRegister)
    }
}

fn place(register: Register) -> Place {
    match register {
        Register::Physical(id) => Place::Register(id),
        Register::Virtual(_) => unreachable!("the verifier has found no virtual register"),
    }
}
