//! One source text, and all that has been made from it.

use std::cell::OnceCell;

use strata_base::{Diagnostic, Place, SourceMap};
use strata_hir as hir;
use strata_syntax::{ItemTokens, ast};
use strata_tir as tir;

use crate::front_end::{self, Instances};
use crate::link::Executable;
use crate::measure::Stopwatch;
use crate::middle::{self, Code};
use crate::{Language, Layer, Options};

pub struct Compilation {
    source: String,
    pub options: Options,
    pub map: SourceMap,
    diagnostics: Vec<Diagnostic>,

    /// Present for MiniMoonBit, even with errors.
    pub syntax: Option<Syntax>,
    /// Present for MiniMoonBit. With them any one item can be checked again.
    pub declarations: Option<hir::Declarations>,
    /// Absent if there are errors.
    pub checked: Option<Checked>,
    code: OnceCell<Code>,
    executable: OnceCell<Result<Executable, Vec<Diagnostic>>>,
    pub(crate) stopwatch: Stopwatch,
}

pub struct Syntax {
    pub tokens: Vec<ItemTokens>,
    pub items: Vec<ast::Item>,
}

/// A program that is free of errors, in the form in which it joins the pipeline.
pub enum Checked {
    Mbt { program: hir::Program, instances: Instances },
    Tir(tir::Module),
    Asm,
}

pub fn compile(source: &str, language: Language, options: &Options) -> Compilation {
    let mut compilation = Compilation {
        source: with_line_feeds(source),
        options: options.clone(),
        map: SourceMap::default(),
        diagnostics: Vec::new(),
        syntax: None,
        declarations: None,
        checked: None,
        code: OnceCell::new(),
        executable: OnceCell::new(),
        stopwatch: Stopwatch::new(options.clock),
    };

    let checked = match language {
        Language::Mbt => compilation.check_minimoonbit(),
        Language::Tir => compilation.check_tir(),
        Language::Asm => compilation.check_assembly(),
    };

    compilation.diagnostics.sort_by_key(|diagnostic| diagnostic.at.start);
    compilation.checked = checked.filter(|_| !compilation.has_errors());
    compilation
}

/// A carriage return that ends a line by itself becomes a line feed, so that no later step need
/// know of it. No offset changes.
fn with_line_feeds(source: &str) -> String {
    let lines: Vec<_> = source.split("\r\n").map(|line| line.replace('\r', "\n")).collect();

    lines.join("\r\n")
}

impl Compilation {
    pub fn source(&self) -> &str {
        &self.source
    }

    /// In source order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The optimised TIR, unless there are errors or the source is assembly.
    pub fn code(&self) -> Option<&Code> {
        let optimised = |make: &dyn Fn() -> tir::Module| {
            let work = || Code::optimise(make(), &self.options);

            self.code.get_or_init(|| self.stopwatch.time(Layer::Tir, work))
        };

        match self.checked.as_ref()? {
            Checked::Mbt { program, instances } => {
                Some(optimised(&|| middle::lower(program, instances)))
            }
            Checked::Tir(module) => Some(optimised(&|| module.clone())),
            Checked::Asm => None,
        }
    }

    /// The assembled program, or why there is none.
    pub fn executable(&self) -> Result<&Executable, Vec<Diagnostic>> {
        let link = || self.code().map_or_else(|| Err(self.diagnostics.clone()), Executable::link);

        self.executable.get_or_init(link).as_ref().map_err(Vec::clone)
    }

    fn check_minimoonbit(&mut self) -> Option<Checked> {
        let (source, stopwatch) = (&self.source, &self.stopwatch);

        let tokens = stopwatch.time(Layer::Tokens, || strata_syntax::tokenise(source));
        let parsed = stopwatch.time(Layer::Ast, || strata_syntax::parse_tokens(source, tokens));
        let checked = stopwatch.time(Layer::Hir, || hir::check(&parsed.items));

        self.map = parsed.map;
        self.diagnostics = parsed.diagnostics;
        self.syntax = Some(Syntax { tokens: parsed.tokens, items: parsed.items });
        self.declarations = Some(checked.declarations);
        self.report(&checked.diagnostics);

        let program = checked.program.filter(|_| !self.has_errors())?;

        if self.options.verify
            && let Err(fault) = hir::verify(&program)
        {
            panic!("the HIR is broken: {fault}");
        }

        let instances = front_end::instantiate(&program, &self.stopwatch)
            .map_err(|error| self.report(&[*error]));

        Some(Checked::Mbt { instances: instances.ok()?, program })
    }

    fn check_tir(&mut self) -> Option<Checked> {
        let parsed = tir::parse(&self.source);

        self.map = parsed.source_map;
        self.diagnostics = parsed.diagnostics;

        Some(Checked::Tir(parsed.module))
    }

    fn check_assembly(&mut self) -> Option<Checked> {
        let executable = Executable::assemble(&self.source);

        self.diagnostics = executable.as_ref().err().cloned().unwrap_or_default();
        self.executable = executable.into();

        Some(Checked::Asm)
    }

    fn report(&mut self, diagnostics: &[Diagnostic<Place>]) {
        self.diagnostics.extend(diagnostics.iter().map(|diagnostic| diagnostic.locate(&self.map)));
    }
}
