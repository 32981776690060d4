//! The types of struct literals and of fields.

use strata_base::message;
use strata_syntax::ast::{ExprId, FieldValue, Ident};

use super::expected::{Expected, Reason};
use super::{Inference, Meaning};
use crate::{Shape, Type};

impl Inference<'_, '_> {
    pub(super) fn struct_literal(
        &mut self,
        name: &Ident,
        values: &[FieldValue],
        hint: Option<&Expected>,
    ) -> Type {
        let definition = self.context.definition(&name.name);
        let definition = definition.filter(|each| matches!(each.shape, Shape::Struct(_)));

        let ty = match definition {
            Some(definition) => self.instantiate(definition).0,
            None if self.context.require_type(name) => {
                self.context.error(name.range, message!("hir-not-a-struct", name = name.name))
            }
            None => Type::ERROR,
        };

        if let Some(hint) = hint {
            // The caller reports a conflict.
            let _ = self.unifier.unify(&ty, &hint.ty);
        }

        let errors_before = self.context.diagnostics.len();
        self.context.forbid_repeats(values.iter().map(|value| &value.name));

        let types: Vec<_> =
            values.iter().map(|value| self.require_field(&ty, &value.name)).collect();

        // A field that is misspelt or repeated is probably the one that is missing.
        if let Some(definition) = definition
            && values.len() < definition.fields().len()
            && self.context.diagnostics.len() == errors_before
        {
            let fields = definition.fields().iter().map(|field| &field.name);
            let missing =
                fields.filter(|&field| values.iter().all(|each| each.name.name != *field));
            let missing: Vec<_> = missing.map(|field| format!("`{field}`")).collect();

            let headline = message!(
                "hir-missing-fields",
                name = name.name,
                count: Count = missing.len(),
                fields = missing.join(", "),
            );
            self.context.error(name.range, headline);
        }

        for (value, ty) in values.iter().zip(types) {
            self.check(value.value, &Expected::new(ty, Reason::Field(value.name.range)));
        }
        ty
    }

    pub(super) fn field(&mut self, record: ExprId, field: &Ident) -> Type {
        let ty = self.infer(record);
        let ty = self.known(&ty, self.tree[record].range);

        self.require_field(&ty, field)
    }

    fn require_field(&mut self, record: &Type, field: &Ident) -> Type {
        self.field_of(record, field).unwrap_or_else(|| {
            let ty = self.unifier.show(record);

            self.context
                .error(field.range, message!("hir-unknown-field", ty = ty, name = field.name))
        })
    }

    /// The type of a field, if the record has it. The error type has every field.
    pub(super) fn field_of(&mut self, record: &Type, field: &Ident) -> Option<Type> {
        let Type::Named(named) = record else {
            return (*record == Type::ERROR).then_some(Type::ERROR);
        };

        let fields = self.context.definition(&named.name)?.fields();
        let index = fields.iter().position(|each| each.name == field.name)?;

        self.set_meaning(field.id, Meaning::Field(index as u32));
        Some(fields[index].ty.substitute(&named.arguments))
    }
}
