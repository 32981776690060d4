//! An assembled and linked program.
//!
//! ```text
//! IMAGE_START        TEXT_START
//! | runtime addresses | code | data | zeros |
//! ```
//!
//! Each built-in function has an address just before the code, within reach of a short jump. No
//! instruction is there: the machine notices the jump and does the work itself.

use std::ops::Range;

use strata_base::{IndexMap, Name};
use strata_runtime::memory::IMAGE_START;
use strata_runtime::{Builtin, ENTRY_SYMBOL};

/// The address of the first instruction.
pub const TEXT_START: u64 = IMAGE_START + 0x1000;

/// Where the first function returns to.
pub(crate) const EXIT_ADDRESS: u64 = TEXT_START - 4;

pub(crate) fn builtin_address(builtin: Builtin) -> u64 {
    IMAGE_START + 4 * builtin as u64
}

pub(crate) fn builtin_at(address: u64) -> Option<Builtin> {
    let offset = address.checked_sub(IMAGE_START).filter(|offset| offset.is_multiple_of(4))?;

    Builtin::ALL.get(usize::try_from(offset / 4).ok()?).copied()
}

/// How a program starts, which decides what a return from its first function means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    /// Returning is success.
    Generated,
    /// There is nothing to return to.
    Start,
    /// The result is the exit status.
    Main,
}

#[derive(Clone, Debug)]
pub struct Program {
    /// The bytes from `IMAGE_START` on.
    pub(crate) image: Vec<u8>,
    /// How many zeros follow them.
    pub(crate) zeroed: usize,
    pub(crate) text_end: u64,
    /// The address and line of each statement in the code, in order of address.
    pub(crate) lines: Vec<(u32, u32)>,
    /// Indexes into `values`.
    pub(crate) symbols: IndexMap<Name, u32>,
    pub(crate) values: Vec<Option<i64>>,
}

impl Program {
    /// The addresses of the code.
    pub fn text(&self) -> Range<u64> {
        TEXT_START..self.text_end
    }

    /// The machine code, from [`TEXT_START`] on.
    pub fn words(&self) -> impl Iterator<Item = u32> {
        let offset = |address: u64| (address - IMAGE_START) as usize;
        let (words, _) = self.image[offset(TEXT_START)..offset(self.text_end)].as_chunks();

        words.iter().map(|&word| u32::from_le_bytes(word))
    }

    /// The value of a label or constant, or the address of a built-in that the program uses.
    pub fn symbol(&self, name: &str) -> Option<u64> {
        self.value(*self.symbols.get(name)?)
    }

    /// Every symbol with its value, in order of first mention.
    pub fn symbols(&self) -> impl Iterator<Item = (&Name, u64)> {
        self.symbols.iter().filter_map(|(name, &index)| Some((name, self.value(index)?)))
    }

    /// The line, counted from 0, that made the instruction at `address`.
    pub fn line_at(&self, address: u64) -> Option<u32> {
        let after = self.lines.partition_point(|&(start, _)| u64::from(start) <= address);
        let &(_, line) = self.lines[..after].last()?;

        self.text().contains(&address).then_some(line)
    }

    /// The address of the first instruction on a line, counted from 0, or on the next that has one.
    pub fn address_of_line(&self, line: u32) -> Option<u64> {
        let later = self.lines.iter().filter(|&&(_, other)| other >= line);

        later.min_by_key(|&&(_, other)| other).map(|&(address, _)| address.into())
    }

    pub(crate) fn entry(&self) -> Option<(Entry, u64)> {
        [(Entry::Generated, ENTRY_SYMBOL), (Entry::Start, "_start"), (Entry::Main, "main")]
            .into_iter()
            .find_map(|(entry, name)| Some((entry, self.symbol(name)?)))
    }

    fn value(&self, index: u32) -> Option<u64> {
        self.values[index as usize].map(|value| value as u64)
    }
}
