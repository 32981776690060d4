//! A running program. It moves only when told to, so its caller decides when to yield or stop.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use strata_driver::{self as driver, Compilation};
use strata_wording::word;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::diagnostic::{Diagnostic, Location, Locator};

#[derive(Debug, Serialize, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Status {
    /// It could not be started.
    Rejected {
        diagnostics: Vec<Diagnostic>,
    },
    Running,
    /// It needs more input, or to be told that there is none.
    Waiting,
    Finished {
        #[serde(rename = "exitCode")]
        exit_code: i32,
    },
    Trapped {
        trap: Trap,
    },
}

#[derive(Debug, Serialize, Deserialize, Tsify)]
pub struct Trap {
    pub message: String,
    /// Innermost call first.
    pub stack: Vec<Call>,
}

#[derive(Debug, Serialize, Deserialize, Tsify)]
pub struct Call {
    pub name: String,
    pub at: Option<Location>,
    /// More than 1 where a recursive call repeats.
    pub times: u32,
}

#[wasm_bindgen]
pub struct Execution {
    compilation: Rc<Compilation>,
    inner: Result<driver::Execution, Vec<strata_base::Diagnostic>>,
}

#[wasm_bindgen]
impl Execution {
    /// Executes about this many instructions, or fewer if the program ends or waits.
    pub fn advance(&mut self, fuel: u32) -> Result<Ts<Status>, JsError> {
        let locator = || Locator::new(self.compilation.source());

        let status = match self.inner.as_mut().map(|inner| inner.resume(fuel.into())) {
            Ok(driver::Status::Running) => Status::Running,
            Ok(driver::Status::WaitingForInput) => Status::Waiting,
            Ok(driver::Status::Exited(exit_code)) => Status::Finished { exit_code },
            Ok(driver::Status::Trapped(report)) => {
                Status::Trapped { trap: Trap::new(&report, &locator()) }
            }
            Err(reasons) => Status::Rejected { diagnostics: locator().describe_all(reasons) },
        };

        Ok(status.into_ts()?)
    }

    #[wasm_bindgen(js_name = supplyInput)]
    pub fn supply_input(&mut self, bytes: &[u8]) {
        if let Ok(inner) = &mut self.inner {
            inner.give_input(bytes);
        }
    }

    #[wasm_bindgen(js_name = endInput)]
    pub fn end_input(&mut self) {
        if let Ok(inner) = &mut self.inner {
            inner.end_input();
        }
    }

    /// What the program has printed since the last call.
    #[wasm_bindgen(js_name = takeOutput)]
    pub fn take_output(&mut self) -> Vec<u8> {
        self.inner.as_mut().map(driver::Execution::take_output).unwrap_or_default()
    }

    /// How many have been executed.
    #[wasm_bindgen(getter)]
    pub fn instructions(&self) -> f64 {
        self.inner.as_ref().map_or(0, driver::Execution::instructions) as f64
    }
}

impl Execution {
    pub(crate) fn start(compilation: Rc<Compilation>) -> Execution {
        Execution {
            inner: driver::Execution::start(compilation.clone(), driver::Engine::Riscv),
            compilation,
        }
    }
}

impl Trap {
    fn new(report: &driver::TrapReport, locator: &Locator) -> Trap {
        let call = |call: &driver::Call| Call {
            name: call.function.to_string(),
            at: call.at.map(|span| locator.locate(span)),
            times: call.times,
        };

        Trap { message: word(&report.message), stack: report.stack.iter().map(call).collect() }
    }
}
