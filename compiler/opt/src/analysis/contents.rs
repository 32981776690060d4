//! What an object holds when it is made.

use strata_base::arithmetic::Scalar;
use strata_runtime::Builtin;
use strata_tir::{Callee, Datum, Editor, Op, RegionKind, Value};

use super::alias::Cell;
use crate::Context;

/// The first value of a cell whose base is a `new`, a new buffer or static data that never changes.
pub fn first_value(editor: &mut Editor, context: &Context, cell: &Cell) -> Option<Value> {
    let value = match editor.op(cell.base) {
        Op::New(shape) if cell.index.is_none() => {
            let position = editor[shape].fields.iter().position(|field| {
                (field.region, i64::from(field.offset)) == (cell.region, cell.offset)
            })?;
            editor.argument(cell.base, position)
        }
        Op::Address(symbol) if cell.index.is_none() => {
            let region = &editor[cell.region];
            let is_fixed = region.kind != RegionKind::Global && !context.may_change(region);

            let data = context.data(&editor[symbol]).filter(|data| is_fixed || !data.writable)?;
            datum_at(editor, &data.contents, cell)?
        }
        op if is_filled_buffer(op) && editor[cell.region].kind == RegionKind::Element => {
            editor.argument(cell.base, 1)
        }
        _ => return None,
    };

    (editor.type_of(value) == cell.ty).then_some(value)
}

/// Whether it makes a buffer from a length and a value for every element.
pub fn is_filled_buffer(op: Op) -> bool {
    use Builtin::*;

    matches!(
        op,
        Op::Call(Callee::Builtin(
            CreateBoolArray
                | CreateIntArray
                | CreateInt64Array
                | CreateSingleArray
                | CreateDoubleArray
                | CreatePointerArray
        ))
    )
}

fn datum_at(editor: &mut Editor, contents: &[Datum], cell: &Cell) -> Option<Value> {
    let mut start = 0;

    for datum in contents {
        let bytes = i64::from(datum.bytes());
        let is_inside = || cell.offset + i64::from(cell.ty.bytes()) <= start + bytes;

        match datum {
            _ if cell.offset < start => break,
            Datum::Scalar(scalar) if cell.offset == start => return Some(editor.constant(*scalar)),
            Datum::Address(name) if cell.offset == start => {
                return Some(editor.address(name.clone()));
            }
            Datum::Zeros(_) if is_inside() => {
                return Some(editor.constant(Scalar::new(cell.ty, 0)));
            }
            _ => start += bytes,
        }
    }

    None
}
