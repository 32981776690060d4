//! Joins the functions that a run can reach into one assembly text, and assembles it.

use strata_base::{Diagnostic, Listing, Name, Span};
use strata_sim::Program;
use strata_tir::ENTRY_POINT;

use crate::middle::{Code, no_entry_point};

pub struct Executable {
    pub program: Program,
    /// Each compiled function's first line in the text that was assembled, in order.
    first_lines: Vec<(u32, Name)>,
}

impl Executable {
    pub fn assemble(text: &str) -> Result<Executable, Vec<Diagnostic>> {
        Ok(Executable { program: strata_sim::assemble(text)?, first_lines: Vec::new() })
    }

    pub fn link(code: &Code) -> Result<Executable, Vec<Diagnostic>> {
        if !code.units.contains_key(ENTRY_POINT) {
            return Err(vec![Diagnostic::error(Span::default(), no_entry_point())]);
        }

        Executable::link_from(code, ENTRY_POINT)
    }

    /// The code and data that one function leads to.
    pub fn link_from(code: &Code, root: &str) -> Result<Executable, Vec<Diagnostic>> {
        let reachable = code.reachable_from(root);
        let mut text = Listing::text_only();
        let mut first_lines = Vec::new();
        let mut line = 0;

        for (name, unit) in code.units.iter().filter(|(name, _)| reachable.contains(*name)) {
            let start = text.text.len();

            first_lines.push((line, name.clone()));
            strata_riscv::print_function(code.machine(unit), &mut text);
            line += count_line_ends(&text.text[start..]);
        }

        for data in code.data.values().filter(|data| reachable.contains(&data.name)) {
            strata_riscv::print_data(data, &mut text);
        }

        // Only a limit on size can stop this, and the generated text is not the user's to see.
        let executable = Executable::assemble(&text.text).map_err(|errors| {
            let unplaced = |error: Diagnostic| Diagnostic::error(Span::default(), error.headline);
            errors.into_iter().map(unplaced).collect::<Vec<_>>()
        })?;

        Ok(Executable { first_lines, ..executable })
    }

    /// The machine code for a line of a compiled function's assembly, unless that was left out.
    pub fn words_of(&self, function: &str, line: u32) -> Option<Vec<u32>> {
        let (first, _) = self.first_lines.iter().find(|(_, name)| name == function)?;
        let words = self.program.words().zip(self.program.text().step_by(4));
        let on_line =
            words.filter(|&(_, address)| self.program.line_at(address) == Some(first + line));

        Some(on_line.map(|(word, _)| word).collect())
    }

    /// The compiled function that holds an address, and the line of its assembly, counted from 0.
    pub fn locate(&self, address: u64) -> Option<(&Name, u32)> {
        let line = self.program.line_at(address)?;
        let later = self.first_lines.partition_point(|&(first, _)| first <= line);
        let (first, name) = &self.first_lines[later.checked_sub(1)?];

        Some((name, line - first))
    }
}

fn count_line_ends(text: &str) -> u32 {
    text.bytes().filter(|&byte| byte == b'\n').count() as u32
}
