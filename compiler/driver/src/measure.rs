//! How long each stage took, and how much it made.
//!
//! The driver does no I/O, so the clock is handed in with the options. A stage is timed whenever it
//! runs, and having a clock makes none run sooner.

use std::cell::Cell;

use crate::{Compilation, Layer};

/// Gives the milliseconds since some fixed moment.
pub type Clock = fn() -> f64;

/// One stage's work on the whole program.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measurement {
    /// The time taken to make the layer from the one before. Assembly counts from the Machine IR,
    /// so its time includes register allocation. Without a clock it is 0.
    pub milliseconds: f64,
    /// The lines of the layer's text that are not blank.
    pub lines: usize,
}

impl Compilation {
    /// Finishes a layer for every function, and measures it, if the compiler can get that far.
    pub fn measure(&self, layer: Layer) -> Option<Measurement> {
        let (milliseconds, text) = match layer {
            Layer::Tokens | Layer::Ast | Layer::Hir | Layer::Knf | Layer::Closures | Layer::Tir => {
                let text = self.emit(layer)?;

                (self.stopwatch.spent_on(layer), text)
            }
            Layer::Mir | Layer::Allocated => (self.time_back_end(layer)?, self.emit(layer)?),
            Layer::Asm => {
                let allocating = self.time_back_end(Layer::Allocated)?;
                let (writing, text) = self.time_writing(layer)?;

                (allocating + writing, text)
            }
            Layer::Dot | Layer::C | Layer::Llvm => self.time_writing(layer)?,
        };
        let lines = text.lines().filter(|line| !line.is_empty()).count();

        Some(Measurement { milliseconds, lines })
    }

    fn time_back_end(&self, layer: Layer) -> Option<f64> {
        let code = self.code()?;

        for unit in code.units.values() {
            code.machine(unit);
        }
        Some(code.stopwatch.spent_on(layer))
    }

    /// A layer that exists only as text is made by writing it, once the TIR is ready.
    fn time_writing(&self, layer: Layer) -> Option<(f64, String)> {
        self.code()?;

        let stopwatch = Stopwatch::new(self.options.clock);
        let text = stopwatch.time(layer, || self.emit(layer))?;

        Some((stopwatch.spent_on(layer), text))
    }
}

/// Adds up the time that goes into making each layer.
pub(crate) struct Stopwatch {
    clock: Clock,
    spent: [Cell<f64>; Layer::ALL.len()],
}

impl Stopwatch {
    pub fn new(clock: Option<Clock>) -> Stopwatch {
        Stopwatch { clock: clock.unwrap_or(|| 0.0), spent: Default::default() }
    }

    pub fn time<Made>(&self, layer: Layer, work: impl FnOnce() -> Made) -> Made {
        let start = (self.clock)();
        let made = work();
        let elapsed = (self.clock)() - start;

        self.spent[layer as usize].update(|spent| spent + elapsed);
        made
    }

    fn spent_on(&self, layer: Layer) -> f64 {
        self.spent[layer as usize].get()
    }
}
