//! What functions refer to: declarations, small helpers and alias metadata.

use strata_base::arithmetic::Type;
use strata_base::{IndexSet, Name};
use strata_runtime::{Builtin, Effect};

use super::spelling::{parameter_type, quoted, result_type};
use crate::writer::comma_separated;

/// The attributes of every function. Without `no-builtins`, LLVM may invent calls to libc.
pub const ATTRIBUTES: &str = "#0";
const ATTRIBUTES_DEFINITION: &str = r#"attributes #0 = { nounwind "no-builtins" }"#;

/// On an access: the cell holds one value for as long as its object lives.
///
/// TBAA has a flag for constant memory, but that would let a load pass the store that fills it.
pub const IMMUTABLE: &str = "!invariant.group !0";
pub const ZERO_OR_ONE: &str = "!range !1";
const FIXED_METADATA: &str = "!0 = !{}\n!1 = !{i8 0, i8 2}\n!2 = !{!\"regions\"}";
const FIRST_REGION: usize = 3;

#[derive(Default)]
pub struct Support {
    helpers: IndexSet<String>,
    intrinsics: IndexSet<String>,
    builtins: IndexSet<Builtin>,
    regions: IndexSet<Name>,
}

impl Support {
    pub fn define_helper(&mut self, definition: String) {
        self.helpers.insert(definition);
    }

    pub fn declare_intrinsic(&mut self, declaration: String) {
        self.intrinsics.insert(declaration);
    }

    /// The symbol of a runtime function.
    pub fn builtin(&mut self, builtin: Builtin) -> String {
        self.builtins.insert(builtin);

        format!("@{builtin}")
    }

    /// To type-based alias analysis each region is a type of its own, and so overlaps no other.
    pub fn alias_tag(&mut self, region: &Name) -> String {
        let (index, _) = self.regions.insert_full(region.clone());

        format!("!tbaa !{}", FIRST_REGION + 2 * index)
    }

    pub fn paragraphs(self) -> Vec<String> {
        let builtins = self.builtins.into_iter().map(declaration);
        let declarations: Vec<_> = builtins.chain(self.intrinsics).collect();

        let mut metadata = FIXED_METADATA.to_owned();
        for (region, tag) in self.regions.iter().zip((FIRST_REGION..).step_by(2)) {
            let ty = tag + 1;

            metadata += &format!("\n!{tag} = !{{!{ty}, !{ty}, i64 0}}");
            metadata += &format!("\n!{ty} = !{{!{}, !2, i64 0}}", quoted(region));
        }

        let rest = [declarations.join("\n"), ATTRIBUTES_DEFINITION.into(), metadata];
        self.helpers.into_iter().chain(rest).collect()
    }
}

fn declaration(builtin: Builtin) -> String {
    // This one copies its pointer into the buffer. Every other only reads through its pointers.
    let keeps_pointer = builtin == Builtin::CreatePointerArray;
    let reads_arguments = builtin.parameters().contains(&Type::Ptr) && !keeps_pointer;

    let parameters = comma_separated(builtin.parameters().iter().map(|&ty| match ty {
        Type::Ptr if reads_arguments => "ptr nocapture readonly",
        _ => parameter_type(ty),
    }));

    // The console and the allocator's own state are memory that the program cannot reach.
    let memory = match (builtin.effect(), reads_arguments) {
        (Effect::None, false) => "none",
        (Effect::None, true) => "argmem: read",
        (_, false) => "inaccessiblemem: readwrite",
        (_, true) => "argmem: read, inaccessiblemem: readwrite",
    };

    let behaviour = match builtin.effect() {
        Effect::Traps => "cold noreturn",
        Effect::None if !reads_arguments => "willreturn speculatable",
        Effect::None | Effect::InputOutput => "willreturn",
        Effect::Allocates if matches!(builtin, Builtin::Malloc | Builtin::MallocData) => {
            r#"willreturn allockind("alloc,uninitialized") allocsize(0) "alloc-family"="minimbt""#
        }
        Effect::Allocates => r#"willreturn allockind("alloc") "alloc-family"="minimbt""#,
    };

    let result = match builtin.effect() {
        Effect::Allocates => "noalias nonnull align 8 ptr",
        _ => result_type(builtin.result()),
    };

    format!(
        "declare {result} @{builtin}({parameters}) \
         nounwind nofree nosync nocallback memory({memory}) {behaviour}"
    )
}
