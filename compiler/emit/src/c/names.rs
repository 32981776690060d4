//! C identifiers for the program's names: as close to them as C allows, and never the same twice.

use strata_base::{HashMap, HashSet, Name, Style};
use strata_runtime::ENTRY_SYMBOL;
use strata_tir::ENTRY_POINT;

use super::spelling::style_of;
use crate::writer::is_numbered;

/// The identifiers of one scope.
#[derive(Default)]
pub struct Scope {
    taken: HashSet<String>,
    repeats: HashMap<String, u32>,
}

impl Scope {
    /// A new identifier for a variable, a struct or a member. No reserved word ends in `_`.
    pub fn declare(&mut self, name: &str) -> String {
        let mut stem = words_of(name);

        if stem.starts_with(|it: char| it.is_ascii_digit()) {
            stem.insert(0, '_');
        } else if !matches!(style_of(&stem), Style::Value | Style::Label) || is_numbered(&stem, "v")
        {
            stem.push('_');
        }
        self.unique(stem)
    }

    fn unique(&mut self, stem: String) -> String {
        let repeats = self.repeats.entry(stem.clone()).or_insert(1);
        let mut identifier = stem.clone();

        while !self.taken.insert(identifier.clone()) {
            *repeats += 1;
            identifier = format!("{stem}_{repeats}");
        }
        identifier
    }
}

/// The identifiers of functions and data.
#[derive(Default)]
pub struct Symbols {
    scope: Scope,
    identifiers: HashMap<Name, String>,
}

impl Symbols {
    pub fn get(&mut self, name: &Name) -> String {
        if name == ENTRY_POINT {
            return ENTRY_SYMBOL.into();
        }

        let declare = || self.scope.unique(format!("mbt_{}", words_of(name)));
        self.identifiers.entry(name.clone()).or_insert_with(declare).clone()
    }
}

/// `map[Int, Bool].helper` gives `map_Int_Bool_helper`.
fn words_of(name: &str) -> String {
    let spell = |character: char| match character.is_ascii() {
        true => character.to_string(),
        false => format!("u{:x}", u32::from(character)),
    };

    let words = name.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<String> = words.map(|word| word.chars().map(spell).collect()).collect();

    if words.is_empty() { "unnamed".into() } else { words.join("_") }
}
