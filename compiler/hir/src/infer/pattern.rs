//! The types of patterns, and the variables that they bind.

use strata_base::message;
use strata_syntax::ast::{Ident, Node, Pattern, PatternId};

use super::expected::Expected;
use super::expression::literal_type;
use super::scope::{LocalKind, Scope};
use super::{Inference, Meaning};
use crate::Type;

impl Inference<'_, '_> {
    /// Checks a pattern against the type of its subject. `scope` is where its variables begin.
    pub(super) fn pattern(&mut self, id: PatternId, subject: &Expected, scope: Scope) {
        let node = &self.tree[id];
        self.set_type(node.id, node.range, subject.ty.clone());

        let (parts, types) = match &node.kind {
            Pattern::Wildcard => return,
            Pattern::Binding(name) => {
                let ident = Ident { id: node.id, range: node.range, name: name.clone() };

                self.forbid_rebinding(&ident, scope);
                return self.bind(&ident, LocalKind::Parameter, subject.ty.clone());
            }
            Pattern::Literal(literal) => {
                self.fit(literal_type(literal), Some(subject), node.range);
                return;
            }
            Pattern::Tuple(parts) => {
                let types = self.unifier.several_fresh(parts.len());
                let ty = if parts.is_empty() { Type::Unit } else { Type::Tuple(types[..].into()) };
                let fits = self.fit(ty, Some(subject), node.range) != Type::ERROR;

                (parts, fits.then_some(types))
            }
            Pattern::Constructor { owner, name, arguments } => {
                (arguments, self.payload(node, owner.as_ref(), name, arguments, subject))
            }
        };

        for (index, &part) in parts.iter().enumerate() {
            let ty = types.as_ref().map_or(&Type::ERROR, |types| &types[index]);

            self.pattern(part, &subject.part(ty), scope);
        }
    }

    /// The types of a constructor pattern's arguments, unless it is wrong.
    fn payload(
        &mut self,
        node: &Node<Pattern>,
        owner: Option<&Ident>,
        name: &Ident,
        arguments: &[PatternId],
        subject: &Expected,
    ) -> Option<Vec<Type>> {
        let constructor = self.constructor(owner, name, Some(subject))?;
        self.set_meaning(node.id, Meaning::Variant(constructor.variant));

        if self.fit(constructor.ty, Some(subject), node.range) == Type::ERROR {
            return None;
        }

        match arguments {
            _ if arguments.len() == constructor.payload.len() => Some(constructor.payload),
            // A lone `_` stands for any number of fields, and its own type is never looked at.
            [only] if self.tree[*only].kind == Pattern::Wildcard => Some(vec![Type::Unit]),
            _ => {
                let headline = message!(
                    "hir-payload-count",
                    name = name.name,
                    wanted: Count = constructor.payload.len(),
                    given: Count = arguments.len(),
                );

                self.context.error(node.range, headline);
                None
            }
        }
    }
}
