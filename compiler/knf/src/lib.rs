//! Three small steps that take a HIR function to first-order code with every value named.
//!
//! 1. [`monomorphise`] makes one instance of a function, and says which others it needs.
//! 2. [`normalise`] puts the instance in K-normal form.
//! 3. [`convert_closures`] lifts its local functions to the top level.
//!
//! Each step sees one instance and nothing else, so the caller owns the work list and can cache
//! each result. An instance prints as HIR does, and [`print`] writes the other two layers.

mod captures;
mod closures;
mod code;
mod monomorphise;
mod names;
mod normalise;
mod print;

pub use closures::convert_closures;
pub use code::*;
pub use monomorphise::{Instance, MAX_INSTANCES, Monomorphic, Need, monomorphise};
pub use normalise::normalise;
pub use print::{print, print_function};
