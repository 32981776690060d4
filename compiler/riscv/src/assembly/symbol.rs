//! The names that the assembler knows functions and data by.
//!
//! Each name of the program gets a prefix that no C symbol or register can have. What the
//! assembler would not take is replaced, in a way that can be undone, so no two names meet:
//!
//! | Name | `Point::new` | `map[Int,Bool]` | `é` |
//! |---|---|---|---|
//! | Symbol | `mbt.Point..new` | `mbt.map$_Int$.Bool$$` | `mbt.$e9$` |

use strata_mir::SymbolData;
use strata_runtime::ENTRY_SYMBOL;
use strata_tir::ENTRY_POINT;

/// The symbol for a function or for data of the program.
pub fn symbol_name(name: &str) -> String {
    if name == ENTRY_POINT {
        return ENTRY_SYMBOL.to_owned();
    }

    let is_plain = |character: char| character.is_ascii_alphanumeric() || character == '_';
    let mut symbol = String::from("mbt.");
    let mut characters = name.chars().peekable();

    while let Some(character) = characters.next() {
        match character {
            _ if is_plain(character) => symbol.push(character),
            '.' if characters.peek().copied().is_some_and(is_plain) => symbol.push('.'),
            ':' if characters.next_if_eq(&':').is_some() => symbol.push_str(".."),
            '[' => symbol.push_str("$_"),
            ',' => symbol.push_str("$."),
            ']' => symbol.push_str("$$"),
            _ => symbol.push_str(&format!("${:x}$", u32::from(character))),
        }
    }
    symbol
}

pub fn linker_name(symbol: &SymbolData) -> String {
    match symbol {
        SymbolData::Program(name) => symbol_name(name),
        SymbolData::Runtime(name) => name.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use strata_base::HashSet;

    use super::*;

    #[test]
    fn different_names_get_different_symbols() {
        let alphabet = ['a', '2', '_', '.', ':', '[', ']', ',', '$', '('];
        let mut names = vec![String::new()];
        let mut symbols = HashSet::default();

        for _ in 0..5 {
            names = names
                .iter()
                .flat_map(|name| alphabet.map(|last| format!("{name}{last}")))
                .collect();

            for name in &names {
                assert!(symbols.insert(symbol_name(name)), "`{name}` shares its symbol");
            }
        }
    }

    #[test]
    fn symbols_stay_readable() {
        assert_eq!(symbol_name("Point::new"), "mbt.Point..new");
        assert_eq!(symbol_name("map[Int,Bool].helper"), "mbt.map$_Int$.Bool$$.helper");
        assert_eq!(symbol_name("minimbt_main"), "mbt.minimbt_main");
    }
}
