//! The assembler, for the syntax of GNU `as`. It is also the linker, for a program of one file.
//!
//! It reads the text once and encodes each instruction as it goes. What depends on an address is
//! left for later: a `Fixup` if only some bits are missing, and a `Stretch` if even the size is
//! unknown, as for a branch that may not reach. `layout` then settles sizes and addresses, and
//! `link` writes the image.

mod cursor;
mod data;
mod directive;
mod expression;
mod forms;
mod highlight;
mod instruction;
mod layout;
mod link;
mod operands;
mod section;
mod symbols;

use strata_base::{Diagnostic, Message, Span, message};

use crate::Program;
use cursor::Cursor;
use expression::Term;
pub use highlight::highlight;
use link::Fixup;
use section::{Location, Sections};
use symbols::Symbols;

const MAX_TEXT_BYTES: usize = 128 << 20;
const MAX_ERRORS: usize = 50;

/// Assembles and links `text`. An undefined symbol that names a built-in refers to the runtime.
pub fn assemble(text: &str) -> std::result::Result<Program, Vec<Diagnostic>> {
    if text.len() > MAX_TEXT_BYTES {
        let message = message!("asm-text-too-long", limit = MAX_TEXT_BYTES >> 20);

        return Err(vec![Diagnostic::error(Span::default(), message)]);
    }

    let mut assembler = Assembler::new(text);
    let mut errors = Vec::new();

    while !assembler.cursor.is_at_end() && errors.len() < MAX_ERRORS {
        if let Err(error) = assembler.statement() {
            errors.push(*error);
            assembler.cursor.skip_statement();
        }

        assembler.cursor.next_statement();
    }

    if errors.is_empty() { assembler.link() } else { Err(errors) }
}

/// The error is boxed to keep the usual result small.
type Result<T> = std::result::Result<T, Box<Diagnostic>>;

fn error(at: Span, message: Message) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(at, message))
}

struct Assembler<'text> {
    cursor: Cursor<'text>,
    sections: Sections,
    symbols: Symbols,
    /// Every expression that is not yet a number.
    terms: Vec<Term>,
    fixups: Vec<Fixup>,
    statements: Vec<Statement>,
}

/// A statement that put something in a section of code.
struct Statement {
    at: Location,
    line: u32,
    span: Span,
    is_instruction: bool,
}

impl<'text> Assembler<'text> {
    fn new(text: &'text str) -> Assembler<'text> {
        Assembler {
            cursor: Cursor::new(text),
            sections: Sections::new(),
            symbols: Symbols::default(),
            terms: Vec::new(),
            fixups: Vec::new(),
            statements: Vec::new(),
        }
    }

    /// Any number of labels, then at most one instruction, directive or assignment.
    fn statement(&mut self) -> Result<()> {
        while !self.cursor.is_at_statement_end() {
            let line = self.cursor.line();
            let (name, span) = self.cursor.name(|| message!("asm-wanted-statement"))?;

            if self.cursor.eat(b':') {
                self.symbols.define_label(&name, self.sections.here(), span)?;
                continue;
            }

            let (at, is_instruction) = (self.sections.here(), !name.starts_with('.'));

            if self.cursor.eat(b'=') {
                self.assignment(&name, span)?;
            } else if is_instruction {
                self.instruction(&name, span)?;
            } else {
                self.directive(&name, span)?;
            }

            if self.sections.has_code_after(at) {
                self.statements.push(Statement { at, line, span, is_instruction });
            }

            return self.cursor.expect_statement_end();
        }

        Ok(())
    }

    fn assignment(&mut self, name: &str, span: Span) -> Result<()> {
        let value = self.expression()?;

        self.symbols.assign(name, value, span)
    }
}
