//! What the instruction or register at some place in a listing means.
//!
//! A sentence names the operands just as the listing spells them, so they are read from its text.

mod arithmetic;
mod encoding;
mod machine;
mod register;
mod tir;

use strata_base::{DECLARATION, Invention, Message, Span, Style, message};
use strata_driver::{Code, Compilation, Executable, Layer, Lines, Unit, View, ViewMark};

use crate::links::{Linker, Shown};

pub use encoding::{BitField, Encoded};

#[derive(Debug)]
pub struct Explanation {
    /// The text that is explained.
    pub subject: String,
    pub sentences: Vec<Message>,
    /// Why the code is there, if no expression asks for it.
    pub invention: Option<Message>,
    /// What it is short for, if it is a pseudo-instruction.
    pub shorthand: Option<Message>,
    /// The machine instructions that a line of assembly becomes.
    pub encodings: Vec<Encoded>,
}

/// Explains what is at a byte offset of a listing of TIR, Machine IR or assembly.
pub fn explain(linker: &Linker, shown: &Shown, offset: u32) -> Option<Explanation> {
    if !matches!(shown.layer, Layer::Tir | Layer::Mir | Layer::Allocated | Layer::Asm) {
        return None;
    }

    let (compilation, page) = (linker.compilation(), linker.page(shown)?);
    let (code, view) = (compilation.code()?, &page.view);

    let part = view.parts.iter().rposition(|part| part.span.start <= offset)?;
    let unit = match &shown.function {
        Some(name) => code.units.get(name)?,
        None => code.units.get_index(part)?.1,
    };

    let lines = Lines::new(&view.text);
    let row = lines.index_at(offset);
    let row_in_function = row - lines.index_at(view.parts[part].span.start);
    let place = Place { compilation, code, unit, listing: view, row: row_in_function };

    place.register(offset).or_else(|| place.instruction(shown.layer, lines.text_of(row)))
}

/// A row of a listing, counted from the start of its function.
struct Place<'a> {
    compilation: &'a Compilation,
    code: &'a Code,
    unit: &'a Unit,
    listing: &'a View,
    row: usize,
}

/// A styled piece of an instruction's text.
type Word<'a> = (Style, &'a str);

impl Place<'_> {
    fn register(&self, offset: u32) -> Option<Explanation> {
        let character = Span { start: offset, end: offset + 1 };
        let word = self.listing.styles.iter().find(|word| word.span.contains(character))?;
        let name = &self.listing.text[word.span.range()];

        let sentences = match word.style {
            Style::Register => register::physical(name)?,
            Style::Value if name.starts_with('%') => vec![message!("register-virtual")],
            _ => return None,
        };

        Some(Explanation::new(name, sentences))
    }

    fn instruction(&self, layer: Layer, line: Span) -> Option<Explanation> {
        let is_on_line = |it: &&ViewMark| it.span.start < line.end && line.start < it.span.end;
        let mark =
            self.listing.marks.iter().find(is_on_line).filter(|it| it.node != DECLARATION)?;

        let styled = self.listing.styles.iter().filter(|word| mark.span.contains(word.span));
        let words: Vec<Word> =
            styled.map(|word| (word.style, &self.listing.text[word.span.range()])).collect();
        let operation = words.iter().position(|&(style, _)| style == Style::Operation)?;

        let text = &self.listing.text[mark.span.range()];
        let text = text.split_once("  #").map_or(text, |(code, _comment)| code);
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");

        let sentences = match layer {
            Layer::Tir => tir::sentences(&self.unit.optimised, mark.node, &words[operation + 1..]),
            _ => machine::sentences(&text),
        };

        let mut explanation = Explanation::new(&text, sentences);
        explanation.invention = mark.origin.invention.map(reason_for);

        if layer == Layer::Asm {
            explanation.encodings =
                self.words().into_iter().filter_map(encoding::take_apart).collect();
            explanation.shorthand = encoding::shorthand(&text, &explanation.encodings);
        }
        Some(explanation)
    }

    /// The row's machine code. A function that the program never calls is linked for the purpose.
    fn words(&self) -> Vec<u32> {
        let name = &self.unit.optimised.name;
        let words_in = |executable: &Executable| executable.words_of(name, self.row as u32);

        (self.compilation.executable().ok().and_then(words_in))
            .or_else(|| words_in(&Executable::link_from(self.code, name).ok()?))
            .unwrap_or_default()
    }
}

impl Explanation {
    fn new(subject: &str, sentences: Vec<Message>) -> Explanation {
        let subject = subject.to_owned();

        Explanation { subject, sentences, invention: None, shorthand: None, encodings: Vec::new() }
    }
}

fn reason_for(invention: Invention) -> Message {
    match invention {
        Invention::EntryPoint => message!("invented-entry-point"),
        Invention::ClosureAdapter => message!("invented-closure-adapter"),
        Invention::Phi => message!("invented-phi"),
        Invention::PhiCopy => message!("invented-phi-copy"),
        Invention::EdgeBlock => message!("invented-edge-block"),
        Invention::CallingConvention => message!("invented-calling-convention"),
        Invention::Constant => message!("invented-constant"),
        Invention::Spill => message!("invented-spill"),
        Invention::Reload => message!("invented-reload"),
        Invention::SplitCopy => message!("invented-split-copy"),
        Invention::Prologue => message!("invented-prologue"),
        Invention::Epilogue => message!("invented-epilogue"),
        Invention::TrapStub => message!("invented-trap-stub"),
        Invention::Support => message!("invented-support"),
    }
}
