//! What the names in one function's text stand for.

use std::hash::Hash;

use cranelift_entity::EntityRef;
use strata_base::{HashMap, Name, Span, message};

use super::cursor::{Cursor, Parse, error};
use super::locals::Local;
use crate::function::BlockData;
use crate::{Block, Function, Op, Shape, Slot, SlotData, Value, Variable, VariableData};

pub struct Scope<'a, 'file> {
    pub function: Function,
    pub values: HashMap<&'a str, Value>,
    pub blocks: HashMap<&'a str, Block>,
    pub slots: HashMap<Local, Slot>,
    pub shapes: HashMap<Local, Shape>,
    variables: HashMap<Name, Vec<Variable>>,
    temporaries: Vec<Slot>,
    spare_numbers: &'file mut usize,
}

/// A name at the place where it is defined.
pub type Definition<'a> = (&'a str, Span);

impl<'a, 'file> Scope<'a, 'file> {
    pub fn new(function: Function, spare_numbers: &'file mut usize) -> Self {
        Scope {
            function,
            values: HashMap::default(),
            blocks: HashMap::default(),
            slots: HashMap::default(),
            shapes: HashMap::default(),
            variables: HashMap::default(),
            temporaries: Vec::new(),
            spare_numbers,
        }
    }

    /// Makes an empty node for each value and an empty block for each label, so that a name can
    /// be used above its definition.
    pub fn define(&mut self, values: &[Definition<'a>], blocks: &[Definition<'a>]) -> Parse<()> {
        let function = &mut self.function;

        for _ in 0..number(values, 'v', self.spare_numbers, &mut self.values)? {
            function.new_node(Op::Unreachable, &[], None, function.origin);
        }
        for _ in 0..number(blocks, 'b', self.spare_numbers, &mut self.blocks)? {
            function.blocks.push(BlockData::default());
        }

        Ok(())
    }

    /// The variable of that name. It need not be declared.
    pub fn variable(&mut self, local: &Local, line: &Cursor) -> Parse<Variable> {
        let Some(name) = &local.name else {
            return error(line.span(), message!("tir-nameless-variable"));
        };
        let unknown = VariableData {
            name: name.clone(),
            source_type: Name::new_static("?"),
            boxed: false,
            origin: line.origin(),
            scope_end: u32::MAX,
        };

        let namesakes = self.variables.entry(name.clone()).or_default();
        nth(namesakes, local, line, self.spare_numbers, || {
            self.function.variables.push(unknown.clone())
        })
    }

    pub fn declare_slot(&mut self, line: &mut Cursor) -> Parse<()> {
        let local = line.local()?;
        line.expect(":")?;
        let mut data = SlotData { ty: line.ty()?, variable: None };

        let slot = if local.name.is_some() {
            data.variable = Some(self.variable(&local, line)?);
            self.function.slots.push(data.clone())
        } else {
            nth(&mut self.temporaries, &local, line, self.spare_numbers, || {
                self.function.slots.push(data.clone())
            })?
        };

        self.function.slots[slot] = data;
        declare(&mut self.slots, local, slot, line.span())
    }
}

pub fn declare<Key: Eq + Hash + ToString, Id>(
    table: &mut HashMap<Key, Id>,
    name: Key,
    id: Id,
    at: Span,
) -> Parse<()> {
    if table.contains_key(&name) {
        return error(at, message!("tir-defined-twice", name = name));
    }

    table.insert(name, id);
    Ok(())
}

/// Gives each name an id, which for a name such as `v7` is its number. Returns the limit of the ids.
fn number<'a, Id: EntityRef>(
    names: &[Definition<'a>],
    prefix: char,
    spare_numbers: &mut usize,
    table: &mut HashMap<&'a str, Id>,
) -> Parse<usize> {
    let allowed = *spare_numbers;
    let own_number = |name: &str| {
        let digits = name.strip_prefix(prefix).filter(|&it| it == "0" || !it.starts_with('0'))?;

        digits.parse::<usize>().ok().filter(|&number| number < allowed)
    };

    let highest = names.iter().filter_map(|(name, _)| own_number(name)).max();
    let mut limit = highest.map_or(0, |highest| highest + 1);
    *spare_numbers -= limit;

    for &(name, at) in names {
        let number = own_number(name).unwrap_or_else(|| {
            limit += 1;
            limit - 1
        });
        declare(table, name, Id::new(number), at)?;
    }

    Ok(limit)
}

/// The thing that `x#3` names. Any of `x` and `x#2` that are missing are made too, and stay unused.
fn nth<Id: Copy>(
    namesakes: &mut Vec<Id>,
    local: &Local,
    line: &Cursor,
    spare_numbers: &mut usize,
    make: impl FnMut() -> Id,
) -> Parse<Id> {
    let ordinal = local.ordinal as usize;
    let unused = (ordinal - 1).saturating_sub(namesakes.len());

    let Some(left) = spare_numbers.checked_sub(unused) else {
        return error(line.span(), message!("tir-ordinal-too-large", name = local));
    };
    *spare_numbers = left;

    namesakes.resize_with(ordinal.max(namesakes.len()), make);
    Ok(namesakes[ordinal - 1])
}
