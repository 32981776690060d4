//! A small machine, and a quick way to write functions for it.

use strata_base::{Journal, Listing, Origin, Provenance, TokenRange};
use strata_mir::*;

const fn int(name: &'static str, role: Role) -> RegisterInfo {
    RegisterInfo { name, class: Class::Integer, role }
}

const fn float(name: &'static str, role: Role) -> RegisterInfo {
    RegisterInfo { name, class: Class::Float, role }
}

const fn opcode(mnemonic: &'static str, kind: Kind) -> OpcodeInfo {
    OpcodeInfo { mnemonic, kind }
}

pub static TOY: Target = Target {
    registers: &[
        int("zero", Role::Reserved),
        int("x", Role::Reserved),
        float("fx", Role::Reserved),
        int("t0", Role::Temporary),
        int("t1", Role::Temporary),
        int("a0", Role::Argument),
        int("a1", Role::Argument),
        int("a2", Role::Argument),
        int("s0", Role::Saved),
        int("s1", Role::Saved),
        int("s2", Role::Saved),
        float("ft0", Role::Temporary),
        float("fa0", Role::Argument),
        float("fa1", Role::Argument),
        float("fs0", Role::Saved),
        float("fs1", Role::Saved),
    ],
    opcodes: &[
        opcode("op", Kind::Compute),
        opcode("constant", Kind::Constant),
        opcode("call", Kind::Call),
        opcode("branch", Kind::Branch),
        opcode("return", Kind::Exit),
    ],
    allocatable: &{
        let mut registers = [PhysicalRegister(0); 13];
        let mut index = 0;

        while index < registers.len() {
            registers[index] = PhysicalRegister(index as u8 + 3);
            index += 1;
        }
        registers
    },
    scratch: [PhysicalRegister(1), PhysicalRegister(2)],
};

pub fn register(name: &str) -> Register {
    let index = TOY.registers.iter().position(|register| register.name == name).unwrap();

    Register::Physical(PhysicalRegister(index as u8))
}

pub fn origin() -> Origin {
    Origin::at(TokenRange::new(0, 1))
}

fn machine(mnemonic: &str) -> Op {
    let index = TOY.opcodes.iter().position(|opcode| opcode.mnemonic == mnemonic).unwrap();

    Op::Machine(Opcode(index as u8))
}

pub struct Builder {
    pub function: Function,
    pub block: Block,
}

impl Builder {
    pub fn new() -> Builder {
        let function = Function::new("f".into(), origin(), Provenance::default());
        let mut builder = Builder { function, block: Block::from_u32(0) };

        let entry = builder.new_block(0, 1.0);
        builder.enter(entry);
        builder
    }

    pub fn new_block(&mut self, loop_depth: u32, frequency: f32) -> Block {
        self.function.blocks.push(BlockData { loop_depth, frequency, ..BlockData::default() })
    }

    pub fn enter(&mut self, block: Block) {
        self.function.order.push(block);
        self.block = block;
    }

    pub fn class(&self, register: Register) -> Class {
        self.function.class_of(register, &TOY)
    }

    pub fn parameter(&mut self, block: Block, class: Class) -> Register {
        let result = self.function.new_register(class);
        let node = Instruction::new(Op::Parameter, Some(result), &[], origin());
        let node = self.function.nodes.push(node);

        self.function[block].parameters.push(node);
        result
    }

    pub fn emit(&mut self, op: Op, result: Option<Register>, arguments: &[Register]) -> Node {
        self.function.append(self.block, Instruction::new(op, result, arguments, origin()))
    }

    pub fn op(&mut self, class: Class, arguments: &[Register]) -> Register {
        let result = self.function.new_register(class);

        self.emit(machine("op"), Some(result), arguments);
        result
    }

    pub fn int(&mut self, arguments: &[Register]) -> Register {
        self.op(Class::Integer, arguments)
    }

    pub fn constant(&mut self, class: Class, number: i64) -> Register {
        let result = self.function.new_register(class);
        let node = self.emit(machine("constant"), Some(result), &[]);

        self.function[node].immediate = Immediate::Integer(2 * number + class as i64);
        result
    }

    pub fn copy(&mut self, from: Register) -> Register {
        let result = self.function.new_register(self.class(from));

        self.emit(Op::Copy, Some(result), &[from]);
        result
    }

    /// Passes as many of the arguments as there are registers for.
    pub fn call(&mut self, address: Option<Register>, arguments: &[Register]) -> Register {
        let mut free = [vec!["a2", "a1", "a0"], vec!["fa1", "fa0"]];
        let mut passed = Vec::from_iter(address);

        for &argument in arguments {
            if let Some(fixed) = free[self.class(argument) as usize].pop().map(register) {
                self.emit(Op::Copy, Some(fixed), &[argument]);
                passed.push(fixed);
            }
        }

        self.emit(machine("call"), Some(register("a0")), &passed);
        self.copy(register("a0"))
    }

    pub fn jump(&mut self, to: Block, arguments: &[Register]) {
        self.emit(Op::Jump, None, &[]);
        self.function[self.block].edges.push(Edge { to, arguments: arguments.into() });
    }

    pub fn branch(&mut self, condition: &[Register], edges: [(Block, &[Register]); 2]) {
        let edges = edges.map(|(to, arguments)| Edge { to, arguments: arguments.into() });

        self.emit(machine("branch"), None, condition);
        self.function[self.block].edges.extend(edges);
    }

    pub fn leave(&mut self, result: Register) {
        self.emit(Op::Copy, Some(register("a0")), &[result]);
        self.emit(machine("return"), None, &[register("a0")]);
    }
}

pub fn text(function: &Function) -> String {
    let mut listing = Listing::new();

    print(function, &TOY, &mut listing);
    listing.text
}

pub fn allocated(before: &Function, register_limit: Option<usize>) -> Function {
    allocated_with(before, AllocationOptions { allocator: Allocator::LinearScan, register_limit })
}

pub fn each_allocator(register_limit: Option<usize>) -> impl Iterator<Item = AllocationOptions> {
    Allocator::ALL.iter().map(move |&allocator| AllocationOptions { allocator, register_limit })
}

/// Allocates a copy of a function, and checks the result.
pub fn allocated_with(before: &Function, options: AllocationOptions) -> Function {
    let mut after = before.clone();

    assert_eq!(verify(before, &TOY), Ok(()));
    allocate(&mut after, &TOY, options, &mut Journal::off());

    if let Err(fault) = check_allocation(before, &after, &TOY) {
        panic!("{fault}, with {options:?}\n{}\n{}", text(before), text(&after));
    }
    after
}

/// A function of two arguments and a loop that carries both. `body` gives their next values.
pub fn looping(body: impl FnOnce(&mut Builder, [Register; 2]) -> [Register; 2]) -> Function {
    let mut code = Builder::new();
    let (header, exit) = (code.new_block(1, 10.0), code.new_block(0, 1.0));
    let initial = ["a0", "a1"].map(|name| code.copy(register(name)));
    let carried = initial.map(|_| code.parameter(header, Class::Integer));

    code.jump(header, &initial);
    code.enter(header);
    let next = body(&mut code, carried);
    let condition = code.int(&next);
    code.branch(&[condition], [(header, &next), (exit, &[])]);

    code.enter(exit);
    code.leave(next[0]);
    code.function
}
