//! Layouts as data.

use std::fmt::Write;

use insta::assert_snapshot;
use strata_lower::{Layout, Layouts, Object, layouts};

use crate::pipeline::compile;

fn first_layouts(source: &str) -> Layouts {
    let compiled = compile(source);

    layouts(&compiled.converted[0], &compiled.types)
}

fn describe(object: &Object) -> String {
    let fields = object.fields.iter().map(|field| format!("{}@{}", field.name, field.offset));

    format!("{} [{}] {} bytes", object.name, fields.collect::<Vec<_>>().join(" "), object.bytes)
}

#[test]
fn fields_are_aligned_and_inner_types_are_listed() {
    let layouts = first_layouts(
        "enum Side { Left; Right }
         enum Tree[T] { Leaf; Node(Side, T, Tree[T]) }
         struct Mixed { on: Bool; none: Unit; count: Int; tree: Tree[Float]; names: Array[String] }
         fn f(mixed: Mixed) -> Unit { let mut n = 1L; fn g() { if mixed.on { n = 2L } }; g() }",
    );

    let mut text = String::new();

    for (name, layout) in &layouts {
        let description = match layout {
            Layout::Record(it) | Layout::String(it) | Layout::Function(it) => describe(it),
            Layout::Variants(all) => all.iter().map(describe).collect::<Vec<_>>().join(" | "),
            Layout::Array { handle, stride, .. } => {
                format!("{}, stride {stride}", describe(handle))
            }
            other => format!("{other:?}"),
        };

        writeln!(text, "{name}: {description}").unwrap();
    }

    assert_snapshot!(text);
}

#[test]
fn a_type_that_leads_to_endlessly_many_has_a_bounded_list() {
    let layouts = first_layouts(
        "enum Nest[T] { End(T); More(Nest[Array[T]], Nest[(T, Int)]) }
         fn f(nest: Nest[Int]) -> Unit { }",
    );

    assert!(layouts.contains_key("Nest[Array[(Int, Int)]]"));
    assert!(layouts.len() < 1100);
}
