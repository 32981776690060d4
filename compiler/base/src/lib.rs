//! What every layer shares: origins, diagnostics, listings and arithmetic.

pub mod arithmetic;
mod diagnostic;
pub mod dot;
mod journal;
mod keywords;
mod listing;
mod message;
mod origin;
mod source;
mod tables;

pub use diagnostic::{Diagnostic, Fix, Label, Severity};
pub use journal::{Fate, Journal, Note, NoteKind};
pub use listing::{DECLARATION, Listing, Mark, Style, Styled};
pub use message::{Argument, Message};
pub use origin::{Frame, InlinedCall, Invention, NodeId, Origin, Provenance};
pub use source::{Place, SourceMap, Span, TokenRange};
pub use tables::{Lists, side_table};

/// The name of an item, function, type or symbol. It is cheap to clone.
///
/// Results refer to each other by name and never by a program-wide number, so that an edit to
/// one function leaves what was computed for the others valid.
pub type Name = smol_str::SmolStr;

pub use smol_str::format_smolstr as format_name;

/// For look-up only: its order differs between targets and must not reach any output.
pub type HashMap<K, V> = rustc_hash::FxHashMap<K, V>;

/// For look-up only, like [`HashMap`].
pub type HashSet<T> = rustc_hash::FxHashSet<T>;

/// A map that iterates in insertion order, and so in the same order on every target.
pub type IndexMap<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;

/// A set that iterates in insertion order, like [`IndexMap`].
pub type IndexSet<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;

/// Declares a typed 32-bit index that prints as a prefix and a number, such as `v12`.
#[macro_export]
macro_rules! id {
    ($(#[$attribute:meta])* $visibility:vis struct $name:ident = $prefix:literal) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        $visibility struct $name(u32);

        cranelift_entity::entity_impl!($name, $prefix);
    };
}
