//! TIR as LLVM IR.
//!
//! The two are close: blocks, phis and most operations carry over one for one, and slots become
//! `alloca`s. The work is in telling LLVM all that TIR knows, and nothing that is not so. The
//! output names no target, so one text serves the host and RISC-V.

mod arithmetic;
mod function;
mod memory;
mod spelling;
mod support;

use strata_base::Listing;
use strata_base::arithmetic::Type;
use strata_tir::{Data, Datum};

use self::spelling::{DIALECT, constant, stored_type, symbol};
use self::support::Support;
use crate::writer::{Writer, comma_separated};
use crate::{Part, Program};

/// Each listing starts as a copy of `blank`.
pub fn llvm(program: &Program, blank: &Listing) -> Vec<Part> {
    let global_types = program.global_types();
    let mut support = Support::default();
    let mut parts = Vec::new();

    for function in &program.functions {
        parts.push(function::translate(function, program.is_as_lowered, &mut support, blank));
    }

    for data in &program.data {
        let text = definition(data, global_types.get(&data.name).copied());

        parts.push(Writer::data(&DIALECT, blank, data, &text));
    }

    parts.extend(support.paragraphs().iter().map(|text| Writer::support(&DIALECT, blank, text)));
    parts
}

fn definition(data: &Data, variable: Option<Type>) -> String {
    let kind = if data.writable { "global" } else { "constant" };

    let contents = match (variable, data.contents.as_slice()) {
        // Nothing reads it before its one store, and `undef` lets LLVM fold a constant into it.
        (Some(ty), &[Datum::Zeros(bytes)]) if bytes == ty.bytes() => {
            format!("{} undef", stored_type(ty))
        }
        (_, contents) => {
            let fields: Vec<_> = contents.iter().map(field).collect();
            let types = comma_separated(fields.iter().map(|(ty, _)| ty));
            let values = comma_separated(fields.iter().map(|(ty, value)| format!("{ty} {value}")));

            format!("<{{ {types} }}> <{{ {values} }}>")
        }
    };

    format!("{} = internal {kind} {contents}, align 8", symbol(&data.name))
}

/// A type and a value.
fn field(datum: &Datum) -> (String, String) {
    match datum {
        Datum::Scalar(flag) if flag.ty() == Type::Bool => ("i8".into(), flag.signed().to_string()),
        Datum::Scalar(scalar) => (stored_type(scalar.ty()).into(), constant(*scalar)),
        Datum::Address(name) => ("ptr".into(), symbol(name)),
        Datum::Zeros(bytes) => (format!("[{bytes} x i8]"), "zeroinitializer".into()),
    }
}
