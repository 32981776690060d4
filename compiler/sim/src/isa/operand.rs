//! The kinds of operand, and where each lies in an instruction's 32 bits.

use std::ops::RangeInclusive;

use strata_base::keywords;

use super::Register;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Integer(Slot),
    Float(Slot),
    Number(Field),
    /// `offset(rs1)`.
    Address(Field),
    /// A rounding mode, with the one that is meant if it is left out.
    Rounding(Rounding),
    ControlRegister,
    /// A 5-bit number in the place of `rs1`.
    ControlValue,
    /// Some of the letters `iorw`, as four bits from this one up.
    FenceSet(u8),
    /// In a pseudo-instruction, one float register that is both `rs1` and `rs2`.
    FloatTwice,
    /// In a pseudo-instruction, a value that may take several instructions to make.
    Value,
}

impl Operand {
    /// The bits that it owns.
    pub fn mask(self) -> u32 {
        match self {
            Operand::Integer(slot) | Operand::Float(slot) => slot.mask(),
            Operand::Number(field) => field.place(-1),
            Operand::Address(field) => field.place(-1) | Slot::Rs1.mask(),
            Operand::Rounding(_) => Rounding::Dynamic.place(),
            Operand::ControlRegister => Field::I.place(-1),
            Operand::ControlValue => Slot::Rs1.mask(),
            Operand::FenceSet(shift) => 0xf << shift,
            Operand::FloatTwice => Slot::Rs1.mask() | Slot::Rs2.mask(),
            Operand::Value => 0,
        }
    }
}

/// A place for a register's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Rd,
    Rs1,
    Rs2,
    Rs3,
}

impl Slot {
    pub const fn place(self, register: Register) -> u32 {
        (register.number() as u32) << self.shift()
    }

    pub const fn read(self, word: u32) -> u8 {
        (word >> self.shift() & 31) as u8
    }

    pub const fn mask(self) -> u32 {
        31 << self.shift()
    }

    const fn shift(self) -> u32 {
        [7, 15, 20, 27][self as usize]
    }
}

/// A place for a number. The letters are the formats of the RISC-V manual.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    I,
    S,
    /// The distance to a branch's target.
    B,
    /// The upper 20 bits of a number, before they are shifted up.
    U,
    /// The distance to a jump's target.
    J,
    Shift64,
    Shift32,
}

impl Field {
    pub fn range(self) -> RangeInclusive<i64> {
        match self {
            Field::I | Field::S => -2048..=2047,
            Field::B => -4096..=4094,
            Field::U => 0..=0xf_ffff,
            Field::J => -0x10_0000..=0xf_fffe,
            Field::Shift64 => 0..=63,
            Field::Shift32 => 0..=31,
        }
    }

    /// Scatters the low bits of `value` to where they belong.
    pub fn place(self, value: i64) -> u32 {
        let piece = |&(from, width, to): &Piece| bits(value as u32, from, width) << to;

        self.pieces().iter().map(piece).sum()
    }

    pub fn read(self, word: u32) -> i32 {
        let piece = |&(to, width, from): &Piece| bits(word, from, width) << to;
        let value = self.pieces().iter().map(piece).sum::<u32>() as i32;

        // In a signed field, the top bit weighs as much as the most negative value.
        let sign = -*self.range().start() as i32;
        (value ^ sign) - sign
    }

    fn pieces(self) -> &'static [Piece] {
        match self {
            Field::I => &[(0, 12, 20)],
            Field::S => &[(0, 5, 7), (5, 7, 25)],
            Field::B => &[(1, 4, 8), (5, 6, 25), (11, 1, 7), (12, 1, 31)],
            Field::U => &[(0, 20, 12)],
            Field::J => &[(1, 10, 21), (11, 1, 20), (12, 8, 12), (20, 1, 31)],
            Field::Shift64 => &[(0, 6, 20)],
            Field::Shift32 => &[(0, 5, 20)],
        }
    }
}

/// A run of bits: where it starts in the number, its width, and where it starts in the word.
type Piece = (u32, u32, u32);

fn bits(value: u32, from: u32, width: u32) -> u32 {
    value >> from & ((1 << width) - 1)
}

keywords! {
    pub enum Rounding {
        NearestEven = "rne",
        TowardZero = "rtz",
        Down = "rdn",
        Up = "rup",
        NearestAway = "rmm",
        /// As the `frm` register says, which in this simulator is always to nearest.
        Dynamic = "dyn",
    }
}

impl Rounding {
    pub fn place(self) -> u32 {
        let code = if self == Rounding::Dynamic { 7 } else { self as u32 };

        code << 12
    }

    pub fn read(word: u32) -> Option<Rounding> {
        Rounding::ALL.iter().copied().find(|mode| mode.place() == word & Rounding::Dynamic.place())
    }
}
