//! The steps that a function goes through, and how to run each one alone.

use std::rc::Rc;

use strata_base::{Journal, Message, Name, Note, message};
use strata_driver::{Checked, Compilation, Instantiated, Options, Pass};
use {strata_hir as hir, strata_knf as knf, strata_riscv as riscv, strata_tir as tir};

use super::Phase;
use super::form::{Form, checked_program, item};

#[derive(Clone, Copy)]
pub(super) enum Action {
    Check,
    /// A part of `Check`.
    Desugar(hir::Step),
    Monomorphise,
    Normalise,
    ConvertClosures,
    Lower,
    Pass(&'static Pass),
    BackEnd(&'static riscv::Step),
}

#[derive(Clone, Copy)]
pub(super) enum Recording {
    Off,
    On,
    Watching(usize),
}

pub(super) struct Outcome {
    pub code: Form,
    pub notes: Vec<Note>,
    /// The code on either side of the watched change.
    pub watched: Option<(Form, Form)>,
}

/// The form in which a function joins the pipeline, and all that is then done to it.
pub(super) fn plan(compilation: &Compilation, name: &str) -> Option<(Form, Vec<Action>)> {
    let (first, mut actions) = match compilation.checked.as_ref()? {
        Checked::Mbt { program, .. } if name == tir::ENTRY_POINT => {
            (Form::Tir(strata_lower::entry_point(program).function), Vec::new())
        }
        Checked::Mbt { .. } => (
            Form::Ast(owner(compilation, name)?.instance.function.clone()),
            Action::ABOVE_TIR.to_vec(),
        ),
        Checked::Tir(module) => {
            (Form::Tir(module.functions.iter().find(|it| it.name == name)?.clone()), Vec::new())
        }
        Checked::Asm => return None,
    };

    actions.extend(Action::chosen_by(&compilation.options));

    Some((first, actions))
}

/// The instance that a function is, or was lifted out of.
fn owner<'a>(compilation: &'a Compilation, name: &str) -> Option<&'a Instantiated> {
    let Some(Checked::Mbt { instances, .. }) = &compilation.checked else { return None };

    instances.get(name).or_else(|| instances.values().find(|instance| instance.holds(name)))
}

impl Action {
    pub const ABOVE_TIR: [Action; 5] =
        [Self::Check, Self::Monomorphise, Self::Normalise, Self::ConvertClosures, Self::Lower];

    /// The passes, and then the back end's steps.
    pub fn chosen_by(options: &Options) -> impl Iterator<Item = Action> {
        let passes = options.passes().into_iter().map(Action::Pass);

        passes.chain(riscv::steps(options.back_end()).map(Action::BackEnd))
    }

    /// Its name, its phase, and a sentence on what it is for.
    pub fn describe(self) -> (&'static str, Phase, Message) {
        let lowering = |name, purpose| (name, Phase::Lowering, purpose);

        match self {
            Action::Check => ("check", Phase::Desugaring, message!("replay-check")),
            Action::Desugar(sugar) => (sugar.name(), Phase::Desugaring, purpose_of(sugar)),
            Action::Monomorphise => lowering("monomorphise", message!("replay-monomorphise")),
            Action::Normalise => lowering("normalise", message!("replay-normalise")),
            Action::ConvertClosures => lowering("convert-closures", message!("replay-closures")),
            Action::Lower => lowering("lower", message!("replay-lower")),
            Action::Pass(pass) => (pass.name, Phase::Optimisation, (pass.purpose)()),
            Action::BackEnd(step) => (step.name, Phase::BackEnd, (step.summary)()),
        }
    }

    pub fn run(
        self,
        compilation: &Compilation,
        name: &Name,
        code: Form,
        recording: Recording,
    ) -> Outcome {
        match (self, code) {
            (Action::Pass(pass), Form::Tir(mut function)) => {
                let code = compilation.code().expect("a program with no errors has code");
                let mut journal = recording.journal();

                pass.run(&mut function, &code.facts.context(name), &mut journal);
                Outcome::new(function, journal, Form::Tir)
            }
            (Action::BackEnd(_), Form::Tir(source)) => {
                let empty =
                    Form::Mir { function: riscv::declare(&source), source: Rc::new(source) };

                self.run(compilation, name, empty, recording)
            }
            (Action::BackEnd(step), Form::Mir { mut function, source }) => {
                let options = compilation.options.back_end();
                let mut journal = recording.journal();

                (step.run)(&mut function, riscv::Input { source: &source, options }, &mut journal);
                Outcome::new(function, journal, |function| Form::Mir {
                    function,
                    source: source.clone(),
                })
            }
            (_, code) => {
                let mut journal = recording.journal();
                let code = self.translate(compilation, name, code, &mut journal);

                Outcome {
                    code: code.expect("the step succeeded when the program was compiled"),
                    notes: journal.notes,
                    watched: None,
                }
            }
        }
    }

    /// The steps above TIR, each of which makes a new form from the last.
    fn translate(
        self,
        compilation: &Compilation,
        name: &Name,
        code: Form,
        journal: &mut Journal,
    ) -> Option<Form> {
        Some(match (self, code) {
            (Action::Check, Form::Ast(key)) => {
                let declarations = compilation.declarations.as_ref()?;

                Form::Hir(hir::check_item(item(compilation, &key), declarations, journal).function?)
            }
            (Action::Monomorphise, Form::Hir(generic)) => {
                let types = &owner(compilation, name)?.instance.type_arguments;

                Form::Monomorphic(knf::monomorphise(&generic, types, journal).ok()?)
            }
            (Action::Normalise, Form::Monomorphic(it)) => Form::Knf(knf::normalise(&it, journal)),
            (Action::ConvertClosures, Form::Knf(code)) => {
                Form::Closures(knf::convert_closures(code, journal))
            }
            (Action::Lower, Form::Closures(code)) => {
                let function = code.functions.iter().find(|it| it.name == *name)?;
                let types = &checked_program(compilation).types;

                Form::Tir(strata_lower::lower(&code, function, types, journal).function)
            }
            _ => unreachable!("each step is given the form that the one before it made"),
        })
    }
}

fn purpose_of(sugar: hir::Step) -> Message {
    match sugar {
        hir::Step::Loops => message!("replay-loops"),
        hir::Step::Assignments => message!("replay-assignments"),
        hir::Step::Logic => message!("replay-logic"),
        hir::Step::Equality => message!("replay-equality"),
        hir::Step::Methods => message!("replay-methods"),
        hir::Step::FunctionValues => message!("replay-function-values"),
        hir::Step::Structs => message!("replay-structs"),
        hir::Step::Patterns => message!("replay-patterns"),
        hir::Step::Matches => message!("replay-matches"),
    }
}

impl Recording {
    fn journal<Code: Clone>(self) -> Journal<Code> {
        match self {
            Recording::Off => Journal::off(),
            Recording::On => Journal::recording(),
            Recording::Watching(change) => Journal::watching(change),
        }
    }
}

impl Outcome {
    fn new<Code>(code: Code, journal: Journal<Code>, form: impl Fn(Code) -> Form) -> Outcome {
        let watched = journal.before.map(&form).zip(journal.after.map(&form));

        Outcome { code: form(code), notes: journal.notes, watched }
    }
}
