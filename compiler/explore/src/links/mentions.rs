//! Where a value is defined and where it is used. An assignment counts as a definition.

use strata_base::{Span, Style, Styled, TokenRange};
use strata_driver::{Checked, Compilation, Layer};
use strata_hir::{self as hir, ExprKind, VariableId};
use strata_mir::{self as mir, Register};
use strata_riscv::TARGET;

use super::subject::Subject;
use super::{Light, Linker, Lit, Page, Shown, Target, paint};

/// A variable of the source is shown there and in the AST. Any other value, in its own listing.
pub(super) fn find(
    linker: &Linker,
    target: &Target,
    subject: &Subject,
    shown: Option<&Shown>,
) -> Option<Vec<Lit>> {
    let in_source = || of_variable(&linker.compilation, subject.token.or(subject.source())?);

    let Some(shown) = shown else { return in_source() };
    let page = linker.page(shown)?;

    if matches!(shown.layer, Layer::Tokens | Layer::Ast) {
        return Some(in_syntax(&page, &in_source()?, linker.compilation.source()));
    }

    let word = page.word_at(target.span.start).filter(|_| target.shown.as_ref() == Some(shown))?;

    match word.style {
        Style::Value | Style::Label => of_name(&page, word, shown.layer),
        Style::Register => of_register(&linker.compilation, &page, word, shown),
        _ => None,
    }
}

/// Name resolution has been done in the HIR, so it knows which variable each name means.
fn of_variable(compilation: &Compilation, name: Span) -> Option<Vec<Lit>> {
    let Some(Checked::Mbt { program, .. }) = &compilation.checked else { return None };

    let (item, _) = compilation.map.items().find(|(_, span)| span.contains(name))?;
    let function = program.functions.get(item)?;

    // A declaration or an assignment may have more to it than the name.
    let locate = |(variable, range, light): (VariableId, TokenRange, Light)| {
        let token = |start| compilation.map.span(item, TokenRange::new(start, start + 1));
        let is_name = |span: &Span| compilation.source()[span.range()] == function[variable].name;
        let span = (range.start..range.end).filter_map(token).find(is_name)?;

        Some((variable, Lit { span, light }))
    };
    let all: Vec<_> = variable_mentions(function).filter_map(locate).collect();

    let &(wanted, _) = all.iter().find(|(_, lit)| lit.span == name)?;
    let own = all.iter().filter(|(variable, _)| *variable == wanted);

    Some(paint::flatten(own.map(|&(_, lit)| lit).collect()))
}

fn variable_mentions(
    function: &hir::Function,
) -> impl Iterator<Item = (VariableId, TokenRange, Light)> {
    let declared =
        function.variables.iter().map(|(id, it)| (id, it.origin.range, Light::Definition));

    let mentioned = function.expressions.values().filter_map(|it| match it.kind {
        ExprKind::Variable(variable) => Some((variable, it.origin.range, Light::Use)),
        ExprKind::Assign { variable, .. } => Some((variable, it.origin.range, Light::Definition)),
        _ => None,
    });

    declared.chain(mentioned).filter(|&(variable, ..)| !function[variable].is_temporary)
}

/// The words of the tokens or the AST that spell the mentions in the source.
fn in_syntax(page: &Page, mentions: &[Lit], source: &str) -> Vec<Lit> {
    let name = mentions.first().map(|lit| &source[lit.span.range()]);
    let words = page.view.styles.iter().filter(|word| Some(page.text(word.span)) == name);

    let lit = words.filter_map(|word| {
        let around = page.view.marks[page.mark_at(word.span.start)?].source?;
        let first = mentions.get(mentions.partition_point(|it| it.span.start < around.start))?;

        around.contains(first.span).then_some(Lit { span: word.span, light: first.light })
    });

    lit.collect()
}

/// Printers give each value and label of a function a spelling of its own.
fn of_name(page: &Page, name: Styled, layer: Layer) -> Option<Vec<Lit>> {
    let function = match layer {
        Layer::Closures => page.view.marks.iter().find(|it| it.span.contains(name.span))?.span,
        _ => page.view.parts[part_holding(page, name)?].span,
    };

    let is_same =
        |word: &&Styled| word.style == name.style && page.text(word.span) == page.text(name.span);
    let words = page.words_in(function).iter().filter(is_same);

    let mut lit: Vec<_> =
        words.map(|word| mention(word.span, is_definition(&page.view.text, word))).collect();

    // A parameter in C, for one, is known only by coming first.
    if lit.iter().all(|it| it.light == Light::Use) {
        lit.first_mut()?.light = Light::Definition;
    }
    Some(lit)
}

/// Every layer writes a definition as `name = …` or `name: Type`, and starts a line with a label.
fn is_definition(text: &str, word: &Styled) -> bool {
    let (before, after) = (&text[..word.span.start as usize], &text[word.span.end as usize..]);

    match word.style {
        Style::Label => before.trim_end_matches(' ').ends_with('\n'),
        _ => after.starts_with(" = ") || after.starts_with(": "),
    }
}

/// A register holds many values in turn, so this follows the virtual register that it stands for.
fn of_register(
    compilation: &Compilation,
    page: &Page,
    register: Styled,
    shown: &Shown,
) -> Option<Vec<Lit>> {
    let code = compilation.code().filter(|_| shown.layer != Layer::Mir)?;
    let part = part_holding(page, register)?;
    let unit = match &shown.function {
        Some(name) => code.units.get(name)?,
        None => code.units.get_index(part)?.1,
    };

    let marks = page.view.marks.iter().filter(|it| page.view.parts[part].span.contains(it.span));
    let mut all = Vec::new();

    for mark in marks.filter(|mark| mark.node != strata_base::DECLARATION) {
        let words = page.words_in(mark.span).iter().filter(|word| word.style == Style::Register);

        for (position, word) in words.enumerate() {
            let node = mir::Node::from_u32(mark.node);
            let held = value_in(code.machine(unit), node, page.text(word.span), position == 0);

            all.extend(held.map(|(value, is_result)| (value, mention(word.span, is_result))));
        }
    }

    let &(wanted, _) = all.iter().find(|(_, lit)| lit.span == register.span)?;

    Some(all.iter().filter(|(value, _)| *value == wanted).map(|&(_, lit)| lit).collect())
}

/// The value that an instruction has in a named register, and whether it is the result.
fn value_in(
    function: &mir::Function,
    node: mir::Node,
    name: &str,
    is_first: bool,
) -> Option<(Register, bool)> {
    let (now, before) = (&function[node], &function.virtual_operands[node]);

    let result = now.result.zip(before.result).filter(|_| is_first).map(|pair| (pair, true));
    let arguments = now.arguments.iter().zip(&before.arguments).map(|(&a, &b)| ((a, b), false));

    result.into_iter().chain(arguments).find_map(|(pair, is_result)| match pair {
        (Register::Physical(id), value @ Register::Virtual(_)) => {
            (TARGET.register(id).name == name).then_some((value, is_result))
        }
        _ => None,
    })
}

fn part_holding(page: &Page, word: Styled) -> Option<usize> {
    page.view.parts.iter().position(|part| part.span.contains(word.span))
}

fn mention(span: Span, is_definition: bool) -> Lit {
    Lit { span, light: if is_definition { Light::Definition } else { Light::Use } }
}
