//! Each pass on the TIR in `cases/`. The snapshot has its reasons, and the code that it changed.

use strata_base::{Journal, Listing, NoteKind};
use strata_opt::{PASSES, optimise};
use strata_tir::{Binds, print_function};
use strata_wording::word;

use crate::{valid, verify};

#[test]
fn each_pass_fires_and_holds_back() {
    for pass in PASSES {
        let path = format!("{}/tests/opt/cases/{}.tir", env!("CARGO_MANIFEST_DIR"), pass.name);
        let before = valid(&std::fs::read_to_string(path).expect("each pass has cases"));
        let mut after = before.clone();
        let facts = optimise(&mut after, &[pass], verify);

        let mut out = Listing::text_only();
        out.plain(&word(&(pass.purpose)())).end_line();

        for (mut function, compiled) in before.functions.into_iter().zip(after.functions) {
            let (context, mut journal) = (facts.context(&function.name), Journal::recording());
            pass.run(&mut function, &context, &mut journal);
            assert_eq!(function.to_string(), compiled.to_string(), "a replay gives the same code");

            out.end_line();
            for note in &journal.notes {
                let prefix = if note.kind == NoteKind::Change { "// " } else { "// Why not: " };
                out.plain(prefix).plain(&word(&note.reason)).end_line();
            }

            match journal.changes {
                0 => _ = out.plain(&format!("// `{}` is unchanged.", function.name)).end_line(),
                _ => print_function(&function, Binds::Shown, &mut out),
            }
        }

        insta::with_settings!({ snapshot_path => "cases", prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!(pass.name, out.text);
        });
    }
}
