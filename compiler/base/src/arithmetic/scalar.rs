//! The values that fit in a register, and their types.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::keywords;

keywords! {
    /// Signedness belongs to operations, not to types.
    pub enum Type {
        Bool = "bool",
        I32 = "i32",
        I64 = "i64",
        F32 = "f32",
        F64 = "f64",
        Ptr = "ptr",
    }
}

impl Type {
    /// Its size in memory, which is also its alignment.
    pub fn bytes(self) -> u32 {
        match self {
            Type::Bool => 1,
            Type::I32 | Type::F32 => 4,
            Type::I64 | Type::F64 | Type::Ptr => 8,
        }
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Type::I32 | Type::I64)
    }

    pub fn is_float(self) -> bool {
        matches!(self, Type::F32 | Type::F64)
    }
}

/// A typed value. Equality is by bits, so `0.0` and `-0.0` differ and a NaN equals itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Scalar {
    ty: Type,
    bits: i64,
}

impl Scalar {
    /// The value of type `ty` that the low bits of `bits` make.
    pub fn new(ty: Type, bits: i64) -> Scalar {
        let bits = match ty {
            Type::Bool => bits & 1,
            Type::I32 | Type::F32 => i64::from(bits as i32),
            Type::I64 | Type::F64 | Type::Ptr => bits,
        };

        Scalar { ty, bits }
    }

    pub fn ty(self) -> Type {
        self.ty
    }

    /// The bits, sign-extended as an RV64 register holds them.
    pub fn signed(self) -> i64 {
        self.bits
    }

    /// The bits, zero-extended.
    pub fn unsigned(self) -> u64 {
        match self.ty {
            Type::I32 | Type::F32 => u64::from(self.bits as u32),
            _ => self.bits as u64,
        }
    }

    pub fn is_true(self) -> bool {
        self.bits != 0
    }

    /// The number that a float of either width stands for.
    pub fn float(self) -> f64 {
        match self.ty {
            Type::F32 => f64::from(f32::from_bits(self.bits as u32)),
            _ => f64::from_bits(self.bits as u64),
        }
    }

    /// The float of type `ty` nearest to `value`. Hosts disagree on a NaN's bits, so all become one.
    pub fn rounded(ty: Type, value: f64) -> Scalar {
        match (ty, value.is_nan()) {
            (Type::F32, true) => Scalar::new(ty, 0x7fc0_0000),
            (Type::F32, false) => Scalar::new(ty, i64::from((value as f32).to_bits())),
            (_, true) => Scalar::new(ty, 0x7ff8_0000_0000_0000),
            (_, false) => Scalar::new(ty, value.to_bits() as i64),
        }
    }
}

impl From<bool> for Scalar {
    fn from(value: bool) -> Scalar {
        Scalar::new(Type::Bool, value.into())
    }
}

impl From<i32> for Scalar {
    fn from(value: i32) -> Scalar {
        Scalar::new(Type::I32, value.into())
    }
}

impl From<i64> for Scalar {
    fn from(value: i64) -> Scalar {
        Scalar::new(Type::I64, value)
    }
}

impl From<f32> for Scalar {
    fn from(value: f32) -> Scalar {
        Scalar::rounded(Type::F32, value.into())
    }
}

impl From<f64> for Scalar {
    fn from(value: f64) -> Scalar {
        Scalar::rounded(Type::F64, value)
    }
}

/// The spelling shows the type: `1`, `1L`, `1.0F`, `1.0`.
impl fmt::Display for Scalar {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.ty {
            Type::Bool => write!(out, "{}", self.is_true()),
            Type::I32 => write!(out, "{}", self.bits),
            Type::I64 => write!(out, "{}L", self.bits),
            Type::F32 => write!(out, "{:?}F", self.float() as f32),
            Type::F64 => write!(out, "{:?}", self.float()),
            Type::Ptr if self.bits == 0 => write!(out, "null"),
            Type::Ptr => write!(out, "{:#x}", self.bits),
        }
    }
}
