//! Monomorphisation: a copy of a generic function for each list of types that it is used at.
//!
//! ```text
//! fn[T] first(a: Array[T]) -> T      =>      fn first[Int](a: Array[Int]) -> Int
//! ```
//!
//! Afterwards every value has one known size. A function that calls itself at ever larger types
//! would need copies without end, so the size of a type and the number of copies have limits.

use serde::{Deserialize, Serialize};
use strata_base::{Diagnostic, IndexMap, Journal, Name, Origin, Place, format_name, message};
use strata_hir::{ExprKind, Function, Type};

/// The most instances of generic functions that one program may have.
pub const MAX_INSTANCES: usize = 10_000;

/// A function together with its type arguments, of which it may have none.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Instance {
    pub function: Name,
    pub type_arguments: Vec<Type>,
}

/// An instance that another mentions, and the first place where it does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Need {
    pub instance: Instance,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Monomorphic {
    /// It has the instance's name and the original's node ids, and names other instances in full.
    pub function: Function,
    /// The item that origins are counted in.
    pub item: Name,
    /// Every function that it mentions, generic or not, once each.
    pub needs: Vec<Need>,
}

/// Makes the instance of `generic` at `type_arguments`, unless one of its types grows too large.
pub fn monomorphise(
    generic: &Function,
    type_arguments: &[Type],
    journal: &mut Journal,
) -> Result<Monomorphic, Box<Diagnostic<Place>>> {
    let substitution = Substitution { item: &generic.name, type_arguments };
    let mut function = generic.clone();
    let node = function.node();

    function.name = instance_name(&generic.name, type_arguments);
    function.origin = function.origin.lowered_from(node);
    substitution.apply(&mut function.result, function.origin)?;

    for (parameter, argument) in function.type_parameters.drain(..).zip(type_arguments) {
        journal.change(node, function.origin, || {
            message!(
                "knf-substituted",
                instance = function.name,
                parameter = parameter,
                ty = argument
            )
        });
    }

    let mut needs = IndexMap::default();

    for (id, expression) in function.expressions.iter_mut() {
        let origin = expression.origin.lowered_from(id.as_u32());
        expression.origin = origin;
        substitution.apply(&mut expression.ty, origin)?;

        if let ExprKind::Function { name, type_arguments } = &mut expression.kind {
            let need = substitution.need(name.clone(), std::mem::take(type_arguments), origin)?;
            *name = need.instance.name();

            if need.instance.is_generic() {
                journal.change(id.as_u32(), origin, || {
                    message!(
                        "knf-instance-chosen",
                        function = need.instance.function,
                        instance = name
                    )
                });
            }
            needs.entry(name.clone()).or_insert(need);
        }
    }

    for variable in function.variables.values_mut() {
        variable.origin = variable.origin.lowered_from(node);
        substitution.apply(&mut variable.ty, variable.origin)?;
    }

    Ok(Monomorphic { function, item: generic.name.clone(), needs: needs.into_values().collect() })
}

impl Instance {
    /// `fib`, or `map[Int,Bool]`.
    pub fn name(&self) -> Name {
        instance_name(&self.function, &self.type_arguments)
    }

    pub fn is_generic(&self) -> bool {
        !self.type_arguments.is_empty()
    }
}

impl Need {
    /// The error for when this would be one more generic instance than [`MAX_INSTANCES`].
    pub fn too_many_instances(&self) -> Diagnostic<Place> {
        let headline = message!("knf-too-many-instances", limit: Count = MAX_INSTANCES);
        let hint = message!("knf-polymorphic-recursion", function = self.instance.function);

        Diagnostic::error(self.place.clone(), headline).with_hint(hint)
    }
}

fn instance_name(function: &Name, type_arguments: &[Type]) -> Name {
    if type_arguments.is_empty() {
        return function.clone();
    }

    let arguments: Vec<String> = type_arguments.iter().map(Type::to_string).collect();

    format_name!("{function}[{}]", arguments.join(",").replace(' ', ""))
}

struct Substitution<'a> {
    item: &'a Name,
    type_arguments: &'a [Type],
}

impl Substitution<'_> {
    fn apply(&self, ty: &mut Type, origin: Origin) -> Result<(), Box<Diagnostic<Place>>> {
        if self.type_arguments.is_empty() {
            return Ok(());
        }

        *ty = ty.substitute(self.type_arguments);

        if ty.is_within_limits() {
            return Ok(());
        }

        let headline = message!(
            "knf-type-too-large",
            function = self.item,
            size: Count = Type::MAX_SIZE,
            depth: Count = Type::MAX_DEPTH,
        );
        let hint = message!("knf-polymorphic-recursion", function = self.item);

        Err(Box::new(Diagnostic::error(self.place(origin), headline).with_hint(hint)))
    }

    fn need(
        &self,
        function: Name,
        mut type_arguments: Vec<Type>,
        origin: Origin,
    ) -> Result<Need, Box<Diagnostic<Place>>> {
        for argument in &mut type_arguments {
            self.apply(argument, origin)?;
        }

        Ok(Need { instance: Instance { function, type_arguments }, place: self.place(origin) })
    }

    fn place(&self, origin: Origin) -> Place {
        Place { item: self.item.clone(), range: origin.range }
    }
}
