//! The registers and their names.

use std::fmt;

#[rustfmt::skip]
const NAMES: [&str; 64] = [
    "zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2",
    "s0", "s1", "a0", "a1", "a2", "a3", "a4", "a5",
    "a6", "a7", "s2", "s3", "s4", "s5", "s6", "s7",
    "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6",

    "ft0", "ft1", "ft2", "ft3", "ft4", "ft5", "ft6", "ft7",
    "fs0", "fs1", "fa0", "fa1", "fa2", "fa3", "fa4", "fa5",
    "fa6", "fa7", "fs2", "fs3", "fs4", "fs5", "fs6", "fs7",
    "fs8", "fs9", "fs10", "fs11", "ft8", "ft9", "ft10", "ft11",
];

/// One of the 32 integer registers or the 32 floating-point registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Register(u8);

impl Register {
    pub const ZERO: Register = Register::integer(0);
    pub const RA: Register = Register::integer(1);
    pub const SP: Register = Register::integer(2);
    pub const T1: Register = Register::integer(6);
    pub const A0: Register = Register::integer(10);
    pub const A1: Register = Register::integer(11);
    pub const A2: Register = Register::integer(12);
    pub const A7: Register = Register::integer(17);
    pub const FA0: Register = Register::float(10);

    /// `x0` to `x31`.
    pub const fn integer(number: u8) -> Register {
        Register(number % 32)
    }

    /// `f0` to `f31`.
    pub const fn float(number: u8) -> Register {
        Register(32 + number % 32)
    }

    pub const fn number(self) -> u8 {
        self.0 % 32
    }

    /// Its place among all 64, with the integer registers first.
    pub const fn index(self) -> u8 {
        self.0
    }

    pub const fn is_float(self) -> bool {
        self.0 >= 32
    }

    /// Takes the calling convention's names, such as `a0`, and the plain ones, such as `x10`.
    pub fn from_name(name: &str) -> Option<Register> {
        let (prefix, number) = match name.as_bytes() {
            [prefix @ .., tens @ b'1'..=b'3', ones @ b'0'..=b'9'] => {
                (prefix, (tens - b'0') * 10 + (ones - b'0'))
            }
            [prefix @ .., ones @ b'0'..=b'9'] => (prefix, ones - b'0'),
            b"zero" => return Some(Register::ZERO),
            b"ra" => return Some(Register::RA),
            b"sp" => return Some(Register::SP),
            b"gp" => return Some(Register::integer(3)),
            b"tp" => return Some(Register::integer(4)),
            b"fp" => return Some(Register::integer(8)),
            _ => return None,
        };

        Some(match (prefix, number) {
            (b"a", 0..=7) => Register::integer(10 + number),
            (b"s", 0..=1) => Register::integer(8 + number),
            (b"s", 2..=11) => Register::integer(16 + number),
            (b"t", 0..=2) => Register::integer(5 + number),
            (b"t", 3..=6) => Register::integer(25 + number),
            (b"x", 0..=31) => Register::integer(number),
            (b"fa", 0..=7) => Register::float(10 + number),
            (b"fs", 0..=1) => Register::float(8 + number),
            (b"fs", 2..=11) => Register::float(16 + number),
            (b"ft", 0..=7) | (b"f", 0..=31) => Register::float(number),
            (b"ft", 8..=11) => Register::float(20 + number),
            _ => return None,
        })
    }
}

impl fmt::Display for Register {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(NAMES[usize::from(self.0)])
    }
}
