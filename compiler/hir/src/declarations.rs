//! What the headers of a file's items declare: all that one item may know about the others.

use std::sync::Arc;

use strata_base::{Diagnostic, HashMap, HashSet, Name, Place, TokenRange, format_name, message};
use strata_syntax::ast::{self, Declared, Ident, Item, ItemKind};

use crate::context::Context;
use crate::library::{self, Primitive};
use crate::{Field, Shape, Signature, Type, TypeDefinition, TypeDefinitions, Variant};

#[derive(Clone, Debug, Default)]
pub struct Declarations {
    pub types: TypeDefinitions,
    /// Types and constructors whose items could not be parsed.
    pub(crate) broken: HashSet<Name>,
    /// The enums that have a constructor of each name, with its index there.
    pub(crate) constructors: HashMap<Name, Vec<(Name, u32)>>,
    /// The functions, methods (`Point::norm`) and globals of each name, in source order.
    values: HashMap<Name, Vec<Value>>,
    positions: HashMap<Name, usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Value {
    /// Where its name is declared.
    pub place: Place,
    pub kind: ValueKind,
    position: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum ValueKind {
    Global(Type),
    Function { type_parameter_count: usize, signature: Arc<Signature>, parameters: Vec<TokenRange> },
    Extern(Primitive),
    Broken,
}

impl Declarations {
    /// Reads the header of every item. What is wrong in the header of an item that has code is
    /// left for [`check_item`](crate::check_item) to report.
    pub fn collect(items: &[Item]) -> (Declarations, Vec<Diagnostic<Place>>) {
        let mut declarations = Declarations::default();
        let mut diagnostics = Vec::new();

        // Any header may mention any type, so all types are named before one is looked into.
        for (position, item) in items.iter().enumerate() {
            declarations.positions.insert(item.key.clone(), position);
            diagnostics.extend(declarations.name_type(item));
        }

        for item in items {
            let mut context = Context::new(item, &declarations);
            let shape = shape(&mut context);
            let value = value(&mut context);

            diagnostics.append(&mut context.diagnostics);

            if let Some((name, shape)) = shape {
                declarations.define_type(item, &name, shape);
            }
            if let Some((name, value)) = value {
                diagnostics.extend(declarations.add_value(name, value));
            }
        }

        diagnostics.extend(repeated_mains(items));
        (declarations, diagnostics)
    }

    /// An item's index in the file.
    pub(crate) fn position(&self, item: &Name) -> usize {
        self.positions[item]
    }

    /// The nearest earlier definition of a name, or failing that the first function.
    pub(crate) fn value(&self, name: &str, position: usize) -> Option<&Value> {
        let values = self.values.get(name)?;
        let is_function = |value: &&Value| !matches!(value.kind, ValueKind::Global(_));
        let (earlier, rest) = values.split_at(values.partition_point(|v| v.position < position));
        let itself = rest.first().filter(|value| value.position == position).filter(is_function);

        itself.or(earlier.last()).or_else(|| rest.iter().find(is_function))
    }

    /// The first definition of a name, whether or not it is visible yet.
    pub(crate) fn first_value(&self, name: &str) -> Option<&Value> {
        self.values.get(name)?.first()
    }

    pub(crate) fn set_global_type(&mut self, item: &Item, name: &Name, ty: Type) {
        let position = self.position(&item.key);
        let values = self.values.get_mut(name).expect("every global was collected");
        let index = values.partition_point(|value| value.position < position);

        values[index].kind = ValueKind::Global(ty);
    }

    fn name_type(&mut self, item: &Item) -> Option<Diagnostic<Place>> {
        let (name, type_parameters) = match &item.kind {
            ItemKind::Struct { name, type_parameters, .. }
            | ItemKind::Enum { name, type_parameters, .. } => (name, type_parameters),
            ItemKind::Broken(Declared::Type { name, constructors }) => {
                self.broken.extend(constructors.iter().chain([name]).map(|each| each.name.clone()));
                return None;
            }
            _ => return None,
        };

        let at = Place { item: item.key.clone(), range: name.range };
        let name = &name.name;

        if library::type_named(name).is_some() {
            return Some(Diagnostic::error(at, message!("hir-built-in-type", name = name)));
        }
        if self.types.contains_key(name) {
            return Some(Diagnostic::error(at, message!("hir-repeated-type", name = name)));
        }

        let definition = TypeDefinition {
            name: name.clone(),
            item: item.key.clone(),
            type_parameters: names(type_parameters),
            shape: Shape::Struct(Vec::new()),
        };

        self.types.insert(name.clone(), definition);
        None
    }

    fn define_type(&mut self, item: &Item, name: &Name, shape: Shape) {
        let Some(definition) = self.types.get_mut(name).filter(|each| each.item == item.key) else {
            return;
        };

        definition.shape = shape;

        for (index, variant) in (0..).zip(definition.variants()) {
            let owners = self.constructors.entry(variant.name.clone()).or_default();

            if owners.last().is_none_or(|(owner, _)| owner != name) {
                owners.push((name.clone(), index));
            }
        }
    }

    fn add_value(&mut self, name: Name, value: Value) -> Option<Diagnostic<Place>> {
        let values = self.values.entry(name.clone()).or_default();
        let is_function =
            |value: &Value| matches!(value.kind, ValueKind::Function { .. } | ValueKind::Extern(_));

        let earlier = values.last().filter(|earlier| is_function(earlier) && is_function(&value));
        let warning = earlier.map(|earlier| {
            Diagnostic::warning(value.place.clone(), message!("hir-repeated-function", name = name))
                .with_label(earlier.place.clone(), message!("hir-earlier-definition"))
                .with_hint(message!("hir-repeated-function-hint"))
        });

        values.push(value);
        warning
    }
}

pub(crate) fn names(idents: &[Ident]) -> Vec<Name> {
    idents.iter().map(|ident| ident.name.clone()).collect()
}

/// The name under which a method is declared.
pub(crate) fn member_name(owner: &str, name: &str) -> Name {
    format_name!("{owner}::{name}")
}

/// What the item says about a struct or enum, if it defines one.
fn shape(context: &mut Context) -> Option<(Name, Shape)> {
    match &context.item.kind {
        ItemKind::Struct { name, type_parameters, fields } => {
            context.forbid_repeats(type_parameters);
            context.forbid_repeats(fields.iter().map(|field| &field.name));

            let field = |field: &ast::Field| Field {
                name: field.name.name.clone(),
                ty: context.annotation(field.annotation),
            };

            Some((name.name.clone(), Shape::Struct(fields.iter().map(field).collect())))
        }
        ItemKind::Enum { name, type_parameters, variants } => {
            context.forbid_repeats(type_parameters);
            context.forbid_repeats(variants.iter().map(|variant| &variant.name));

            let variant = |variant: &ast::Variant| Variant {
                name: variant.name.name.clone(),
                payload: context.annotations(&variant.payload),
            };

            Some((name.name.clone(), Shape::Enum(variants.iter().map(variant).collect())))
        }
        _ => None,
    }
}

/// The function or global that the item declares, if any.
fn value(context: &mut Context) -> Option<(Name, Value)> {
    let (owner, name, kind) = match &context.item.kind {
        ItemKind::Global { name, .. } | ItemKind::Broken(Declared::Global { name }) => {
            (&None, name, ValueKind::Global(Type::ERROR))
        }
        ItemKind::Function { owner, type_parameters, function } => {
            let parameters = function.signature.parameters.iter();
            let kind = ValueKind::Function {
                type_parameter_count: type_parameters.len(),
                signature: Arc::new(context.signature(&function.signature)),
                parameters: parameters.map(|parameter| parameter.name.range).collect(),
            };

            context.diagnostics.clear();
            (owner, &function.name, kind)
        }
        ItemKind::Extern { name, signature, symbol } => {
            (&None, name, external(context, name, signature, symbol))
        }
        ItemKind::Broken(Declared::Function { owner, name }) => (owner, name, ValueKind::Broken),
        _ => return None,
    };

    let value = Value { place: context.place(name.range), kind, position: context.position };

    match owner {
        Some(owner) => Some((member_name(&owner.name, &name.name), value)),
        None => Some((name.name.clone(), value)),
    }
}

fn external(
    context: &mut Context,
    name: &Ident,
    signature: &ast::Signature,
    symbol: &Ident,
) -> ValueKind {
    let declared = context.signature(signature);

    let Some(primitive) = library::symbol(&symbol.name) else {
        let known = library::SYMBOLS.map(|symbol| format!("`{symbol}`")).join(", ");
        let headline = message!("hir-unknown-symbol", symbol = symbol.name.escape_debug());

        context.error_with_hint(
            symbol.range,
            headline,
            message!("hir-known-symbols", known = known),
        );
        return ValueKind::Broken;
    };

    if *primitive.signature == declared {
        return ValueKind::Extern(primitive);
    }

    if context.diagnostics.is_empty() {
        let headline = message!(
            "hir-extern-signature",
            symbol = symbol.name,
            actual = Type::Function(primitive.signature),
            declared = Type::Function(Arc::new(declared)),
        );

        context.error(name.range, headline);
    }
    ValueKind::Broken
}

fn repeated_mains(items: &[Item]) -> impl Iterator<Item = Diagnostic<Place>> {
    let mains = items.iter().filter(|item| matches!(item.kind, ItemKind::Main { .. }));
    let mut headers = mains.map(|item| Place { item: item.key.clone(), range: header(item) });
    let first = headers.next();

    headers.zip(first.into_iter().cycle()).map(|(repeat, first)| {
        Diagnostic::error(repeat, message!("hir-repeated-main"))
            .with_label(first, message!("hir-earlier-definition"))
    })
}

/// The two tokens of `fn main` or `fn init`.
fn header(item: &Item) -> TokenRange {
    TokenRange::new(item.range.start, item.range.end.min(item.range.start + 2))
}
