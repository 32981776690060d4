//! Layout diagrams, explanations of instructions, and life stories.

use std::fmt::Write;

use insta::assert_snapshot;
use strata_base::{Span, Style};
use strata_driver::{Compilation, Language, Layer, Level, Options};
use strata_explore::explain::{Explanation, explain};
use strata_explore::links::{Linker, Shown, Target};
use strata_explore::replay::Replay;
use strata_explore::{layouts, story};
use strata_wording::word;

const VARIED: &str = r#"
enum Side { Left; Right }
enum Tree { Leaf; Node(Tree, Bool, Double) }
struct Mixed { on: Bool; none: Unit; count: Int; side: Side; trees: Array[Tree] }

fn data(mixed: Mixed, pair: (Float, Int64), flags: Array[Bool]) -> () -> Int {
  let mut n = mixed.count
  println("made")
  fn next() { n += 1; n }
  next
}

fn numbers(xs: Array[Int], i: Int, x: Double, f: (Int) -> Int) -> Int {
  xs[i] = f(xs[i] / i) << 3
  if x * 2.5 < i.to_double() { (-x).to_int() } else { 100000 - i % 7 }
}

fn main {
  let mixed = Mixed::{ on: true, none: (), count: read_int(), side: Left, trees: [Leaf] }
  println(data(mixed, ((1.0).to_float(), 2L), [true])())
}
"#;

const LOOP: &str = "
fn sum(xs: Array[Int], a: Int, b: Int, n: Int) -> Int {
  let mut total = 0
  let unused = a - b
  for i = 0; i < n; i += 1 {
    total += a * b + (b * a) + read_int() + xs[a]
  }
  total
}
fn main { }
";

fn compile(source: &str, level: Level) -> Compilation {
    let options = Options { level, ..Options::default() };
    let compilation = strata_driver::compile(source, Language::Mbt, &options);

    assert_eq!(compilation.diagnostics().iter().find(|it| it.is_error()), None);
    compilation
}

#[test]
fn diagrams_cover_each_object_with_fields_and_padding() {
    let diagrams = layouts::diagrams(&compile(VARIED, Level::O2), Some("data"));
    let mut text = String::new();

    for diagram in &diagrams.shown {
        writeln!(text, "{} {}", word(&diagram.kind), diagram.name).unwrap();

        for object in &diagram.objects {
            writeln!(text, "  {}", word(&object.caption)).unwrap();

            for layouts::Cell { kind, offset, bytes, name, holds, target } in &object.cells {
                writeln!(text, "    {offset}+{bytes} {kind} [{name}: {holds}]").unwrap();

                assert!(offset % 8 + bytes <= 8);
                assert!(target.iter().all(|to| diagrams.shown.iter().any(|it| it.name == *to)));
            }
        }
    }
    assert_snapshot!(text);
}

#[test]
fn diagrams_past_the_limit_are_counted() {
    let source = "enum Nest[T] { End(T); More(Nest[Array[T]], Nest[(T, Int)]) }
                  fn f(nest: Nest[Int]) -> Unit { }
                  fn main { }";
    let diagrams = layouts::diagrams(&compile(source, Level::O0), Some("f"));

    assert!(diagrams.shown.len() < 200 && diagrams.left_out > 500);
}

fn explanations(linker: &Linker, layer: Layer, only: Option<&str>) -> Vec<Explanation> {
    let shown = Shown { layer, function: only.map(Into::into) };
    let page = linker.page(&shown).unwrap();
    let operations = page.view.styles.iter().filter(|word| word.style == Style::Operation);

    operations.map(|word| explain(linker, &shown, word.span.start).unwrap()).collect()
}

fn describe(explanation: &Explanation) -> String {
    let Explanation { subject, sentences, invention, shorthand, encodings } = explanation;
    let mut text = format!("{subject}\n");

    for sentence in sentences.iter().chain(invention).chain(shorthand) {
        writeln!(text, "    {}", word(sentence)).unwrap();
    }
    for encoded in encodings {
        let fields = encoded.fields.iter().map(|it| format!(" {}={}", it.name, it.bits));

        writeln!(text, "    {} {:08x}{}", encoded.text, encoded.word, String::from_iter(fields))
            .unwrap();
    }
    text
}

