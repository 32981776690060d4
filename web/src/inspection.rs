//! Explanations of instructions, life stories and layout diagrams, in words.
//!
//! In every sentence, code stands between backticks.

use std::ptr;

use serde::Serialize;
use strata_base::{Name, Span};
use strata_driver::Compilation;
use strata_explore::links::Target;
use strata_explore::replay::Replay;
use strata_explore::{explain, layouts, story};
use strata_wording::word;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::diagnostic::{Location, Locator};
use crate::links::Shown;
use crate::program::Program;

/// A story that is longer keeps this many entries from each of its ends.
const ENTRIES_FROM_EACH_END: usize = 40;

#[derive(Serialize, Tsify)]
pub struct Meaning {
    pub subject: String,
    pub sentences: Vec<String>,
    /// Why the code is there, if no expression asks for it.
    pub invention: Option<String>,
    /// Says that it is a pseudo-instruction.
    pub shorthand: Option<String>,
    pub encodings: Vec<Encoding>,
}

#[derive(Serialize, Tsify)]
pub struct Encoding {
    pub text: String,
    pub hex: String,
    /// From the highest bit down: each field's name, its bits and the operand in it.
    pub fields: Vec<(String, String, String)>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Story {
    pub function_name: String,
    pub at: Location,
    pub entries: Vec<StoryEntry>,
    /// How many entries are missing from the middle.
    pub left_out: usize,
}

#[derive(Serialize, Tsify)]
pub struct StoryEntry {
    pub step: String,
    pub run: u32,
    /// The start and end of its note's source, and how many notes on that source come before it.
    pub note: Option<(u32, u32, usize)>,
    pub event: String,
    pub sentence: String,
    pub before: Vec<String>,
    pub after: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LayoutDiagrams {
    pub shown: Vec<LayoutDiagram>,
    pub left_out: usize,
}

#[derive(Serialize, Tsify)]
pub struct LayoutDiagram {
    pub name: String,
    pub kind: String,
    pub summary: String,
    pub objects: Vec<LayoutObject>,
}

#[derive(Serialize, Tsify)]
pub struct LayoutObject {
    pub caption: String,
    pub cells: Vec<LayoutCell>,
    pub continues: bool,
}

#[derive(Serialize, Tsify)]
pub struct LayoutCell {
    #[tsify(type = "\"value\" | \"pointer\" | \"padding\"")]
    pub kind: String,
    pub offset: u32,
    pub bytes: u32,
    pub name: String,
    pub holds: String,
    /// The name of the diagram that it points to.
    pub target: Option<String>,
}

#[wasm_bindgen]
impl Program {
    /// What the instruction or register at an offset of a listing means.
    pub fn meaning(&self, shown: Ts<Shown>, offset: u32) -> Result<Option<Ts<Meaning>>, JsError> {
        let Target { shown, span } = self.target(Some(shown), offset, offset)?;

        let explanation =
            shown.and_then(|shown| explain::explain(&self.linker, &shown, span.start));

        Ok(explanation.map(|it| Meaning::new(it).into_ts()).transpose()?)
    }

    /// The life story of the expression behind a range of `pinned`, or with none, of the source.
    /// It is told in the named function if that has a copy of the expression.
    pub fn story(
        &self,
        pinned: Option<Ts<Shown>>,
        start: u32,
        end: u32,
        name: Option<String>,
    ) -> Result<Option<Ts<Story>>, JsError> {
        let compilation = &*self.compilation;
        let subject = story::subject_of(&self.linker, self.target(pinned, start, end)?);

        let story = subject.and_then(|subject| {
            let told = name.and_then(|name| self.story_in(&name, subject));

            (told.filter(|story| !story.entries.is_empty()))
                .or_else(|| self.story_in(&compilation.function_at(subject.start)?, subject))
        });

        Ok(story.map(|story| story.into_ts()).transpose()?)
    }

    /// How the values that a function uses lie in memory. With no name, those of the whole program.
    pub fn layouts(&self, name: Option<String>) -> Result<Ts<LayoutDiagrams>, JsError> {
        let layouts::Diagrams { shown, left_out } =
            layouts::diagrams(&self.compilation, name.as_deref());
        let shown = shown.iter().map(LayoutDiagram::new).collect();

        Ok(LayoutDiagrams { shown, left_out }.into_ts()?)
    }
}

impl Program {
    fn story_in(&self, function: &str, subject: Span) -> Option<Story> {
        let replay = Replay::new(&self.compilation, function)?;
        let mut entries = story::tell(&self.compilation, &replay, subject);
        let left_out = entries.len().saturating_sub(2 * ENTRIES_FROM_EACH_END);

        if left_out > 0 {
            entries.drain(ENTRIES_FROM_EACH_END..ENTRIES_FROM_EACH_END + left_out);
        }

        let locator = Locator::new(self.compilation.source());
        let worded = |entry| StoryEntry::new(entry, &self.compilation, &locator);

        Some(Story {
            function_name: function.to_owned(),
            at: locator.locate(subject),
            entries: entries.into_iter().map(worded).collect(),
            left_out,
        })
    }
}

impl Meaning {
    fn new(explanation: explain::Explanation) -> Meaning {
        let encoding = |encoded: explain::Encoded| Encoding {
            text: encoded.text,
            hex: format!("{:#010x}", encoded.word),
            fields: encoded.fields.into_iter().map(|it| (it.name, it.bits, it.operand)).collect(),
        };

        Meaning {
            subject: explanation.subject,
            sentences: explanation.sentences.iter().map(word).collect(),
            invention: explanation.invention.as_ref().map(word),
            shorthand: explanation.shorthand.as_ref().map(word),
            encodings: explanation.encodings.into_iter().map(encoding).collect(),
        }
    }
}

impl StoryEntry {
    fn new(entry: story::Entry, compilation: &Compilation, locator: &Locator) -> StoryEntry {
        let step = entry.step;

        // The Passes pane lists a step's changes and then its refusals.
        let note = entry.note.map(|note| {
            let source = step.source(compilation, note);
            let earlier =
                step.changes().chain(step.refusals()).take_while(|&it| !ptr::eq(it, note));
            let repeat = earlier.filter(|it| step.source(compilation, it) == source).count();
            let at = locator.locate(source.unwrap_or_default());

            (at.start, at.end, repeat)
        });

        StoryEntry {
            step: step.name.to_owned(),
            run: step.run,
            note,
            event: entry.event.to_string(),
            sentence: word(&entry.sentence),
            before: entry.before,
            after: entry.after,
        }
    }
}

impl LayoutDiagram {
    fn new(diagram: &layouts::Diagram) -> LayoutDiagram {
        let cell = |cell: &layouts::Cell| LayoutCell {
            kind: cell.kind.to_string(),
            offset: cell.offset,
            bytes: cell.bytes,
            name: cell.name.to_string(),
            holds: cell.holds.to_string(),
            target: cell.target.as_ref().map(Name::to_string),
        };
        let object = |drawing: &layouts::Drawing| LayoutObject {
            caption: word(&drawing.caption),
            cells: drawing.cells.iter().map(cell).collect(),
            continues: drawing.continues,
        };

        LayoutDiagram {
            name: diagram.name.to_string(),
            kind: word(&diagram.kind),
            summary: word(&diagram.summary),
            objects: diagram.objects.iter().map(object).collect(),
        }
    }
}
