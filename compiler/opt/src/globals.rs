//! What is known of a top-level variable before the program runs.
//!
//! An initialiser runs once. If all that it does is build small objects from constants, then the
//! compiler can build them instead, as static data.

use serde::{Deserialize, Serialize};
use strata_base::arithmetic::Scalar;
use strata_base::{HashMap, IndexMap, Name};
use strata_tir::{Data, DataType, Datum, ENTRY_POINT, Function, Module, Op, RegionKind, Value};

use crate::Context;
use crate::analysis::contents::is_filled_buffer;

/// Limits on one global's static data. A run of zeros is one line of assembly, however long.
const MOST_BYTES: i64 = 1 << 16;
const MOST_VALUES: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Global {
    /// Its initialiser need not run: it would give this constant, or this address of static data.
    Constant(Datum),
    /// It points to an object that has these constants, by region and offset, in fields that
    /// never change. An array that is too large to be static still has a known length.
    Fields(Vec<(Name, i32, Scalar)>),
}

/// Each global's cell, and the function whose result the entry point stores there.
pub fn initialisers(module: &Module) -> Vec<(Name, Name)> {
    let Some(entry) = module.functions.iter().find(|it| it.name == ENTRY_POINT) else {
        return Vec::new();
    };

    let initialiser = |store: Value| {
        let Op::Store { region, offset: 0 } = entry[store].op else { return None };
        let (cell, call) = (&entry[entry[store].arguments[0]], &entry[entry[store].arguments[1]]);
        let (Op::Address(cell), callee) = (cell.op, call.op.callee()?.symbol()?) else {
            return None;
        };

        (entry[region].kind == RegionKind::Global)
            .then(|| (entry[cell].clone(), entry[callee].clone()))
    };

    entry.instructions(entry.entry()).filter_map(initialiser).collect()
}

impl Global {
    /// What an optimised initialiser shows about `cell`, and the static data that this needs.
    pub(crate) fn of(cell: &Name, code: &Function, context: &Context) -> (Global, Vec<Data>) {
        let mut image = Image { cell, code, context, objects: IndexMap::default(), bytes: 0 };

        match image.run().and_then(|value| Some((value, image.data()?))) {
            Some((value, data)) => (Global::Constant(value), data),
            None => (Global::Fields(fixed_fields(code, context).unwrap_or_default()), Vec::new()),
        }
    }
}

fn fixed_fields(code: &Function, context: &Context) -> Option<Vec<(Name, i32, Scalar)>> {
    let ends = code.blocks().iter().map(|&block| &code[code.terminator(block)]);
    let exits: Vec<_> = ends.filter(|end| matches!(end.op, Op::Return | Op::TailCall(_))).collect();

    let [exit] = exits[..] else { return None };
    let object = &code[*exit.arguments.first()?];
    let (Op::Return, Op::New(shape)) = (exit.op, object.op) else { return None };

    let fields = code[shape].fields.iter().zip(&object.arguments);
    let known = fields.filter(|(field, _)| !context.may_change(&code[field.region])).filter_map(
        |(field, &value)| {
            Some((code[field.region].name.clone(), field.offset, code.as_constant(value)?))
        },
    );

    Some(known.collect())
}

/// The objects that an initialiser has built so far, each under the instruction that made it.
struct Image<'a> {
    cell: &'a Name,
    code: &'a Function,
    context: &'a Context<'a>,
    objects: IndexMap<Value, Object>,
    bytes: i64,
}

struct Object {
    ty: DataType,
    bytes: i64,
    writable: bool,
    /// By offset. The rest is zero.
    values: HashMap<i64, Datum>,
}

