//! What TIR says about memory: which accesses can overlap, and how an object is laid out.

use serde::{Deserialize, Serialize};
use strata_base::arithmetic::Type;
use strata_base::{Name, id, keywords};

id! {
    /// An index into one function's table of regions.
    pub struct Region = "region"
}

id! {
    /// An index into one function's table of object layouts.
    pub struct Shape = "shape"
}

/// A set of memory cells that the source types keep apart from all others, such as `Point.x` or
/// `Array[Int].element`. Accesses to regions of different names never overlap.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RegionData {
    pub name: Name,
    pub kind: RegionKind,
}

impl RegionData {
    /// Whether it holds the lengths of arrays, which are never negative.
    pub fn is_array_length(&self) -> bool {
        self.name.starts_with("Array[") && self.name.ends_with("].length")
    }
}

keywords! {
    pub enum RegionKind {
        /// A struct's field, a part of an array's handle, or a boxed variable.
        Field = "field",
        /// A tuple's field, a capture, a code address, an enum's tag or a string's length.
        Fixed = "fixed",
        /// An enum's payload or a string's character.
        Payload = "payload",
        /// An array's element.
        Element = "element",
        /// A top-level variable. Only the entry point stores to it, once, before any load.
        Global = "global",
    }
}

impl RegionKind {
    /// Whether a store in an ordinary function can change it.
    pub fn is_mutable(self) -> bool {
        matches!(self, RegionKind::Field | RegionKind::Element)
    }

    /// Whether it may be loaded only after a test of the tag or the index.
    pub fn is_guarded(self) -> bool {
        matches!(self, RegionKind::Payload | RegionKind::Element)
    }
}

/// The layout of the object that a `new` makes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ShapeData {
    /// What the source calls it: `Point`, `(Int, Bool)`, `List[Int].Cons`.
    pub name: Name,
    pub bytes: u32,
    pub fields: Vec<Field>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Field {
    pub offset: i32,
    pub ty: Type,
    pub region: Region,
}
