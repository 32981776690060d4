//! The registers. `x0` to `x31` have the numbers 0 to 31, and `f0` to `f31` follow them.

use strata_mir::{Class, PhysicalRegister, Register, RegisterInfo, Role};

pub const RA: PhysicalRegister = PhysicalRegister(1);
pub const SP: PhysicalRegister = PhysicalRegister(2);
pub const ZERO: PhysicalRegister = PhysicalRegister(0);
/// Holds the address for an indirect tail call, because the epilogue leaves it alone.
pub const T1: PhysicalRegister = PhysicalRegister(6);
/// Kept for assembly text, which needs it for an address too large for an instruction.
pub const T5: PhysicalRegister = PhysicalRegister(30);
/// Kept for the allocator, like `FT11`.
pub const T6: PhysicalRegister = PhysicalRegister(31);
pub const FT11: PhysicalRegister = PhysicalRegister(63);

/// How many registers of each class carry arguments.
pub const ARGUMENT_REGISTERS: u8 = 8;

#[rustfmt::skip]
const NAMES: [&str; 64] = [
    "zero", "ra",  "sp",   "gp",   "tp",  "t0",  "t1",   "t2",
    "s0",   "s1",  "a0",   "a1",   "a2",  "a3",  "a4",   "a5",
    "a6",   "a7",  "s2",   "s3",   "s4",  "s5",  "s6",   "s7",
    "s8",   "s9",  "s10",  "s11",  "t3",  "t4",  "t5",   "t6",
    "ft0",  "ft1", "ft2",  "ft3",  "ft4", "ft5", "ft6",  "ft7",
    "fs0",  "fs1", "fa0",  "fa1",  "fa2", "fa3", "fa4",  "fa5",
    "fa6",  "fa7", "fs2",  "fs3",  "fs4", "fs5", "fs6",  "fs7",
    "fs8",  "fs9", "fs10", "fs11", "ft8", "ft9", "ft10", "ft11",
];

pub static REGISTERS: [RegisterInfo; 64] = {
    let mut table = [describe(0); 64];
    let mut number = 1;

    while number < table.len() {
        table[number] = describe(number);
        number += 1;
    }
    table
};

/// Temporaries come first, because they cost nothing and no call wants them for an argument.
/// Saved registers come last, because each one costs a store and a load.
pub static ALLOCATABLE: [PhysicalRegister; 56] = {
    let roles = [Role::Temporary, Role::Argument, Role::Saved];
    let mut table = [ZERO; 56];
    let (mut filled, mut candidate) = (0, 0);

    while filled < table.len() {
        let (role, number) = (roles[candidate / 64], candidate % 64);

        if describe(number).role as u8 == role as u8 {
            table[filled] = PhysicalRegister(number as u8);
            filled += 1;
        }
        candidate += 1;
    }
    table
};

const fn describe(number: usize) -> RegisterInfo {
    let class = if number < 32 { Class::Integer } else { Class::Float };
    let role = match (number, number % 32) {
        (0..=4 | 30 | 31 | 63, _) => Role::Reserved,
        (_, 10..=17) => Role::Argument,
        (_, 8 | 9 | 18..=27) => Role::Saved,
        _ => Role::Temporary,
    };

    RegisterInfo { name: NAMES[number], class, role }
}

/// `a0`, `a1`, … or `fa0`, `fa1`, …. The first also carries the result.
pub fn argument(class: Class, index: u8) -> PhysicalRegister {
    match class {
        Class::Integer => PhysicalRegister(10 + index),
        Class::Float => PhysicalRegister(42 + index),
    }
}

pub fn info(register: PhysicalRegister) -> &'static RegisterInfo {
    &REGISTERS[usize::from(register.0)]
}

/// An operand of code that has been through allocation.
pub fn physical(register: Register) -> PhysicalRegister {
    match register {
        Register::Physical(register) => register,
        Register::Virtual(register) => unreachable!("{register} was not allocated"),
    }
}
