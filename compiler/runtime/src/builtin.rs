//! The functions that generated code may call, by the standard C calling convention.
//!
//! A string is an `i32` length followed by that many `i32` Unicode scalar values. A buffer is bare
//! elements: generated code keeps an array's length in a separate handle. No function here reads
//! or writes memory that the program can change, except that `grow_buffer` copies its buffer.

use strata_base::arithmetic::Type::{self, Bool, F32, F64, I32, I64, Ptr};
use strata_base::keywords;

/// What a call does apart from giving its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Nothing: equal arguments give an equal result.
    None,
    /// It returns fresh memory, so it may run the collector. An unused call can be dropped.
    Allocates,
    InputOutput,
    /// It stops the program, and never returns.
    Traps,
}

macro_rules! builtins {
    ($(
        $(#[$attribute:meta])*
        $effect:ident $case:ident = $symbol:literal ($($parameter:ident),*) $(-> $result:ident)?;
    )*) => {
        keywords! {
            /// A runtime function. Its name is its symbol.
            pub enum Builtin { $($(#[$attribute])* $case = $symbol,)* }
        }

        impl Builtin {
            pub fn parameters(self) -> &'static [Type] {
                match self { $(Builtin::$case => &[$($parameter),*],)* }
            }

            pub fn result(self) -> Option<Type> {
                match self { $(Builtin::$case => [$($result)?].first().copied(),)* }
            }

            pub fn effect(self) -> Effect {
                match self { $(Builtin::$case => Effect::$effect,)* }
            }
        }
    };
}

builtins! {
    InputOutput ReadInt = "minimbt_read_int" () -> I32;
    InputOutput ReadChar = "minimbt_read_char" () -> I32;
    InputOutput PrintEndline = "minimbt_print_endline" ();
    /// One raw byte.
    InputOutput PrintChar = "minimbt_print_char" (I32);
    /// One character, as UTF-8.
    InputOutput PrintUnicode = "minimbt_print_unicode" (I32);
    InputOutput PrintBool = "minimbt_print_bool" (Bool);
    InputOutput PrintInt = "minimbt_print_int" (I32);
    InputOutput PrintUInt = "minimbt_print_uint" (I32);
    InputOutput PrintInt64 = "minimbt_print_int64" (I64);
    InputOutput PrintUInt64 = "minimbt_print_uint64" (I64);
    InputOutput PrintDouble = "minimbt_print_double" (F64);
    InputOutput PrintString = "minimbt_print_string" (Ptr);

    Allocates BoolToString = "minimbt_bool_to_string" (Bool) -> Ptr;
    Allocates CharToString = "minimbt_char_to_string" (I32) -> Ptr;
    Allocates IntToString = "minimbt_int_to_string" (I32) -> Ptr;
    Allocates UIntToString = "minimbt_uint_to_string" (I32) -> Ptr;
    Allocates Int64ToString = "minimbt_int64_to_string" (I64) -> Ptr;
    Allocates UInt64ToString = "minimbt_uint64_to_string" (I64) -> Ptr;
    Allocates FloatToString = "minimbt_float_to_string" (F32) -> Ptr;
    Allocates DoubleToString = "minimbt_double_to_string" (F64) -> Ptr;
    Allocates StringConcat = "minimbt_string_concat" (Ptr, Ptr) -> Ptr;
    None StringEqual = "minimbt_string_equal" (Ptr, Ptr) -> Bool;

    /// Rounds toward zero, and gives 0 for a NaN or a value out of range.
    None IntOfFloat = "minimbt_int_of_float" (F64) -> I32;
    None Floor = "minimbt_floor" (F64) -> F64;
    None Sin = "minimbt_sin" (F64) -> F64;
    None Cos = "minimbt_cos" (F64) -> F64;
    None Tan = "minimbt_tan" (F64) -> F64;
    None Atan = "minimbt_atan" (F64) -> F64;
    None Pow = "minimbt_pow" (F64, F64) -> F64;

    /// An object of that many bytes, 8-aligned. The caller initialises it.
    Allocates Malloc = "minimbt_malloc" (I32) -> Ptr;
    /// The same for an object that will hold no pointers, which the collector need not scan.
    Allocates MallocData = "minimbt_malloc_data" (I32) -> Ptr;
    /// Each of these makes a buffer from a length, which is not negative, and a value to fill it.
    Allocates CreateBoolArray = "minimbt_create_bool_array" (I32, Bool) -> Ptr;
    Allocates CreateIntArray = "minimbt_create_array" (I32, I32) -> Ptr;
    Allocates CreateInt64Array = "minimbt_create_int64_array" (I32, I64) -> Ptr;
    Allocates CreateSingleArray = "minimbt_create_single_array" (I32, F32) -> Ptr;
    Allocates CreateDoubleArray = "minimbt_create_float_array" (I32, F64) -> Ptr;
    Allocates CreatePointerArray = "minimbt_create_ptr_array" (I32, Ptr) -> Ptr;
    /// A larger copy of a buffer, from: the buffer, its length, the new capacity (unsigned; over
    /// 2^31 - 1 is out of memory), an element's size, and whether elements are pointers.
    Allocates GrowBuffer = "minimbt_grow_buffer" (Ptr, I32, I32, I32, Bool) -> Ptr;

    /// Takes the index and the length.
    Traps TrapIndex = "minimbt_trap_index" (I32, I32);
    Traps TrapDivision = "minimbt_trap_division" ();
    /// Takes the negative length.
    Traps TrapLength = "minimbt_trap_length" (I32);
}
