//! What the layers show.

use rayon::prelude::*;
use strata_base::{Frame, Origin, Provenance, SourceMap, Style, Styled};
use strata_driver::{Compilation, Language, Layer, Level, Lines, ViewPart};
use strata_explore::links::{Linker, Shown, Target};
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
fn machine_ir_is_on_virtual_registers_until_it_is_allocated() {
    let source = "fn muladd(a: Int, b: Int, c: Int) -> Int { a * b + c }";
    let compilation = compile(source, Language::Mbt, &checked(Level::O2));
    let text = |layer| compilation.view(layer, Some("muladd")).unwrap().text;

    assert!(text(Layer::Mir).contains("mulw %"), "{}", text(Layer::Mir));
    assert!(text(Layer::Allocated).contains("mulw a0, a1"), "{}", text(Layer::Allocated));
}

#[test]
fn every_line_of_every_layer_leads_back_to_source_or_has_a_reason() {
    let cases: Vec<_> = own_programs().into_iter().chain(suite_programs()).collect();

    let faults = cases.par_iter().flat_map_iter(|case| {
        let mut faults = Vec::new();

        for options in levels() {
            let compilation = compile(&case.source, Language::Mbt, &options);
            let linker = Linker::new(compilation.clone());

            for &layer in Layer::ALL.iter().filter(|&&layer| layer != Layer::Dot) {
                let fault = check_origins(&compilation, layer)
                    .and_then(|()| check_links(&linker, layer))
                    .err();

                faults.extend(
                    fault.map(|it| format!("{}, {:?}, {layer}: {it}", case.name, options.level)),
                );
            }
        }
        faults
    });
    let faults: Vec<_> = faults.collect();

    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

/// Every line has a mark, and every origin of every mark is sound.
fn check_origins(compilation: &Compilation, layer: Layer) -> Result<(), String> {
    let view = compilation.view(layer, None).unwrap();
    let lines = Lines::new(&view.text);
    let mut is_marked = vec![false; lines.count()];
    let mut marks = view.marks.iter().peekable();

    for ViewPart { span, provenance } in &view.parts {
        let check = |origin| check_origin(origin, provenance, &compilation.map);

        for &(node, origin) in &provenance.merged {
            check(origin).map_err(|fault| format!("what was merged into node {node} {fault}"))?;
        }

        while let Some(mark) = marks.next_if(|mark| span.contains(mark.span)) {
            let (first, last) = (lines.index_at(mark.span.start), lines.index_at(mark.span.end));
            let line = &view.text[lines.text_of(first).range()];

            check(mark.origin).map_err(|fault| format!("`{line}` {fault}"))?;
            is_marked[first..=last].fill(true);
        }
    }

    match view.text.lines().zip(is_marked).find(|(line, marked)| !marked && !line.is_empty()) {
        Some((line, _)) => Err(format!("`{line}` has no mark")),
        None => Ok(()),
    }
}

/// Pointing at the source of a mark lights that mark. A few of each layer are tried.
fn check_links(linker: &Linker, layer: Layer) -> Result<(), String> {
    let shown = Shown { layer, function: None };
    let view = &linker.page(&shown).unwrap().view;

    for mark in view.marks.iter().step_by(view.marks.len() / 8 + 1) {
        let text = &view.text[mark.span.range()];
        let is_label = |it: &Styled| it.span.start == mark.span.start && it.style == Style::Label;
        let Some(span) = mark.source.filter(|_| !view.styles.iter().any(is_label)) else {
            continue;
        };

        let lit = linker.lights(&Target { shown: None, span }, Some(&shown)).unwrap().nodes;

        if !lit.iter().any(|it| it.span.start < mark.span.end && mark.span.start < it.span.end) {
            return Err(format!("`{text}` is not lit by its own source"));
        }
    }
    Ok(())
}

/// An origin, and each call that it was inlined through, is text of the source or says why not.
fn check_origin(origin: Origin, provenance: &Provenance, map: &SourceMap) -> Result<(), String> {
    for link in provenance.call_chain(origin) {
        let item = provenance.item_of(link.frame);

        if link.frame != Frame::OWN && provenance.inlined_call(link.frame).is_none() {
            return Err("came through a call that is not recorded".into());
        }

        if map.span(item, link.range).is_some() {
            continue;
        }

        // Only start-up and what supports the whole program have no text to point to.
        if item != "<start>" || !link.range.is_empty() || link.invention.is_none() {
            return Err(format!("leads nowhere in `{item}`: {link:?}"));
        }
    }
    Ok(())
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
