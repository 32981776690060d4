//! Lowers the making, reading and writing of tuples, structs, enum values, closures and boxes.

use std::rc::Rc;

use strata_base::arithmetic::Type as Machine;
use strata_base::{format_name, message};
use strata_hir::Type;
use strata_knf::{Binding, Operand, Operation};
use strata_tir::{self as tir, Datum, Op, ShapeData, Value};

use crate::function::Lowering;
use crate::layout::{Field, HEADER, Object, ObjectKey};

impl Lowering<'_> {
    pub fn object_operation(&mut self, binding: &Binding) -> Option<Value> {
        let operands = binding.operands.as_slice();

        let (key, header) = match binding.operation {
            Operation::Record => (ObjectKey::Of(binding.ty.clone()), None),
            Operation::NewBox => (ObjectKey::Box(binding.variable.expect("a box is bound")), None),
            Operation::Closure(ref function) => {
                let captures = operands.iter().filter_map(Operand::variable).collect();
                let code = self.builder.function.address(function.clone());

                (ObjectKey::Closure(function.clone(), captures), Some(code))
            }
            Operation::Variant(variant) => return Some(self.variant(binding, variant)),
            _ => return self.access(binding),
        };

        let mut fields = self.values(operands);
        fields.insert_many(0, header);

        Some(self.allocate(key, &fields))
    }

    fn variant(&mut self, binding: &Binding, variant: u32) -> Value {
        let ty = &binding.ty;
        let tag = variant as i32;

        if self.planner.machine(ty) == Some(Machine::I32) {
            return self.constant(tag);
        }

        let key = ObjectKey::Variant(ty.clone(), variant);
        let mut fields = self.values(&binding.operands);

        if fields.is_empty() {
            // The keyword keeps the name apart from those of local functions.
            let name = format_name!("enum.{}", self.object(key).name);
            let address = self.static_data(name, vec![Datum::Scalar(tag.into())], self.origin);

            self.explain(address, || message!("lower-static-variant"));
            return address;
        }

        fields.insert(HEADER, self.constant(tag));
        self.allocate(key, &fields)
    }

    /// Reads one field of the first operand, or writes the second operand to it.
    fn access(&mut self, binding: &Binding) -> Option<Value> {
        let target = &binding.operands[0];

        let (key, index) = match binding.operation {
            Operation::Field(index) | Operation::SetField(index) => {
                (ObjectKey::Of(target.ty.clone()), index)
            }
            Operation::Payload { variant, index } => {
                (ObjectKey::Variant(target.ty.clone(), variant), 1 + index)
            }
            Operation::Capture(index) => return self.capture(target, index),
            Operation::ReadBox | Operation::WriteBox => {
                (ObjectKey::Box(target.variable().expect("a box has a variable")), 0)
            }
            ref operation => unreachable!("{operation:?} does not access an object"),
        };

        let object = self.object(key);
        let field = &object.fields[index as usize];
        field.ty?;

        let pointer = self.value(target);

        let Some(value) = binding.operands.get(1) else { return self.load(pointer, field) };
        let value = self.value(value);

        self.store(pointer, field, value);
        None
    }

    fn capture(&mut self, closure: &Operand, index: u32) -> Option<Value> {
        let object = self.own_closure.clone().expect("the function has captures");
        let pointer = self.value(closure);

        self.load(pointer, &object.fields[1 + index as usize])
    }

    /// What a switch compares: the tag of an enum value that is in memory, or else the value.
    pub fn discriminant(&mut self, subject: &Operand) -> Value {
        let value = self.value(subject);

        match self.planner.machine(&subject.ty) {
            Some(Machine::Ptr) => self.header(value, &subject.ty),
            _ => value,
        }
    }

    /// The tag of an enum value, or the length of an array or string.
    pub fn header(&mut self, pointer: Value, ty: &Type) -> Value {
        let object = self.object(ObjectKey::Of(ty.clone()));

        self.load(pointer, &object.fields[HEADER]).expect("a header is not Unit")
    }

    /// A fresh object, from a value for each field that is not Unit.
    pub fn allocate(&mut self, key: ObjectKey, values: &[Value]) -> Value {
        let object = self.object(key);
        let function = &mut self.builder.function;

        let fields = object.fields.iter().filter_map(|field| {
            let (ty, offset) = (field.ty?, field.offset as i32);

            Some(tir::Field { offset, ty, region: function.region(field.region.clone()) })
        });

        let fields = fields.collect();
        let shape =
            function.shape(ShapeData { name: object.name.clone(), bytes: object.bytes, fields });
        let pointer = self.emit(Op::New(shape), values, Machine::Ptr);

        self.explain(
            pointer,
            || message!("lower-object", name = object.name, bytes: Count = object.bytes),
        );

        pointer
    }

    pub fn load(&mut self, pointer: Value, field: &Field) -> Option<Value> {
        let ty = field.ty?;
        let region = self.builder.function.region(field.region.clone());

        Some(self.emit(Op::Load { region, offset: field.offset as i32 }, &[pointer], ty))
    }

    pub fn store(&mut self, pointer: Value, field: &Field, value: Value) {
        let region = self.builder.function.region(field.region.clone());

        self.effect(Op::Store { region, offset: field.offset as i32 }, &[pointer, value]);
    }

    pub fn object(&mut self, key: ObjectKey) -> Rc<Object> {
        let plan = |key: &ObjectKey| Rc::new(self.planner.object(key, &self.code.variables));

        self.objects.entry(key).or_insert_with_key(plan).clone()
    }
}
