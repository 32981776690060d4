//! Two listings set side by side, with blank rows added so that equal lines stand level.

use imara_diff::{Algorithm, Diff, InternedInput};
use strata_base::{Span, Styled};
use strata_driver::View;

/// One side. Both have the same number of rows.
#[derive(Debug)]
pub struct Aligned {
    /// Text and styles, with no marks.
    pub view: View,
    /// The rows whose line the other side lacks, in order.
    pub differing_rows: Vec<u32>,
    /// The rows that were added, in order.
    pub blank_rows: Vec<u32>,
}

pub fn align(left: View, right: View) -> [Aligned; 2] {
    let lines = InternedInput::new(left.text.as_str(), right.text.as_str());
    let difference = Diff::compute(Algorithm::Myers, &lines);

    let mut sides = [left, right].map(|view| Aligned {
        view: View { text: view.text, styles: view.styles, ..View::default() },
        differing_rows: Vec::new(),
        blank_rows: Vec::new(),
    });

    for hunk in difference.hunks() {
        let height = hunk.before.len().max(hunk.after.len()) as u32;

        for (side, lines) in sides.iter_mut().zip([hunk.before, hunk.after]) {
            let top = lines.start + side.blank_rows.len() as u32;
            let middle = top + lines.len() as u32;

            side.differing_rows.extend(top..middle);
            side.blank_rows.extend(middle..top + height);
        }
    }

    for side in &mut sides {
        insert_blank_rows(&mut side.view, &side.blank_rows);
    }
    sides
}

fn insert_blank_rows(view: &mut View, blank_rows: &[u32]) {
    let mut lines = view.text.split_inclusive('\n');
    let mut text = String::new();
    // Where each blank row goes in the old text.
    let mut gaps: Vec<u32> = Vec::new();
    let mut row = 0;

    for &blank in blank_rows {
        text.extend(lines.by_ref().take((blank - row) as usize));
        gaps.push((text.len() - gaps.len()) as u32);
        text.push('\n');
        row = blank + 1;
    }

    text.extend(lines);
    view.text = text;

    // No styled piece crosses the end of a line.
    for Styled { span, .. } in &mut view.styles {
        let shift = gaps.partition_point(|&gap| gap <= span.start) as u32;

        *span = Span { start: span.start + shift, end: span.end + shift };
    }
}
