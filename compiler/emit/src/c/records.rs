//! Struct types, recovered from TIR's regions.
//!
//! A region named `Point.x` that is always found at one offset becomes the member `x` of
//! `struct Point`. A cell is then always reached the same way, which keeps C's aliasing rules.

use std::collections::BTreeMap;

use strata_base::arithmetic::Type;
use strata_base::{HashMap, HashSet, IndexMap, Name, format_name};
use strata_tir::{Data, DataType, Datum, Function, Op, RegionData, RegionKind};

use super::names::Scope;
use super::spelling::declarator;
use crate::Program;
use crate::program::{instructions, typed_cells};

/// The region of every closure's code address.
pub const CODE: &str = "fn.code";

/// A string's characters run on past the end of any struct, so it is reached by offsets.
const STRING: &str = "String";

pub struct Member {
    pub record: String,
    pub name: String,
    pub offset: u32,
    pub ty: Type,
}

/// The struct of one type, as a static object of that type needs to know it.
pub struct Record {
    pub name: String,
    /// By offset: the path to a member, its type, and whether it is a function pointer.
    pub cells: HashMap<u64, (String, Type, bool)>,
}

#[derive(Default)]
pub struct Records {
    /// By region.
    members: HashMap<Name, Member>,
    /// By type.
    records: HashMap<Name, Record>,
    definitions: Vec<String>,
}

/// One type's regions, by offset.
type Layout = BTreeMap<u32, (Name, Type)>;

#[derive(Default)]
struct Survey<'a> {
    /// Each region's offset and type, or `None` if its accesses disagree.
    places: IndexMap<&'a Name, Option<(i32, Type)>>,
    /// The region that a variant or a closure begins with, and shares with the others of its type.
    headers: HashMap<&'a str, &'a Name>,
}

impl Records {
    pub fn new(program: &Program) -> Records {
        let mut survey = Survey::default();
        program.functions.iter().for_each(|function| survey.visit(function));

        let mut layouts = survey.layouts();
        let data_names = program.data.iter().map(|data| &data.name).collect();

        for data in &program.data {
            if let Some(DataType::Layout(owner)) = &data.ty {
                survey.find_header(owner, data, &data_names);
                add_unread_cells(owner, data, layouts.entry(owner).or_default());
            }
        }
        layouts.retain(|_, layout| !layout.is_empty());

        // A header must be defined before the structs that begin with it.
        layouts.sort_by_key(|owner, _| survey.headers.contains_key(owner));

        let mut records = Records::default();
        let mut tags = Scope::default();

        for (owner, layout) in &layouts {
            let is_alone = |region: &&Name| {
                layouts.get(owner_of(region)).is_some_and(|layout| layout.keys().eq(&[0]))
            };
            let header = survey.headers.get(owner).copied().filter(is_alone);

            records.define(owner, tags.declare(&descriptive(owner)), header, layout);
        }
        records
    }

    pub fn member(&self, region: &str) -> Option<&Member> {
        self.members.get(region)
    }

    pub fn record(&self, owner: &str) -> Option<&Record> {
        self.records.get(owner)
    }

    pub fn definitions(&self) -> Vec<String> {
        self.definitions.clone()
    }

    fn define(&mut self, owner: &str, record: String, header: Option<&Name>, layout: &Layout) {
        let mut scope = Scope::default();
        let mut text = format!("struct {record} {{\n");
        let mut cells = HashMap::default();
        let mut end = 0;

        if let Some(region) = header
            && let Some(header) = self.member(region)
        {
            let name = scope.declare("header");

            text += &format!("    struct {} {name};\n", header.record);
            cells.insert(0, (format!("{name}.{}", header.name), header.ty, region == CODE));
            end = header.ty.bytes();
        }

        for (&offset, &(ref region, ty)) in layout {
            if offset < end {
                continue;
            }
            if offset > end.next_multiple_of(ty.bytes()) {
                text += &format!("    char {}[{}];\n", scope.declare("other"), offset - end);
            }

            let name = scope.declare(&region[owner_of(region).len()..]);
            text += &match (region.as_str(), ty) {
                (CODE, Type::Ptr) => format!("    void (*{name})(void);\n"),
                _ => format!("    {};\n", declarator(ty, &name)),
            };

            cells.insert(offset.into(), (name.clone(), ty, region == CODE));
            self.members
                .insert(region.clone(), Member { record: record.clone(), name, offset, ty });
            end = offset + ty.bytes();
        }

        self.definitions.push(text + "};");
        self.records.insert(owner.into(), Record { name: record, cells });
    }
}

impl<'a> Survey<'a> {
    fn visit(&mut self, function: &'a Function) {
        for value in instructions(function) {
            let node = &function[value];

            match node.op {
                Op::Load { region, offset } | Op::Store { region, offset } => {
                    let accessed = node.arguments.get(1).copied().unwrap_or(value);

                    self.note(&function[region], offset, function.type_of(accessed));
                }
                Op::New(shape) => {
                    for field in &function[shape].fields {
                        let (owner, region) = (&function[shape].name, &function[field.region]);

                        if field.offset == 0 && owner_of(&region.name) != owner {
                            self.headers.insert(owner, &region.name);
                        }
                        self.note(region, field.offset, field.ty);
                    }
                }
                _ => {}
            }
        }
    }

    /// No `new` may be left to show that a static object begins with a code address or a tag.
    fn find_header(&mut self, owner: &'a str, data: &Data, data_names: &HashSet<&Name>) {
        let region = match data.contents.first() {
            Some(Datum::Address(code)) if !data_names.contains(code) => CODE.to_owned(),
            _ => format!("{}.tag", owner_of(owner)),
        };

        if let Some((&region, _)) = self.places.get_key_value(&Name::from(region)) {
            self.headers.entry(owner).or_insert(region);
        }
    }

    fn note(&mut self, region: &'a RegionData, offset: i32, ty: Type) {
        let is_member = !matches!(region.kind, RegionKind::Element | RegionKind::Global)
            && !matches!(owner_of(&region.name), "" | STRING);

        let place = is_member.then_some((offset, ty));
        let known = self.places.entry(&region.name).or_insert(place);

        if *known != place {
            *known = None;
        }
    }

    fn layouts(&self) -> IndexMap<&'a str, Layout> {
        let mut layouts = IndexMap::<_, Layout>::default();

        for (&region, &place) in &self.places {
            if let Some((offset, ty)) = place
                && let Ok(offset) = u32::try_from(offset)
                && offset.is_multiple_of(ty.bytes())
            {
                layouts.entry(owner_of(region)).or_default().insert(offset, (region.clone(), ty));
            }
        }
        layouts
    }
}

/// A static object has all its fields, even those that no code names.
fn add_unread_cells(owner: &str, data: &Data, layout: &mut Layout) {
    for (offset, ty, _) in typed_cells(data) {
        if let Ok(offset) = u32::try_from(offset)
            && offset.is_multiple_of(ty.bytes())
        {
            layout.entry(offset).or_insert_with(|| (format_name!("{owner}.at{offset}"), ty));
        }
    }
}

/// All but the last part of a dotted name.
pub fn owner_of(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(owner, _)| owner)
}

/// Says in words what a type's punctuation says, since an identifier cannot hold that.
fn descriptive(owner: &str) -> String {
    match owner {
        _ if owner == owner_of(CODE) => "Closure".into(),
        _ if owner.starts_with('(') => format!("Tuple {owner}"),
        _ => owner.into(),
    }
}
