//! What each built-in function does.

use strata_base::arithmetic::{Scalar, Type};

use crate::format::character;
use crate::{Builtin, Console, Contents, Heap, Interrupt, Memory, Trap, text_of};

/// The size of a string's length, and of each of its characters.
const CHARACTER_BYTES: u64 = 4;

/// All of a running program's state except the engine's own registers.
#[derive(Clone)]
pub struct Runtime {
    pub memory: Memory,
    pub heap: Heap,
    pub console: Console,
}

impl Runtime {
    pub fn new(memory: Memory, heap_limit: u64) -> Runtime {
        Runtime { heap: Heap::new(&memory, heap_limit), memory, console: Console::default() }
    }

    /// Calls a built-in with arguments of the types that it declares.
    pub fn call(
        &mut self,
        builtin: Builtin,
        arguments: &[Scalar],
    ) -> Result<Option<Scalar>, Interrupt> {
        use Builtin::*;

        let int = |index: usize| arguments[index].signed() as i32;
        let unsigned = |index: usize| arguments[index].unsigned();
        let text = || text_of(builtin, arguments[0]).expect("this built-in formats its argument");

        let result = match builtin {
            ReadInt => self.console.read_int()?.into(),
            ReadChar => self.console.read_char()?.into(),

            PrintEndline => return self.print(b"\n"),
            PrintChar => return self.print(&[int(0) as u8]),
            PrintString => return self.print(self.string(unsigned(0))?.as_bytes()),
            PrintUnicode | PrintBool | PrintInt | PrintUInt | PrintInt64 | PrintUInt64
            | PrintDouble => return self.print(text().as_bytes()),

            BoolToString | CharToString | IntToString | UIntToString | Int64ToString
            | UInt64ToString | FloatToString | DoubleToString => pointer(self.new_string(&text())?),
            StringConcat => pointer(self.concatenate(unsigned(0), unsigned(1))?),
            StringEqual => (self.characters(unsigned(0))? == self.characters(unsigned(1))?).into(),

            IntOfFloat | Floor | Sin | Cos | Tan | Atan | Pow => {
                return Ok(evaluate_mathematics(builtin, arguments));
            }

            Malloc => pointer(self.allocate(unsigned(0), Contents::Pointers)?),
            MallocData => pointer(self.allocate(unsigned(0), Contents::Data)?),
            CreateBoolArray | CreateIntArray | CreateInt64Array | CreateSingleArray
            | CreateDoubleArray | CreatePointerArray => {
                pointer(self.new_buffer(int(0), arguments[1])?)
            }
            GrowBuffer => {
                let (length, capacity, size) = (unsigned(1), unsigned(2), unsigned(3));
                let contents = contents(arguments[4].is_true());

                pointer(self.grow_buffer(unsigned(0), length, capacity, size, contents)?)
            }

            TrapIndex => return Err(Trap::BadIndex { index: int(0), length: int(1) }.into()),
            TrapDivision => return Err(Trap::ZeroDivisor.into()),
            TrapLength => return Err(Trap::NegativeLength { length: int(0) }.into()),
        };

        Ok(Some(result))
    }

    #[inline]
    pub fn allocate(&mut self, bytes: u64, contents: Contents) -> Result<u64, Trap> {
        self.heap.allocate(&mut self.memory, bytes, contents)
    }

    /// The text of the string at `address`.
    pub fn string(&self, address: u64) -> Result<String, Trap> {
        let (codes, _) = self.characters(address)?.as_chunks();

        Ok(codes.iter().map(|&code| character(u32::from_le_bytes(code))).collect())
    }

    fn print(&mut self, bytes: &[u8]) -> Result<Option<Scalar>, Interrupt> {
        self.console.write(bytes);

        Ok(None)
    }

    fn characters(&self, string: u64) -> Result<&[u8], Trap> {
        let length = self.memory.load(string, 4)?;

        self.memory.slice(string + CHARACTER_BYTES, length * CHARACTER_BYTES)
    }

    fn allocate_string(&mut self, length: u64) -> Result<u64, Trap> {
        let string = self.allocate((1 + length) * CHARACTER_BYTES, Contents::Data)?;
        self.memory.store(string, 4, length)?;

        Ok(string)
    }

    fn new_string(&mut self, text: &str) -> Result<u64, Trap> {
        let string = self.allocate_string(text.chars().count() as u64)?;

        for (place, character) in (1..).zip(text.chars()) {
            self.memory.store(string + place * CHARACTER_BYTES, 4, character.into())?;
        }

        Ok(string)
    }

    fn concatenate(&mut self, left: u64, right: u64) -> Result<u64, Trap> {
        let left_bytes = self.characters(left)?.len() as u64;
        let right_bytes = self.characters(right)?.len() as u64;

        let string = self.allocate_string((left_bytes + right_bytes) / CHARACTER_BYTES)?;
        let start = string + CHARACTER_BYTES;

        self.memory.copy(left + CHARACTER_BYTES, start, left_bytes)?;
        self.memory.copy(right + CHARACTER_BYTES, start + left_bytes, right_bytes)?;

        Ok(string)
    }

    fn new_buffer(&mut self, length: i32, element: Scalar) -> Result<u64, Trap> {
        let count = u64::try_from(length).map_err(|_| Trap::NegativeLength { length })?;
        let size = element.ty().bytes();
        let bytes = count * u64::from(size);

        let buffer = self.allocate(bytes, contents(element.ty() == Type::Ptr))?;
        let elements = self.memory.slice_mut(buffer, bytes)?;
        let bits = element.unsigned();

        match size {
            1 => elements.fill(bits as u8),
            4 => elements.as_chunks_mut().0.fill((bits as u32).to_le_bytes()),
            _ => elements.as_chunks_mut().0.fill(bits.to_le_bytes()),
        }

        Ok(buffer)
    }

    fn grow_buffer(
        &mut self,
        old: u64,
        length: u64,
        capacity: u64,
        element_bytes: u64,
        contents: Contents,
    ) -> Result<u64, Trap> {
        if capacity > i32::MAX as u64 {
            return Err(self.heap.out_of_memory());
        }

        let buffer = self.allocate(capacity * element_bytes, contents)?;
        self.memory.copy(old, buffer, length * element_bytes)?;

        Ok(buffer)
    }
}

/// The result of a built-in that depends only on its numeric arguments, or `None` for any other.
/// It is the same on every host.
pub fn evaluate_mathematics(builtin: Builtin, arguments: &[Scalar]) -> Option<Scalar> {
    let x = arguments.first()?.float();

    Some(match builtin {
        Builtin::IntOfFloat => i32::try_from(x as i64).unwrap_or(0).into(),
        Builtin::Floor => libm::floor(x).into(),
        Builtin::Sin => libm::sin(x).into(),
        Builtin::Cos => libm::cos(x).into(),
        Builtin::Tan => libm::tan(x).into(),
        Builtin::Atan => libm::atan(x).into(),
        Builtin::Pow => libm::pow(x, arguments[1].float()).into(),
        _ => return None,
    })
}

fn pointer(address: u64) -> Scalar {
    Scalar::new(Type::Ptr, address as i64)
}

fn contents(has_pointers: bool) -> Contents {
    if has_pointers { Contents::Pointers } else { Contents::Data }
}
