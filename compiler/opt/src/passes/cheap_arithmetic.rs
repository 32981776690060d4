//! Cheap arithmetic: multiplying and dividing by a constant, without the slow instructions.
//!
//! ```text
//! v2 = mul v0, 4               v2 = shl v0, 2
//! v3 = udiv v1, 8       ->     v3 = ushr v1, 3
//! ```
//!
//! These are algebraic rules too, but their results hide what the program meant: it is plain that
//! `x % 10` is below 10, and not at all plain from the shifts that replace it. So they are a pass
//! of their own, which runs after the passes that reason about ranges and counters.

use strata_tir::Editor;

use crate::Context;
use crate::rules::{self, division};

pub fn run(editor: &mut Editor, _: &Context) {
    rules::apply(editor, division::rule);
}
