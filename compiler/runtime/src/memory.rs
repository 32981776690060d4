//! Guest memory: one run of bytes, so that one comparison checks any access.
//!
//! ```text
//! 0          STACK_BOTTOM        IMAGE_START
//! | nothing  |           ← stack | code, data | heap →      nothing
//! ```
//!
//! The stack comes first and grows toward the addresses where there is nothing. No frame, however
//! large, can reach other data by overflowing. The heap comes last, so the run of bytes is only as
//! long as the program has needed. The price of a single check is that nothing is read-only.

use crate::Trap;

/// The lowest address. It is far from zero so that a null pointer plus an offset is caught.
pub const STACK_BOTTOM: u64 = 0x0100_0000;

pub const STACK_BYTES: u64 = 32 << 20;

/// The first address above the stack, where a program's code and data are loaded.
pub const IMAGE_START: u64 = STACK_BOTTOM + STACK_BYTES;

/// Room kept after the image, so that a small heap never makes the host move the memory.
const SPARE_BYTES: usize = 1 << 20;

/// Wasm cannot give back the bytes that a move leaves behind, while room that is reserved and not
/// touched costs nothing. So past this size, memory reserves all that it may ever need.
const LAST_DOUBLING: u64 = 128 << 20;

#[derive(Clone)]
pub struct Memory {
    bytes: Vec<u8>,
}

impl Memory {
    /// An empty stack, then `image`, then `zeroed` bytes of zeros.
    pub fn new(image: &[u8], zeroed: usize) -> Memory {
        let length = STACK_BYTES as usize + image.len() + zeroed;

        let mut bytes = vec![0; length + SPARE_BYTES];
        bytes.truncate(length);
        bytes[STACK_BYTES as usize..][..image.len()].copy_from_slice(image);

        Memory { bytes }
    }

    /// The first address past the end.
    pub fn end(&self) -> u64 {
        STACK_BOTTOM + self.bytes.len() as u64
    }

    /// Every byte from [`STACK_BOTTOM`] up, for an engine that checks its own accesses.
    #[inline]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    pub fn slice(&self, address: u64, length: u64) -> Result<&[u8], Trap> {
        Ok(&self.bytes[self.range(address, length)?])
    }

    pub fn slice_mut(&mut self, address: u64, length: u64) -> Result<&mut [u8], Trap> {
        let range = self.range(address, length)?;

        Ok(&mut self.bytes[range])
    }

    /// Reads a little-endian number of up to 8 bytes, and extends it with zeros.
    pub fn load(&self, address: u64, size: u32) -> Result<u64, Trap> {
        let mut bytes = [0; 8];
        bytes[..size as usize].copy_from_slice(self.slice(address, size.into())?);

        Ok(u64::from_le_bytes(bytes))
    }

    /// Writes the low `size` bytes of `value`.
    pub fn store(&mut self, address: u64, size: u32, value: u64) -> Result<(), Trap> {
        let bytes = &value.to_le_bytes()[..size as usize];
        self.slice_mut(address, size.into())?.copy_from_slice(bytes);

        Ok(())
    }

    pub fn copy(&mut self, from: u64, to: u64, length: u64) -> Result<(), Trap> {
        let (from, to) = (self.range(from, length)?, self.range(to, length)?);
        self.bytes.copy_within(from, to.start);

        Ok(())
    }

    /// Adds zeros up to `end`, or gives `None` if the host has no room for them.
    /// Memory will never be asked to grow past `final_end`.
    pub(crate) fn grow(&mut self, end: u64, final_end: u64) -> Option<()> {
        let length = usize::try_from(end - STACK_BOTTOM).ok()?;

        if length > self.bytes.capacity() {
            let most = final_end - STACK_BOTTOM;
            let doubled = most.min(2 * length as u64);
            let preferred = if doubled > LAST_DOUBLING { most } else { doubled };

            [preferred, doubled, length as u64].into_iter().find_map(|size| self.reserve(size))?;
        }

        self.bytes.resize(length, 0);
        Some(())
    }

    fn reserve(&mut self, capacity: u64) -> Option<()> {
        let more = usize::try_from(capacity).ok()? - self.bytes.len();

        self.bytes.try_reserve_exact(more).ok()
    }

    fn range(&self, address: u64, length: u64) -> Result<std::ops::Range<usize>, Trap> {
        let start = address.wrapping_sub(STACK_BOTTOM);

        match start.checked_add(length) {
            Some(end) if end <= self.bytes.len() as u64 => Ok(start as usize..end as usize),
            _ if length == 0 => Ok(0..0),
            _ => Err(Trap::BadAddress { address }),
        }
    }
}

/// The trap for an access that missed memory. It is an overflow if the stack pointer led it there.
pub fn trap_for_access(address: u64, stack_pointer: u64) -> Trap {
    /// Code may store a little below the stack pointer before it moves it.
    const REACH: i64 = 2048;

    // The comparison is signed because a huge frame takes the stack pointer below zero.
    let overflow = (stack_pointer as i64).saturating_sub(REACH)..STACK_BOTTOM as i64;

    if overflow.contains(&(address as i64)) {
        Trap::StackOverflow
    } else {
        Trap::BadAddress { address }
    }
}
