//! Diagrams of how the values that a function uses lie in memory.
//!
//! Each object is cut into cells that cover its bytes exactly, padding included. A cell never
//! crosses a multiple of eight bytes, so the cells can be drawn to scale in rows of one word.

use strata_base::arithmetic::Type as Machine;
use strata_base::{Message, Name, format_name, keywords, message};
use strata_driver::{Checked, Compilation};
use strata_hir::Type;
use strata_lower::{Field, Layout, Layouts, Object};

/// No more cells than this are drawn, in all.
const MOST_CELLS: usize = 600;

const WORD: u32 = 8;

/// How many elements, at least, stand for the whole of a buffer or a string.
const SAMPLE_ELEMENTS: u32 = 3;

#[derive(Debug, Default)]
pub struct Diagrams {
    pub shown: Vec<Diagram>,
    /// How many were too large, or came after too many others.
    pub left_out: usize,
}

/// One type, closure or box.
#[derive(Debug)]
pub struct Diagram {
    pub name: Name,
    pub kind: Message,
    pub summary: Message,
    pub objects: Vec<Drawing>,
}

#[derive(Debug)]
pub struct Drawing {
    pub caption: Message,
    pub cells: Vec<Cell>,
    /// Whether more elements follow those that are drawn.
    pub continues: bool,
}

#[derive(Debug)]
pub struct Cell {
    pub kind: CellKind,
    pub offset: u32,
    pub bytes: u32,
    pub name: Name,
    /// Its type, or for a tag its value.
    pub holds: Name,
    /// The name of the diagram that it points to.
    pub target: Option<Name>,
}

keywords! {
    pub enum CellKind {
        Value = "value",
        Pointer = "pointer",
        Padding = "padding",
    }
}

/// The diagrams for a function, which it shares with the local functions of the same owner.
pub fn diagrams(compilation: &Compilation, function: Option<&str>) -> Diagrams {
    let Some(Checked::Mbt { program, instances }) = &compilation.checked else {
        return Diagrams::default();
    };

    let wanted = instances.values().filter(|it| function.is_none_or(|name| it.holds(name)));
    let layouts: Layouts =
        wanted.flat_map(|it| strata_lower::layouts(&it.closures, &program.types)).collect();

    let mut diagrams = Diagrams::default();
    let mut room = MOST_CELLS;

    for diagram in layouts.iter().filter_map(|(name, layout)| draw(name, layout, &layouts)) {
        let cells: usize = diagram.objects.iter().map(|object| object.cells.len()).sum();

        if cells <= room {
            room -= cells;
            diagrams.shown.push(diagram);
        } else {
            diagrams.left_out += 1;
        }
    }
    diagrams
}

fn draw(name: &Name, layout: &Layout, layouts: &Layouts) -> Option<Diagram> {
    let (kind, summary, objects) = match layout {
        Layout::Nothing | Layout::Scalar(_) => return None,
        Layout::Tags(names) => (
            message!("layout-enum"),
            message!("layout-tags-summary"),
            names.iter().zip(0..).map(|(name, tag)| bare_tag(name, tag)).collect(),
        ),
        Layout::Record(object) => {
            let (kind, summary) = describe_record(object);

            (kind, summary, vec![record(object, message!("layout-object", bytes = object.bytes))])
        }
        Layout::Variants(objects) => (
            message!("layout-enum"),
            message!("layout-variants-summary"),
            objects.iter().zip(0..).map(|(object, tag)| variant(object, tag)).collect(),
        ),
        Layout::Array { handle, stride: 0, .. } => (
            message!("layout-array"),
            message!("layout-unit-array-summary"),
            vec![record(handle, message!("layout-handle", bytes = handle.bytes))],
        ),
        Layout::Array { handle, element, stride } => (
            message!("layout-array"),
            message!("layout-array-summary"),
            vec![
                record(handle, message!("layout-handle", bytes = handle.bytes)),
                buffer(element, *stride, layouts),
            ],
        ),
        Layout::String(object) => {
            (message!("layout-string"), message!("layout-string-summary"), vec![string(object)])
        }
        Layout::Function(header) => (
            message!("layout-function"),
            message!("layout-function-summary"),
            vec![Drawing { continues: true, ..record(header, message!("layout-any-closure")) }],
        ),
    };

    Some(Diagram { name: name.clone(), kind, summary, objects })
}

