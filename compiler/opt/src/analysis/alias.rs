//! Alias analysis: whether two pieces of code can touch the same memory.
//!
//! Accesses to different regions never overlap. Within a region, two are kept apart if they are
//! in different objects, or at different places in whatever objects they are in. A call touches
//! what its [`Footprint`] lists, and nothing writes a region that the program never stores to.
//!
//! Two things are taken on trust: an access stays inside its object, and a pointer into the middle
//! of an object is never stored, passed or returned.

use smallvec::SmallVec;
use strata_base::HashMap;
use strata_base::arithmetic::{BinaryOp, Type};
use strata_tir::{Block, EdgeId, Editor, Op, Region, Value};

use crate::effects::is_allocation;
use crate::{Context, Footprint};

/// How many `element` instructions or phis are looked through, to keep each question quick.
const DEEPEST_LOOK: usize = 8;

/// The memory that one load or store touches: `base + index * stride + offset`.
///
/// Equal cells are the same memory, as long as `base` and `index` have not been computed anew.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    pub region: Region,
    pub base: Value,
    /// With its stride.
    pub index: Option<(Value, u32)>,
    pub offset: i64,
    pub ty: Type,
}

impl Cell {
    /// `None` unless the instruction is a load or a store.
    pub fn of(editor: &Editor, access: Value) -> Option<Cell> {
        let (region, offset, ty) = match editor.op(access) {
            Op::Load { region, offset } => (region, offset, editor.type_of(access)),
            Op::Store { region, offset } => {
                (region, offset, editor.type_of(editor.argument(access, 1)))
            }
            _ => return None,
        };
        let base = editor.argument(access, 0);

        Some(Cell { region, base, index: None, offset: offset.into(), ty }.simplified(editor))
    }

    /// The same memory as it is named before an edge, where each phi is still its input.
    pub fn before(mut self, editor: &Editor, edge: EdgeId) -> Option<Cell> {
        let input = |value| match editor.op(value) {
            _ if editor.block_of(value) != Some(editor.target(edge)) => Some(value),
            Op::Parameter => editor.inputs(value).find(|it| it.0 == edge).map(|it| it.1),
            _ => None,
        };

        self.base = input(self.base)?;
        if let Some((index, stride)) = self.index.take() {
            self.add_index(split_index(editor, input(index)?), stride);
        }

        Some(self.simplified(editor))
    }

    /// Takes the `element` instructions that compute the base into the index and the offset.
    fn simplified(mut self, editor: &Editor) -> Cell {
        for _ in 0..DEEPEST_LOOK {
            let Op::Element { stride } = editor.op(self.base) else { break };
            let index = split_index(editor, editor.argument(self.base, 1));
            if index.0.is_some() && self.index.is_some() {
                break;
            }

            self.base = editor.argument(self.base, 0);
            self.add_index(index, stride);
        }

        self
    }

    fn add_index(&mut self, (variable, constant): (Option<Value>, i64), stride: u32) {
        self.index = self.index.or(variable.map(|index| (index, stride)));
        self.offset = self.offset.wrapping_add(constant.wrapping_mul(stride.into()));
    }

    /// Whether the address is computed in a block. On its two sides the cell is different memory.
    pub fn is_defined_in(&self, editor: &Editor, block: Block) -> bool {
        let defines = |value| editor.block_of(value) == Some(block);

        defines(self.base) || self.index.is_some_and(|(index, _)| defines(index))
    }

    pub fn may_overlap(&self, other: &Cell, editor: &Editor) -> bool {
        if self.region != other.region || are_distinct_objects(editor, self.base, other.base) {
            return false;
        }

        // Two pointers to the start of an object are equal, or else their objects are distinct.
        let are_starts = is_start(editor, self.base) && is_start(editor, other.base);
        let are_comparable = self.index == other.index && (self.base == other.base || are_starts);

        // The cells of one region have one type, so they coincide or are apart.
        !are_comparable || self.offset == other.offset
    }
}

/// Whether a store, a call or any other instruction may change a cell that exists already.
pub fn may_write(editor: &Editor, context: &Context, instruction: Value, cell: &Cell) -> bool {
    match editor.op(instruction) {
        Op::Store { region, .. } => region == cell.region && touches(editor, instruction, cell),
        _ => footprint(editor, context, instruction).is_some_and(|footprint| {
            let region = &editor[cell.region];
            footprint.writes.contains(region) && context.may_change(region)
        }),
    }
}

/// Whether an instruction may read a cell that can change. What follows a return does not count.
pub fn may_read(editor: &Editor, context: &Context, instruction: Value, cell: &Cell) -> bool {
    match editor.op(instruction) {
        Op::Load { region, .. } => region == cell.region && touches(editor, instruction, cell),
        _ => footprint(editor, context, instruction).is_some_and(|footprint| {
            let region = &editor[cell.region];
            footprint.reads.contains(region) || !region.kind.is_mutable()
        }),
    }
}

/// Whether a load cannot fault wherever its pointer is available, even ahead of the tests above it.
pub fn is_safe_to_speculate(editor: &Editor, load: Value) -> bool {
    matches!(editor.op(load), Op::Load { region, .. } if !editor[region].kind.is_guarded())
        && is_never_null(editor, editor.argument(load, 0))
}

