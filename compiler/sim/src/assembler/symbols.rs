//! The symbol table: named symbols, numbered labels such as `1:`, and labels with no name at all.

use strata_base::{HashMap, IndexMap, Name, Span, message};

use super::expression::Value;
use super::section::Location;
use super::{Result, error};

pub type SymbolId = u32;

#[derive(Clone, Copy)]
pub enum Definition {
    Undefined,
    Label(Location),
    Equal(Value),
}

/// What `1b` and `1f` mean at this point of the text.
#[derive(Clone, Copy, Default)]
struct NumberedLabel {
    backward: Option<SymbolId>,
    forward: Option<SymbolId>,
}

#[derive(Default)]
pub struct Symbols {
    pub names: IndexMap<Name, SymbolId>,
    pub definitions: Vec<Definition>,
    /// The symbols that equal an expression over other symbols, in order of definition.
    pub dependent: Vec<(SymbolId, Value, Span)>,
    numbered: HashMap<u32, NumberedLabel>,
}

impl Symbols {
    pub fn definition(&self, symbol: SymbolId) -> Definition {
        self.definitions[symbol as usize]
    }

    pub fn add(&mut self, definition: Definition) -> SymbolId {
        self.definitions.push(definition);

        self.definitions.len() as SymbolId - 1
    }

    pub fn named(&mut self, name: &str) -> SymbolId {
        self.names.get(name).copied().unwrap_or_else(|| self.rename(name))
    }

    /// The label that a word such as `1b` or `2f` refers to.
    pub fn numbered_label(&mut self, word: &str) -> Option<SymbolId> {
        let number = word.strip_suffix(['b', 'f'])?.parse().ok()?;
        let mut label = self.numbered.get(&number).copied().unwrap_or_default();

        let side = if word.ends_with('b') { &mut label.backward } else { &mut label.forward };
        let symbol = *side.get_or_insert_with(|| self.add(Definition::Undefined));
        self.numbered.insert(number, label);

        Some(symbol)
    }

    pub fn define_label(&mut self, name: &str, at: Location, span: Span) -> Result<()> {
        let symbol = if let Ok(number) = name.parse() {
            let awaited = self.numbered.get(&number).and_then(|label| label.forward);
            let symbol = awaited.unwrap_or_else(|| self.add(Definition::Undefined));
            self.numbered.insert(number, NumberedLabel { backward: Some(symbol), forward: None });

            symbol
        } else {
            self.named(name)
        };

        self.define(symbol, Definition::Label(at), name, span)
    }

    /// A name may be assigned again, which changes only its later uses.
    pub fn assign(&mut self, name: &str, value: Value, span: Span) -> Result<()> {
        let mut symbol = self.named(name);

        if let Definition::Equal(_) = self.definition(symbol) {
            symbol = self.rename(name);
        }

        if let Value::Later { .. } = value {
            self.dependent.push((symbol, value, span));
        }

        self.define(symbol, Definition::Equal(value), name, span)
    }

    /// The distance between two labels, if nothing that lies between them can change its size.
    pub fn fixed_distance(&self, from: SymbolId, to: SymbolId) -> Option<i64> {
        match (self.definition(from), self.definition(to)) {
            (Definition::Label(from), Definition::Label(to))
                if (from.section, from.stretches) == (to.section, to.stretches) =>
            {
                Some(i64::from(to.offset) - i64::from(from.offset))
            }
            _ => None,
        }
    }

    /// Gives `name` to a new symbol.
    fn rename(&mut self, name: &str) -> SymbolId {
        let symbol = self.add(Definition::Undefined);
        self.names.insert(name.into(), symbol);

        symbol
    }

    fn define(&mut self, symbol: SymbolId, new: Definition, name: &str, span: Span) -> Result<()> {
        let definition = &mut self.definitions[symbol as usize];

        let Definition::Undefined = definition else {
            return Err(error(span, message!("asm-defined-twice", name = name)));
        };

        *definition = new;
        Ok(())
    }
}
