//! The paths that leave a function before any call or loop, such as the base case of a recursion.
//!
//! They need no stack frame, so long as they keep away from saved registers. So a value that has to
//! survive a call is split where those paths end, and moves to a saved register only from there on.

use cranelift_entity::SecondaryMap;

use crate::allocation::timeline::{Position, Timeline};
use crate::{Block, Function, Kind, Target};

/// Paths that take a smaller share of a function's runs are not worth the extra splits.
const LEAST_SHARE: f32 = 0.1;

/// Nor are paths that lie scattered all through the function.
const MOST_BORDERS: usize = 8;

/// An exit block this short counts even if later paths share it, because a target can copy it.
const SHORT_EXIT: usize = 3;

#[derive(Default)]
pub struct EarlyExits {
    /// Where the code stops being on those paths, starts again, stops again, and so on.
    pub borders: Vec<Position>,
}

impl EarlyExits {
    pub fn new(function: &Function, target: &Target, timeline: &Timeline) -> EarlyExits {
        let is_kind = |node, kind| target.kind(&function[node]) == Some(kind);
        let has_call = |block| function.code(block).any(|node| is_kind(node, Kind::Call));
        let is_exit = |block| is_kind(function.terminator(block), Kind::Exit);
        let mut is_late = SecondaryMap::<Block, bool>::new();

        for span in &timeline.spans {
            let is_in_loop = timeline.loops_around(span.start).next().is_some();

            if is_late[span.block] || is_in_loop || has_call(span.block) {
                is_late[span.block] = true;
                function.successors(span.block).for_each(|successor| is_late[successor] = true);
            }
        }

        let is_way_out = |block| {
            let is_short = || function.code(block).nth(SHORT_EXIT).is_none() && !has_call(block);

            is_exit(block) && (!is_late[block] || is_short())
        };

        let mut leads_out = SecondaryMap::<Block, bool>::new();
        let mut share = 0.0;

        for span in timeline.spans.iter().rev().filter(|span| !is_late[span.block]) {
            let edges = function[span.block].edges.len() as f32;

            for exit in function.successors(span.block).filter(|&to| is_way_out(to)) {
                leads_out[exit] = true;
                share += timeline.span(exit).frequency.min(span.frequency / edges);
            }
            leads_out[span.block] = function.successors(span.block).any(|to| leads_out[to]);
        }

        let changes = timeline
            .spans
            .windows(2)
            .filter(|pair| leads_out[pair[0].block] != leads_out[pair[1].block]);
        let borders: Vec<_> = changes.map(|pair| pair[1].start).collect();

        if share >= LEAST_SHARE * timeline.frequency_at(0) && borders.len() <= MOST_BORDERS {
            EarlyExits { borders }
        } else {
            EarlyExits::default()
        }
    }

    /// 0 on an early path, and 1 elsewhere. With no such paths it is 0 everywhere.
    pub fn side(&self, position: Position) -> usize {
        self.borders.partition_point(|&border| border <= position) % 2
    }
}
