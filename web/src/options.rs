//! What a caller can choose.

use serde::{Deserialize, Serialize};
use strata_driver as driver;
use strata_explore::replay::stop_after;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

pub(crate) const MOST_PASSES: usize = 200;

/// Before a pass's name, it keeps the pass's place in the list without running it.
const SWITCHED_OFF: char = '-';

#[derive(Default, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    /// The optimisation level. The default is 2.
    #[tsify(optional, type = "0 | 1 | 2")]
    pub opt: Option<u8>,
    /// What the source is written in. The default is MiniMoonBit.
    #[tsify(optional)]
    pub language: Option<Language>,
    /// The register allocator. The default is linear scan.
    #[tsify(optional)]
    pub regalloc: Option<Allocator>,
    /// The most registers of each class that it may hand out, from 3 up. The default is all.
    #[tsify(optional)]
    pub regs: Option<usize>,
    /// The passes to run over TIR, in place of the level's. A `-` before a name switches it off.
    #[tsify(optional)]
    pub passes: Option<Vec<String>>,
    /// Leaves the program as it stands after this step, and does only the required steps that remain.
    #[tsify(optional)]
    pub stop_after: Option<StepName>,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct StepName {
    pub name: String,
    /// Which of the steps of this name it is. The first is 1.
    pub run: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Mbt,
    Tir,
    Asm,
}

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Allocator {
    Linear,
    Graph,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Layer {
    Tokens,
    Ast,
    Hir,
    Knf,
    Closures,
    Tir,
    Dot,
    Mir,
    Allocated,
    Asm,
    C,
    Llvm,
}

impl Options {
    pub(crate) fn language(&self) -> driver::Language {
        match self.language {
            Some(Language::Mbt) | None => driver::Language::Mbt,
            Some(Language::Tir) => driver::Language::Tir,
            Some(Language::Asm) => driver::Language::Asm,
        }
    }

    pub(crate) fn for_driver(&self) -> Result<driver::Options, JsError> {
        let level = match self.opt {
            Some(0) => driver::Level::O0,
            Some(1) => driver::Level::O1,
            Some(2) | None => driver::Level::O2,
            Some(other) => return Err(JsError::new(&format!("`opt` is 0, 1 or 2, not {other}"))),
        };

        let mut options = driver::Options {
            level,
            passes: self.passes.as_deref().map(passes_named).transpose()?,
            allocation: self.allocation()?,
            verify: cfg!(debug_assertions),
            clock: Some(crate::measure::now),
            stop_after: None,
        };

        if let Some(StepName { name, run }) = &self.stop_after {
            let missing = || JsError::new(&format!("these options have no run {run} of `{name}`"));

            options.stop_after = Some(stop_after(&options, name, *run).ok_or_else(missing)?);
        }
        Ok(options)
    }

    fn allocation(&self) -> Result<driver::AllocationOptions, JsError> {
        let fewest = driver::FEWEST_REGISTERS;

        if let Some(count) = self.regs.filter(|&count| count < fewest) {
            return Err(JsError::new(&format!("`regs` is at least {fewest}, not {count}")));
        }

        let allocator = match self.regalloc {
            Some(Allocator::Linear) | None => driver::Allocator::LinearScan,
            Some(Allocator::Graph) => driver::Allocator::GraphColouring,
        };

        Ok(driver::AllocationOptions { allocator, register_limit: self.regs })
    }
}

fn passes_named(entries: &[String]) -> Result<Vec<&'static driver::Pass>, JsError> {
    if entries.len() > MOST_PASSES {
        return Err(JsError::new(&format!("`passes` has at most {MOST_PASSES} entries")));
    }

    let mut passes = Vec::new();

    for entry in entries {
        let name = entry.strip_prefix(SWITCHED_OFF).unwrap_or(entry);
        let unknown = || JsError::new(&format!("there is no pass `{name}`"));
        let pass = driver::Pass::named(name).ok_or_else(unknown)?;

        if name == entry {
            passes.push(pass);
        } else if pass.required {
            return Err(JsError::new(&format!("`{name}` cannot be switched off")));
        }
    }
    Ok(passes)
}

impl From<Layer> for driver::Layer {
    fn from(layer: Layer) -> Self {
        match layer {
            Layer::Tokens => Self::Tokens,
            Layer::Ast => Self::Ast,
            Layer::Hir => Self::Hir,
            Layer::Knf => Self::Knf,
            Layer::Closures => Self::Closures,
            Layer::Tir => Self::Tir,
            Layer::Dot => Self::Dot,
            Layer::Mir => Self::Mir,
            Layer::Allocated => Self::Allocated,
            Layer::Asm => Self::Asm,
            Layer::C => Self::C,
            Layer::Llvm => Self::Llvm,
        }
    }
}
