//! TIR as text, which reads back as the same code.
//!
//! ```text
//! data @greeting = 2, "hi"          // read-only; a string stands for its `i32` characters
//! global @count = zeros 4           // writable
//! data @origin layout Point = 0, 0  // read as a `Point`; `buffer i32` is read as elements
//!
//! fn @example(v0: ptr, v1: i32) -> i32 {
//!   slot total: i32                 // `total#2` is a second variable of that name, `#1` has none
//! b0:
//!   write total, 0                  // constants: 1, 1L, 1.0F, 1.0, true, null, @greeting
//!   jump b1
//! b1:
//!   v2: i32 = phi(b0: 0, b2: v6)
//!   v3: bool = lt v2, v1
//!   branch v3, b2, b3
//! b2:
//!   check bounds v2, v1
//!   v4: ptr = element v0, v2 * 4
//!   v5: i32 = load [v4] element Array[Int].element
//!   v6: i32 = call @next(v5)        // or a builtin, `minimbt_read_int()`, or indirect, `*v4(v5)`
//!   switch v6, 0: b3, else: b1
//! b3:
//!   v7: i32 = read total
//!   v8: ptr = new Point(v7, 1)
//!   store [v8+4] field Point.y, 2
//!   tailcall @finish(v8)
//!
//! layout Point, 8 bytes
//!   +0: i32 field Point.x
//!   +4: i32 field Point.y
//! }
//! ```
//!
//! A line that ends in a comma goes on in the next. A name that is not a plain word stands in
//! quotes. Values and blocks may have any names; `v7` and `b3` keep their numbers.

mod cursor;
mod highlight;
mod lexer;
mod locals;
mod parse;
mod parse_function;
mod parse_instruction;
mod print;
mod print_instruction;
mod scope;

pub use highlight::highlight;
pub use parse::{Parsed, parse};
pub use print::{Binds, print_data, print_function, print_module};
pub(crate) use print_instruction::Printer;
