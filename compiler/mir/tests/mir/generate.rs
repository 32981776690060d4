//! Random functions with loops, joins, critical edges, calls and many values live at once.

use fastrand::Rng;
use strata_mir::{Block, Class, Function, Op, Register, Variable};

use crate::toy::{Builder, register};

pub fn random_function(seed: u64, statements: usize) -> Function {
    let mut generator =
        Generator { code: Builder::new(), random: Rng::with_seed(seed), values: Vec::new() };

    for name in ["a0", "a1", "a2", "fa0"] {
        let argument = generator.code.copy(register(name));
        generator.values.push(argument);
    }

    for _ in 0..statements {
        generator.statement(3);
    }
    generator.leave();
    generator.code.function
}

struct Generator {
    code: Builder,
    random: Rng,
    /// The values whose definitions dominate the current block.
    values: Vec<Register>,
}

impl Generator {
    fn statement(&mut self, depth: u32) {
        let class = self.class();

        let value = match self.random.u8(..if depth == 0 { 14 } else { 19 }) {
            0..=6 => {
                let arguments = self.some_values(3);
                self.code.op(class, &arguments)
            }
            7 | 8 => self.code.constant(class, self.random.i64(..4).rem_euclid(4)),
            9 => {
                let source = self.value(class);
                self.code.copy(source)
            }
            10 | 11 => {
                let address = self.random.bool().then(|| self.value(Class::Integer));
                let arguments = self.some_values(5);
                self.code.call(address, &arguments)
            }
            12 | 13 => {
                let value = self.value(class);
                self.code.emit(Op::Bind(Variable::from_u32(0)), None, &[value]);
                return;
            }
            14..=16 => return self.conditional(depth - 1),
            _ => return self.repetition(depth - 1),
        };
        self.values.push(value);
    }

    fn body(&mut self, block: Block, depth: u32) {
        self.code.enter(block);

        for _ in 0..self.random.usize(..6) {
            self.statement(depth);
        }
    }

    fn conditional(&mut self, depth: u32) {
        let share = [0.02, 0.5, 0.5, 0.9][self.random.usize(..4)];
        let (first, join) = (self.block(0, share), self.block(0, 1.0));
        let results = self.parameters(join);
        let second = self.random.bool().then(|| self.block(0, 1.0 - share));

        let skipping = if second.is_some() { Vec::new() } else { self.arguments(&results) };
        self.branch([(first, &[]), (second.unwrap_or(join), &skipping)]);

        for arm in [Some(first), second].into_iter().flatten() {
            let scope = self.values.len();
            self.body(arm, depth);

            if arm == first && self.random.u8(..5) == 0 {
                self.leave();
            } else {
                let arguments = self.arguments(&results);
                self.code.jump(join, &arguments);
            }
            self.values.truncate(scope);
        }

        self.values.extend(results);
        self.code.enter(join);
    }

    /// A loop that tests at the bottom, and perhaps also continues from the middle.
    fn repetition(&mut self, depth: u32) {
        let (header, exit) = (self.block(1, 8.0), self.block(0, 1.0));
        let (carried, results) = (self.parameters(header), self.parameters(exit));

        let initial = self.arguments(&carried);
        self.code.jump(header, &initial);
        self.values.extend(&carried);
        self.body(header, depth);

        if self.random.bool() {
            let (rest, next) = (self.block(0, 0.5), self.arguments(&carried));

            self.branch([(header, &next), (rest, &[])]);
            self.body(rest, depth);
        }

        let (next, last) = (self.arguments(&carried), self.arguments(&results));
        self.branch([(header, &next), (exit, &last)]);
        self.values.extend(results);
        self.code.enter(exit);
    }

    fn branch(&mut self, mut edges: [(Block, &[Register]); 2]) {
        let condition = self.some_values(2);

        self.random.shuffle(&mut edges);
        self.code.branch(&condition, edges);
    }

    fn leave(&mut self) {
        let result = self.value(Class::Integer);
        self.code.leave(result);
    }

    fn block(&mut self, deeper: u32, share: f32) -> Block {
        let current = &self.code.function[self.code.block];

        self.code.new_block(current.loop_depth + deeper, current.frequency * share)
    }

    fn parameters(&mut self, block: Block) -> Vec<Register> {
        let classes: Vec<_> = (0..self.random.usize(..7)).map(|_| self.class()).collect();

        classes.into_iter().map(|class| self.code.parameter(block, class)).collect()
    }

    fn arguments(&mut self, parameters: &[Register]) -> Vec<Register> {
        parameters.iter().map(|&parameter| self.value(self.code.class(parameter))).collect()
    }

    fn some_values(&mut self, most: usize) -> Vec<Register> {
        let classes: Vec<_> = (0..self.random.usize(..=most)).map(|_| self.class()).collect();

        classes.into_iter().map(|class| self.value(class)).collect()
    }

    /// Usually a recent value, and sometimes any.
    fn value(&mut self, class: Class) -> Register {
        if class == Class::Integer && self.random.u8(..20) == 0 {
            return register("zero");
        }

        loop {
            let reach = if self.random.u8(..4) == 0 { usize::MAX } else { 8 };
            let value = self.values
                [self.random.usize(self.values.len().saturating_sub(reach)..self.values.len())];

            if self.code.class(value) == class {
                return value;
            }
        }
    }

    fn class(&mut self) -> Class {
        if self.random.u8(..4) == 0 { Class::Float } else { Class::Integer }
    }
}
