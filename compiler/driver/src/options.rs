//! What a user can choose about a compile.

use strata_base::keywords;
use strata_mir::AllocationOptions;
use strata_opt::{Level, Pass};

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
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub level: Level,
    /// The passes to run over TIR, in place of the level's.
    pub passes: Option<Vec<&'static Pass>>,
    pub allocation: AllocationOptions,
    /// Whether to check the code after every step, and panic if a step has broken it.
    pub verify: bool,
    /// What the stages are timed by. It has no effect on the code.
    pub clock: Option<Clock>,
}

impl Options {
    pub fn passes(&self) -> Vec<&'static Pass> {
        self.passes.as_deref().map_or_else(|| self.level.passes(), strata_opt::with_required)
    }

    /// Whether any pass runs beyond those that every compile needs.
    pub(crate) fn optimises_tir(&self) -> bool {
        self.passes().len() > strata_opt::with_required(&[]).len()
    }

    pub fn back_end(&self) -> strata_riscv::Options {
        strata_riscv::Options { optimise: self.level != Level::O0, allocation: self.allocation }
    }
}
