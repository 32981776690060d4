//! What the layers show.

use strata_driver::{Language, Layer, Level, Lines};
use strata_tests::{checked, compile, levels, own_programs, suite_programs};

#[test]
fn muladd_is_three_instructions() {
    let source = "fn muladd(a: Int, b: Int, c: Int) -> Int { return a * b + c; }";
    let compilation = compile(source, Language::Mbt, &checked(Level::O2));
    let assembly = compilation.view(Layer::Asm, Some("muladd")).unwrap().text;

    let first_words = assembly.lines().filter_map(|line| line.split_whitespace().next());
    let mnemonics: Vec<_> = first_words.filter(|word| !word.contains(['.', ':'])).collect();

    assert_eq!(mnemonics, ["mulw", "addw", "ret"]);
    assert!(compilation.emit(Layer::Asm).unwrap().contains(&assembly));
}

#[test]
fn a_function_that_is_never_called_has_every_layer() {
    let source = "
        fn[T] twice(x: T) -> (T, T) { (x, x) }
        fn lonely() -> Int { fn inside(n) { n + 1 }; inside(1) }
        fn main {}";
    let compilation = compile(source, Language::Mbt, &checked(Level::O2));

    for (function, word) in [("twice[Int]", "twice"), ("lonely.inside", "inside")] {
        for &layer in Layer::ALL {
            let view = compilation.view(layer, Some(function)).unwrap();

            assert!(view.text.contains(word), "{layer} of {function}:\n{}", view.text);
        }
    }

    let caret = source.find("n + 1").unwrap() as u32;
    assert_eq!(compilation.function_at(caret).unwrap(), "lonely.inside");
}

#[test]
fn every_line_of_every_layer_is_marked() {
    for case in own_programs().into_iter().chain(suite_programs()) {
        for options in levels() {
            let compilation = compile(&case.source, Language::Mbt, &options);

            for &layer in Layer::ALL.iter().filter(|&&layer| layer != Layer::Dot) {
                let view = compilation.view(layer, None).unwrap();
                let lines = Lines::new(&view.text);
                let mut is_marked = vec![false; lines.count()];

                for mark in &view.marks {
                    is_marked[lines.index_at(mark.span.start)..=lines.index_at(mark.span.end)]
                        .fill(true);
                }

                for (line, is_marked) in view.text.lines().zip(is_marked) {
                    assert!(is_marked || line.is_empty(), "{}, {layer}: `{line}`", case.name);
                }
            }
        }
    }
}

#[test]
fn moving_a_function_or_editing_another_leaves_its_code_alone() {
    let function = r#"fn greet(n: Int) -> String { if n > 1 { "hello" } else { "hi" } }"#;
    let crowded = format!(r#"fn other() -> String {{ "x" }} // a comment{}{function}"#, "\r\n");

    for &layer in Layer::ALL {
        let [alone, crowded] = [function, &crowded].map(|source| {
            let compilation = compile(source, Language::Mbt, &checked(Level::O2));

            compilation.view(layer, Some("greet")).unwrap().text
        });

        assert_eq!(alone, crowded, "{layer}");
    }
}
