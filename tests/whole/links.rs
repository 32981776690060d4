//! What lights up in each layer when something is pointed at.

use std::rc::Rc;

use strata_base::Span;
use strata_driver::{Compilation, Language, Layer, Level};
use strata_explore::links::{Light, Linker, Shown, Target};
use strata_tests::{checked, compile};

const PROGRAM: &str = "
fn square(x: Int) -> Int { x * x }
fn f(a: Array[Int], n: Int) -> Int {
  let first = n + 7 // 面积
  let mut sum = a[n] - square(first) - square(a[0])
  sum = sum ^ (n+7)
  let first = sum / n
  first
}";

/// The source, where a layer is asked for.
const SOURCE: Option<Layer> = None;

struct Explorer {
    compilation: Rc<Compilation>,
    linker: Linker,
}

impl Explorer {
    fn new(level: Level) -> Explorer {
        let compilation = compile(PROGRAM, Language::Mbt, &checked(level));

        Explorer { linker: Linker::new(compilation.clone()), compilation }
    }

    fn text(&self, layer: Option<Layer>) -> String {
        match layer {
            Some(layer) => self.compilation.view(layer, Some("f")).unwrap().text,
            None => PROGRAM.to_owned(),
        }
    }

    /// Points at the start of the first place where a text stands.
    fn at(&self, layer: impl Into<Option<Layer>>, text: &str) -> Target {
        let layer = layer.into();
        let whole = self.text(layer);
        let start = whole.find(text).unwrap_or_else(|| panic!("no `{text}` in\n{whole}"));

        Target { shown: shown(layer), span: Span::from(start..start) }
    }

    fn lit(&self, target: &Target, layer: impl Into<Option<Layer>>, light: Light) -> Vec<String> {
        let layer = layer.into();
        let lights = self.linker.lights(target, shown(layer).as_ref()).unwrap();
        let text = self.text(layer);

        let wanted = lights.nodes.iter().chain(&lights.mentions).filter(|it| it.light == light);

        wanted.map(|it| text[it.span.range()].trim().to_owned()).collect()
    }

    /// The mnemonics of the lit lines of assembly.
    fn instructions(&self, target: &Target, light: Light) -> Vec<String> {
        let lines = self.lit(target, Layer::Asm, light);

        lines.iter().map(|line| line.split(' ').next().unwrap().to_owned()).collect()
    }
}

fn shown(layer: Option<Layer>) -> Option<Shown> {
    layer.map(|layer| Shown { layer, function: Some("f".into()) })
}

#[test]
fn an_expression_is_exact_in_every_layer_and_its_operands_are_parts() {
    let explorer = Explorer::new(Level::O0);
    let division = explorer.at(SOURCE, "/ n");

    assert_eq!(explorer.lit(&division, SOURCE, Light::Exact), ["/"]);
    assert_eq!(explorer.lit(&division, SOURCE, Light::Part), ["sum", "n"]);

    for (layer, word) in [
        (Layer::Tokens, "/"),
        (Layer::Ast, "Binary /"),
        (Layer::Hir, "/"),
        (Layer::Knf, "/"),
        (Layer::Closures, "/"),
        (Layer::Tir, "div"),
        (Layer::Mir, "divw"),
        (Layer::Allocated, "divw"),
        (Layer::Asm, "divw"),
        (Layer::C, "div_i32(s"),
        (Layer::Llvm, "call i32 @strata.div"),
    ] {
        let exact = explorer.lit(&division, layer, Light::Exact).concat();
        assert!(
            exact.contains(word.trim_end_matches("(s")) && !exact.contains("xor"),
            "{layer}: {exact}"
        );

        let back = explorer.lit(&explorer.at(layer, word), SOURCE, Light::Exact);
        assert_eq!(back, ["/"], "{layer}");
    }
}

