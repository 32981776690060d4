//! The inner loop.
//!
//! Fuel costs nothing in straight-line code. If no jump were taken, the fuel would run out at some
//! index, so the loop sees the code only up to there, and the bounds check that every fetch needs
//! anyway is also the fuel check. A taken jump moves that horizon by as much as it moves the index.

use strata_runtime::memory::STACK_BOTTOM;

use super::float::{self, boxed, double, from_double, from_single, single};
use super::step::{Step, index_of};
use crate::isa::Mnemonic::*;
use crate::program::TEXT_START;

/// Only 65 are used, but with 256 any byte is a valid index and needs no check.
pub type Registers = [u64; 256];

pub struct Stop {
    /// The step that has not been run.
    pub index: usize,
    pub fuel_left: usize,
    pub pause: Pause,
}

pub enum Pause {
    /// The fuel or the code ran out.
    End,
    BadAccess(u64),
    /// The step jumps to this address, which is not in the code.
    Leaves(u64),
    System,
}

/// Runs from the step at `index` until the fuel runs out or a step needs the machine's help.
#[expect(clippy::too_many_lines, reason = "there is one line for each instruction")]
#[inline(never)]
pub fn interpret(
    steps: &[Step],
    registers: &mut Registers,
    memory: &mut [u8],
    mut index: usize,
    fuel: usize,
) -> Stop {
    // Knowing this, the compiler makes each bounds check one comparison.
    assert!(memory.len() >= size_of::<u64>());

    let mut horizon = index + fuel;
    let mut visible = &steps[..horizon.min(steps.len())];

    let pause = loop {
        let Some(step) = visible.get(index) else { break Pause::End };

        // These are macros so that each instruction reads only the operands that it has.
        macro_rules! a { ($($ty:ty)?) => { registers[usize::from(step.rs1)] $(as $ty)? } }
        macro_rules! b { ($($ty:ty)?) => { registers[usize::from(step.rs2)] $(as $ty)? } }
        macro_rules! c {
            () => {
                registers[usize::from(step.operand as u8)]
            };
        }
        macro_rules! k {
            ($ty:ty) => {
                step.operand as $ty
            };
        }
        macro_rules! pc {
            () => {
                TEXT_START + 4 * index as u64
            };
        }

        macro_rules! go_to {
            ($target:expr) => {{
                horizon = horizon - (index + 1) + $target;
                index = $target;
                visible = &steps[..horizon.min(steps.len())];
                continue;
            }};
        }

        macro_rules! target {
            () => {
                match k!(u32) as usize {
                    target if target < steps.len() => target,
                    _ => break Pause::Leaves(TEXT_START.wrapping_add_signed(4 * k!(i64))),
                }
            };
        }

        macro_rules! branch {
            ($condition:expr) => {{
                if $condition {
                    let target = target!();
                    go_to!(target)
                }

                index += 1;
                continue;
            }};
        }

        macro_rules! cell {
            ($ty:ty) => {{
                let offset = a!().wrapping_add(k!(u64));

                match cell::<{ size_of::<$ty>() }>(memory, offset) {
                    Some(cell) => cell,
                    None => break Pause::BadAccess(offset.wrapping_add(STACK_BOTTOM)),
                }
            }};
        }

        macro_rules! load {
            ($ty:ty) => {
                <$ty>::from_le_bytes(*cell!($ty))
            };
        }

        macro_rules! store {
            ($ty:ty) => {{
                *cell!($ty) = b!($ty).to_le_bytes();
                index += 1;
                continue;
            }};
        }

        macro_rules! link_and_go_to {
            ($target:expr) => {{
                let target = $target;
                registers[usize::from(step.rd)] = pc!() + 4;
                go_to!(target)
            }};
        }

        registers[usize::from(step.rd)] = match step.mnemonic {
            Lui => k!(u64),
            Auipc => pc!().wrapping_add(k!(u64)),
            Jal => link_and_go_to!(target!()),
            Jalr => {
                let address = a!().wrapping_add(k!(u64)) & !1;
                let Some(target) = index_of(address, steps) else { break Pause::Leaves(address) };

                link_and_go_to!(target)
            }

            Beq => branch!(a!() == b!()),
            Bne => branch!(a!() != b!()),
            Blt => branch!(a!(i64) < b!(i64)),
            Bge => branch!(a!(i64) >= b!(i64)),
            Bltu => branch!(a!() < b!()),
            Bgeu => branch!(a!() >= b!()),

            Lb => load!(i8) as u64,
            Lh => load!(i16) as u64,
            Lw => load!(i32) as u64,
            Ld | Fld => load!(u64),
            Lbu => load!(u8).into(),
            Lhu => load!(u16).into(),
            Lwu => load!(u32).into(),
            Flw => boxed(load!(u32)),
            Sb => store!(u8),
            Sh => store!(u16),
            Sw | Fsw => store!(u32),
            Sd | Fsd => store!(u64),

            Addi => a!().wrapping_add(k!(u64)),
            Slti => (a!(i64) < k!(i64)).into(),
            Sltiu => (a!() < k!(u64)).into(),
            Xori => a!() ^ k!(u64),
            Ori => a!() | k!(u64),
            Andi => a!() & k!(u64),
            Slli => a!().wrapping_shl(k!(u32)),
            Srli => a!().wrapping_shr(k!(u32)),
            Srai => a!(i64).wrapping_shr(k!(u32)) as u64,
            Addiw => word(a!(u32).wrapping_add(k!(u32))),
            Slliw => word(a!(u32).wrapping_shl(k!(u32))),
            Srliw => word(a!(u32).wrapping_shr(k!(u32))),
            Sraiw => a!(i32).wrapping_shr(k!(u32)) as u64,

            Add => a!().wrapping_add(b!()),
            Sub => a!().wrapping_sub(b!()),
            Slt => (a!(i64) < b!(i64)).into(),
            Sltu => (a!() < b!()).into(),
            Xor => a!() ^ b!(),
            Or => a!() | b!(),
            And => a!() & b!(),
            Sll => a!().wrapping_shl(b!(u32)),
            Srl => a!().wrapping_shr(b!(u32)),
            Sra => a!(i64).wrapping_shr(b!(u32)) as u64,
            Addw => word(a!(u32).wrapping_add(b!(u32))),
            Subw => word(a!(u32).wrapping_sub(b!(u32))),
            Sllw => word(a!(u32).wrapping_shl(b!(u32))),
            Srlw => word(a!(u32).wrapping_shr(b!(u32))),
            Sraw => a!(i32).wrapping_shr(b!(u32)) as u64,

            Mul => a!().wrapping_mul(b!()),
            Mulw => word(a!(u32).wrapping_mul(b!(u32))),
            Mulh => ((i128::from(a!(i64)) * i128::from(b!(i64))) >> 64) as u64,
            Mulhsu => ((i128::from(a!(i64)) * i128::from(b!())) >> 64) as u64,
            Mulhu => ((u128::from(a!()) * u128::from(b!())) >> 64) as u64,

            // Dividing by zero gives all ones, and leaves the dividend as the remainder.
            Div if b!() == 0 => u64::MAX,
            Rem if b!() == 0 => a!(),
            Divw if b!(i32) == 0 => u64::MAX,
            Remw if b!(i32) == 0 => a!(i32) as u64,
            Div => a!(i64).wrapping_div(b!(i64)) as u64,
            Rem => a!(i64).wrapping_rem(b!(i64)) as u64,
            Divw => a!(i32).wrapping_div(b!(i32)) as u64,
            Remw => a!(i32).wrapping_rem(b!(i32)) as u64,
            Divu => a!().checked_div(b!()).unwrap_or(u64::MAX),
            Remu => a!().checked_rem(b!()).unwrap_or(a!()),
            Divuw => word(a!(u32).checked_div(b!(u32)).unwrap_or(u32::MAX)),
            Remuw => word(a!(u32).checked_rem(b!(u32)).unwrap_or(a!(u32))),

            FaddD => from_double(double(a!()) + double(b!())),
            FsubD => from_double(double(a!()) - double(b!())),
            FmulD => from_double(double(a!()) * double(b!())),
            FdivD => from_double(double(a!()) / double(b!())),
            FsqrtD => from_double(double(a!()).sqrt()),
            FeqD => (double(a!()) == double(b!())).into(),
            FltD => (double(a!()) < double(b!())).into(),
            FleD => (double(a!()) <= double(b!())).into(),
            FsgnjD => double(a!()).copysign(double(b!())).to_bits(),
            FsgnjnD => double(a!()).copysign(double(!b!())).to_bits(),
            FsgnjxD => double(a!()).copysign(double(a!() ^ b!())).to_bits(),
            FcvtDW => f64::from(a!(i32)).to_bits(),
            FmvXD | FmvDX => a!(),

            FaddS => from_single(single(a!()) + single(b!())),
            FsubS => from_single(single(a!()) - single(b!())),
            FmulS => from_single(single(a!()) * single(b!())),
            FdivS => from_single(single(a!()) / single(b!())),

            FmaddS | FmsubS | FnmsubS | FnmaddS | FmaddD | FmsubD | FnmsubD | FnmaddD | FsqrtS
            | FsgnjS | FsgnjnS | FsgnjxS | FminS | FmaxS | FminD | FmaxD | FeqS | FltS | FleS
            | FclassS | FclassD | FcvtWS | FcvtWuS | FcvtLS | FcvtLuS | FcvtWD | FcvtWuD
            | FcvtLD | FcvtLuD | FcvtSW | FcvtSWu | FcvtSL | FcvtSLu | FcvtDWu | FcvtDL
            | FcvtDLu | FcvtSD | FcvtDS | FmvXW | FmvWX => float::evaluate(step, a!(), b!(), c!()),

            // With one thread, memory needs no ordering.
            Fence | FenceTso | FenceI => 0,
            Ecall | Ebreak | Csrrw | Csrrs | Csrrc | Csrrwi | Csrrsi | Csrrci => {
                break Pause::System;
            }
        };

        index += 1;
    };

    Stop { index, fuel_left: horizon - index, pause }
}

/// A 32-bit result, which a register always holds sign-extended.
fn word(value: u32) -> u64 {
    value as i32 as u64
}

#[inline(always)]
fn cell<const SIZE: usize>(memory: &mut [u8], offset: u64) -> Option<&mut [u8; SIZE]> {
    let last = memory.len().checked_sub(SIZE)?;

    if offset > last as u64 {
        return None;
    }

    memory[offset as usize..].first_chunk_mut()
}
