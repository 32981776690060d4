//! Unification: making two types equal by deciding their unknown parts.
//!
//! Unknowns that must be equal form one set of a union-find table, which holds their type once it
//! is found. A few lines can describe a type of exponential size, so each type is measured before
//! it is walked.

use ena::unify::{EqUnifyValue, InPlaceUnificationTable, UnifyKey};

use crate::{Type, Unknown};

#[derive(Default)]
pub(super) struct Unifier {
    table: InPlaceUnificationTable<Unknown>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Conflict {
    Different,
    /// A type would have to contain itself.
    Infinite,
    TooLarge,
}

impl Unifier {
    pub fn fresh(&mut self) -> Type {
        Type::Unknown(self.table.new_key(None))
    }

    pub fn several_fresh(&mut self, count: usize) -> Vec<Type> {
        (0..count).map(|_| self.fresh()).collect()
    }

    pub fn unify(&mut self, left: &Type, right: &Type) -> Result<(), Conflict> {
        self.unify_parts(left, right, &mut Meter::default(), 1)
    }

    fn unify_parts(
        &mut self,
        left: &Type,
        right: &Type,
        meter: &mut Meter,
        depth: usize,
    ) -> Result<(), Conflict> {
        meter.count(depth)?;

        match (self.outermost(left), self.outermost(right)) {
            (left @ Type::Unknown(_), right) if left == right => Ok(()),
            (Type::Unknown(unknown), other) if unknown != Unknown::ERROR => {
                self.decide(unknown, other)
            }
            (other, Type::Unknown(unknown)) if unknown != Unknown::ERROR => {
                self.decide(unknown, other)
            }

            // The error type fits anything, and spreads to whatever it would have decided.
            (Type::Unknown(_), other) | (other, Type::Unknown(_)) => other
                .parts()
                .try_for_each(|part| self.unify_parts(part, &Type::ERROR, meter, depth + 1)),

            (left, right) if have_same_shape(&left, &right) => (left.parts().zip(right.parts()))
                .try_for_each(|(left, right)| self.unify_parts(left, right, meter, depth + 1)),

            _ => Err(Conflict::Different),
        }
    }

    fn decide(&mut self, unknown: Unknown, ty: Type) -> Result<(), Conflict> {
        self.measure(&ty, Some(unknown), &mut Meter::default(), 1)?;

        match ty {
            Type::Unknown(other) if other != Unknown::ERROR => {
                self.table.unify_var_var(unknown, other)
            }
            _ => self.table.unify_var_value(unknown, Some(ty)),
        }
        .map_err(|_| Conflict::Different)
    }

    pub fn is_within_limits(&mut self, ty: &Type) -> bool {
        self.measure(ty, None, &mut Meter::default(), 1).is_ok()
    }

    /// Checks the limits and, in the same walk, that `forbidden` does not occur in the type.
    fn measure(
        &mut self,
        ty: &Type,
        forbidden: Option<Unknown>,
        meter: &mut Meter,
        depth: usize,
    ) -> Result<(), Conflict> {
        meter.count(depth)?;

        match self.outermost(ty) {
            Type::Unknown(unknown) if Some(unknown) == forbidden => Err(Conflict::Infinite),
            ty => ty.parts().try_for_each(|part| self.measure(part, forbidden, meter, depth + 1)),
        }
    }

    /// The type with its outermost layer filled in, if that is known.
    pub fn outermost(&mut self, ty: &Type) -> Type {
        match *ty {
            Type::Unknown(unknown) if unknown != Unknown::ERROR => {
                let root = self.table.find(unknown);

                self.table.probe_value(root).unwrap_or(Type::Unknown(root))
            }
            _ => ty.clone(),
        }
    }

    /// A type that is within the limits, filled in throughout, with `default` for what is open.
    pub fn resolve(&mut self, ty: &Type, default: &Type) -> Type {
        match self.outermost(ty) {
            Type::Unknown(unknown) if unknown != Unknown::ERROR => default.clone(),
            ty if ty.contains(&Type::is_unknown) => {
                ty.map_parts(|part| self.resolve(part, default))
            }
            ty => ty,
        }
    }

    /// The type as a message shows it.
    pub fn show(&mut self, ty: &Type) -> Type {
        if self.is_within_limits(ty) { self.resolve(ty, &Type::ERROR) } else { Type::ERROR }
    }
}

/// Whether two types are equal apart from their parts, and have as many of those.
fn have_same_shape(left: &Type, right: &Type) -> bool {
    match (left, right) {
        (Type::Array(_), Type::Array(_)) => true,
        (Type::Tuple(_), Type::Tuple(_)) | (Type::Function(_), Type::Function(_)) => {
            left.parts().count() == right.parts().count()
        }
        (Type::Named(left), Type::Named(right)) => left.name == right.name,
        _ => left == right,
    }
}

/// Counts the parts of a type as a walk meets them.
#[derive(Default)]
struct Meter {
    size: usize,
}

impl Meter {
    fn count(&mut self, depth: usize) -> Result<(), Conflict> {
        self.size += 1;

        if self.size > Type::MAX_SIZE || depth > Type::MAX_DEPTH {
            return Err(Conflict::TooLarge);
        }
        Ok(())
    }
}

impl UnifyKey for Unknown {
    type Value = Option<Type>;

    fn index(&self) -> u32 {
        self.as_u32()
    }

    fn from_index(index: u32) -> Unknown {
        Unknown::from_u32(index)
    }

    fn tag() -> &'static str {
        "Unknown"
    }
}

impl EqUnifyValue for Type {}
