use strata_base::{Fate, Journal, Listing, message};
use strata_tir::{
    At, Binds, Block, Edge, EdgeId, Editor, Function, Op, Value, print_function, verify_function,
};

use crate::valid;

const CODE: &str = "fn @f(v0: i32, v1: bool) -> i32 {
b0:
  v2: i32 = neg v0
  v3: i32 = neg v0
  v4: i32 = neg v0
  bind x, v4
  branch v1, b1, b2
b1:
  v5: i32 = add v3, v4
  jump b2
b2:
  v6: i32 = phi(b0: 0, b1: v5)
  return v6
}";

fn v(number: u32) -> Value {
    Value::from_u32(number)
}

fn b(number: u32) -> Block {
    Block::from_u32(number)
}

fn edited(journal: &mut Journal<Function>, pass: impl FnOnce(&mut Editor)) -> Function {
    let mut function = valid(CODE).functions.remove(0);

    Editor::edit(&mut function, journal, pass);
    assert_eq!(verify_function(&function), [], "{function}");
    function
}

fn with_binds(function: &Function) -> String {
    let mut out = Listing::new();

    print_function(function, Binds::Shown, &mut out);
    out.text
}

#[test]
fn uses_binds_origins_and_snapshots_follow_a_chain_of_merges() {
    let mut journal = Journal::watching(1);
    let function = edited(&mut journal, |editor| {
        editor.rewrite(v(4), |_| message!("tir-a-name")).merge(v(4), v(3));
        editor.rewrite(v(3), |_| message!("tir-a-name")).merge(v(3), v(2));

        assert_eq!(editor.instruction_text(v(5)), "v5: i32 = add v2, v2");
    });

    assert!(with_binds(&function).contains("bind x, v2"));
    assert_eq!(function.provenance.merged.iter().map(|it| it.0).collect::<Vec<_>>(), [2, 2]);
    assert_eq!(journal.notes[0].fates, [(4, Fate::ReplacedBy(3))]);
    assert!(journal.before.unwrap().to_string().contains("add v3, v3"));
    assert_eq!(with_binds(&journal.after.unwrap()), with_binds(&function));
}

#[test]
fn a_bind_is_emptied_when_its_value_goes_or_moves_below_it() {
    let removed = edited(&mut Journal::off(), |editor| {
        let mut rewrite = editor.rewrite(v(4), |_| unreachable!("recording is off"));
        rewrite.set_argument(v(5), 1, v(3));
        rewrite.remove(v(4));
    });
    let moved = edited(&mut Journal::off(), |editor| {
        editor.rewrite(v(4), |_| unreachable!()).move_to(v(4), At::Start(b(1)));
    });

    assert!(with_binds(&removed).contains("bind x\n") && with_binds(&moved).contains("bind x\n"));
}

#[test]
fn a_copied_block_feeds_the_phis_of_its_successors() {
    let function = edited(&mut Journal::off(), |editor| {
        let mut rewrite = editor.rewrite(v(5), |_| unreachable!());
        let copies = rewrite.copy_blocks(&[b(1)], b(1));
        let edge = EdgeId { from: b(0), index: 1 };

        rewrite.redirect(edge, copies.block(b(1)).into());
        rewrite.split_edge(edge);
    });

    assert_eq!(function.blocks(), [b(0), b(4), b(1), b(3), b(2)]);
    assert_eq!(function.instruction_text(v(6)), "v6: i32 = phi(b1: v5, b3: v12)");
}

#[test]
fn a_copied_function_brings_its_tables_and_leads_back_through_the_call() {
    let callee = valid(include_str!("everything.tir")).functions.remove(1);

    let function = edited(&mut Journal::off(), |editor| {
        let (origin, null) = (editor.origin(v(5)), editor.address("f".into()));
        let mut rewrite = editor.rewrite(v(5), |_| unreachable!());
        let copies = rewrite.copy_function(&callee, origin, b(1));

        let edge = Edge { to: copies.block(callee.entry()), arguments: [null, v(5)][..].into() };
        rewrite.terminate(b(1), Op::Jump, &[], [edge], origin);
    });

    let text = with_binds(&function);
    assert!(text.contains("write total#2, 0") && text.contains("+4: i32 field Point.y"), "{text}");

    let copied = function[function.terminator(function.blocks()[2])].origin;
    assert_eq!(function.provenance.call_chain(copied).last(), Some(function[v(5)].origin));
}
