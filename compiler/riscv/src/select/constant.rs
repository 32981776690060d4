//! Constants, and the other small steps that TIR does not show, such as scaling an index.
//!
//! No pass over TIR can share these or move them out of a loop, so that is done as they are made.

use strata_base::arithmetic::Type;
use strata_base::{HashMap, Invention, Origin, message};
use strata_mir::{Class, Immediate, Instruction, Node, Register};
use strata_tir::{self as tir, Value};

use super::flow::Loop;
use super::{Selector, ZERO, block_for};
use crate::convention::class_of;
use crate::opcode::Opcode;

/// How many registers of each class may be tied up, all through a loop, by what was moved out.
const HOISTED_PER_LOOP: u8 = 10;

/// An instruction with no effect: its opcode, its argument if it has one, and its immediate.
pub type Recipe = (Opcode, Option<Register>, Immediate);

#[derive(Default)]
pub struct Sharing {
    made: HashMap<Recipe, Made>,
    hoisted: HashMap<(Loop, Class), u8>,
    era: u32,
}

#[derive(Clone, Copy)]
struct Made {
    register: Register,
    node: Node,
    home: tir::Block,
    hoisted_from: Option<Loop>,
    era: u32,
}

impl Sharing {
    /// Called at a call or a loop, across which it is cheaper to make a value again than to keep it.
    pub fn forget(&mut self) {
        self.era += 1;
    }
}

impl Selector<'_> {
    pub(super) fn constant(&mut self, value: Value) -> Register {
        match self.constant_recipe(value).expect("a value is defined before it is used") {
            (_, Immediate::Integer(number)) => self.number(number),
            (opcode, immediate) => {
                let class = class_of(self.source.type_of(value));

                self.shared(class, (opcode, None, immediate))
            }
        }
    }

    pub(super) fn number(&mut self, number: i64) -> Register {
        match number {
            0 => ZERO,
            _ => self.shared(Class::Integer, (Opcode::Li, None, Immediate::Integer(number))),
        }
    }

    /// How to build a value, if it is a constant.
    pub(super) fn constant_recipe(&mut self, value: Value) -> Option<(Opcode, Immediate)> {
        Some(match self.source[value].op {
            tir::Op::Address(symbol) => {
                (Opcode::Lla, Immediate::Symbol(self.program_symbol(symbol)))
            }
            tir::Op::Constant(scalar) => match scalar.ty() {
                Type::F32 => (Opcode::LiS, Immediate::Float(scalar)),
                Type::F64 => (Opcode::LiD, Immediate::Float(scalar)),
                _ => (Opcode::Li, Immediate::Integer(scalar.signed())),
            },
            _ => return None,
        })
    }

    /// Puts a value in a given register. A constant is built there, which saves a copy.
    pub(super) fn place(&mut self, to: Register, value: Value, origin: Origin) {
        let instruction = match self.constant_recipe(value) {
            Some((opcode, immediate)) => {
                Instruction::new(opcode.into(), Some(to), &[], origin).with(immediate)
            }
            None => Instruction::copy(to, self.read(value), origin),
        };

        self.emit(instruction);
    }

    /// The result of a recipe: one that is at hand, or else a new one, as far out of loops as pays.
    pub(super) fn shared(&mut self, class: Class, recipe: Recipe) -> Register {
        let (opcode, argument, immediate) = recipe;
        let origin =
            if argument.is_some() { self.origin() } else { self.invented(Invention::Constant) };

        if let Some(made) = self.at_hand(recipe) {
            self.function.provenance.merged.push((made.node.into(), origin));
            self.journal.change(made.node.into(), origin, || {
                message!("select-shared", instruction = opcode.mnemonic())
            });
            return made.register;
        }

        let (home, hoisted_from) = self.choose_home(class, argument);
        let register = self.function.new_register(class);
        let instruction =
            Instruction::new(opcode.into(), Some(register), argument.as_slice(), origin);
        let node = self.new_node(instruction.with(immediate), home);

        if hoisted_from.is_some() {
            let instructions = &mut self.function[block_for(home)].instructions;

            instructions.insert(instructions.len() - 1, node);
            self.explain(|| {
                message!("select-hoisted", instruction = opcode.mnemonic(), block = home)
            });
        } else {
            self.function[self.block].instructions.push(node);
        }

        // A block that selection added does not dominate what its TIR block dominates.
        if hoisted_from.is_some() || self.block == block_for(home) {
            let era = self.sharing.era;

            self.sharing.made.insert(recipe, Made { register, node, home, hoisted_from, era });
        }
        register
    }

    fn at_hand(&self, recipe: Recipe) -> Option<Made> {
        self.sharing.made.get(&recipe).copied().filter(|made| match made.hoisted_from {
            Some(around) => self.flow.contains(around, self.source_block),
            None => {
                made.era == self.sharing.era && self.flow.dominates(made.home, self.source_block)
            }
        })
    }

    /// The block to make a value in, and the outermost loop that this takes it out of.
    fn choose_home(
        &mut self,
        class: Class,
        argument: Option<Register>,
    ) -> (tir::Block, Option<Loop>) {
        let needs = argument.and_then(|register| self.definition(register)).map(|(block, _)| block);
        let (mut home, mut hoisted_from) = (self.source_block, None);

        while let Some((around, outside)) = self.flow.way_out(home) {
            let hoisted = self.sharing.hoisted.entry((around, class)).or_default();

            let is_invariant = needs.is_none_or(|block| self.flow.dominates(block, outside));
            let is_rarer = self.flow.frequency(outside) < self.flow.frequency(home);

            if !is_invariant || !is_rarer || *hoisted == HOISTED_PER_LOOP {
                break;
            }

            *hoisted += 1;
            (home, hoisted_from) = (outside, Some(around));
        }
        (home, hoisted_from)
    }
}
