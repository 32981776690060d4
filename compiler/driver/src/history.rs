//! What each step did to one function. It is found by compiling the function again, recording.

use strata_base::{Journal, Message, Name, Note, NoteKind, Provenance, Span};
use strata_tir as tir;

use crate::compilation::Checked;
use crate::{Compilation, back_end};

pub struct StepRecord {
    pub name: &'static str,
    pub remarks: Vec<Remark>,
}

/// One change or refusal.
pub struct Remark {
    pub kind: NoteKind,
    pub reason: Message,
    pub source: Option<Span>,
}

impl Compilation {
    /// The steps from a function's first TIR to its finished Machine IR.
    pub fn history(&self, function: &Name) -> Option<Vec<StepRecord>> {
        let context = self.code()?.facts.context(function);
        let mut source = self.first_tir(function)?;
        let mut records = Vec::new();

        for pass in self.options.passes() {
            let mut journal = Journal::recording();

            pass.run(&mut source, &context, &mut journal);
            records.push(self.record(pass.name, journal.notes, &source.provenance));
        }

        let mut machine = strata_riscv::declare(&source);

        for step in strata_riscv::steps(self.options.back_end()) {
            let mut journal = Journal::recording();

            back_end::run(step, &mut machine, &source, &self.options, &mut journal);
            records.push(self.record(step.name, journal.notes, &machine.provenance));
        }
        Some(records)
    }

    fn first_tir(&self, name: &Name) -> Option<tir::Function> {
        match self.checked.as_ref()? {
            Checked::Mbt { program, .. } if name == tir::ENTRY_POINT => {
                Some(strata_lower::entry_point(program).function)
            }
            Checked::Mbt { program, instances } => {
                let code = &instances.values().find(|instance| instance.holds(name))?.closures;
                let function = code.functions.iter().find(|function| function.name == *name)?;

                Some(
                    strata_lower::lower(code, function, &program.types, &mut Journal::off())
                        .function,
                )
            }
            Checked::Tir(module) => module.functions.iter().find(|it| it.name == *name).cloned(),
            Checked::Asm => None,
        }
    }

    fn record(&self, name: &'static str, notes: Vec<Note>, provenance: &Provenance) -> StepRecord {
        let remark = |note: Note| Remark {
            kind: note.kind,
            reason: note.reason,
            source: self.map.span(provenance.item_of(note.origin.frame), note.origin.range),
        };

        StepRecord { name, remarks: notes.into_iter().map(remark).collect() }
    }
}