/// What kind of thing a record is, and what to know about that kind.
fn describe_record(object: &Object) -> (Message, Message) {
    let first = object.fields.first();

    // Only an address of code has no source type, and only a box's name has its owner's in it.
    if first.is_some_and(|field| field.source_type.is_none()) {
        (message!("layout-closure"), message!("layout-closure-summary"))
    } else if object.name.strip_prefix("Box[").is_some_and(|rest| rest.contains('.')) {
        (message!("layout-box"), message!("layout-box-summary"))
    } else if object.name.starts_with('(') {
        (message!("layout-tuple"), message!("layout-record-summary"))
    } else {
        (message!("layout-struct"), message!("layout-record-summary"))
    }
}

fn record(object: &Object, caption: Message) -> Drawing {
    let mut cells = Vec::new();

    for field in object.fields.iter().filter_map(field_cell) {
        pad(&mut cells, field.offset);
        cells.push(field);
    }
    pad(&mut cells, object.bytes);

    Drawing { caption, cells, continues: false }
}

/// `None` for Unit, which takes no bytes.
fn field_cell(field: &Field) -> Option<Cell> {
    let machine = field.ty?;
    let source_name = field.source_type.as_ref().map(|ty| format_name!("{ty}"));
    let source_name = field.box_name.clone().or(source_name);
    let is_pointer = machine == Machine::Ptr;

    Some(Cell {
        kind: if is_pointer { CellKind::Pointer } else { CellKind::Value },
        offset: field.offset,
        bytes: machine.bytes(),
        name: field.name.clone(),
        holds: source_name.clone().unwrap_or_default(),
        target: source_name.filter(|_| is_pointer),
    })
}

/// Fills the gap between the last cell and an offset.
fn pad(cells: &mut Vec<Cell>, until: u32) {
    let offset = cells.last().map_or(0, |last| last.offset + last.bytes);

    if offset < until {
        cells.push(Cell { kind: CellKind::Padding, ..value(offset, until - offset, "", "") });
    }
}

fn value(offset: u32, bytes: u32, name: &str, holds: &str) -> Cell {
    let (name, holds) = (name.into(), holds.into());

    Cell { kind: CellKind::Value, offset, bytes, name, holds, target: None }
}

fn bare_tag(name: &Name, tag: u32) -> Drawing {
    let cells = vec![value(0, Machine::I32.bytes(), "tag", &format_name!("= {tag}"))];

    Drawing { caption: message!("layout-tag", name = name), cells, continues: false }
}

fn variant(object: &Object, tag: u32) -> Drawing {
    let name = object.name.rsplit('.').next().unwrap_or_default();
    let caption = match object.fields.len() {
        1 => message!("layout-static-variant", name = name, bytes = object.bytes),
        _ => message!("layout-variant", name = name, bytes = object.bytes),
    };

    let mut drawing = record(object, caption);
    drawing.cells[0].holds = format_name!("= {tag}");
    drawing
}

fn buffer(element: &Type, stride: u32, layouts: &Layouts) -> Drawing {
    let name = format_name!("{element}");
    let mut cells = elements(0, stride, &name);

    if !matches!(layouts.get(&name), Some(Layout::Scalar(_) | Layout::Tags(_))) {
        for cell in &mut cells {
            (cell.kind, cell.target) = (CellKind::Pointer, Some(name.clone()));
        }
    }

    Drawing { caption: message!("layout-buffer", stride: Count = stride), cells, continues: true }
}

fn string(object: &Object) -> Drawing {
    let mut cells: Vec<Cell> = object.fields.iter().filter_map(field_cell).collect();
    let character = cells.pop().expect("a string ends with its characters");

    cells.extend(elements(character.offset, character.bytes, &character.holds));

    let caption = message!("layout-string-object", stride = character.bytes);
    Drawing { caption, cells, continues: true }
}

/// The first few elements of a run, up to the end of a word.
fn elements(start: u32, stride: u32, ty: &str) -> Vec<Cell> {
    let end = (start + SAMPLE_ELEMENTS * stride).next_multiple_of(WORD);
    let element = |index| value(start + index * stride, stride, &format_name!("[{index}]"), ty);

    (0..(end - start) / stride).map(element).collect()
}
