//! Addresses, loads, stores and new objects.

use cranelift_entity::EntityRef;
use strata_base::arithmetic::Type;
use strata_base::message;
use strata_mir::{Class, Immediate, Register, Slot};
use strata_runtime::Builtin;
use strata_tir::{self as tir, Op, Shape, Value};

use super::usage::constant_distance;
use super::{Selector, ZERO};
use crate::opcode::{Opcode, fits_immediate};

/// What a load or store can reach by itself.
pub struct Address {
    base: Option<Register>,
    offset: Immediate,
    /// The value whose work the offset does.
    absorbed: Option<Value>,
}

impl From<Slot> for Address {
    fn from(slot: Slot) -> Address {
        Address { base: None, offset: Immediate::Slot(slot), absorbed: None }
    }
}

impl From<tir::Slot> for Address {
    fn from(slot: tir::Slot) -> Address {
        Slot::new(slot.index()).into()
    }
}

impl Selector<'_> {
    pub(super) fn element(&mut self, pointer: Value, index: Value, stride: u32) -> Register {
        let pointer = self.read(pointer);

        if let Some(bytes) = constant_distance(self.source, self.value) {
            return self.add_bytes(pointer, bytes);
        }

        let index = self.read(index);
        let distance = match stride {
            1 => index,
            _ if stride.is_power_of_two() => {
                let count = Immediate::Integer(stride.trailing_zeros().into());

                self.shared(Class::Integer, (Opcode::Slli, Some(index), count))
            }
            _ => {
                let stride = self.number(stride.into());

                self.compute(Opcode::Mul, &[index, stride])
            }
        };

        self.compute(Opcode::Add, &[pointer, distance])
    }

    pub(super) fn address(&mut self, pointer: Value, offset: i32) -> Address {
        let absorbed = self.usages.is_absorbed(self.source, pointer).then_some(pointer);

        let (pointer, offset) = match absorbed
            .and_then(|value| constant_distance(self.source, value))
        {
            Some(bytes) => (self.source[pointer].arguments[0], (bytes + i64::from(offset)) as i32),
            None => (pointer, offset),
        };

        if let Op::Address(symbol) = self.source[pointer].op {
            let symbol = self.program_symbol(symbol);
            let base =
                self.shared(Class::Integer, (Opcode::Lui, None, Immediate::High(symbol, offset)));

            return Address { base: Some(base), offset: Immediate::Low(symbol, offset), absorbed };
        }

        let base = self.read(pointer);
        Address { absorbed, ..self.offset_from(base, offset) }
    }

    pub(super) fn load(&mut self, address: Address) -> Register {
        let opcode = Opcode::load(self.source.type_of(self.value));
        let base = address.base.as_slice();
        let result = self.define(self.result_class(), opcode.into(), base, address.offset);

        self.explain_address(opcode, &address);
        result
    }

    pub(super) fn store(&mut self, value: Value, address: Address) {
        let ty = self.source.type_of(value);

        // The float 0.0 is all zero bits, so it needs no float register.
        let (opcode, value) = match self.source.as_constant(value) {
            Some(scalar) if scalar.signed() == 0 && ty == Type::F32 => (Opcode::Sw, ZERO),
            Some(scalar) if scalar.signed() == 0 && ty == Type::F64 => (Opcode::Sd, ZERO),
            _ => (Opcode::store(ty), self.read(value)),
        };

        match address.base {
            Some(base) => self.perform(opcode.into(), &[value, base], address.offset),
            None => self.perform(opcode.into(), &[value], address.offset),
        }
        self.explain_address(opcode, &address);
    }

    pub(super) fn new_object(&mut self, shape: Shape, values: &[Value]) -> Register {
        let shape = &self.source[shape];
        let holds_pointers = shape.fields.iter().any(|field| field.ty == Type::Ptr);
        let allocator = if holds_pointers { Builtin::Malloc } else { Builtin::MallocData };

        let (call, object) = self.allocate(allocator, shape.bytes);

        self.function.allocations.push((call, shape.name.clone()));
        self.journal.change(call.into(), self.origin(), || {
            message!("select-new", object = shape.name, bytes = shape.bytes, function = allocator)
        });

        for (field, &value) in shape.fields.iter().zip(values) {
            let address = self.offset_from(object, field.offset);

            self.store(value, address);
        }
        object
    }

    fn offset_from(&mut self, base: Register, offset: i32) -> Address {
        let (base, offset) = match i64::from(offset) {
            offset if fits_immediate(offset) => (base, offset),
            offset => (self.add_bytes(base, offset), 0),
        };

        Address { base: Some(base), offset: Immediate::Integer(offset), absorbed: None }
    }

    fn add_bytes(&mut self, pointer: Register, bytes: i64) -> Register {
        if fits_immediate(bytes) {
            return self.compute_with(Opcode::Addi, pointer, bytes);
        }

        let bytes = self.number(bytes);
        self.define(Class::Integer, Opcode::Add.into(), &[pointer, bytes], Immediate::None)
    }

    fn explain_address(&mut self, opcode: Opcode, address: &Address) {
        if let Some(absorbed) = address.absorbed {
            self.merge(self.latest(), absorbed);
            self.explain(|| {
                message!("select-address", address = absorbed, instruction = opcode.mnemonic())
            });
        }
    }
}
