//! Slots, objects, addresses, loads and stores.

use strata_base::arithmetic::Type;
use strata_tir::{Region, RegionKind, Shape, Slot, Value};

use super::function::{Translator, put};
use super::spelling::{quoted, stored_type, value_type};
use super::support::{IMMUTABLE, ZERO_OR_ONE};
use crate::program::allocator;

impl Translator<'_> {
    pub fn slot(&self, slot: Slot) -> String {
        let Some(variable) = self.function.slots[slot].variable else { return format!("%{slot}") };

        let name = format!("{}.{slot}", self.function.variables[variable].name);
        let is_plain = name.starts_with(|it: char| it.is_ascii_alphabetic() || it == '_')
            && name.bytes().all(|it| it.is_ascii_alphanumeric() || b"_.".contains(&it));

        format!("%{}", if is_plain { name } else { quoted(&name.replace('\0', "")) })
    }

    pub fn read_slot(&mut self, value: Value, slot: Slot) {
        let (ty, name) = (self.function.slots[slot].ty, self.slot(slot));

        put!(self, "%{value} = load {}, ptr {name}, align {}", value_type(ty), ty.bytes());
    }

    pub fn write_slot(&mut self, slot: Slot, operand: &str) {
        let (ty, name) = (self.function.slots[slot].ty, self.slot(slot));

        put!(self, "store {} {operand}, ptr {name}, align {}", value_type(ty), ty.bytes());
    }

    pub fn element(&mut self, value: Value, stride: u32, start: Value, index: Value) {
        let (start, index) = (self.typed(start), self.typed(index));

        put!(self, "%{value} = {} [{stride} x i8], {start}, {index}", self.address_operation());
    }

    pub fn new_object(&mut self, object: Value, shape: Shape, values: &[Value]) {
        let shape = &self.function[shape];
        let allocator = self.support.builtin(allocator(shape));

        put!(self, "%{object} = call ptr {allocator}(i32 signext {})", shape.bytes);

        for (index, (field, &value)) in shape.fields.iter().zip(values).enumerate() {
            self.store(&format!("%{object}.{index}"), field.region, object, field.offset, value);
        }
    }

    pub fn load(&mut self, value: Value, region: Region, pointer: Value, offset: i32) {
        let ty = self.function.type_of(value);
        let place = self.place(&format!("%{value}"), ty, region, pointer, offset);

        if ty == Type::Bool {
            put!(self, "%{value}.byte = load i8, {place}, {ZERO_OR_ONE}");
            put!(self, "%{value} = trunc i8 %{value}.byte to i1");
        } else {
            put!(self, "%{value} = load {}, {place}", stored_type(ty));
        }
    }

    /// The names of any temporaries begin with `stem`.
    pub fn store(&mut self, stem: &str, region: Region, pointer: Value, offset: i32, value: Value) {
        let ty = self.function.type_of(value);
        let place = self.place(stem, ty, region, pointer, offset);

        if ty == Type::Bool {
            put!(self, "{stem}.byte = zext {} to i8", self.typed(value));
            put!(self, "store i8 {stem}.byte, {place}");
        } else {
            put!(self, "store {}, {place}", self.typed(value));
        }
    }

    /// The end of a load or store: its address, and all that is known about the cell.
    fn place(&mut self, stem: &str, ty: Type, region: Region, base: Value, offset: i32) -> String {
        let region = &self.function[region];
        let mut address = self.typed(base);

        if offset != 0 {
            put!(self, "{stem}.address = {} i8, {address}, i64 {offset}", self.address_operation());
            address = format!("ptr {stem}.address");
        }

        let place =
            format!("{address}, align {}, {}", ty.bytes(), self.support.alias_tag(&region.name));

        match region.kind {
            RegionKind::Fixed | RegionKind::Payload => format!("{place}, {IMMUTABLE}"),
            _ => place,
        }
    }

    fn address_operation(&self) -> &'static str {
        if self.is_as_lowered { "getelementptr inbounds" } else { "getelementptr" }
    }
}
