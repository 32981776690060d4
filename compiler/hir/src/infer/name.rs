//! What a name means: a local, else a top-level definition, else a constructor or a built-in.

use strata_base::{Diagnostic, Name, NodeId, TokenRange, message};
use strata_syntax::ast::{Expr, ExprId, Ident};

use super::expected::Expected;
use super::operator::Class;
use super::scope::LocalKind;
use super::{Inference, Meaning};
use crate::declarations::{Value, ValueKind, member_name};
use crate::library::{self, Operation, Primitive};
use crate::{Builtin, Type, TypeDefinition};

pub(super) struct Resolved<'a> {
    pub ty: Type,
    /// Its top-level definition, if it has one.
    pub value: Option<&'a Value>,
}

impl From<Type> for Resolved<'_> {
    fn from(ty: Type) -> Self {
        Resolved { ty, value: None }
    }
}

/// One use of a constructor, with fresh unknowns for the type arguments of its enum.
pub(super) struct Constructor {
    pub variant: u32,
    pub payload: Vec<Type>,
    pub ty: Type,
}

impl<'a> Inference<'a, '_> {
    /// Resolves `name` or `Owner::name`. The hint is the type of the value, or of its result.
    pub(super) fn path(&mut self, id: ExprId, hint: Option<&Expected>) -> Resolved<'a> {
        let node = &self.tree[id];

        let (owner, name) = match &node.kind {
            Expr::Name(name) => {
                (None, Ident { id: node.id, range: node.range, name: name.clone() })
            }
            Expr::Qualified { owner, name } => (Some(owner), Ident { id: node.id, ..name.clone() }),
            _ => unreachable!("only names are paths"),
        };

        let found = match owner {
            Some(owner) => self.member(&owner.name, &name),
            None => self.variable_or_function(&name),
        };

        found.unwrap_or_else(|| {
            let Some(constructor) = self.constructor(owner, &name, hint) else {
                return Type::ERROR.into();
            };

            self.set_meaning(node.id, Meaning::Variant(constructor.variant));

            match constructor.payload.len() {
                0 => constructor.ty.into(),
                _ => Type::function(constructor.payload, constructor.ty).into(),
            }
        })
    }

    fn variable_or_function(&mut self, name: &Ident) -> Option<Resolved<'a>> {
        if let Some(local) = self.scopes.find(&name.name).cloned() {
            if local.kind == LocalKind::Counter && local.function_depth < self.scopes.function_depth
            {
                self.captured_counters.insert(local.binder);
            }

            self.set_meaning(name.id, Meaning::Local(local.binder));
            return Some(local.ty.into());
        }

        match self.context.value(&name.name) {
            Some(value) => Some(self.top_level(value, name)),
            None => Some(self.primitive(&library::function(&name.name)?, name).into()),
        }
    }

    /// A method or other function of a type: the program's own, else a built-in one.
    pub(super) fn member(&mut self, owner: &str, name: &Ident) -> Option<Resolved<'a>> {
        match self.context.value(&member_name(owner, &name.name)) {
            Some(value) => Some(self.top_level(value, name)),
            None => Some(self.primitive(&library::member(owner, &name.name)?, name).into()),
        }
    }

    fn top_level(&mut self, value: &'a Value, mention: &Ident) -> Resolved<'a> {
        let name = value.place.item.clone();

        let ty = match &value.kind {
            ValueKind::Global(ty) => {
                self.set_meaning(mention.id, Meaning::Global(name));
                ty.clone()
            }
            ValueKind::Function { type_parameter_count, signature, .. } => {
                let type_arguments = self.unifier.several_fresh(*type_parameter_count);
                let ty = Type::Function(signature.clone()).substitute(&type_arguments);

                self.set_meaning(mention.id, Meaning::Function { name, type_arguments });
                ty
            }
            ValueKind::Extern(primitive) => self.primitive(primitive, mention),
            ValueKind::Broken => Type::ERROR,
        };

        Resolved { ty, value: Some(value) }
    }

    fn primitive(&mut self, primitive: &Primitive, mention: &Ident) -> Type {
        let ty = Type::Function(primitive.signature.clone());
        self.set_meaning(mention.id, Meaning::Primitive(primitive.operation));

        if !ty.contains(&|part| matches!(part, Type::Parameter(_))) {
            return ty;
        }

        let argument = self.unifier.fresh();

        if let Operation::Builtin(print @ (Builtin::Print | Builtin::PrintLine)) =
            primitive.operation
        {
            self.require(&argument, Class::Printable, print.name(), mention.range);
        }
        ty.substitute(&[argument])
    }

    /// Finds a constructor, or reports that the name means nothing.
    pub(super) fn constructor(
        &mut self,
        owner: Option<&Ident>,
        name: &Ident,
        hint: Option<&Expected>,
    ) -> Option<Constructor> {
        let candidates = self.context.constructors(&name.name);
        let of = |owner: &Name| candidates.iter().find(|(each, _)| each == owner);

        let hinted = hint.and_then(|hint| self.enum_made_by(&hint.ty));
        let found = match (owner, candidates) {
            (Some(owner), _) => of(&owner.name),
            (None, [only]) => Some(only),
            (None, _) => hinted.and_then(|hinted| of(&hinted)),
        };

        let Some((enum_name, variant)) = found else {
            self.unresolved(owner, name, candidates);
            return None;
        };

        let definition = self.context.definition(enum_name)?;
        let (ty, arguments) = self.instantiate(definition);
        let payload = &definition.variants()[*variant as usize].payload;
        let payload = payload.iter().map(|field| field.substitute(&arguments)).collect();

        Some(Constructor { variant: *variant, payload, ty })
    }

    /// A struct or enum type with fresh unknowns as its arguments, and those arguments.
    pub(super) fn instantiate(&mut self, definition: &TypeDefinition) -> (Type, Vec<Type>) {
        let arguments = self.unifier.several_fresh(definition.type_parameters.len());

        (Type::named(definition.name.clone(), arguments.clone()), arguments)
    }

    /// The name of a type, or of a function's result type.
    fn enum_made_by(&mut self, ty: &Type) -> Option<Name> {
        let ty = match self.unifier.outermost(ty) {
            Type::Function(signature) => self.unifier.outermost(&signature.result),
            other => other,
        };

        match ty {
            Type::Named(named) => Some(named.name.clone()),
            _ => None,
        }
    }

    fn unresolved(&mut self, owner: Option<&Ident>, ident: &Ident, candidates: &[(Name, u32)]) {
        let Ident { name, range, .. } = ident;
        self.is_tainted = true;

        match (owner, candidates) {
            (Some(owner), _) => {
                if self.context.require_type(owner) {
                    let headline = message!("hir-unknown-member", owner = owner.name, name = name);

                    self.context.error(*range, headline);
                }
            }
            (None, [(first, _), (second, _), ..]) => {
                let headline = message!(
                    "hir-ambiguous-constructor",
                    name = name,
                    first = first,
                    second = second
                );
                let hint = message!("hir-ambiguous-constructor-hint", name = name, first = first);

                self.context.error_with_hint(*range, headline, hint);
            }
            (None, _) => self.unknown_name(name, *range),
        }
    }

    pub(super) fn unknown_name(&mut self, name: &Name, range: TokenRange) {
        // Text that could not be parsed may well have defined it.
        if self.context.item.has_errors || self.context.is_broken(name) {
            return;
        }

        // Later uses of the same name are the same mistake.
        if !self.unknown_names.insert(name.clone()) {
            return;
        }

        let at = self.context.place(range);

        self.context.report(match self.context.later_definition(name) {
            Some(later) => Diagnostic::error(at, message!("hir-used-too-early", name = name))
                .with_label(later, message!("hir-defined-here"))
                .with_hint(message!("hir-used-too-early-hint")),
            None => Diagnostic::error(at, message!("hir-unknown-name", name = name)),
        });
    }

    pub(super) fn is_constructor(&self, node: NodeId) -> bool {
        matches!(self.meanings[node as usize], Some(Meaning::Variant(_)))
    }
}
