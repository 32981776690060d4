//! The local variables that are in scope.

use strata_base::{HashMap, Name, NodeId, TokenRange};
use strata_syntax::ast::Ident;

use super::Inference;
use crate::Type;

/// A stack of variables, with a table that finds the innermost of each name in one step.
#[derive(Default)]
pub(super) struct Scopes {
    stack: Vec<Local>,
    innermost: HashMap<Name, usize>,
    pub function_depth: u32,
}

#[derive(Clone)]
pub(super) struct Local {
    pub binder: NodeId,
    pub range: TokenRange,
    pub kind: LocalKind,
    pub ty: Type,
    pub function_depth: u32,
    name: Name,
    shadowed: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LocalKind {
    /// Bound by `let name`.
    Immutable,
    Mutable,
    /// A parameter, a local function or a part of a pattern: none can be declared `mut`.
    Parameter,
    /// A variable of a `for` loop, which only the loop's own steps change.
    Counter,
}

/// The height of the stack where a scope begins.
#[derive(Clone, Copy)]
pub(super) struct Scope(usize);

impl Scopes {
    pub fn enter(&self) -> Scope {
        Scope(self.stack.len())
    }

    pub fn leave(&mut self, scope: Scope) {
        for local in self.stack.drain(scope.0..).rev() {
            match local.shadowed {
                Some(outer) => self.innermost.insert(local.name, outer),
                None => self.innermost.remove(&local.name),
            };
        }
    }

    pub fn enter_function(&mut self) -> Scope {
        self.function_depth += 1;
        self.enter()
    }

    pub fn leave_function(&mut self, scope: Scope) {
        self.function_depth -= 1;
        self.leave(scope);
    }

    pub fn find(&self, name: &str) -> Option<&Local> {
        self.find_within(name, Scope(0))
    }

    pub fn find_within(&self, name: &str, scope: Scope) -> Option<&Local> {
        self.innermost.get(name).filter(|&&index| index >= scope.0).map(|&index| &self.stack[index])
    }
}

impl Inference<'_, '_> {
    pub(super) fn bind(&mut self, ident: &Ident, kind: LocalKind, ty: Type) {
        let Ident { id: binder, range, name } = ident.clone();
        let ty = self.set_type(binder, range, ty);

        let Scopes { stack, innermost, function_depth } = &mut self.scopes;
        let shadowed = innermost.insert(name.clone(), stack.len());

        stack.push(Local {
            binder,
            range,
            kind,
            ty,
            function_depth: *function_depth,
            name,
            shadowed,
        });
    }

    /// Reports a name that one pattern, parameter list or loop header binds twice.
    pub(super) fn forbid_rebinding(&mut self, ident: &Ident, scope: Scope) {
        if let Some(earlier) = self.scopes.find_within(&ident.name, scope)
            && ident.name != "_"
        {
            self.context.repeated_name(&ident.name, ident.range, earlier.range);
        }
    }
}
