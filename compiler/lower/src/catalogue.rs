//! Lists the layouts that an instance uses, for the diagrams and the debugger's view of the heap.

use std::collections::VecDeque;

use strata_base::{IndexMap, Name, format_name};
use strata_hir::{Type, TypeDefinitions};
use strata_knf::Code;

use crate::layout::{Layout, Object, ObjectKey, Planner};

/// A recursive generic type can lead to endlessly many others. The search stops after this many.
const MOST_INNER_TYPES: usize = 1000;

/// Layouts by name. A type goes by its source spelling, a closure by the name of its function, and
/// a box by the name that a closure's field gives it.
pub type Layouts = IndexMap<Name, Layout>;

/// The closures and boxes of closure-converted code, the types of its variables, results and
/// operands, and the types that those lead to.
pub fn layouts(code: &Code, types: &TypeDefinitions) -> Layouts {
    let mut planner = Planner::new(types);
    let mut layouts = Layouts::default();

    let closures = code.functions.iter().filter(|function| !function.captures.is_empty());
    let closures = closures.map(|it| ObjectKey::Closure(it.name.clone(), it.captures.clone()));
    let boxes = code.variables.iter().filter(|(_, variable)| variable.box_name.is_some());

    for key in closures.chain(boxes.map(|(variable, _)| ObjectKey::Box(variable))) {
        let object = planner.object(&key, &code.variables);
        layouts.insert(object.name.clone(), Layout::Record(object));
    }

    let results = code.functions.iter().map(|function| &function.result);
    let roots = code.variables.values().map(|variable| &variable.ty).chain(results);

    let mut waiting: VecDeque<Type> = roots.chain(operand_types(code)).cloned().collect();
    let limit = layouts.len() + waiting.len() + MOST_INNER_TYPES;

    while let Some(ty) = waiting.pop_front()
        && layouts.len() < limit
    {
        layouts.entry(format_name!("{ty}")).or_insert_with(|| {
            let layout = planner.layout(&ty);

            waiting.extend(inner_types(&layout).filter(|ty| ty.is_within_limits()).cloned());
            layout
        });
    }

    layouts
}

/// A literal, such as a string, need not be in any variable.
fn operand_types(code: &Code) -> Vec<&Type> {
    let mut blocks: VecDeque<_> = code.functions.iter().map(|function| &function.body).collect();
    let mut types = Vec::new();

    while let Some(block) = blocks.pop_front() {
        for binding in block {
            types.extend(binding.operands.iter().map(|operand| &operand.ty));
            blocks.extend(binding.operation.blocks());
        }
    }
    types
}

fn inner_types(layout: &Layout) -> impl Iterator<Item = &Type> {
    let (objects, element): (&[Object], _) = match layout {
        Layout::Record(object) | Layout::String(object) => (std::slice::from_ref(object), None),
        Layout::Variants(objects) => (objects, None),
        Layout::Array { handle, element, .. } => (std::slice::from_ref(handle), Some(element)),
        _ => (&[], None),
    };

    let fields = objects.iter().flat_map(|object| &object.fields);

    fields.filter_map(|field| field.source_type.as_ref()).chain(element)
}
