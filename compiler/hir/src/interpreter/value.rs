//! The interpreter's values. They owe nothing to the compiler's memory layout, which they judge.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use strata_base::arithmetic::Scalar;
use strata_runtime::Trap;

use super::index::Code;

/// What the limit on the heap counts for each part of an object.
const BYTES_PER_PART: u64 = size_of::<Value>() as u64;

#[derive(Clone)]
pub enum Value {
    Unit,
    Scalar(Scalar),
    Object(Rc<Object>),
}

/// A tuple, struct, enum value, array, string, function, or the cell of one variable.
pub struct Object {
    pub head: Head,
    pub parts: RefCell<Vec<Value>>,
    heap: Rc<Heap>,
}

#[derive(Clone, Copy)]
pub enum Head {
    Plain,
    Variant(u32),
    /// The parts are the cells of the variables that it captured.
    Function(Code),
}

/// Counts what is live, so that a program runs out of memory before its host does.
pub struct Heap {
    parts: Cell<u64>,
    limit: u64,
}

impl Heap {
    pub fn new(limit: u64) -> Rc<Heap> {
        Rc::new(Heap { parts: Cell::new(0), limit })
    }

    pub fn allocate(
        self: &Rc<Self>,
        head: Head,
        parts: impl ExactSizeIterator<Item = Value>,
    ) -> Result<Value, Trap> {
        self.reserve(Object::HEADER_PARTS + parts.len() as u64)?;

        let parts = RefCell::new(parts.collect());
        Ok(Value::Object(Rc::new(Object { head, parts, heap: self.clone() })))
    }

    fn reserve(&self, parts: u64) -> Result<(), Trap> {
        let total = self.parts.get() + parts;

        if total * BYTES_PER_PART > self.limit {
            return Err(Trap::OutOfMemory { limit: self.limit });
        }
        self.parts.set(total);
        Ok(())
    }
}

impl Object {
    const HEADER_PARTS: u64 = (size_of::<Object>() as u64).div_ceil(BYTES_PER_PART);

    pub fn push(&self, part: Value) -> Result<(), Trap> {
        self.heap.reserve(1)?;
        self.parts.borrow_mut().push(part);
        Ok(())
    }

    /// Empties it, and gives its room back.
    fn take_parts(&mut self) -> Vec<Value> {
        let parts = self.parts.take();

        self.heap.parts.update(|total| total - parts.len() as u64);
        parts
    }
}

/// A list of a million cells must not be dropped by a million nested calls.
impl Drop for Object {
    fn drop(&mut self) {
        let mut orphans = self.take_parts();
        self.heap.parts.update(|total| total - Object::HEADER_PARTS);

        while let Some(orphan) = orphans.pop() {
            if let Value::Object(object) = orphan
                && let Some(mut object) = Rc::into_inner(object)
            {
                orphans.append(&mut object.take_parts());
            }
        }
    }
}

/// The program has been type-checked, so a value is of the kind that its use expects.
impl Value {
    pub fn scalar(&self) -> Scalar {
        match self {
            Value::Scalar(scalar) => *scalar,
            _ => unreachable!("the value is a scalar"),
        }
    }

    pub fn int(&self) -> i32 {
        self.scalar().signed() as i32
    }

    pub fn object(&self) -> &Object {
        match self {
            Value::Object(object) => object,
            _ => unreachable!("the value is an object"),
        }
    }

    pub fn part(&self, index: usize) -> Value {
        self.object().parts.borrow()[index].clone()
    }

    pub fn set_part(&self, index: usize, value: Value) -> Value {
        self.object().parts.borrow_mut()[index] = value;
        Value::Unit
    }

    pub fn length(&self) -> i32 {
        self.object().parts.borrow().len() as i32
    }

    /// The place of an element of this array or string.
    pub fn checked_index(&self, index: &Value) -> Result<usize, Trap> {
        let (index, length) = (index.int(), self.length());

        if (0..length).contains(&index) {
            Ok(index as usize)
        } else {
            Err(Trap::BadIndex { index, length })
        }
    }

    pub fn text(&self) -> String {
        let characters = self.object().parts.borrow();

        characters.iter().filter_map(|code| char::from_u32(code.int() as u32)).collect()
    }
}

impl<T: Into<Scalar>> From<T> for Value {
    fn from(scalar: T) -> Value {
        Value::Scalar(scalar.into())
    }
}
