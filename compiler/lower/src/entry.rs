//! The entry point: it runs the initialisers and `init` blocks in order, and then `main`.

use strata_base::{Invention, Origin, TokenRange};
use strata_hir::{FunctionKind, Program};
use strata_tir::{Builder, Callee, Data, Datum, ENTRY_POINT, Op};

use crate::Lowered;
use crate::layout::{Planner, global_region};

/// The function called [`ENTRY_POINT`], and a cell for each top-level variable that is not Unit.
pub fn entry_point(program: &Program) -> Lowered {
    let origin = Origin::at(TokenRange::default()).invented(Invention::EntryPoint);
    let mut builder = Builder::new(ENTRY_POINT.into(), ENTRY_POINT.into(), None, origin);
    let mut planner = Planner::new(&program.types);
    let mut data = Vec::new();

    for name in &program.start_up {
        let step = &program.functions[name];
        let ty = planner.machine(&step.result);

        let callee = Callee::Function(builder.function.symbol(name.clone()));
        let value = builder.append(Op::Call(callee), &[], ty, origin);

        if let (FunctionKind::Global, Some(ty)) = (step.kind, ty) {
            let region = global_region(name);

            data.push(Data {
                name: region.name.clone(),
                writable: true,
                ty: None,
                contents: vec![Datum::Zeros(ty.bytes())],
                item: name.clone(),
                origin: Origin::at(step.origin.range),
            });

            let cell = builder.function.address(region.name.clone());
            let region = builder.function.region(region);
            builder.append(Op::Store { region, offset: 0 }, &[cell, value], None, origin);
        }
    }

    builder.terminate(Op::Return, &[], [], origin);

    Lowered { function: builder.finish(), data }
}
