//! What a user can choose about a compile.

use strata_base::{Styled, keywords};
use strata_mir::AllocationOptions;
use strata_opt::{Level, Pass};
use strata_riscv::Step;

use crate::Clock;

keywords! {
    /// What the source text is written in. Each enters the pipeline at its own layer.
    pub enum Language {
        Mbt = "mbt",
        Tir = "tir",
        Asm = "asm",
    }
}

impl Language {
    /// A file that is not named as TIR or assembly is taken for MiniMoonBit.
    pub fn of_extension(extension: &str) -> Language {
        match extension.to_ascii_lowercase().as_str() {
            "tir" => Language::Tir,
            "s" | "asm" => Language::Asm,
            _ => Language::Mbt,
        }
    }

    /// The styles of a text in this language, which need not be a valid program.
    pub fn highlight(self, text: &str) -> Vec<Styled> {
        match self {
            Language::Mbt => strata_syntax::highlight(text),
            Language::Tir => strata_tir::highlight(text),
            Language::Asm => strata_sim::highlight(text),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub level: Level,
    /// The passes to run over TIR, in place of the level's.
    pub passes: Option<Vec<&'static Pass>>,
    pub allocation: AllocationOptions,
    /// How many steps run as usual, counting the passes and then the back end's steps. Of those
    /// that follow, only the required ones run.
    pub stop_after: Option<usize>,
    /// Whether to check the code after every step, and panic if a step has broken it.
    pub verify: bool,
    /// What the stages are timed by. It has no effect on the code.
    pub clock: Option<Clock>,
}

impl Options {
    pub fn passes(&self) -> Vec<&'static Pass> {
        self.passes.as_deref().map_or_else(|| self.level.passes(), strata_opt::with_required)
    }

    /// The passes that are left if compiling stops among them.
    pub(crate) fn passes_until_stop(&self) -> Option<Vec<&'static Pass>> {
        let passes = self.passes();
        let count = self.stop_after.filter(|&count| count < passes.len())?;

        // The entry point's own passes rely on the final code of every other function.
        let done = passes[..count].iter().copied().filter(|pass| !pass.is_for_entry_point());

        Some(strata_opt::with_required(&done.collect::<Vec<_>>()))
    }

    /// The back end's steps, each with what it is told.
    pub(crate) fn back_end_steps(
        &self,
    ) -> impl Iterator<Item = (&'static Step, strata_riscv::Options)> {
        let usual = self.back_end();
        let plain = strata_riscv::Options { optimise: false, ..usual };
        let count = self.stop_after.map(|count| count.saturating_sub(self.passes().len()));

        let choose = move |(index, step): (usize, &'static Step)| match count {
            Some(count) if index >= count => step.required.then_some((step, plain)),
            _ => Some((step, usual)),
        };

        strata_riscv::steps(usual).enumerate().filter_map(choose)
    }

    /// Whether any pass runs beyond those that every compile needs.
    pub(crate) fn optimises_tir(&self) -> bool {
        self.passes().len() > strata_opt::with_required(&[]).len()
    }

    pub fn back_end(&self) -> strata_riscv::Options {
        strata_riscv::Options { optimise: self.level != Level::O0, allocation: self.allocation }
    }
}

/// The limit on registers beyond which a higher one changes nothing.
pub fn most_registers() -> usize {
    let target = &strata_riscv::TARGET;
    let classes = target.allocatable.iter().map(|it| target.registers[usize::from(it.0)].class);
    let count = |class| classes.clone().filter(|&other| other == class).count();

    classes.clone().map(count).max().unwrap_or_default()
}
