//! Sections: the bytes that are known so far, with gaps where a size is still open.

use strata_base::{IndexMap, Name, Span, message};

use super::expression::Value;
use super::{Result, error};

/// A limit on what directives can make from a few characters.
const MAX_FILLED_BYTES: u64 = 32 << 20;

/// Zeros in `.bss` cost nothing until the program runs, so there may be more of them.
const MAX_ZEROED_BYTES: u64 = 256 << 20;

/// The kinds, in the order in which they lie in memory.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Code,
    Data,
    Zeros,
    /// Notes for other tools, such as debugging information. Its data is not even read.
    Discarded,
}

/// A position that stays valid while the sizes of stretches change.
#[derive(Clone, Copy)]
pub struct Location {
    pub section: u32,
    /// How many fixed bytes come before it.
    pub offset: u32,
    /// How many stretches come before it.
    pub stretches: u32,
}

/// Something whose size depends on addresses.
pub struct Stretch {
    pub offset: u32,
    pub size: u32,
    pub content: Elastic,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub enum Elastic {
    /// Padding up to a multiple of `alignment`, unless that takes more than `most` bytes.
    Padding { alignment: u32, most: u32, byte: Option<u8> },
    /// This branch, or if it cannot reach, the opposite branch over a jump.
    Branch { word: u32, target: Value },
    /// A `jal`, or if that cannot reach, an `auipc` and this `jalr`.
    Call { word: u32, target: Value },
}

pub struct Section {
    pub kind: Kind,
    pub alignment: u32,
    /// The number of fixed bytes. A section of zeros only counts them.
    pub length: u32,
    pub bytes: Vec<u8>,
    pub stretches: Vec<Stretch>,
}

pub struct Sections {
    pub all: IndexMap<Name, Section>,
    current: usize,
    previous: usize,
    pushed: Vec<usize>,
    filled: u64,
    zeroed: u64,
}

impl Sections {
    pub fn new() -> Sections {
        let mut sections = Sections {
            all: IndexMap::default(),
            current: 0,
            previous: 0,
            pushed: Vec::new(),
            filled: 0,
            zeroed: 0,
        };
        sections.enter(".text", Kind::Code);

        sections
    }

    pub fn kind(&self) -> Kind {
        self.all[self.current].kind
    }

    pub fn here(&self) -> Location {
        let section = &self.all[self.current];
        let stretches = section.stretches.len() as u32;

        Location { section: self.current as u32, offset: section.length, stretches }
    }

    /// Whether `at` is in code, and something other than padding has been put there.
    pub fn has_code_after(&self, at: Location) -> bool {
        let section = &self.all[at.section as usize];
        let stretch = section.stretches.get(at.stretches as usize);
        let has_jump = stretch.is_some_and(|it| !matches!(it.content, Elastic::Padding { .. }));

        section.kind == Kind::Code && (section.length > at.offset || has_jump)
    }

    /// Continues in the section of this name. `kind` counts only if it is new.
    pub fn enter(&mut self, name: &str, kind: Kind) {
        let alignment = if kind == Kind::Code { 4 } else { 8 };
        let new = Section { kind, alignment, length: 0, bytes: Vec::new(), stretches: Vec::new() };
        let index = self.all.get_index_of(name);

        self.previous = self.current;
        self.current = index.unwrap_or_else(|| self.all.insert_full(name.into(), new).0);
    }

    pub fn enter_previous(&mut self) {
        std::mem::swap(&mut self.current, &mut self.previous);
    }

    pub fn push(&mut self) {
        self.pushed.push(self.current);
    }

    pub fn pop(&mut self) {
        self.current = self.pushed.pop().unwrap_or(self.current);
    }

    /// Adds an instruction to a section that can hold one.
    #[inline]
    pub fn add_word(&mut self, word: u32) {
        let section = &mut self.all[self.current];

        section.bytes.extend_from_slice(&word.to_le_bytes());
        section.length += 4;
    }

    pub fn add_stretch(&mut self, content: Elastic, span: Span) {
        let section = &mut self.all[self.current];

        section.stretches.push(Stretch { offset: section.length, size: 4, content, span });
    }

    /// Adds `count` copies of `bytes`.
    pub fn fill(&mut self, bytes: &[u8], count: u64, span: Span) -> Result<()> {
        let length = count.saturating_mul(bytes.len() as u64);
        self.charge(length, span)?;

        let section = &mut self.all[self.current];

        if section.kind != Kind::Zeros {
            match count {
                1 => section.bytes.extend_from_slice(bytes),
                _ => section.bytes.extend(bytes.repeat(count as usize)),
            }
        } else if bytes.iter().any(|&byte| byte != 0) {
            return Err(error(span, message!("asm-only-zeros")));
        }

        section.length += length as u32;
        Ok(())
    }

    /// Pads with `byte`, or by default with `nop` in code and zeros elsewhere.
    pub fn align(&mut self, alignment: u32, byte: Option<u8>, most: u32, span: Span) -> Result<()> {
        // The start of the section may need padding too.
        self.charge(alignment.into(), span)?;

        let section = &mut self.all[self.current];
        section.alignment = section.alignment.max(alignment);

        if section.kind == Kind::Code {
            self.add_stretch(Elastic::Padding { alignment, most, byte }, span);
            return Ok(());
        }

        let length = padding(section.length.into(), alignment, most);
        self.fill(&[byte.unwrap_or(0)], length.into(), span)
    }

    fn charge(&mut self, bytes: u64, span: Span) -> Result<()> {
        let (total, limit) = match self.kind() {
            Kind::Zeros => (&mut self.zeroed, MAX_ZEROED_BYTES),
            _ => (&mut self.filled, MAX_FILLED_BYTES),
        };

        if bytes > limit - *total {
            let (data, zeros) = (MAX_FILLED_BYTES >> 20, MAX_ZEROED_BYTES >> 20);

            return Err(error(span, message!("asm-too-much-data", data = data, zeros = zeros)));
        }

        *total += bytes;
        Ok(())
    }
}

pub fn padding(address: u64, alignment: u32, most: u32) -> u32 {
    let length = (address.next_multiple_of(alignment.into()) - address) as u32;

    if length <= most { length } else { 0 }
}
