//! The heap: pages that each hold objects of one size.
//!
//! Objects have no headers. A table outside guest memory says what each page holds, so any address
//! leads to the object around it by one division, which is what a conservative collector asks,
//! and a stray store cannot damage the heap's own records. Allocation moves a cursor along a page.

use crate::{Memory, Trap};

pub const DEFAULT_HEAP_LIMIT: u64 = 1 << 30;

const PAGE_BYTES: u64 = 8192;
const WORD_BYTES: u64 = 8;

/// A larger object has pages of its own.
const LARGEST_SHARED: u64 = PAGE_BYTES / 2;

/// Whether an object can keep others alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    Pointers,
    Data,
}

/// The room for one object, which may be a little more than was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Object {
    pub address: u64,
    pub bytes: u64,
    pub contents: Contents,
}

/// The unused part of the page that is being filled.
#[derive(Clone, Copy, Default)]
struct Cursor {
    next: u64,
    end: u64,
}

#[derive(Clone)]
pub struct Heap {
    start: u64,
    limit: u64,
    /// For each page, the first object that lies in it. The others follow with the same size.
    pages: Vec<Object>,
    /// By an object's size in words, then by its contents.
    cursors: Vec<[Cursor; 2]>,
}

impl Heap {
    /// An empty heap that grows at the end of `memory`, to at most `limit` bytes.
    pub fn new(memory: &Memory, limit: u64) -> Heap {
        let start = memory.end().next_multiple_of(PAGE_BYTES);
        let sizes = (LARGEST_SHARED / WORD_BYTES) as usize + 1;

        Heap { start, limit, pages: Vec::new(), cursors: vec![Default::default(); sizes] }
    }

    /// The address of a new 8-aligned object.
    #[inline]
    pub fn allocate(
        &mut self,
        memory: &mut Memory,
        bytes: u64,
        contents: Contents,
    ) -> Result<u64, Trap> {
        if bytes > LARGEST_SHARED {
            return self.add_pages(memory, bytes, contents);
        }

        let bytes = size_class(bytes);
        let words = (bytes / WORD_BYTES) as usize;
        let mut cursor = self.cursors[words][contents as usize];

        if cursor.next + bytes > cursor.end {
            let page = self.add_pages(memory, bytes, contents)?;
            cursor = Cursor { next: page, end: page + PAGE_BYTES };
        }

        self.cursors[words][contents as usize] = Cursor { next: cursor.next + bytes, ..cursor };
        Ok(cursor.next)
    }

    /// The room that `address` points into, at its start or anywhere inside.
    pub fn object_at(&self, address: u64) -> Option<Object> {
        let page = address.checked_sub(self.start)? / PAGE_BYTES;
        let first = *self.pages.get(usize::try_from(page).ok()?)?;

        let offset = (address - first.address) / first.bytes * first.bytes;
        let is_whole = offset + first.bytes <= first.bytes.max(PAGE_BYTES);

        is_whole.then_some(Object { address: first.address + offset, ..first })
    }

    /// The bytes that count toward the limit.
    pub fn bytes_used(&self) -> u64 {
        self.pages.len() as u64 * PAGE_BYTES
    }

    pub(crate) fn out_of_memory(&self) -> Trap {
        Trap::OutOfMemory { limit: self.limit }
    }

    /// Takes as many fresh pages as one object of this size needs.
    #[cold]
    fn add_pages(
        &mut self,
        memory: &mut Memory,
        bytes: u64,
        contents: Contents,
    ) -> Result<u64, Trap> {
        let count = bytes.div_ceil(PAGE_BYTES);

        if count > (self.limit - self.bytes_used()) / PAGE_BYTES {
            return Err(self.out_of_memory());
        }

        let address = self.start + self.bytes_used();
        let final_end = self.start.saturating_add(self.limit);
        memory.grow(address + count * PAGE_BYTES, final_end).ok_or(self.out_of_memory())?;

        let first = Object { address, bytes, contents };
        self.pages.extend(std::iter::repeat_n(first, count as usize));

        Ok(address)
    }
}

/// Rounds a size up to one of a few: each whole number of words at first, then four to a doubling.
#[inline]
fn size_class(bytes: u64) -> u64 {
    let step = if bytes <= 128 { WORD_BYTES } else { bytes.next_power_of_two() / 8 };

    (bytes.max(1) + step - 1) & !(step - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn objects_are_apart_and_found_from_any_of_their_bytes() {
        let mut memory = Memory::new(&[1, 2, 3], 0);
        let mut heap = Heap::new(&memory, DEFAULT_HEAP_LIMIT);
        let mut starts = std::collections::BTreeSet::new();

        for bytes in (0..20_000).step_by(37).chain([24; 1000]) {
            let contents = if bytes % 2 == 0 { Contents::Data } else { Contents::Pointers };
            let address = heap.allocate(&mut memory, bytes, contents).unwrap();
            let object = heap.object_at(address).unwrap();

            assert!(starts.insert(address) && address.is_multiple_of(8));
            assert_eq!((object.address, object.contents), (address, contents));
            assert_eq!(heap.object_at(address + bytes.saturating_sub(1)), Some(object));
            assert!(memory.slice(address, bytes).is_ok());
        }

        assert_eq!(heap.object_at(memory.end()), None);
    }

    #[test]
    fn memory_follows_use_up_to_the_limit() {
        let limit = 4 * PAGE_BYTES;
        let mut memory = Memory::new(&[], 0);
        let mut heap = Heap::new(&memory, limit);
        let start = memory.end();

        heap.allocate(&mut memory, 8, Contents::Data).unwrap();
        assert_eq!(memory.end(), start + PAGE_BYTES);

        for bytes in [3 * PAGE_BYTES + 1, u64::MAX] {
            let refusal = heap.allocate(&mut memory, bytes, Contents::Data);
            assert_eq!(refusal, Err(Trap::OutOfMemory { limit }));
        }

        heap.allocate(&mut memory, 3 * PAGE_BYTES, Contents::Data).unwrap();
        assert_eq!(heap.bytes_used(), limit);
    }
}