#[test]
fn inlined_code_leads_to_its_expression_and_to_its_own_call() {
    let explorer = Explorer::new(Level::O2);
    let product = explorer.at(Layer::Asm, "mulw");

    assert_eq!(explorer.lit(&product, SOURCE, Light::Exact), ["*"]);
    assert_eq!(explorer.lit(&product, SOURCE, Light::Call), ["square(first)"]);
    assert_eq!(explorer.lit(&product, Layer::Hir, Light::Call), ["square(first)"]);
    assert_eq!(explorer.lit(&product, Layer::Tir, Light::Exact).len(), 1);

    let (body, call) = (explorer.at(SOURCE, "* x"), explorer.at(SOURCE, "(first)"));

    assert_eq!(explorer.instructions(&body, Light::Exact), ["mulw", "mulw"]);
    assert_eq!(explorer.instructions(&call, Light::Exact), ["mulw"]);
}

#[test]
fn merged_code_belongs_to_both_expressions() {
    let explorer = Explorer::new(Level::O2);

    for sum in ["+ 7", "+7"] {
        assert_eq!(explorer.instructions(&explorer.at(SOURCE, sum), Light::Exact), ["addiw"]);
    }
    assert_eq!(explorer.lit(&explorer.at(Layer::Asm, "addiw"), SOURCE, Light::Exact), ["+", "+"]);
}

#[test]
fn parent_ids_tell_apart_the_instructions_of_one_expression() {
    let explorer = Explorer::new(Level::O2);

    let scaling = explorer.at(Layer::Tir, "element");
    assert_eq!(explorer.instructions(&scaling, Light::Exact), ["slli", "add"]);
    assert!(explorer.instructions(&scaling, Light::Part).contains(&"bgeu".to_owned()));

    let exact = explorer.lit(&explorer.at(Layer::Asm, "bgeu"), Layer::Tir, Light::Exact);
    assert!(matches!(&exact[..], [only] if only.starts_with("check bounds")), "{exact:?}");
}

#[test]
fn a_constant_with_no_code_leads_to_the_instruction_that_holds_it() {
    let explorer = Explorer::new(Level::O2);

    assert_eq!(explorer.instructions(&explorer.at(SOURCE, "7"), Light::Around), ["addiw"]);
}

#[test]
fn a_value_shows_its_definitions_and_its_uses() {
    let explorer = Explorer::new(Level::O2);
    let counts = |layer: Option<Layer>, text| {
        let target = explorer.at(layer, text);

        [Light::Definition, Light::Use].map(|light| explorer.lit(&target, layer, light).len())
    };

    // The second `first` is another variable.
    assert_eq!(counts(SOURCE, "first"), [1, 1]);
    assert_eq!(counts(SOURCE, "sum /"), [2, 2]);
    assert_eq!(counts(Some(Layer::Ast), "sum"), [2, 2]);
    assert_eq!(counts(Some(Layer::Hir), "sum"), [2, 2]);

    // It is squared, and then stands in for `n+7`.
    for (layer, operation) in [(Layer::Tir, ": i32 = add"), (Layer::Mir, " = addiw")] {
        let text = explorer.text(Some(layer));
        let line = text.lines().find(|line| line.contains(operation)).unwrap().trim();
        let target = explorer.at(layer, line);

        assert_eq!(explorer.lit(&target, layer, Light::Definition).len(), 1, "{layer}");
        assert_eq!(explorer.lit(&target, layer, Light::Use).len(), 3, "{layer}");
    }
}

#[test]
fn a_register_is_followed_only_while_it_holds_the_same_value() {
    let explorer = Explorer::new(Level::O2);
    let text = explorer.text(Some(Layer::Asm));

    let line = text.lines().find(|line| line.contains("slli")).unwrap();
    let operands = line.trim().trim_start_matches("slli").trim();
    let result = explorer.at(Layer::Asm, operands);
    let register = &operands[..2];

    assert!(text.matches(register).count() > 2);
    assert_eq!(explorer.lit(&result, Layer::Asm, Light::Definition), [register]);
    assert_eq!(explorer.lit(&result, Layer::Asm, Light::Use), [register]);
}

#[test]
fn a_comment_or_a_place_past_the_end_is_nothing() {
    let explorer = Explorer::new(Level::O2);
    let past_the_end = Span { start: u32::MAX, end: u32::MAX };

    assert!(explorer.linker.lights(&explorer.at(SOURCE, "面"), None).is_none());

    for layer in Layer::ALL.iter().copied().map(Some).chain([SOURCE]) {
        let target = Target { shown: shown(layer), span: past_the_end };

        assert!(explorer.linker.lights(&target, None).is_none());
    }
}
