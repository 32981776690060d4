//! How each source type is represented, and which accesses to memory can overlap.
//!
//! Fields lie in the order of their declaration, each aligned to its size. Every field of every
//! type is a region of its own, because the language has no way to reach one by another's name.

use serde::{Deserialize, Serialize};
use strata_base::arithmetic::Type as Machine;
use strata_base::{HashMap, Name, format_name};
use strata_hir::{Shape, Type, TypeDefinitions, VariableId};
use strata_knf::Variables;
use strata_tir::{RegionData, RegionKind};

/// Heap objects are aligned to this, and their sizes are multiples of it.
const WORD: u32 = 8;

/// The index of an enum's tag, a closure's code, a box's value, or an array's or string's length.
pub(crate) const HEADER: usize = 0;
pub(crate) const CAPACITY: usize = 1;
pub(crate) const BUFFER: usize = 2;
/// The index of a string's first character.
pub(crate) const CHARACTERS: usize = 1;

/// What a value of some source type is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layout {
    /// Unit: no register and no bytes.
    Nothing,
    Scalar(Machine),
    /// An enum with no payloads: an `i32` that indexes these names.
    Tags(Vec<Name>),
    /// A pointer to a tuple, a struct, a box or one function's closure.
    Record(Object),
    /// A pointer to one of these objects. Its first field is the tag, which indexes this list.
    Variants(Vec<Object>),
    /// A pointer to a handle. In its buffer, elements lie `stride` bytes apart.
    Array {
        handle: Object,
        element: Type,
        stride: u32,
    },
    /// A pointer to an object whose last field is repeated as often as its first says.
    String(Object),
    /// A pointer to a closure. They all begin like this object, and the code says what follows.
    Function(Object),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Object {
    /// The name of its shape in TIR: `Point`, `List[Int].Cons`, `main.helper`.
    pub name: Name,
    pub bytes: u32,
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    pub name: Name,
    /// `None` for an address of code or of a buffer, which the source has no type for.
    pub source_type: Option<Type>,
    /// The name of the box that it points to, if it is a captured mutable variable.
    pub box_name: Option<Name>,
    /// `None` for Unit, which takes no bytes.
    pub ty: Option<Machine>,
    pub offset: u32,
    pub region: RegionData,
}

impl Object {
    fn new(name: Name) -> Object {
        Object { name, bytes: WORD, fields: Vec::new() }
    }

    fn push(&mut self, name: Name, ty: Option<Machine>, kind: RegionKind) -> &mut Field {
        let end = self.fields.last().map_or(0, |last| last.offset + bytes(last.ty));
        let offset = end.next_multiple_of(bytes(ty).max(1));
        let region = RegionData { name: format_name!("{}.{name}", self.name), kind };

        self.bytes = (offset + bytes(ty)).next_multiple_of(WORD).max(WORD);
        self.fields.push_mut(Field { name, source_type: None, box_name: None, ty, offset, region })
    }

    fn renamed(self, name: Name) -> Object {
        Object { name, ..self }
    }
}

pub(crate) fn bytes(ty: Option<Machine>) -> u32 {
    ty.map_or(0, Machine::bytes)
}

/// Names an object without laying it out.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum ObjectKey {
    /// What all the values of a type have: a record's fields, or else a header.
    Of(Type),
    Variant(Type, u32),
    Box(VariableId),
    Closure(Name, Vec<VariableId>),
}

/// Lays out types on demand, since a recursive generic type can lead to endlessly many.
pub(crate) struct Planner<'a> {
    types: &'a TypeDefinitions,
    /// Finding one of these means looking at every variant.
    named: HashMap<Name, Machine>,
}

