//! The pipeline, from source text to a running program.
//!
//! - `compile(source: &str, Language, &Options) -> Compilation`, with `Language::{Mbt, Tir, Asm}`
//!   and `Options { level: Level::{O0, O1, O2}, .. }`, which has a `Default`.
//! - `Compilation::diagnostics() -> &[Diagnostic]` and `has_errors() -> bool`.
//! - `Compilation::functions() -> Vec<FunctionEntry { name: Name, span: Option<Span> }>`, in source
//!   order, and `function_at(offset: u32) -> Option<Name>`, the innermost one.
//! - `Compilation::view(Layer, function: Option<&str>) -> Option<View>`, for one function or the
//!   whole program, with `Layer::{Tokens, Ast, Hir, Knf, Closures, Tir, Dot, Mir, Asm}` (spelled
//!   by `name` and `from_name`) and
//!   `View { text: String, styles: Vec<Styled>, marks: Vec<ViewMark { span, node, source: Option<Span> }> }`.
//! - `Compilation::emit(Layer) -> Option<String>`, the text alone.
//! - `highlight(source: &str) -> Vec<Styled>`.
//! - `Execution::start(Rc<Compilation>) -> Result<Execution, Vec<Diagnostic>>`, with
//!   `give_input(&[u8])`, `end_input()`, `take_output() -> Vec<u8>`, `instructions() -> u64` and
//!   `resume(fuel: u64) -> Status::{Running, WaitingForInput, Exited(i32), Trapped(TrapReport)}`.
//! - `TrapReport { message: Message, stack: Vec<Call { function: Name, at: Option<Span>, times: u32 }> }`,
//!   innermost call first; `times` counts a call that repeats.
//! - `Lines::new(source).position(offset) -> Position { line, column }`, both counted from 1.