/// The language has no null, but a phi is given one along a path where it will not be used.
pub fn is_never_null(editor: &Editor, pointer: Value) -> bool {
    let mut sources: SmallVec<[Value; DEEPEST_LOOK]> = SmallVec::from_slice(&[pointer]);
    let mut next = 0;

    while let Some(&source) = sources.get(next) {
        next += 1;

        match editor.op(source) {
            Op::Constant(_) | Op::Element { .. } | Op::ReadSlot(_) => return false,
            Op::Parameter => {
                for (_, input) in editor.inputs(source) {
                    if sources.len() > 4 * DEEPEST_LOOK {
                        return false;
                    } else if !sources.contains(&input) {
                        sources.push(input);
                    }
                }
            }
            _ => {}
        }
    }

    true
}

/// What a stretch of code, such as a loop, may write. A question takes constant time.
#[derive(Default)]
pub struct Writes {
    /// The stores to each region.
    stores: HashMap<Region, Vec<Value>>,
    /// Each call that adds to what the earlier ones may write.
    calls: Vec<Value>,
    by_calls: Footprint,
}

impl Writes {
    /// With more stores than this to a region, any cell of it is taken to be written.
    const MOST_STORES: usize = 32;

    pub fn of(editor: &Editor, context: &Context, code: impl IntoIterator<Item = Value>) -> Writes {
        let mut writes = Writes::default();

        for instruction in code {
            if let Op::Store { region, .. } = editor.op(instruction) {
                writes.stores.entry(region).or_default().push(instruction);
            } else if let Some(footprint) = footprint(editor, context, instruction)
                && !writes.by_calls.writes.covers(&footprint.writes)
            {
                writes.by_calls.include(footprint);
                writes.calls.push(instruction);
            }
        }

        writes
    }

    /// An instruction that may write the cell, if there is one.
    pub fn writer(&self, editor: &Editor, context: &Context, cell: &Cell) -> Option<Value> {
        let stores = self.stores.get(&cell.region).map_or(&[][..], Vec::as_slice);
        let mut suspects = stores.iter().take(Self::MOST_STORES).chain(&self.calls).copied();

        suspects
            .find(|&suspect| may_write(editor, context, suspect, cell))
            .or(stores.get(Self::MOST_STORES).copied())
            .or(self.calls.last().copied().filter(|_| self.is_called(editor, context, cell.region)))
    }

    /// Whether any cell of a region may be written.
    pub fn includes(&self, editor: &Editor, context: &Context, region: Region) -> bool {
        self.stores.contains_key(&region) || self.is_called(editor, context, region)
    }

    fn is_called(&self, editor: &Editor, context: &Context, region: Region) -> bool {
        self.by_calls.writes.contains(&editor[region]) && context.may_change(&editor[region])
    }
}

/// `None` unless the instruction is a call.
pub fn footprint<'a>(editor: &Editor, context: &Context<'a>, call: Value) -> Option<&'a Footprint> {
    let callee = editor.op(call).callee()?;

    Some(Footprint::of_call(callee, callee.symbol().map(|symbol| &editor[symbol]), context))
}

fn touches(editor: &Editor, access: Value, cell: &Cell) -> bool {
    Cell::of(editor, access).is_some_and(|accessed| accessed.may_overlap(cell, editor))
}

/// An index as a variable and a constant. The sum cannot wrap, since the access is in bounds.
fn split_index(editor: &Editor, index: Value) -> (Option<Value>, i64) {
    let constant = |value| editor.as_constant(value).map(|scalar| scalar.signed());
    let plus = |sign: i64| {
        let added = constant(editor.argument(index, 1)).filter(|it| it.unsigned_abs() < 1 << 16)?;
        Some((Some(editor.argument(index, 0)), sign * added))
    };

    match editor.op(index) {
        Op::Constant(_) => constant(index).map(|index| (None, index)),
        Op::Binary(BinaryOp::Add) => plus(1),
        Op::Binary(BinaryOp::Subtract) => plus(-1),
        _ => None,
    }
    .unwrap_or((Some(index), 0))
}

fn are_distinct_objects(editor: &Editor, first: Value, second: Value) -> bool {
    let is_new = |value| is_allocation(editor.op(value));
    let is_static = |value| matches!(editor.op(value), Op::Address(_));
    let is_older = |value| is_static(value) || is_argument(editor, value);

    first != second
        && (is_new(first) && (is_new(second) || is_older(second))
            || is_new(second) && is_older(first)
            || is_static(first) && is_static(second))
}

/// Whether a pointer is known to point to the start of its object.
fn is_start(editor: &Editor, pointer: Value) -> bool {
    matches!(editor.op(pointer), Op::Load { .. } | Op::Call(_) | Op::New(_) | Op::Address(_))
        || is_argument(editor, pointer)
}

fn is_argument(editor: &Editor, value: Value) -> bool {
    editor.op(value) == Op::Parameter && editor.block_of(value) == Some(editor.entry())
}

/// Whether a cell lies at a known place in static data, where it can be touched at any time.
pub fn is_static(editor: &Editor, context: &Context, cell: &Cell) -> bool {
    let Op::Address(symbol) = editor.op(cell.base) else { return false };
    let Some(data) = context.data(&editor[symbol]) else { return false };
    let bytes: i64 = data.contents.iter().map(|datum| i64::from(datum.bytes())).sum();

    cell.index.is_none() && (0..=bytes - i64::from(cell.ty.bytes())).contains(&cell.offset)
}
