//! TIR and assembly as the source: what the compiler printed runs, and is coloured as it was.

use strata_base::{Style, Styled};
use strata_driver::{Language, Layer, Level};
use strata_tests::{checked, compile, own_programs, run, suite_programs};

const LOWER_LAYERS: [(Layer, Language); 2] =
    [(Layer::Tir, Language::Tir), (Layer::Asm, Language::Asm)];

#[test]
fn a_copied_layer_carries_on_through_the_pipeline() {
    for case in own_programs().into_iter().chain(suite_programs()) {
        let options = checked(Level::O2);
        let program = compile(&case.source, Language::Mbt, &options);

        for (layer, language) in LOWER_LAYERS {
            let copy = compile(&program.emit(layer).unwrap(), language, &options);

            case.assert_printed(&run(&copy, &case.input).output, language.name());
        }
    }
}

#[test]
fn the_editor_colours_code_as_the_printers_do() {
    let must_agree = [Style::Operation, Style::Register, Style::Label, Style::Value];

    for case in own_programs() {
        for (level, (layer, language)) in [Level::O0, Level::O2]
            .into_iter()
            .flat_map(|level| LOWER_LAYERS.map(|layer| (level, layer)))
        {
            let view = compile(&case.source, Language::Mbt, &checked(level)).view(layer, None);
            let view = view.unwrap();
            let coloured = language.highlight(&view.text);

            for printed in view.styles.iter().filter(|it| must_agree.contains(&it.style)) {
                let at = coloured.partition_point(|it| it.span.end <= printed.span.start);
                let text = &view.text[printed.span.start as usize..];

                assert_eq!(coloured[at].style, printed.style, "{language}: `{text:.60}`");
            }
        }
    }
}

#[test]
fn half_typed_text_is_coloured_in_order() {
    let text =
        "fn @面(v0: i32) { // é\r\n.L1: li a0, %hi(x) # 注\n .ascii \"a\\\"é /* b\n/* c */ @\"[ \\";

    for language in [Language::Tir, Language::Asm] {
        for (start, _) in text.char_indices() {
            for part in [&text[start..], &text[..start]] {
                let styled = language.highlight(part);

                assert!(styled.is_sorted_by(|one, next| one.span.end <= next.span.start));
                assert!(styled.iter().all(|it| !part[it.span.range()].is_empty()), "{part:?}");
            }
        }
    }
}

#[test]
fn comments_and_strings_are_told_apart() {
    let pieces = |language: Language, text: &'static str| -> Vec<_> {
        let piece = |styled: Styled| (&text[styled.span.range()], styled.style.name());

        language.highlight(text).into_iter().map(piece).collect()
    };

    assert_eq!(
        pieces(Language::Asm, "go: .ascii \"#\" # why"),
        [("go", "symbol"), (".ascii", "keyword"), ("\"#\"", "string"), ("# why", "comment")]
    );
    assert_eq!(
        pieces(Language::Tir, "data \"//\" // why\nsum: i32 = add"),
        [
            ("data", "keyword"),
            ("\"//\"", "string"),
            ("// why", "comment"),
            ("sum", "value"),
            ("i32", "type"),
            ("add", "operation"),
        ]
    );
}
