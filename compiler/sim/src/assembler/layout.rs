//! Layout: giving every section, stretch and symbol its address.
//!
//! A jump's size depends on how far it goes, and that depends on the sizes of the jumps between.
//! So every jump starts short, and those that do not reach are made long, until all reach. This is
//! called relaxation. No jump ever shrinks, so it ends.

use strata_runtime::Builtin;

use super::Assembler;
use super::expression::Value;
use super::section::{Elastic, Kind, Location, padding};
use super::symbols::Definition;
use crate::isa::Field;
use crate::program::{TEXT_START, builtin_address};

/// A contrived program can make each round lengthen one jump. After this many, all are made long.
const MAX_ROUNDS: u32 = 32;

/// How long a chain of symbols may be in which each is defined by one that comes later.
const MAX_FORWARD_CHAIN: u32 = 16;

pub const LONG_JUMP_BYTES: u32 = 8;

#[derive(Default)]
pub struct Layout {
    /// For each section and each number of stretches, what turns an offset into an address.
    bases: Vec<Vec<u64>>,
    /// The value of each symbol.
    pub values: Vec<Option<i64>>,
    /// Where code, data and zeros end.
    pub ends: [u64; 3],
}

impl Layout {
    pub fn address(&self, at: Location) -> u64 {
        self.bases[at.section as usize][at.stretches as usize] + u64::from(at.offset)
    }
}

impl Assembler<'_> {
    pub(super) fn lay_out(&mut self) -> Layout {
        let mut round = 0;

        loop {
            let mut layout = self.place_sections();
            layout.values = self.symbol_values(&layout);
            round += 1;

            if !self.lengthen_jumps(&layout, round >= MAX_ROUNDS) {
                return layout;
            }
        }
    }

    fn place_sections(&mut self) -> Layout {
        let sections = &mut self.sections.all;
        let mut layout = Layout { bases: vec![Vec::new(); sections.len()], ..Layout::default() };
        let mut next = TEXT_START;

        for kind in [Kind::Code, Kind::Data, Kind::Zeros, Kind::Discarded] {
            let all = sections.values_mut().zip(&mut layout.bases);

            for (section, bases) in all.filter(|(section, _)| section.kind == kind) {
                let mut base = next.next_multiple_of(section.alignment.into());
                bases.push(base);

                for stretch in &mut section.stretches {
                    if let Elastic::Padding { alignment, most, .. } = stretch.content {
                        stretch.size = padding(base + u64::from(stretch.offset), alignment, most);
                    }

                    base += u64::from(stretch.size);
                    bases.push(base);
                }

                next = base + u64::from(section.length);
            }

            if let Some(end) = layout.ends.get_mut(kind as usize) {
                *end = next;
            }
        }

        layout
    }

    fn symbol_values(&self, layout: &Layout) -> Vec<Option<i64>> {
        let direct = |definition: &Definition| match *definition {
            Definition::Label(at) => Some(layout.address(at) as i64),
            Definition::Equal(Value::Known(number)) => Some(number),
            _ => None,
        };
        let mut values: Vec<_> = self.symbols.definitions.iter().map(direct).collect();

        for &builtin in Builtin::ALL {
            if let Some(&symbol) = self.symbols.names.get(builtin.name())
                && let Definition::Undefined = self.symbols.definition(symbol)
            {
                values[symbol as usize] = Some(builtin_address(builtin) as i64);
            }
        }

        for _ in 0..MAX_FORWARD_CHAIN {
            for &(symbol, value, _) in &self.symbols.dependent {
                if values[symbol as usize].is_none() {
                    values[symbol as usize] = value.evaluate(&self.terms, &values);
                }
            }
        }

        values
    }

    /// Makes each jump long that does not reach, and says whether there was one.
    fn lengthen_jumps(&mut self, layout: &Layout, lengthen_all: bool) -> bool {
        let mut has_changed = false;

        for (section, bases) in self.sections.all.values_mut().zip(&layout.bases) {
            for (stretch, base) in section.stretches.iter_mut().zip(bases) {
                let (field, target) = match stretch.content {
                    _ if stretch.size == LONG_JUMP_BYTES => continue,
                    Elastic::Padding { .. } => continue,
                    Elastic::Branch { target, .. } => (Field::B, target),
                    Elastic::Call { target, .. } => (Field::J, target),
                };

                let address = (base + u64::from(stretch.offset)) as i64;
                let target = target.evaluate(&self.terms, &layout.values).unwrap_or(address);

                if lengthen_all || !field.range().contains(&target.wrapping_sub(address)) {
                    stretch.size = LONG_JUMP_BYTES;
                    has_changed = true;
                }
            }
        }

        has_changed
    }
}
