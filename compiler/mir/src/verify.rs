//! What makes Machine IR well formed.
//!
//! - Each block ends in its only terminator and has the edges that the terminator takes. No edge
//!   leads to the entry, or to a block that is not in use.
//! - Each node stands in one place and has an origin.
//! - Copies and edges stay within a class, and an edge has an argument for each parameter.
//! - Before allocation, a virtual register is defined once, before every use. A physical register
//!   that is not reserved is read only after it was set in the same block, with no call between.
//! - After allocation there are no virtual registers and no parameters.
//!
//! Whether an allocation keeps the meaning of the code is the checker's question.

use cranelift_entity::EntitySet;

use crate::allocation::undefined_value;
use crate::{
    Block, Class, Function, Immediate, Kind, Node, Op, Register, Role, Target, VirtualRegister,
};

/// Describes the first fault in a function, if it has any.
pub fn verify(function: &Function, target: &Target) -> Result<(), String> {
    let mut verifier = Verifier {
        function,
        target,
        blocks: EntitySet::new(),
        placed: EntitySet::new(),
        defined: EntitySet::new(),
    };
    verifier.blocks.extend(function.order.iter().copied());

    for &block in &function.order {
        verifier.block(block).map_err(|fault| format!("{}, {block}: {fault}", function.name))?;
    }

    if !function.is_allocated
        && let Some(value) = undefined_value(function, target)
    {
        return Err(format!("{}: {value} may be read before it is defined", function.name));
    }
    Ok(())
}

struct Verifier<'a> {
    function: &'a Function,
    target: &'a Target,
    blocks: EntitySet<Block>,
    placed: EntitySet<Node>,
    defined: EntitySet<VirtualRegister>,
}

fn require(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}

impl Verifier<'_> {
    fn block(&mut self, block: Block) -> Result<(), String> {
        let function = self.function;
        let data = &function[block];
        let may_have_parameters = !function.is_allocated && block != function.entry();

        require(may_have_parameters || data.parameters.is_empty(), "it may not have parameters")?;
        require(!data.instructions.is_empty(), "it is empty")?;

        for (index, &node) in data.parameters.iter().chain(&data.instructions).enumerate() {
            let is_parameter = index < data.parameters.len();
            let edges = (node == function.terminator(block)).then_some(data.edges.len());

            self.node(node, is_parameter, edges).map_err(|fault| format!("{node}: {fault}"))?;
        }

        self.edges(block)?;
        if function.is_allocated { Ok(()) } else { self.fixed_registers(block) }
    }

    /// `edges` is how many the block has, if this node ends it.
    fn node(&mut self, node: Node, is_parameter: bool, edges: Option<usize>) -> Result<(), String> {
        let instruction = &self.function[node];
        let edges_taken = match (instruction.op, self.target.kind(instruction)) {
            (Op::Jump, _) => Some(1),
            (_, Some(Kind::Branch)) => Some(2),
            (Op::Unreachable, _) | (_, Some(Kind::Exit)) => Some(0),
            _ => None,
        };

        require(self.placed.insert(node), "it stands in two places")?;
        require(instruction.origin.is_explained(), "it has no origin")?;
        require((instruction.op == Op::Parameter) == is_parameter, "a parameter is out of place")?;
        require(edges_taken == edges, "the terminator and the edges do not agree")?;

        if self.function.is_allocated {
            let mut registers = instruction.arguments.iter().chain(&instruction.result);
            let is_physical = registers.all(|register| register.as_virtual().is_none());

            require(is_physical, "a virtual register is left")?;
        } else if let Some(Register::Virtual(value)) = instruction.result {
            require(self.defined.insert(value), "its result is defined twice")?;
        }

        let has_slot = matches!(instruction.immediate, Immediate::Slot(_));
        let is_well_formed = match (instruction.op, instruction.result, &instruction.arguments[..])
        {
            (Op::Copy, Some(to), &[from]) => self.class(to) == self.class(from),
            (Op::Spill, None, [_]) | (Op::Reload, Some(_), []) => has_slot,
            (Op::Parameter, Some(Register::Virtual(_)), []) => true,
            (Op::Copy | Op::Spill | Op::Reload | Op::Parameter, ..) => false,
            _ => true,
        };
        require(is_well_formed, "its operands do not suit it")
    }

    fn edges(&self, block: Block) -> Result<(), String> {
        let function = self.function;

        for edge in &function[block].edges {
            let parameters = &function[edge.to].parameters;

            require(self.blocks.contains(edge.to), "an edge leads to a block that is not in use")?;
            require(edge.to != function.entry(), "an edge leads to the entry")?;
            require(edge.arguments.len() == parameters.len(), "an edge has too few or too many")?;

            for (&argument, &parameter) in edge.arguments.iter().zip(parameters) {
                let class = function[parameter].result.map(|result| self.class(result));

                require(class == Some(self.class(argument)), "an edge changes a value's class")?;
                require(!self.is_fixed(argument), "an edge carries a physical register")?;
            }
        }
        Ok(())
    }

    fn fixed_registers(&self, block: Block) -> Result<(), String> {
        let bit = |register: Register| match register {
            Register::Physical(id) if self.is_fixed(register) => 1 << id.0,
            _ => 0,
        };

        // The caller has set the registers that the entry block reads.
        let mut readable = if block == self.function.entry() { u64::MAX } else { 0 };

        for node in self.function.code(block) {
            let instruction = &self.function[node];

            if instruction.arguments.iter().any(|&argument| bit(argument) & !readable != 0) {
                return Err(format!("{node}: it reads a physical register that is not set"));
            }
            if self.target.kind(instruction) == Some(Kind::Call) {
                readable = 0;
            }
            readable |= instruction.result.map_or(0, bit);
        }
        Ok(())
    }

    fn is_fixed(&self, register: Register) -> bool {
        matches!(register, Register::Physical(id) if self.target.register(id).role != Role::Reserved)
    }

    fn class(&self, register: Register) -> Class {
        self.function.class_of(register, self.target)
    }
}
