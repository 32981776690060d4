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

#[derive(Default)]
pub struct EarlyExits {
    /// Where the code stops being on those paths, starts again, stops again, and so on.
    pub borders: Vec<Position>,
}

impl EarlyExits {
    pub fn new(function: &Function, target: &Target, timeline: &Timeline) -> EarlyExits {
        let is_kind = |node, kind| target.kind(&function[node]) == Some(kind);
        let mut is_late = SecondaryMap::<Block, bool>::new();

        for span in &timeline.spans {
            if is_late[span.block]
                || timeline.loops_around(span.start).next().is_some()
                || function.code(span.block).any(|node| is_kind(node, Kind::Call))
            {
                is_late[span.block] = true;
                function.successors(span.block).for_each(|successor| is_late[successor] = true);
            }
        }

        let mut leads_out = SecondaryMap::<Block, bool>::new();
        let mut share = 0.0;

        for span in timeline.spans.iter().rev().filter(|span| !is_late[span.block]) {
            let is_exit = is_kind(function.terminator(span.block), Kind::Exit);

            leads_out[span.block] =
                is_exit || function.successors(span.block).any(|to| leads_out[to]);
            share += if is_exit { span.frequency / timeline.frequency_at(0) } else { 0.0 };
        }

        let changes = timeline
            .spans
            .windows(2)
            .filter(|pair| leads_out[pair[0].block] != leads_out[pair[1].block]);
        let borders: Vec<_> = changes.map(|pair| pair[1].start).collect();

        if share >= LEAST_SHARE && borders.len() <= MOST_BORDERS {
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
