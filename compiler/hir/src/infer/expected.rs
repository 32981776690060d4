//! Expected types, the reasons for them, and the error when one is not met.

use strata_base::{Diagnostic, Message, Place, TokenRange, message};
use strata_syntax::ast::BinaryOperator;

use super::Inference;
use super::unify::Conflict;
use crate::Type;

#[derive(Clone)]
pub(super) struct Expected {
    pub ty: Type,
    pub reason: Reason,
}

/// Why a type is expected. A range is that of the code which asks for it.
#[derive(Clone)]
pub(super) enum Reason {
    Annotation(TokenRange),
    Result(TokenRange),
    /// A top-level function that names no result type.
    NoResult(TokenRange),
    /// A local function whose result type has been inferred.
    InferredResult(TokenRange),
    /// The body of `main` or `init`.
    Entry,
    Parameter(Place),
    Callee(TokenRange),
    Field(TokenRange),
    Target(TokenRange),
    LeftOperand(BinaryOperator, TokenRange),
    EarlierBranch(TokenRange),
    EarlierElement(TokenRange),
    Scrutinee(TokenRange),
    Condition,
    Logic,
    Index,
    ShiftCount,
    /// Nothing uses the value.
    Statement,
    NoElse,
}

impl Expected {
    pub fn new(ty: Type, reason: Reason) -> Expected {
        Expected { ty, reason }
    }

    /// What is expected of one part of the value, for the same reason.
    pub fn part(&self, ty: &Type) -> Expected {
        Expected::new(ty.clone(), self.reason.clone())
    }
}

impl Inference<'_, '_> {
    /// Makes a type fit, or reports that it cannot. Gives the type to go on with.
    pub(super) fn fit(&mut self, found: Type, expected: Option<&Expected>, at: TokenRange) -> Type {
        let Some(expected) = expected else { return found };

        let error = match self.unifier.unify(&found, &expected.ty) {
            Ok(()) => return found,
            Err(Conflict::TooLarge) => return self.too_large(at),
            Err(Conflict::Infinite) => {
                Diagnostic::error(self.context.place(at), message!("hir-infinite-type"))
                    .with_hint(message!("hir-infinite-type-hint"))
            }
            Err(Conflict::Different) => self.mismatch(&found, expected, at),
        };

        self.context.report(error)
    }

    fn mismatch(&mut self, found: &Type, expected: &Expected, at: TokenRange) -> Diagnostic<Place> {
        let found = self.unifier.show(found);
        let wanted = self.unifier.show(&expected.ty);

        let headline = match expected.reason {
            Reason::Statement => message!("hir-dropped-value", found = found),
            Reason::Scrutinee(_) => {
                message!("hir-pattern-mismatch", wanted = wanted, found = found)
            }
            _ => message!("hir-mismatch", wanted = wanted, found = found),
        };

        let mut error = Diagnostic::error(self.context.place(at), headline);

        match self.explain(&expected.reason, &wanted) {
            (Some(place), label) => error = error.with_label(place, label),
            (None, hint) => return error.with_hint(hint),
        }

        if found.is_number()
            && wanted.is_number()
            && !matches!(expected.reason, Reason::Scrutinee(_))
        {
            let method = wanted.to_string().to_ascii_lowercase();

            error = error.with_hint(message!("hir-convert-hint", method = method));
        }
        error
    }

    /// Words a reason, as a label on other code or as a rule of the language.
    pub(super) fn explain(&self, reason: &Reason, ty: &Type) -> (Option<Place>, Message) {
        let label = |range: &TokenRange, message| (Some(self.context.place(*range)), message);

        match reason {
            Reason::Annotation(at) => label(at, message!("hir-because-annotation")),
            Reason::Result(at) => label(at, message!("hir-because-result")),
            Reason::NoResult(at) => label(at, message!("hir-because-no-result")),
            Reason::InferredResult(at) => {
                label(at, message!("hir-because-inferred-result", ty = ty))
            }
            Reason::Parameter(at) => (Some(at.clone()), message!("hir-because-parameter", ty = ty)),
            Reason::Callee(at) => label(at, message!("hir-because-callee", ty = ty)),
            Reason::Field(at) => label(at, message!("hir-because-field", ty = ty)),
            Reason::Target(at) => label(at, message!("hir-because-target", ty = ty)),
            Reason::LeftOperand(operator, at) => {
                label(at, message!("hir-because-operand", ty = ty, operator = operator))
            }
            Reason::EarlierBranch(at) => label(at, message!("hir-because-branch", ty = ty)),
            Reason::EarlierElement(at) => label(at, message!("hir-because-element", ty = ty)),
            Reason::Scrutinee(at) => label(at, message!("hir-because-scrutinee")),
            Reason::Entry => (None, message!("hir-because-entry")),
            Reason::Condition => (None, message!("hir-because-condition")),
            Reason::Logic => (None, message!("hir-because-logic")),
            Reason::Index => (None, message!("hir-because-index")),
            Reason::ShiftCount => (None, message!("hir-because-shift-count")),
            Reason::Statement => (None, message!("hir-because-statement")),
            Reason::NoElse => (None, message!("hir-because-no-else")),
        }
    }

    /// The outermost layer of a type that must be known by now, or the error type.
    pub(super) fn known(&mut self, ty: &Type, at: TokenRange) -> Type {
        match self.unifier.outermost(ty) {
            // An earlier error may be the very reason that it is not known.
            Type::Unknown(_) if self.is_tainted || self.context.has_errors() => Type::ERROR,
            ty if ty.is_unknown() && ty != Type::ERROR => {
                let hint = message!("hir-type-not-known-hint");

                self.context.error_with_hint(at, message!("hir-type-not-known"), hint)
            }
            ty => ty,
        }
    }
}
