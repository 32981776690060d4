//! Gets a module ready to run: an address for each name, and a home for each value.

use cranelift_entity::EntityRef;
use strata_base::arithmetic::{Scalar, Type};
use strata_base::{HashMap, IndexMap, Name};
use strata_runtime::memory::IMAGE_START;
use strata_runtime::{Memory, Trap};

use crate::{Data, Datum, Function, Op, Symbol, Value};

/// Function `n` has the address `CODE_START + n`. That is far above memory, so code cannot be read.
const CODE_START: u64 = 1 << 48;

const DATA_ALIGNMENT: u64 = 8;

pub(super) struct Program {
    pub routines: IndexMap<Name, Routine>,
}

/// A function, and the layout of its frame: its slots first, and then its values.
pub(super) struct Routine {
    pub function: Function,
    pub cells: usize,
    /// By value.
    homes: Vec<Home>,
    /// By symbol.
    addresses: Vec<u64>,
}

#[derive(Clone, Copy)]
pub(super) enum Home {
    Constant(Scalar),
    Cell(usize, Type),
    /// The node makes no value, or was removed.
    Nowhere,
}

/// The address of each function and of each piece of data.
#[derive(Default)]
struct Addresses<'a>(HashMap<&'a Name, u64>);

pub(super) fn load<'a>(
    functions: impl IntoIterator<Item = &'a Function>,
    data: impl IntoIterator<Item = &'a Data>,
    limit: u64,
) -> Result<(Program, Memory), Trap> {
    let functions: Vec<_> = functions.into_iter().collect();
    let data: IndexMap<_, _> = data.into_iter().map(|data| (&data.name, data)).collect();

    let mut addresses = Addresses::default();
    addresses.0.extend(functions.iter().map(|function| &function.name).zip(CODE_START..));

    let mut size = 0;
    for (name, data) in &data {
        let bytes: u64 = data.contents.iter().map(|datum| u64::from(datum.bytes())).sum();

        addresses.0.insert(name, IMAGE_START + size);
        size += bytes.next_multiple_of(DATA_ALIGNMENT);
    }

    if size > limit {
        return Err(Trap::OutOfMemory { limit });
    }

    let mut memory = Memory::new(&[], size as usize);
    data.values().try_for_each(|data| initialise(data, &addresses, &mut memory))?;

    let routines = functions.iter().map(|it| (it.name.clone(), Routine::of(it, &addresses)));
    Ok((Program { routines: routines.collect() }, memory))
}

fn initialise(data: &Data, addresses: &Addresses, memory: &mut Memory) -> Result<(), Trap> {
    let mut address = addresses.of(&data.name);

    for datum in &data.contents {
        match datum {
            Datum::Scalar(scalar) => memory.store(address, datum.bytes(), scalar.unsigned())?,
            Datum::Address(name) => memory.store(address, datum.bytes(), addresses.of(name))?,
            Datum::Zeros(_) => {}
        }
        address += u64::from(datum.bytes());
    }
    Ok(())
}

impl Addresses<'_> {
    /// Code that was removed, or that nothing calls, may name what is gone. That is null.
    fn of(&self, name: &Name) -> u64 {
        self.0.get(name).copied().unwrap_or(0)
    }
}

impl Program {
    /// The index of the function that has this address.
    pub fn routine_at(&self, address: u64) -> Result<usize, Trap> {
        match address.checked_sub(CODE_START) {
            Some(index) if index < self.routines.len() as u64 => Ok(index as usize),
            _ => Err(Trap::BadJump { address }),
        }
    }
}

impl Routine {
    fn of(function: &Function, all: &Addresses) -> Routine {
        let addresses: Vec<_> = function.symbols.iter().map(|name| all.of(name)).collect();
        let mut cells = function.slots.len();

        let homes = function.nodes.values().map(|node| match (node.op, node.block, node.ty) {
            (Op::Constant(scalar), ..) => Home::Constant(scalar),
            (Op::Address(symbol), ..) => Home::Constant(pointer(addresses[symbol.index()])),
            (_, Some(_), Some(ty)) => {
                cells += 1;
                Home::Cell(cells - 1, ty)
            }
            _ => Home::Nowhere,
        });

        Routine { function: function.clone(), homes: homes.collect(), cells, addresses }
    }

    pub fn home(&self, value: Value) -> Home {
        self.homes[value.index()]
    }

    pub fn address(&self, symbol: Symbol) -> u64 {
        self.addresses[symbol.index()]
    }
}

pub(super) fn pointer(address: u64) -> Scalar {
    Scalar::new(Type::Ptr, address as i64)
}
