//! One item's view of the rest of the file. It notes each look-up and gathers diagnostics.

use serde::{Deserialize, Serialize};
use strata_base::{Diagnostic, HashMap, IndexSet, Message, Name, Place, TokenRange, message};
use strata_syntax::ast::{self, Ident, Item, ItemKind, TypeId};

use crate::declarations::Value;
use crate::{Declarations, Signature, Type, TypeDefinition, library};

/// A name on whose meaning, or lack of one, an item's result depends.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Lookup {
    /// A function, a global, or a method such as `Point::norm`.
    Value(Name),
    Type(Name),
    Constructor(Name),
}

pub(crate) struct Context<'a> {
    pub item: &'a Item,
    pub position: usize,
    pub diagnostics: Vec<Diagnostic<Place>>,
    pub lookups: IndexSet<Lookup>,
    declarations: &'a Declarations,
}

impl<'a> Context<'a> {
    pub fn new(item: &'a Item, declarations: &'a Declarations) -> Self {
        let position = declarations.position(&item.key);

        Context {
            item,
            position,
            diagnostics: Vec::new(),
            lookups: IndexSet::default(),
            declarations,
        }
    }

    pub fn value(&mut self, name: &Name) -> Option<&'a Value> {
        self.lookups.insert(Lookup::Value(name.clone()));
        self.declarations.value(name, self.position)
    }

    /// Where a name that [`value`](Self::value) did not find is defined, too late to be seen.
    pub fn later_definition(&self, name: &Name) -> Option<Place> {
        Some(self.declarations.first_value(name)?.place.clone())
    }

    pub fn definition(&mut self, name: &Name) -> Option<&'a TypeDefinition> {
        self.lookups.insert(Lookup::Type(name.clone()));
        self.declarations.types.get(name)
    }

    /// The definition of a struct or enum type.
    pub fn definition_of(&mut self, ty: &Type) -> Option<&'a TypeDefinition> {
        match ty {
            Type::Named(named) => self.definition(&named.name),
            _ => None,
        }
    }

    /// The enums that have a constructor of this name, with its index in each.
    pub fn constructors(&mut self, name: &Name) -> &'a [(Name, u32)] {
        self.lookups.insert(Lookup::Constructor(name.clone()));
        self.declarations.constructors.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether a type or constructor that was not found belongs to an item with a syntax error.
    pub fn is_broken(&self, name: &Name) -> bool {
        self.declarations.broken.contains(name)
    }

    pub fn type_parameters(&self) -> &'a [Ident] {
        match &self.item.kind {
            ItemKind::Function { type_parameters, .. }
            | ItemKind::Struct { type_parameters, .. }
            | ItemKind::Enum { type_parameters, .. } => type_parameters,
            _ => &[],
        }
    }

    /// The signature of a top-level function, which is never inferred.
    pub fn signature(&mut self, signature: &ast::Signature) -> Signature {
        let parameter = |parameter: &ast::Parameter| match parameter.annotation {
            Some(annotation) => self.annotation(annotation),
            None => {
                let Ident { name, range, .. } = &parameter.name;
                let hint = message!("hir-parameter-needs-type-hint", name = name);

                self.error_with_hint(
                    *range,
                    message!("hir-parameter-needs-type", name = name),
                    hint,
                )
            }
        };

        let parameters = signature.parameters.iter().map(parameter).collect();
        let result = signature.result.map_or(Type::Unit, |result| self.annotation(result));

        Signature { parameters, result }
    }

    /// The type that an annotation stands for.
    pub fn annotation(&mut self, id: TypeId) -> Type {
        let node = &self.item.tree[id];

        let ty = match &node.kind {
            ast::Type::Named { name, arguments } => self.named_type(name, arguments, node.range),
            ast::Type::Tuple(parts) if parts.is_empty() => Type::Unit,
            ast::Type::Tuple(parts) => Type::Tuple(self.annotations(parts).into()),
            ast::Type::Function { parameters, result } => {
                Type::function(self.annotations(parameters), self.annotation(*result))
            }
        };

        if ty.is_within_limits() { ty } else { self.error(node.range, type_too_large()) }
    }

    pub fn annotations(&mut self, ids: &[TypeId]) -> Vec<Type> {
        ids.iter().map(|&id| self.annotation(id)).collect()
    }

    fn named_type(&mut self, ident: &Ident, arguments: &[TypeId], range: TokenRange) -> Type {
        let name = &ident.name;
        let arguments = self.annotations(arguments);
        let given = arguments.len();
        let parameter = self.type_parameters().iter().position(|each| each.name == *name);

        let wanted = if let Some(index) = parameter {
            if given == 0 {
                return Type::parameter(index as u32, name.clone());
            }
            0
        } else if let Some(ty) = library::type_named(name) {
            if given == ty.parts().count() {
                return ty.substitute(&arguments);
            }
            ty.parts().count()
        } else if let Some(definition) = self.definition(name) {
            if given == definition.type_parameters.len() {
                return Type::named(name.clone(), arguments);
            }
            definition.type_parameters.len()
        } else {
            return self.unknown_type(ident);
        };

        let headline = message!(
            "hir-type-argument-count",
            name = name,
            wanted: Count = wanted,
            given: Count = given,
        );

        self.error(range, headline)
    }

    /// Whether a name is that of a type. If not, it is reported.
    pub fn require_type(&mut self, name: &Ident) -> bool {
        let exists =
            library::type_named(&name.name).is_some() || self.definition(&name.name).is_some();

        if !exists {
            self.unknown_type(name);
        }
        exists
    }

    fn unknown_type(&mut self, name: &Ident) -> Type {
        if self.is_broken(&name.name) {
            return Type::ERROR;
        }
        self.error(name.range, message!("hir-unknown-type", name = name.name))
    }

    pub fn forbid_repeats<'name>(&mut self, names: impl IntoIterator<Item = &'name Ident>) {
        let mut seen = HashMap::default();

        for ident in names {
            if let Some(earlier) = seen.insert(&ident.name, ident.range) {
                self.repeated_name(&ident.name, ident.range, earlier);
            }
        }
    }

    pub fn repeated_name(&mut self, name: &Name, range: TokenRange, earlier: TokenRange) {
        let error =
            Diagnostic::error(self.place(range), message!("hir-repeated-name", name = name));

        self.report(error.with_label(self.place(earlier), message!("hir-earlier-mention")));
    }

    pub fn place(&self, range: TokenRange) -> Place {
        Place { item: self.item.key.clone(), range }
    }

    /// Reports a problem, and gives the type of the thing that has it.
    pub fn report(&mut self, diagnostic: Diagnostic<Place>) -> Type {
        self.diagnostics.push(diagnostic);
        Type::ERROR
    }

    pub fn error(&mut self, range: TokenRange, headline: Message) -> Type {
        self.report(Diagnostic::error(self.place(range), headline))
    }

    pub fn error_with_hint(&mut self, range: TokenRange, headline: Message, hint: Message) -> Type {
        self.report(Diagnostic::error(self.place(range), headline).with_hint(hint))
    }

    pub fn has_errors(&self) -> bool {
        self.item.has_errors || self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

pub(crate) fn type_too_large() -> Message {
    message!("hir-type-too-large", size: Count = Type::MAX_SIZE, depth: Count = Type::MAX_DEPTH)
}
