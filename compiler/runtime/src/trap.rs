//! The reasons for which a program stops before its end.

use serde::{Deserialize, Serialize};
use strata_base::{Message, message};

use crate::NeedsInput;
use crate::memory::STACK_BYTES;

/// A fault of the program. The engine that meets it knows where it happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trap {
    BadIndex {
        index: i32,
        length: i32,
    },
    ZeroDivisor,
    NegativeLength {
        length: i32,
    },
    StackOverflow,
    OutOfMemory {
        limit: u64,
    },
    /// A load or a store where there is no memory.
    BadAddress {
        address: u64,
    },
    /// Control reached an address that holds no instruction.
    BadJump {
        address: u64,
    },
    IllegalInstruction {
        word: u32,
    },
    /// Floating-point status flags, or arithmetic that does not round to nearest.
    FloatEnvironment,
    UnknownSystemCall {
        number: u64,
    },
    Breakpoint,
    /// The TIR interpreter came to an `unreachable`.
    Unreachable,
}

impl Trap {
    pub fn message(self) -> Message {
        let hex = |address: u64| format!("{address:#x}");

        match self {
            Trap::BadIndex { index, length } => {
                message!("trap-bad-index", index = index, length = length)
            }
            Trap::ZeroDivisor => message!("trap-zero-divisor"),
            Trap::NegativeLength { length } => message!("trap-negative-length", length = length),
            Trap::StackOverflow => message!("trap-stack-overflow", size = size(STACK_BYTES)),
            Trap::OutOfMemory { limit } => message!("trap-out-of-memory", limit = size(limit)),
            Trap::BadAddress { address } => message!("trap-bad-address", address = hex(address)),
            Trap::BadJump { address } => message!("trap-bad-jump", address = hex(address)),
            Trap::IllegalInstruction { word } => {
                message!("trap-illegal-instruction", word = format!("{word:#010x}"))
            }
            Trap::FloatEnvironment => message!("trap-float-environment"),
            Trap::UnknownSystemCall { number } => message!("trap-system-call", number = number),
            Trap::Breakpoint => message!("trap-breakpoint"),
            Trap::Unreachable => message!("trap-unreachable"),
        }
    }
}

/// A number of bytes in the largest unit that divides it.
fn size(bytes: u64) -> String {
    let units = [(30, "GiB"), (20, "MiB"), (10, "KiB")];
    let exact = units.into_iter().find(|&(shift, _)| bytes.trailing_zeros() >= shift);
    let (shift, unit) = exact.unwrap_or((0, "B"));

    format!("{} {unit}", bytes >> shift)
}

/// Why a call did not return.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interrupt {
    /// Nothing has changed, so the call can be made again when there is more input.
    NeedsInput,
    Trap(Trap),
}

impl From<Trap> for Interrupt {
    fn from(trap: Trap) -> Interrupt {
        Interrupt::Trap(trap)
    }
}

impl From<NeedsInput> for Interrupt {
    fn from(_: NeedsInput) -> Interrupt {
        Interrupt::NeedsInput
    }
}
