//! A compiled program, and the questions that it answers.

use std::rc::Rc;

use strata_driver::Compilation;
use strata_explore::links::{Linker, Shown};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::diagnostic::{Diagnostic, Locator};
use crate::execution::Execution;
use crate::listing::Listing;
use crate::options::{Layer, Options};
use crate::utf16::Utf16Offsets;

#[wasm_bindgen]
pub struct Program {
    pub(crate) compilation: Rc<Compilation>,
    pub(crate) linker: Linker,
}

#[wasm_bindgen]
impl Program {
    /// Compiles the source. Errors in it are not thrown: they are among the `diagnostics`.
    #[wasm_bindgen(constructor)]
    pub fn new(source: &str, options: Ts<Options>) -> Result<Program, JsError> {
        let options = options.to_rust()?;
        let compilation =
            strata_driver::compile(source, options.language(), &options.for_driver()?);

        let compilation = Rc::new(compilation);

        Ok(Program { linker: Linker::new(compilation.clone()), compilation })
    }

    /// Whether the source is free of errors.
    #[wasm_bindgen(getter)]
    pub fn succeeded(&self) -> bool {
        !self.compilation.has_errors()
    }

    #[wasm_bindgen(getter)]
    pub fn diagnostics(&self) -> Result<Vec<Ts<Diagnostic>>, JsError> {
        let diagnostics =
            Locator::new(self.compilation.source()).describe_all(self.compilation.diagnostics());

        diagnostics.iter().map(|diagnostic| Ok(diagnostic.into_ts()?)).collect()
    }

    /// The names of the functions, in source order.
    #[wasm_bindgen(getter)]
    pub fn functions(&self) -> Vec<String> {
        self.compilation.functions().iter().map(|function| function.name.to_string()).collect()
    }

    /// The innermost function whose text is at this offset of the source.
    #[wasm_bindgen(js_name = functionAt)]
    pub fn function_at(&self, offset: u32) -> Option<String> {
        let offset = Utf16Offsets::new(self.compilation.source()).bytes(offset);

        self.compilation.function_at(offset).map(String::from)
    }

    /// The text of a layer, for the named function or the whole program, if it got that far.
    pub fn emit(&self, layer: Ts<Layer>, name: Option<String>) -> Result<Option<String>, JsError> {
        let layer = layer.to_rust()?.into();

        Ok(match name {
            Some(name) => self.compilation.view(layer, Some(&name)).map(|view| view.text),
            None => self.compilation.emit(layer),
        })
    }

    /// The same text, with what is needed to draw it.
    pub fn listing(
        &self,
        layer: Ts<Layer>,
        name: Option<String>,
    ) -> Result<Option<Ts<Listing>>, JsError> {
        let shown = Shown { layer: layer.to_rust()?.into(), function: name.map(Into::into) };
        let page = self.linker.page(&shown);

        Ok(page.map(|page| Listing::new(page.view.clone()).into_ts()).transpose()?)
    }

    /// A run that is about to execute its first instruction.
    pub fn start(&self) -> Execution {
        Execution::start(self.compilation.clone())
    }
}
