//! The types of calls and method calls.

use std::sync::Arc;

use strata_base::{Diagnostic, Name, Place, TokenRange, message};
use strata_syntax::ast::{Expr, ExprId, Ident};

use super::Inference;
use super::expected::{Expected, Reason};
use super::name::Resolved;
use crate::declarations::ValueKind;
use crate::{Signature, Type};

/// What is called, and where it is written.
struct Callee<'a> {
    resolved: Resolved<'a>,
    range: TokenRange,
}

impl<'a> Inference<'a, '_> {
    pub(super) fn call(
        &mut self,
        callee: ExprId,
        arguments: &[ExprId],
        at: TokenRange,
        hint: Option<&Expected>,
    ) -> Type {
        let node = &self.tree[callee];

        let resolved = match node.kind {
            Expr::Name(_) | Expr::Qualified { .. } => self.path(callee, hint),
            _ => self.infer(callee).into(),
        };
        self.set_type(node.id, node.range, resolved.ty.clone());

        // In `Some(Red)`, the type expected of the whole may be what tells which `Red` is meant.
        if let (Some(hint), Type::Function(constructor)) = (hint, &resolved.ty)
            && self.is_constructor(node.id)
        {
            // The caller reports a conflict.
            let _ = self.unifier.unify(&constructor.result, &hint.ty);
        }

        self.apply(&Callee { resolved, range: node.range }, 0, arguments, at)
    }

    /// Tries a method of the receiver's type, and then a field that holds a function.
    pub(super) fn method_call(
        &mut self,
        receiver: ExprId,
        method: &Ident,
        arguments: &[ExprId],
        at: TokenRange,
    ) -> Type {
        let receiver_range = self.tree[receiver].range;
        let ty = self.infer(receiver);
        let ty = self.known(&ty, receiver_range);

        let found = owner_name(&ty).and_then(|owner| self.member(&owner, method));
        let is_method = found.is_some();

        let resolved = found.unwrap_or_else(|| match self.field_of(&ty, method) {
            Some(field) => field.into(),
            None => {
                let ty = self.unifier.show(&ty);
                let headline = message!("hir-unknown-method", ty = ty, name = method.name);

                self.context.error(method.range, headline).into()
            }
        });

        self.set_type(method.id, method.range, resolved.ty.clone());
        let mut callee = Callee { resolved, range: method.range };

        if is_method && let Type::Function(signature) = callee.resolved.ty.clone() {
            match signature.parameters.first() {
                Some(first) => {
                    let expected = Expected::new(first.clone(), self.parameter_reason(&callee, 0));

                    self.fit(ty, Some(&expected), receiver_range);
                }
                None => {
                    let headline = message!("hir-not-a-method", name = method.name);

                    callee.resolved = self.context.error(method.range, headline).into();
                }
            }
        }

        self.apply(&callee, usize::from(is_method), arguments, at)
    }

    /// Checks the arguments in the parentheses, which follow `skipped` others.
    fn apply(
        &mut self,
        callee: &Callee,
        skipped: usize,
        arguments: &[ExprId],
        at: TokenRange,
    ) -> Type {
        let Some(signature) = self.signature_of(callee, arguments.len()) else {
            self.skip_arguments(arguments);
            return Type::ERROR;
        };

        let parameters = &signature.parameters[skipped..];

        if parameters.len() != arguments.len() {
            self.wrong_count(callee, parameters.len(), arguments.len(), at);
            self.skip_arguments(arguments);
            return signature.result.clone();
        }

        for (index, (&argument, ty)) in arguments.iter().zip(parameters).enumerate() {
            let reason = self.parameter_reason(callee, skipped + index);

            self.check(argument, &Expected::new(ty.clone(), reason));
        }

        signature.result.clone()
    }

    fn signature_of(&mut self, callee: &Callee, count: usize) -> Option<Arc<Signature>> {
        match self.unifier.outermost(&callee.resolved.ty) {
            Type::Function(signature) => Some(signature),
            ty if ty == Type::ERROR => None,
            unknown @ Type::Unknown(_) => {
                let parameters = self.unifier.several_fresh(count);
                let signature = Arc::new(Signature { parameters, result: self.unifier.fresh() });

                if self.unifier.unify(&unknown, &Type::Function(signature.clone())).is_err() {
                    self.too_large(callee.range);
                }
                Some(signature)
            }
            other => {
                let headline = message!("hir-not-a-function", ty = self.unifier.show(&other));

                self.context.error(callee.range, headline);
                None
            }
        }
    }

    /// Looks for errors inside arguments whose parameters are not known.
    fn skip_arguments(&mut self, arguments: &[ExprId]) {
        self.is_tainted = true;

        for &argument in arguments {
            self.check(argument, &Expected::new(Type::ERROR, Reason::Statement));
        }
    }

    fn parameter_reason(&self, callee: &Callee, index: usize) -> Reason {
        match callee.resolved.value.map(|value| (&value.place.item, &value.kind)) {
            Some((item, ValueKind::Function { parameters, .. })) => {
                Reason::Parameter(Place { item: item.clone(), range: parameters[index] })
            }
            _ => Reason::Callee(callee.range),
        }
    }

    fn wrong_count(&mut self, callee: &Callee, wanted: usize, given: usize, at: TokenRange) {
        let headline = message!("hir-argument-count", wanted: Count = wanted, given: Count = given);
        let label = message!("hir-has-type", ty = self.unifier.show(&callee.resolved.ty));

        let place = match callee.resolved.value {
            Some(value) => value.place.clone(),
            None => self.context.place(callee.range),
        };

        self.context
            .report(Diagnostic::error(self.context.place(at), headline).with_label(place, label));
    }
}

/// The name before `::` in the methods of a type.
fn owner_name(ty: &Type) -> Option<Name> {
    match ty {
        Type::Named(named) => Some(named.name.clone()),
        Type::Array(_) => Some("Array".into()),
        _ => ty.primitive_name().map(Name::new_static),
    }
}
