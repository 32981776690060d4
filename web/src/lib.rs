//! Strata as a wasm module: the driver's interface, in JavaScript's terms.
//!
//! Every offset that crosses is in UTF-16 code units, which nothing below this crate knows about.
//! Small messages cross as objects, whose TypeScript types are generated from the Rust ones.
//! Listings cross as a string and typed arrays. After a panic the instance must not be used again.

pub mod choices;
pub mod compare;
pub mod diagnostic;
pub mod execution;
pub mod graphs;
pub mod inspection;
pub mod links;
pub mod listing;
pub mod measure;
pub mod options;
pub mod program;
pub mod registers;
pub mod timeline;
mod utf16;

use wasm_bindgen::prelude::*;

/// Makes a panic reach the caller as an error that has its message.
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        wasm_bindgen::throw_str(&panic.to_string());
    }));
}
