//! The call stack of a stopped program, in the source's terms.
//!
//! Generated code keeps no frame pointer. The back end says, for each instruction, how large the
//! frame is and where the return address lies, and that is enough to step from a frame to its
//! caller's. An instruction's origin then adds the calls that were inlined.

use strata_base::{
    HashMap, Listing, Mark, Message, Name, Origin, Provenance, SourceMap, Span, message,
};
use strata_riscv::FrameStates;
use strata_runtime::Trap;
use strata_sim::{Machine, Register};
use strata_tir::ENTRY_POINT;

use crate::link::Executable;
use crate::middle::Code;
use crate::{Compilation, Lines};

/// Mutual recursion does not fold, and can be a million calls deep.
const MOST_CALLS_SHOWN: usize = 40;

const INSTRUCTION_BYTES: u64 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrapReport {
    pub trap: Trap,
    pub message: Message,
    /// Innermost call first. A tail call leaves no trace.
    pub stack: Vec<Call>,
    /// How many calls further out were left out of `stack`.
    pub omitted: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub function: Name,
    /// What the function was doing.
    pub at: Option<Span>,
    /// More than 1 where a recursive call repeats.
    pub times: u32,
}

impl Call {
    fn describe(&self, file: &str, lines: &Lines) -> Message {
        let place = match self.at {
            Some(at) => format!("{file}:{}", lines.position(at.start)),
            None => file.to_owned(),
        };

        message!("driver-call", function = self.function, place = place, times: Count = self.times)
    }
}

pub(crate) fn report(trap: Trap, machine: &Machine, compilation: &Compilation) -> TrapReport {
    let mut report = TrapReport::new(trap);
    let executable = compilation.executable().expect("it has been running");

    match compilation.code() {
        Some(code) => {
            let functions = HashMap::default();
            Unwinder { compilation, code, executable, functions }.unwind(machine, &mut report);
        }
        None => report.stack.extend(line_of_assembly(machine.pc(), executable, compilation)),
    }
    report
}

impl TrapReport {
    pub(crate) fn new(trap: Trap) -> TrapReport {
        TrapReport { trap, message: trap.message(), stack: Vec::new(), omitted: 0 }
    }

    /// The stack, a line for each call.
    pub fn describe_stack(&self, file: &str, lines: &Lines) -> Vec<Message> {
        let calls = self.stack.iter().map(|call| call.describe(file, lines));
        let rest =
            (self.omitted > 0).then(|| message!("driver-calls-omitted", count = self.omitted));

        calls.chain(rest).collect()
    }

    /// Adds a running function, after the calls that were inlined into it at `origin`.
    pub(crate) fn push_frame(
        &mut self,
        function: &Name,
        provenance: &Provenance,
        origin: Origin,
        map: &SourceMap,
    ) {
        for origin in provenance.call_chain(origin) {
            let name = provenance.inlined_call(origin.frame).map_or(function, |call| &call.callee);

            self.push(name, map.span(provenance.item_of(origin.frame), origin.range));
        }
    }

    pub(crate) fn push(&mut self, function: &Name, at: Option<Span>) {
        let is_full = self.stack.len() == MOST_CALLS_SHOWN;

        match self.stack.last_mut() {
            _ if is_full => self.omitted += 1,
            Some(last) if last.function == *function && last.at == at => last.times += 1,
            _ => self.stack.push(Call { function: function.clone(), at, times: 1 }),
        }
    }
}

struct Unwinder<'a> {
    compilation: &'a Compilation,
    code: &'a Code,
    executable: &'a Executable,
    functions: HashMap<&'a Name, FunctionMap>,
}

/// What is known about each line of one function's assembly.
struct FunctionMap {
    marks: Vec<Option<Mark>>,
    frames: FrameStates,
}

impl Unwinder<'_> {
    fn unwind(&mut self, machine: &Machine, report: &mut TrapReport) {
        let mut address = machine.pc();
        let mut stack_pointer = machine.register(Register::SP);
        let mut link_register = Some(machine.register(Register::RA));

        while let Some((name, line)) = self.executable.locate(address)
            && name != ENTRY_POINT
        {
            let function = self.code.machine(&self.code.units[name]);
            let map = self.functions.entry(name).or_insert_with(|| FunctionMap::of(function));
            let Some(mark) = map.marks[line as usize] else { return };

            report.push_frame(name, &function.provenance, mark.origin, &self.compilation.map);

            let frame = map.frames.at(mark.node);
            stack_pointer += u64::from(frame.depth);

            // Only the innermost function can still have its return address in `ra`.
            let in_register = link_register.take();
            let saved = |offset: i32| {
                machine.memory().load(stack_pointer.wrapping_add_signed(offset.into()), 8).ok()
            };

            let Some(back) = frame.return_address().map_or(in_register, saved) else { return };
            address = back.wrapping_sub(INSTRUCTION_BYTES);
        }
    }
}

impl FunctionMap {
    fn of(function: &strata_mir::Function) -> FunctionMap {
        let mut listing = Listing::new();
        strata_riscv::print_function(function, &mut listing);

        let lines = Lines::new(&listing.text);
        let mut marks = vec![None; lines.count()];

        for mark in &listing.marks {
            marks[lines.index_at(mark.span.start)..=lines.index_at(mark.span.end)]
                .fill(Some(*mark));
        }

        FunctionMap { marks, frames: FrameStates::of(function) }
    }
}

/// Nothing describes the frames of hand-written assembly, so its stack is the one line at fault.
fn line_of_assembly(
    address: u64,
    executable: &Executable,
    compilation: &Compilation,
) -> Option<Call> {
    let program = &executable.program;
    let at = Lines::new(compilation.source()).text_of(program.line_at(address)? as usize);

    let labels = program.symbols().filter(|(name, at)| !name.starts_with('.') && *at <= address);
    let function = labels.max_by_key(|&(_, at)| at).map(|(name, _)| name.clone());

    Some(Call { function: function.unwrap_or_default(), at: Some(at), times: 1 })
}