impl<'a> Planner<'a> {
    pub fn new(types: &'a TypeDefinitions) -> Planner<'a> {
        Planner { types, named: HashMap::default() }
    }

    /// How a value is held in a register, if it needs one.
    pub fn machine(&mut self, ty: &Type) -> Option<Machine> {
        match ty {
            Type::Unit => None,
            Type::Named(named) => {
                Some(*self.named.entry(named.name.clone()).or_insert_with(|| {
                    match &self.types[&named.name].shape {
                        Shape::Enum(all) if all.iter().all(|it| it.payload.is_empty()) => {
                            Machine::I32
                        }
                        _ => Machine::Ptr,
                    }
                }))
            }
            _ => Some(ty.scalar().unwrap_or(Machine::Ptr)),
        }
    }

    pub fn layout(&mut self, ty: &Type) -> Layout {
        if let Some(scalar) = ty.scalar() {
            return Layout::Scalar(scalar);
        }

        match ty {
            Type::Unit => Layout::Nothing,
            Type::String => Layout::String(self.common_part(ty)),
            Type::Function(_) => Layout::Function(self.common_part(ty)),
            Type::Array(element) => Layout::Array {
                handle: self.common_part(ty),
                element: (**element).clone(),
                stride: bytes(self.machine(element)),
            },
            Type::Named(named) => match &self.types[&named.name].shape {
                Shape::Struct(_) => Layout::Record(self.common_part(ty)),
                Shape::Enum(variants) if self.machine(ty) == Some(Machine::I32) => {
                    Layout::Tags(variants.iter().map(|variant| variant.name.clone()).collect())
                }
                Shape::Enum(variants) => Layout::Variants(
                    (0..variants.len() as u32).map(|index| self.variant(ty, index)).collect(),
                ),
            },
            _ => Layout::Record(self.common_part(ty)),
        }
    }

    pub fn object(&mut self, key: &ObjectKey, variables: &Variables) -> Object {
        match key {
            ObjectKey::Of(ty) => self.common_part(ty),
            ObjectKey::Variant(ty, variant) => self.variant(ty, *variant),
            ObjectKey::Box(variable) => {
                let variable = &variables[*variable];
                let mut object = Object::new(box_name(variable).expect("the variable is boxed"));

                self.add(&mut object, "value".into(), variable.ty.clone(), RegionKind::Field);
                object
            }
            ObjectKey::Closure(function, captures) => self.closure(function, captures, variables),
        }
    }

    fn common_part(&mut self, ty: &Type) -> Object {
        let mut object = Object::new(format_name!("{ty}"));

        match ty {
            Type::Function(_) => return closure_header().renamed(object.name),
            Type::String => {
                self.add(&mut object, "length".into(), Type::Int, RegionKind::Fixed);
                self.add(&mut object, "character".into(), Type::Char, RegionKind::Payload);
            }
            Type::Array(element) => {
                self.add(&mut object, "length".into(), Type::Int, RegionKind::Field);

                if **element != Type::Unit {
                    self.add(&mut object, "capacity".into(), Type::Int, RegionKind::Field);
                    object.push("buffer".into(), Some(Machine::Ptr), RegionKind::Field);
                }
            }
            Type::Tuple(fields) => {
                for (index, field) in fields.iter().enumerate() {
                    self.add(
                        &mut object,
                        format_name!("{index}"),
                        field.clone(),
                        RegionKind::Fixed,
                    );
                }
            }
            Type::Named(named) => match &self.types[&named.name].shape {
                Shape::Enum(_) => self.add(&mut object, "tag".into(), Type::Int, RegionKind::Fixed),
                Shape::Struct(fields) => {
                    for field in fields {
                        let ty = field.ty.substitute(&named.arguments);
                        self.add(&mut object, field.name.clone(), ty, RegionKind::Field);
                    }
                }
            },
            _ => unreachable!("a value of type `{ty}` is not in memory"),
        }

        object
    }

    fn variant(&mut self, ty: &Type, index: u32) -> Object {
        let Type::Named(named) = ty else { unreachable!("`{ty}` is not an enum") };
        let variant = &self.types[&named.name].variants()[index as usize];
        let mut object = self.common_part(ty).renamed(format_name!("{ty}.{}", variant.name));

        for (index, field) in variant.payload.iter().enumerate() {
            let field = field.substitute(&named.arguments);
            self.add(&mut object, format_name!("{index}"), field, RegionKind::Payload);
        }

        object
    }

    pub fn closure(
        &mut self,
        function: &Name,
        captures: &[VariableId],
        variables: &Variables,
    ) -> Object {
        let mut object = closure_header().renamed(function.clone());

        for variable in captures.iter().map(|&captured| &variables[captured]) {
            let ty = self.variable(variable);
            let field = object.push(variable.name.clone(), ty, RegionKind::Fixed);

            field.source_type = Some(variable.ty.clone());
            field.box_name = box_name(variable);
        }

        object
    }

    /// What a variable holds: its value, or a pointer to its box.
    pub fn variable(&mut self, variable: &strata_knf::Variable) -> Option<Machine> {
        match variable.box_name {
            Some(_) => Some(Machine::Ptr),
            None => self.machine(&variable.ty),
        }
    }

    fn add(&mut self, object: &mut Object, name: Name, ty: Type, kind: RegionKind) {
        let machine = self.machine(&ty);

        object.push(name, machine, kind).source_type = Some(ty);
    }
}

/// A caller does not know whose closure it has, so all code addresses share one region.
fn closure_header() -> Object {
    let mut object = Object::new("fn".into());

    object.push("code".into(), Some(Machine::Ptr), RegionKind::Fixed);
    object
}

fn box_name(variable: &strata_knf::Variable) -> Option<Name> {
    variable.box_name.as_ref().map(|name| format_name!("Box[{name}]"))
}

pub(crate) fn element_region(array: &Type) -> RegionData {
    RegionData { name: format_name!("{array}.element"), kind: RegionKind::Element }
}

/// The region of the top-level variable that `initialiser` computes. Its cell has the same name,
/// which begins with a keyword so that no local function can have it.
pub(crate) fn global_region(initialiser: &str) -> RegionData {
    let variable = initialiser.strip_prefix("let ").unwrap_or(initialiser);

    RegionData { name: format_name!("let.{variable}"), kind: RegionKind::Global }
}
