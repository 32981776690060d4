//! Static data: variables, strings, empty closures and constructors, objects that were built while
//! compiling, and anything else by its cells.
//!
//! C lets an object be read only as the type that it was declared with, so each gets the type that
//! the code casts its address to.

use strata_base::arithmetic::Type;
use strata_base::{HashSet, Listing};
use strata_tir::{Data, DataType, Datum};

use super::Context;
use super::records::{CODE, owner_of};
use super::spelling::{CODE_POINTER, DIALECT, constant, declarator, string_literal};
use crate::Part;
use crate::program::{type_of_datum, typed_cells};
use crate::writer::{Writer, comma_separated};

struct Object {
    /// The members of a struct type of its own, if it needs one.
    members: Option<String>,
    declarator: String,
    initialiser: String,
}

pub fn translate(all: &[&Data], context: &mut Context, blank: &Listing) -> Vec<Part> {
    let pointed_at: HashSet<_> = all
        .iter()
        .flat_map(|data| &data.contents)
        .filter_map(|datum| if let Datum::Address(name) = datum { Some(name) } else { None })
        .collect();

    // Objects may point at each other, so those that are pointed at are all declared first.
    let (mut declarations, mut definitions) = (Vec::new(), Vec::new());

    for &data in all {
        let name = context.symbols.get(&data.name);
        let Object { members, declarator, initialiser } = object(data, &name, context);

        let constness = if data.writable { "" } else { "const " };
        let head = format!("{}_Alignas(8) {constness}{declarator}", context.linkage(&data.name));
        let mut text = members.map_or(String::new(), |it| format!("struct {name} {it};\n"));

        if pointed_at.contains(&data.name) {
            let declaration = format!("{}{head};", std::mem::take(&mut text));

            declarations.push(Writer::data(&DIALECT, blank, data, &declaration));
        }
        definitions.push(Writer::data(
            &DIALECT,
            blank,
            data,
            &format!("{text}{head} = {initialiser};"),
        ));
    }

    declarations.into_iter().chain(definitions).collect()
}

fn object(data: &Data, name: &str, context: &mut Context) -> Object {
    if let Some(&ty) = context.global_types.get(&data.name) {
        return Object { members: None, declarator: declarator(ty, name), initialiser: "0".into() };
    }

    let typed = match &data.ty {
        Some(DataType::Layout(owner)) => record(data, owner, name, context),
        Some(DataType::Buffer(element)) => buffer(data, *element, name, context),
        None => None,
    };
    if let Some(object) = typed {
        return object;
    }

    if let Some((record, value)) = lone_header(data, context) {
        let declarator = format!("struct {record} {name}");

        return Object { members: None, declarator, initialiser: format!("{{{value}}}") };
    }

    let (members, values) = match data.as_string() {
        Some(text) => {
            let length = data.contents.len() - 1;
            let members = format!("{{ int32_t length; uint32_t characters[{length}]; }}");

            (members, format!("{length}, {}", string_literal(&text)))
        }
        None => cells(&data.contents, context),
    };

    Object {
        members: Some(members),
        declarator: format!("struct {name} {name}"),
        initialiser: format!("{{{values}}}"),
    }
}

/// `None` if the contents are not just the members of the type's struct, and padding.
fn record(data: &Data, owner: &str, name: &str, context: &mut Context) -> Option<Object> {
    let mut values = Vec::new();

    for (offset, ty, datum) in typed_cells(data) {
        let cells = &context.records.record(owner)?.cells;
        let (path, _, is_code) = cells.get(&offset).filter(|member| member.1 == ty)?.clone();

        values.push(match datum {
            Datum::Address(code) if is_code => {
                format!(".{path} = ({CODE_POINTER}){}", context.symbols.get(code))
            }
            _ => format!(".{path} = {}", cell(datum, context)),
        });
    }

    let record = context.records.record(owner)?;
    let is_all_members = data.contents.iter().all(|datum| zero_bytes(datum) < 8);

    is_all_members.then(|| Object::of(format!("struct {} {name}", record.name), values))
}

/// `None` if the contents are not all elements of that type.
fn buffer(data: &Data, element: Type, name: &str, context: &mut Context) -> Option<Object> {
    let stride = u64::from(element.bytes());
    let bytes: u64 = data.contents.iter().map(|datum| u64::from(datum.bytes())).sum();

    let values = typed_cells(data).map(|(offset, ty, datum)| {
        let is_element = ty == element && offset.is_multiple_of(stride);

        is_element.then(|| format!("[{}] = {}", offset / stride, cell(datum, context)))
    });
    let array = format!("{name}[{}]", bytes.div_ceil(stride).max(1));

    Some(Object::of(declarator(element, &array), values.collect::<Option<_>>()?))
}

impl Object {
    /// An object of a type that is declared already. What `values` leave out is zero.
    fn of(declarator: String, values: Vec<String>) -> Object {
        let values = if values.is_empty() { "0".into() } else { comma_separated(values) };

        Object { members: None, declarator, initialiser: format!("{{{values}}}") }
    }
}

/// The struct and the one value of a closure with no captures, or a constructor with no payload.
fn lone_header(data: &Data, context: &mut Context) -> Option<(String, String)> {
    let (region, ty, value) = match data.contents.as_slice() {
        [Datum::Address(code)] if !context.data_names.contains(code) => {
            (CODE.to_owned(), Type::Ptr, format!("({CODE_POINTER}){}", context.symbols.get(code)))
        }
        &[Datum::Scalar(tag)] => {
            let ty = owner_of(data.name.strip_prefix("enum.")?);

            (format!("{ty}.tag"), tag.ty(), constant(tag))
        }
        _ => return None,
    };

    let member = context.records.member(&region).filter(|it| it.ty == ty && it.offset == 0)?;
    Some((member.record.clone(), value))
}

/// Members and their values: an array for each run of cells of one type.
fn cells(contents: &[Datum], context: &mut Context) -> (String, String) {
    let (mut members, mut values) = (String::new(), Vec::new());
    let (mut offset, mut is_aligned) = (0_u64, true);

    for run in contents.chunk_by(|left, right| type_of_datum(left) == type_of_datum(right)) {
        let name = format!("at{offset}");

        if let Some(ty) = type_of_datum(&run[0]) {
            let cells = comma_separated(run.iter().map(|datum| cell(datum, context)));

            members += &format!("{}[{}]; ", declarator(ty, &name), run.len());
            values.push(format!("{{{cells}}}"));
            is_aligned &= offset.is_multiple_of(ty.bytes().into());
            offset += u64::from(ty.bytes()) * run.len() as u64;
        } else if let bytes @ 1.. = run.iter().map(zero_bytes).sum::<u64>() {
            members += &format!("char {name}[{bytes}]; ");
            values.push("{0}".into());
            offset += bytes;
        }
    }

    match offset {
        0 => ("{ char nothing; }".into(), "0".into()),
        _ if is_aligned => (format!("{{ {members}}}"), comma_separated(values)),
        _ => (format!("{{ {members}}} __attribute__((packed))"), comma_separated(values)),
    }
}

fn cell(datum: &Datum, context: &mut Context) -> String {
    match datum {
        Datum::Scalar(scalar) => constant(*scalar),
        Datum::Address(name) => format!("(void *)&{}", context.symbols.get(name)),
        Datum::Zeros(_) => unreachable!("zeros have no type"),
    }
}

fn zero_bytes(datum: &Datum) -> u64 {
    if let Datum::Zeros(bytes) = *datum { bytes.into() } else { 0 }
}
