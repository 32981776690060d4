//! Copying blocks: within a function, to unroll or thread, and from another, to inline.

use cranelift_entity::EntityRef;
use strata_base::arithmetic::Type;
use strata_base::{HashMap, Origin};

use super::{At, Rewrite};
use crate::{
    Block, Callee, Edge, Field, Function, Op, ShapeData, Slot, SlotData, Value, Variable,
    VariableData,
};

/// The copy of each block and node. What was not copied stands for itself.
#[derive(Default)]
pub struct Copies {
    blocks: HashMap<Block, Block>,
    values: HashMap<Value, Value>,
}

impl Copies {
    pub fn block(&self, original: Block) -> Block {
        self.blocks.get(&original).copied().unwrap_or(original)
    }

    pub fn value(&self, original: Value) -> Value {
        self.values.get(&original).copied().unwrap_or(original)
    }
}

impl Rewrite<'_, '_> {
    /// Copies blocks to stand after `after`. Edges among them lead to the copies and other edges
    /// to where they did, and nothing else leads to the copies yet.
    ///
    /// Uses outside the blocks still name the originals. To mend them, pass the values through
    /// slots, and run SSA construction on those.
    pub fn copy_blocks(&mut self, blocks: &[Block], after: Block) -> Copies {
        let mut copies = Copies::default();
        let mut originals = Vec::new();

        self.make_blocks(blocks, after, &mut copies);
        for &block in blocks {
            for value in self.function.nodes_in(block).collect::<Vec<_>>() {
                let node = (self.op(value), self.ty(value), self.origin(value));

                copies.values.insert(value, self.make_node(copies.block(block), node));
                originals.push(value);
            }
        }

        for value in originals {
            self.connect_node(value, &self.arguments(value), &copies);
        }
        for &block in blocks {
            let edges: Vec<Edge> = self.outgoing(block).map(|edge| self.edge(edge)).collect();
            self.connect_block(block, &edges, &copies);
        }

        copies
    }

    /// Copies a function's body to stand after `after`, with origins that lead through `call`.
    ///
    /// The copy of its entry takes the arguments as phis, and nothing leads there yet. Its returns
    /// and tail calls are copied as they are.
    pub fn copy_function(&mut self, callee: &Function, call: Origin, after: Block) -> Copies {
        let frame = self.function.provenance.inline(&callee.name, &callee.provenance, call);
        let inlined = |origin: Origin| Origin { frame: frame(origin.frame), ..origin };
        let import = self.import_tables(callee, inlined);

        let mut copies = Copies::default();
        self.make_blocks(callee.blocks(), after, &mut copies);

        for &block in callee.blocks() {
            for value in callee.nodes_in(block) {
                for operand in callee.operands(value) {
                    let constant = match callee[operand].op {
                        Op::Constant(scalar) => self.constant(scalar),
                        Op::Address(symbol) => self.address(callee[symbol].clone()),
                        _ => continue,
                    };
                    copies.values.insert(operand, constant);
                }

                let op = import.op(callee[value].op, self.function);
                let node = (op, callee[value].ty, inlined(callee[value].origin));
                copies.values.insert(value, self.make_node(copies.block(block), node));
            }
        }

        for &block in callee.blocks() {
            for value in callee.instructions_and_binds(block) {
                self.connect_node(value, &callee[value].arguments, &copies);
            }
            self.connect_block(block, callee.edges(block), &copies);
        }

        for &(node, origin) in &callee.provenance.merged {
            let copy = copies.value(Value::from_u32(node));
            self.function.provenance.merged.push((copy.into(), inlined(origin)));
        }

        copies
    }

    fn make_blocks(&mut self, blocks: &[Block], mut after: Block, copies: &mut Copies) {
        for &block in blocks {
            after = self.new_block(after);
            copies.blocks.insert(block, after);
        }
    }

    /// Arguments come later, because a block may use a value from one that is listed after it.
    fn make_node(&mut self, block: Block, (op, ty, origin): (Op, Option<Type>, Origin)) -> Value {
        match (op, ty) {
            (Op::Parameter, Some(ty)) => {
                self.add_parameter(block, ty, origin, |_| unreachable!("no edge leads here yet"))
            }
            _ => self.insert(At::End(block), op, &[], ty, origin),
        }
    }

    fn connect_node(&mut self, original: Value, arguments: &[Value], copies: &Copies) {
        let arguments = arguments.iter().map(|&value| copies.value(value)).collect();

        self.function.nodes[copies.value(original)].arguments = arguments;
    }

    fn connect_block(&mut self, original: Block, edges: &[Edge], copies: &Copies) {
        let copy = |edge: &Edge| Edge {
            to: copies.block(edge.to),
            arguments: edge.arguments.iter().map(|&value| copies.value(value)).collect(),
        };

        self.give_edges(copies.block(original), edges.iter().map(copy));
        self.pending.dominance_changed = true;
    }

    fn import_tables<'callee>(
        &mut self,
        callee: &'callee Function,
        inlined: impl Fn(Origin) -> Origin,
    ) -> Import<'callee> {
        let Function { slots, variables, .. } = self.editor.function;
        let import = Import { callee, first_slot: slots.len(), first_variable: variables.len() };

        for data in callee.variables.values() {
            variables.push(VariableData { origin: inlined(data.origin), ..data.clone() });
        }
        for &SlotData { ty, variable } in callee.slots.values() {
            slots.push(SlotData { ty, variable: variable.map(|id| import.variable(id)) });
        }

        import
    }
}

/// Turns ids in a callee's tables into ids in the caller's.
struct Import<'callee> {
    callee: &'callee Function,
    first_slot: usize,
    first_variable: usize,
}

impl Import<'_> {
    fn variable(&self, variable: Variable) -> Variable {
        Variable::new(self.first_variable + variable.index())
    }

    fn op(&self, mut op: Op, caller: &mut Function) -> Op {
        let callee = self.callee;

        match &mut op {
            Op::ReadSlot(slot) | Op::WriteSlot(slot) => {
                *slot = Slot::new(self.first_slot + slot.index());
            }
            Op::Bind(variable) => *variable = self.variable(*variable),
            Op::Load { region, .. } | Op::Store { region, .. } => {
                *region = caller.region(callee[*region].clone());
            }
            Op::Call(Callee::Function(symbol)) | Op::TailCall(Callee::Function(symbol)) => {
                *symbol = caller.symbol(callee[*symbol].clone());
            }
            Op::New(shape) => {
                let ShapeData { name, bytes, fields } = &callee[*shape];
                let import = |&field: &Field| Field {
                    region: caller.region(callee[field.region].clone()),
                    ..field
                };

                let fields = fields.iter().map(import).collect();
                *shape = caller.shape(ShapeData { name: name.clone(), bytes: *bytes, fields });
            }
            _ => {}
        }

        op
    }
}
