//! Lowers arrays, and the indexing of strings.
//!
//! An array is a handle that points to a buffer, so that every alias sees it grow. The handle is
//! read only after all operands have been evaluated, because one of them may have pushed to it.
//! An array of Unit is a length and nothing more.

use strata_base::arithmetic::{BinaryOp, Comparison, Scalar, Type as Machine};
use strata_base::message;
use strata_hir::Type;
use strata_knf::{self as knf, Binding, Operand};
use strata_runtime::Builtin;
use strata_tir::{Check, Op, Region, Value};

use crate::function::Lowering;
use crate::layout::{BUFFER, CAPACITY, CHARACTERS, HEADER, ObjectKey, element_region};

/// A full buffer's capacity becomes `2 * capacity | 7`. That cannot wrap as an unsigned number.
const LEAST_GROWN_CAPACITY: i32 = 7;

impl Lowering<'_> {
    /// `Array::make(length, value)`
    pub fn make_array(&mut self, call: &Binding) -> Value {
        let length = self.value(&call.operands[0]);
        let filler = self.operand(&call.operands[1]);

        self.check(Check::Length, &[length]);

        let buffer = filler.map(|filler| self.new_buffer(length, filler));
        self.new_handle(&call.ty, length, buffer)
    }

    /// The first element fills a new buffer, and each of the others is stored once it is computed.
    pub fn array_literal(&mut self, literal: &Binding, elements: &[knf::Block]) -> Option<Value> {
        let length = self.constant(elements.len() as i32);
        let element = self.element_type(&literal.ty);

        let first = match elements.first() {
            Some(first) => self.block_value(first),
            None => element.map(|ty| self.constant(Scalar::new(ty, 0))),
        };

        self.builder.current()?;
        self.origin = literal.node.lowered();

        let buffer = first.map(|first| self.new_buffer(length, first));
        let region = self.element_region(&literal.ty);

        for (block, index) in elements.iter().zip(0..).skip(1) {
            let value = self.block_value(block);
            self.builder.current()?;

            if let (Some(buffer), Some(value), Some(ty)) = (buffer, value, element) {
                let offset = index * ty.bytes() as i32;
                self.effect(Op::Store { region, offset }, &[buffer, value]);
            }
        }

        self.origin = literal.node.lowered();
        Some(self.new_handle(&literal.ty, length, buffer))
    }

    fn new_buffer(&mut self, length: Value, filler: Value) -> Value {
        let function = match self.builder.function.type_of(filler) {
            Machine::Bool => Builtin::CreateBoolArray,
            Machine::I32 => Builtin::CreateIntArray,
            Machine::I64 => Builtin::CreateInt64Array,
            Machine::F32 => Builtin::CreateSingleArray,
            Machine::F64 => Builtin::CreateDoubleArray,
            Machine::Ptr => Builtin::CreatePointerArray,
        };

        let buffer = self.call_runtime(function, &[length, filler]).expect("it gives a buffer");
        self.explain(buffer, || message!("lower-buffer"));
        buffer
    }

    fn new_handle(&mut self, array: &Type, length: Value, buffer: Option<Value>) -> Value {
        let key = ObjectKey::Of(array.clone());

        match buffer {
            Some(buffer) => self.allocate(key, &[length, length, buffer]),
            None => self.allocate(key, &[length]),
        }
    }

    /// `object[index]`
    pub fn index(&mut self, object: &Operand, index: &Operand) -> Option<Value> {
        let (pointer, index) = self.checked_index(object, index);

        if object.ty == Type::String {
            let string = self.object(ObjectKey::Of(Type::String));
            let address = self.step(pointer, index, Machine::I32);

            return self.load(address, &string.fields[CHARACTERS]);
        }

        let ty = self.element_type(&object.ty)?;
        let (address, region) = self.element(pointer, &object.ty, index, ty);

        Some(self.emit(Op::Load { region, offset: 0 }, &[address], ty))
    }

    /// `array[index] = value`
    pub fn set_index(&mut self, array: &Operand, index: &Operand, value: &Operand) {
        let (handle, index) = self.checked_index(array, index);

        if let Some(value) = self.operand(value) {
            self.store_element(handle, &array.ty, index, value);
        }
    }

    fn checked_index(&mut self, object: &Operand, index: &Operand) -> (Value, Value) {
        let (pointer, index) = (self.value(object), self.value(index));
        let length = self.header(pointer, &object.ty);

        self.check(Check::Bounds, &[index, length]);
        (pointer, index)
    }

    /// `array.push(value)`
    pub fn push(&mut self, array: &Operand, value: &Operand) {
        let (handle, value) = (self.value(array), self.operand(value));
        let length = self.header(handle, &array.ty);

        if let Some(value) = value {
            self.grow_if_full(handle, &array.ty, length, self.builder.function.type_of(value));
            self.store_element(handle, &array.ty, length, value);
        }

        let longer = self.with_constant(BinaryOp::Add, length, 1);

        // With no buffer, memory does not run out before the length wraps.
        if value.is_none() {
            self.check(Check::Length, &[longer]);
        }

        let layout = self.object(ObjectKey::Of(array.ty.clone()));
        self.store(handle, &layout.fields[HEADER], longer);
    }

    fn grow_if_full(&mut self, handle: Value, array: &Type, length: Value, element: Machine) {
        let layout = self.object(ObjectKey::Of(array.clone()));
        let (grow, ready) = (self.builder.new_block(), self.builder.new_block());

        let capacity = self.load(handle, &layout.fields[CAPACITY]).expect("it is an Int");
        let is_full = self.emit(Op::Compare(Comparison::Equal), &[length, capacity], Machine::Bool);
        self.explain(is_full, || message!("lower-push"));
        self.branch(is_full, grow, ready);

        self.builder.start(grow);
        let doubled = self.with_constant(BinaryOp::Multiply, capacity, 2);
        let capacity = self.with_constant(BinaryOp::Or, doubled, LEAST_GROWN_CAPACITY);

        let buffer = self.buffer(handle, array);
        let stride = self.constant(element.bytes() as i32);
        let has_pointers = self.constant(element == Machine::Ptr);
        let arguments = [buffer, length, capacity, stride, has_pointers];
        let buffer = self.call_runtime(Builtin::GrowBuffer, &arguments).expect("it gives a buffer");

        self.store(handle, &layout.fields[CAPACITY], capacity);
        self.store(handle, &layout.fields[BUFFER], buffer);
        self.jump(ready);
        self.builder.start(ready);
    }

    fn store_element(&mut self, handle: Value, array: &Type, index: Value, value: Value) {
        let ty = self.builder.function.type_of(value);
        let (address, region) = self.element(handle, array, index, ty);

        self.effect(Op::Store { region, offset: 0 }, &[address, value]);
    }

    /// The address of an element, and the region that it is in.
    fn element(
        &mut self,
        handle: Value,
        array: &Type,
        index: Value,
        ty: Machine,
    ) -> (Value, Region) {
        let buffer = self.buffer(handle, array);

        (self.step(buffer, index, ty), self.element_region(array))
    }

    fn buffer(&mut self, handle: Value, array: &Type) -> Value {
        let layout = self.object(ObjectKey::Of(array.clone()));

        self.load(handle, &layout.fields[BUFFER]).expect("it is a pointer")
    }

    fn step(&mut self, start: Value, index: Value, element: Machine) -> Value {
        self.emit(Op::Element { stride: element.bytes() }, &[start, index], Machine::Ptr)
    }

    fn with_constant(&mut self, operator: BinaryOp, left: Value, right: i32) -> Value {
        let right = self.constant(right);

        self.emit(Op::Binary(operator), &[left, right], Machine::I32)
    }

    fn element_type(&mut self, array: &Type) -> Option<Machine> {
        let Type::Array(element) = array else { unreachable!("`{array}` is not an array") };

        self.planner.machine(element)
    }

    fn element_region(&mut self, array: &Type) -> Region {
        self.builder.function.region(element_region(array))
    }
}