#[test]
fn sentences_name_the_operands() {
    let linker = Linker::new(compile(VARIED, Level::O2).into());

    for layer in [Layer::Tir, Layer::Mir, Layer::Asm] {
        let all = explanations(&linker, layer, Some("numbers"));

        assert_snapshot!(format!("explained-{layer}"), String::from_iter(all.iter().map(describe)));
    }
}

#[test]
fn every_instruction_of_a_program_is_explained_and_encoded() {
    for level in [Level::O0, Level::O2] {
        let source = VARIED.to_owned() + &LOOP.replace("fn main { }", "");
        let linker = Linker::new(compile(&source, level).into());

        for layer in [Layer::Tir, Layer::Mir, Layer::Allocated, Layer::Asm] {
            for explanation in explanations(&linker, layer, None) {
                let text = describe(&explanation);

                assert!(!explanation.sentences.is_empty() && !text.contains("``"), "{text}");
                assert_eq!(explanation.encodings.is_empty(), layer != Layer::Asm, "{text}");

                for encoded in explanation.encodings {
                    let bits: String = encoded.fields.into_iter().map(|it| it.bits).collect();

                    assert_eq!(bits, format!("{:032b}", encoded.word));
                }
            }
        }
    }
}

#[test]
fn a_register_has_a_number_a_role_and_a_saver() {
    let linker = Linker::new(compile(LOOP, Level::O2).into());
    let shown = Shown { layer: Layer::Asm, function: Some("sum".into()) };
    let text = linker.page(&shown).unwrap().view.text.clone();

    let registers = [" s1", " a1", " ra", " sp"].map(|name| {
        let offset = text.find(name).unwrap() as u32 + 1;

        describe(&explain(&linker, &shown, offset).unwrap())
    });
    assert_snapshot!(registers.concat());
}

fn story_of(compilation: &Compilation, expression: &str) -> String {
    let start = compilation.source().find(expression).unwrap();
    let subject = Span::from(start..start + expression.len());
    let replay = Replay::new(compilation, "sum").unwrap();
    let mut text = format!("{expression}\n");

    for entry in story::tell(compilation, &replay, subject) {
        let story::Entry { step, event, sentence, before, after, .. } = entry;

        writeln!(text, "  {} {event}: {} {before:?} {after:?}", step.name, word(&sentence))
            .unwrap();
    }
    text
}

#[test]
fn stories_tell_of_hoisting_merging_deleting_and_refusing() {
    let compilation = compile(LOOP, Level::O2);
    let stories: [(&str, &[&str]); 5] = [
        ("a * b", &["lower made", "value-numbering reused", "hoist moved", "is kept in"]),
        ("b * a", &["lower made", "value-numbering replaced", "hoist moved", "mulw", "is kept in"]),
        ("a - b", &["lower made", "dead-code removed"]),
        ("xs[a]", &["check bounds", "hoist refused", "select made"]),
        ("total", &["write total, 0", "ssa made", "phi", "is kept in `s"]),
    ];

    for (expression, landmarks) in stories {
        let story = story_of(&compilation, expression);
        let rest = landmarks.iter().try_fold(&*story, |rest, it| Some(rest.split_once(it)?.1));

        assert!(rest.is_some(), "{story}");
    }
    assert!(!story_of(&compilation, "a - b").contains("select"));
}

#[test]
fn a_story_tells_of_a_spill() {
    let mut options = Options::default();
    options.allocation.register_limit = Some(strata_driver::FEWEST_REGISTERS);

    let story = story_of(&strata_driver::compile(LOOP, Language::Mbt, &options), "xs[a]");

    assert!(story.contains("is spilled to `slot"), "{story}");
}

#[test]
fn a_use_of_a_value_stands_for_its_definition() {
    let compilation = compile(LOOP, Level::O2);
    let view = compilation.view(Layer::Tir, Some("sum")).unwrap();

    let definition = view.text.lines().find(|line| line.contains("= mul")).unwrap();
    let name = definition.trim_start().split(':').next().unwrap();
    let values = view.styles.iter().map(|word| word.span);
    let last_use = values.rev().find(|span| &view.text[span.range()] == name).unwrap();

    let shown = Some(Shown { layer: Layer::Tir, function: Some("sum".into()) });
    let linker = Linker::new(compilation.into());
    let behind = story::subject_of(&linker, Target { shown, span: last_use }).unwrap();

    assert_eq!(&LOOP[behind.range()], "a * b");
}
