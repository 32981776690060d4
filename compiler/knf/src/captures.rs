//! Finds the free variables of each local function: those that it uses and does not declare.

use strata_base::{IndexMap, IndexSet};
use strata_hir::VariableId;

use crate::code::{Block, Operand, Operation, Variables};

/// For the variable of each local function, its free variables in order of first use. What a
/// function inside it needs from further out counts too. Its own name does not.
pub(crate) type FreeVariables = IndexMap<VariableId, IndexSet<VariableId>>;

pub(crate) fn free_variables(body: &mut Block, variables: &Variables) -> FreeVariables {
    let mut search = Search { variables, open: Vec::new(), found: IndexMap::default() };

    search.block(body);
    search.found
}

struct Search<'a> {
    variables: &'a Variables,
    /// What has been found so far for each local function that the search is in, outermost first.
    open: Vec<IndexSet<VariableId>>,
    found: FreeVariables,
}

impl Search<'_> {
    fn block(&mut self, block: &mut Block) {
        for binding in block {
            for variable in binding.operands.iter().filter_map(Operand::variable) {
                self.mention(variable);
            }

            match (&mut binding.operation, binding.variable) {
                (Operation::Function(function), Some(name)) => {
                    self.function(name, &mut function.body);
                }
                (operation, _) => {
                    for inner in operation.blocks_mut() {
                        self.block(inner);
                    }
                }
            }
        }
    }

    fn function(&mut self, name: VariableId, body: &mut Block) {
        self.open.push(IndexSet::default());
        self.block(body);

        let mut free = self.open.pop().expect("it was pushed above");
        free.shift_remove(&name);

        for &variable in &free {
            self.mention(variable);
        }
        self.found.insert(name, free);
    }

    fn mention(&mut self, variable: VariableId) {
        let depth = self.open.len();

        if (self.variables[variable].depth as usize) < depth {
            self.open[depth - 1].insert(variable);
        }
    }
}