/// Each of these gives `None` if the initialiser has to be left for the program to run.
impl Image<'_> {
    fn run(&mut self) -> Option<Datum> {
        let code = self.code;

        for value in code.instructions(code.entry()) {
            let arguments = &code[value].arguments;

            match code[value].op {
                Op::New(shape) => {
                    let fields = &code[shape].fields;
                    let writable =
                        fields.iter().any(|it| self.context.may_change(&code[it.region]));
                    let ty = DataType::Layout(code[shape].name.clone());
                    self.allocate(value, ty, code[shape].bytes.into(), writable)?;

                    for (field, &argument) in fields.iter().zip(arguments) {
                        self.store(value, field.offset.into(), argument)?;
                    }
                }
                op if is_filled_buffer(op) => self.fill(value, arguments[0], arguments[1])?,
                Op::Store { offset, .. } => {
                    self.store(arguments[0], offset.into(), arguments[1])?
                }
                Op::Element { .. } => {}
                Op::Return => return self.datum(*arguments.first()?),
                _ => return None,
            }
        }

        None
    }

    fn allocate(&mut self, object: Value, ty: DataType, bytes: i64, writable: bool) -> Option<()> {
        self.bytes += bytes;
        self.objects.insert(object, Object { ty, bytes, writable, values: HashMap::default() });

        (bytes >= 0 && self.bytes <= MOST_BYTES).then_some(())
    }

    fn fill(&mut self, buffer: Value, length: Value, filler: Value) -> Option<()> {
        let length = self.code.as_constant(length)?.signed();
        let element = self.code.type_of(filler);
        let stride = i64::from(element.bytes());
        self.allocate(buffer, DataType::Buffer(element), length * stride, true)?;

        if self.code.as_constant(filler).is_some_and(|filler| filler.signed() == 0) {
            return Some(());
        }
        if length > MOST_VALUES as i64 {
            return None;
        }

        (0..length).try_for_each(|index| self.store(buffer, index * stride, filler))
    }

    fn store(&mut self, mut pointer: Value, mut offset: i64, value: Value) -> Option<()> {
        if let Op::Element { stride } = self.code[pointer].op {
            let index = self.code.as_constant(self.code[pointer].arguments[1])?.signed();

            offset = offset.checked_add(index.checked_mul(stride.into())?)?;
            pointer = self.code[pointer].arguments[0];
        }

        let datum = self.datum(value)?;
        let object = self.objects.get_mut(&pointer)?;
        let is_inside = (0..=object.bytes - i64::from(datum.bytes())).contains(&offset);

        is_inside.then(|| _ = object.values.insert(offset, datum))
    }

    fn datum(&self, value: Value) -> Option<Datum> {
        Some(match self.code[value].op {
            Op::Constant(scalar) => Datum::Scalar(scalar),
            Op::Address(symbol) => Datum::Address(self.code[symbol].clone()),
            _ => Datum::Address(self.name(self.objects.get_index_of(&value)?)),
        })
    }

    fn name(&self, index: usize) -> Name {
        format!("{}.object{index}", self.cell).into()
    }

    fn data(&self) -> Option<Vec<Data>> {
        if self.objects.values().map(|object| object.values.len()).sum::<usize>() > MOST_VALUES {
            return None;
        }

        let data = |(index, object): (usize, &Object)| {
            Some(Data {
                name: Some(self.name(index)).filter(|name| !self.context.is_defined(name))?,
                writable: object.writable,
                ty: Some(object.ty.clone()),
                contents: object.contents()?,
                item: self.code.provenance.item.clone(),
                origin: self.code.origin,
            })
        };

        self.objects.values().enumerate().map(data).collect()
    }
}

impl Object {
    /// `None` if two values overlap.
    fn contents(&self) -> Option<Vec<Datum>> {
        let mut values: Vec<_> = self.values.iter().collect();
        values.sort_by_key(|&(offset, _)| offset);

        let (mut contents, mut end) = (Vec::new(), 0);
        for (&offset, datum) in values {
            let gap = u32::try_from(offset - end).ok()?;

            contents.extend((gap > 0).then_some(Datum::Zeros(gap)));
            contents.push(datum.clone());
            end = offset + i64::from(datum.bytes());
        }

        // Even an empty object has an address of its own.
        let rest = (self.bytes.max(1) - end) as u32;
        contents.extend((rest > 0).then_some(Datum::Zeros(rest)));

        Some(contents)
    }
}
