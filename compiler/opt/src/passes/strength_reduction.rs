//! Strength reduction: what a loop works out from a counter, it can keep up to date by adding.
//!
//! ```text
//! b1(i):                          b1(p):
//!   x = load [element a, i]         x = load [p]
//!   j = add i, 1            ->      q = element p, 1
//!   branch (lt j, n), b1(j)         branch (ne q, end), b1(q)
//! ```
//!
//! An `i32` index can wrap and a pointer cannot. They stay in step because an index that is used
//! on every turn is inside its array. A stepping pointer may still stray outside its object, where
//! the collector would not see it, so only loops that neither call nor allocate get one.

use strata_base::arithmetic::{BinaryOp, Comparison, Type};
use strata_base::{HashSet, IndexMap, Origin, message};
use strata_tir::analysis::{Use, Uses};
use strata_tir::{At, EdgeId, Editor, Op, Rewrite, Value};

use crate::Context;
use crate::analysis::induction::{Affine, ExitTest, Induction};
use crate::loop_set_up::SetUp;

/// Each new phi holds a register for the whole loop.
const MOST_PHIS: usize = 8;
/// Setting up does not pay in a loop with fewer turns.
const FEWEST_TRIPS: i64 = 4;
/// Constants below this cannot carry an index from inside an array to where it wraps.
const SMALL: u64 = 1 << 16;

pub fn run(editor: &mut Editor, _: &Context) {
    let mut loops = Induction::of_innermost_loops(editor);
    loops.retain(|induction| induction.trips(editor).is_none_or(|trips| trips >= FEWEST_TRIPS));
    if loops.is_empty() {
        return;
    }

    let uses = Uses::new(editor.function());

    for mut induction in loops {
        let mut walks = find_walks(editor, &induction);
        if !walks.is_empty() && refuses_pointers(editor, &induction) {
            walks.clear();
        }

        let products = find_products(editor, &induction);
        if walks.is_empty() && products.is_empty() {
            continue;
        }

        add_preheader(editor, &mut induction);
        reduce_addresses(editor, &induction, &uses, &walks);
        for product in products {
            reduce_product(editor, &induction, product);
        }
    }
}

fn refuses_pointers(editor: &mut Editor, induction: &Induction) -> bool {
    let may_collect = |&it: &Value| matches!(editor.op(it), Op::Call(_) | Op::New(_));
    let call = induction.instructions(editor).find(may_collect);
    let Some(obstacle) = call.or_else(|| induction.remaining_check(editor)) else { return false };

    editor.refuse(obstacle, |editor| {
        let code = editor.instruction_text(obstacle);
        match call {
            Some(_) => message!("strength-reduction-call", code = code),
            None => message!("strength-reduction-checked", code = code),
        }
    });
    true
}

fn add_preheader(editor: &mut Editor, induction: &mut Induction) {
    let (way_in, header) = (editor.terminator(induction.entry.from), induction.header());

    if editor.op(way_in) != Op::Jump {
        let reason = |_: &Editor| message!("strength-reduction-preheader", header = header);
        let from = editor.rewrite(way_in, reason).split_edge(induction.entry);

        induction.entry = EdgeId { from, index: 0 };
    }
}

/// Accesses to one array whose indices differ only by constants, so that one pointer serves all.
struct Walk {
    base: Value,
    stride: u32,
    /// The index of an access that runs on every turn.
    index: Affine,
    /// Each load or store, with how many elements it is from `index`.
    accesses: Vec<(Value, i64)>,
}

fn find_walks(editor: &Editor, induction: &Induction) -> Vec<Walk> {
    let mut groups: IndexMap<_, Vec<(Value, i64)>> = IndexMap::default();

    for access in induction.instructions(editor) {
        if matches!(editor.op(access), Op::Load { .. } | Op::Store { .. })
            && let address = editor.argument(access, 0)
            && let Op::Element { stride } = editor.op(address)
            && let base = editor.argument(address, 0)
            && let Some(index) = induction.affine(editor.argument(address, 1))
            && induction.is_invariant(editor, base)
            && editor.type_of(index.counter) == Type::I32
            && index.constant.unsigned_abs() < SMALL
        {
            let key = (base, stride, Affine { constant: 0, ..index.clone() });
            groups.entry(key).or_default().push((access, index.constant));
        }
    }

    let walks = groups.into_iter().filter_map(|((base, stride, index), mut accesses)| {
        let &(_, constant) =
            accesses.iter().find(|it| induction.runs_on_every_turn(editor, it.0))?;

        accesses.iter_mut().for_each(|(_, distance)| *distance -= constant);
        Some(Walk { base, stride, index: Affine { constant, ..index }, accesses })
    });
    walks.take(MOST_PHIS).collect()
}

/// A walk's pointer before the loop, on this turn and on the next.
struct Pointer {
    start: Value,
    current: Value,
    next: Value,
}

fn reduce_addresses(editor: &mut Editor, induction: &Induction, uses: &Uses, walks: &[Walk]) {
    let mut test = induction.test.filter(|test| is_only_for(editor, induction, uses, test, walks));

    for walk in walks {
        let address = editor.argument(walk.accesses[0].0, 0);
        let reason = |editor: &Editor| {
            message!("strength-reduction-address", code = editor.instruction_text(address))
        };
        let pointer = add_pointer(&mut editor.rewrite(address, reason), induction, walk);

        if let Some(test) = test.take_if(|test| can_count(editor, induction, test, walk)) {
            let reason = |_: &Editor| message!("strength-reduction-test", counter = test.counter);
            move_test(
                &mut editor.rewrite(test.condition, reason),
                induction,
                &test,
                walk,
                &pointer,
            );
        }
    }
}

fn add_pointer(rewrite: &mut Rewrite, induction: &Induction, walk: &Walk) -> Pointer {
    let origin = rewrite.origin(walk.accesses[0].0);
    let mut before = SetUp { rewrite, induction, origin };

    let (first, step) = before.start_and_step(&walk.index);
    let start = before.element(walk.base, first, walk.stride);
    let (step, stride) = if before.rewrite.op(step).is_constant() {
        (step, walk.stride)
    } else {
        let wide = before.widen(step);
        (before.times(wide, walk.stride.into()), 1)
    };

    let (current, next) = add_phi(rewrite, induction, start, Op::Element { stride }, step, origin);

    for &(access, distance) in &walk.accesses {
        let address = if distance == 0 {
            current
        } else {
            let (op, distance) = (Op::Element { stride: walk.stride }, rewrite.constant(distance));
            let origin = rewrite.origin(access);
            rewrite.insert(At::Before(access), op, &[current, distance], Some(Type::Ptr), origin)
        };
        rewrite.set_argument(access, 0, address);
    }

    Pointer { start, current, next }
}

/// A phi that begins as `start` and moves by `step` at the end of each turn, and its next value.
fn add_phi(
    rewrite: &mut Rewrite,
    induction: &Induction,
    start: Value,
    op: Op,
    step: Value,
    origin: Origin,
) -> (Value, Value) {
    let (header, ty) = (induction.header(), rewrite.type_of(start));
    let phi = rewrite.add_parameter(header, ty, origin, |_| start);

    // A comparison stays next to its branch, so that the two can become one instruction.
    let latch = induction.back.from;
    let last = rewrite.instructions(latch).filter(|&it| !rewrite.op(it).is_terminator()).last();
    let comparison = last.filter(|&it| matches!(rewrite.op(it), Op::Compare(_)));

    let at = comparison.map_or(At::End(latch), At::Before);
    let next = rewrite.insert(at, op, &[phi, step], Some(ty), origin);

    rewrite.set_edge_argument(induction.back, rewrite.parameters(header).len() - 1, next);
    (phi, next)
}

/// Whether the tested counter serves nothing but the test and the walks.
fn is_only_for(
    editor: &Editor,
    induction: &Induction,
    uses: &Uses,
    test: &ExitTest,
    walks: &[Walk],
) -> bool {
    let accesses: HashSet<Value> =
        walks.iter().flat_map(|it| &it.accesses).map(|it| it.0).collect();
    let moving = induction.instructions(editor).chain([test.counter]);
    let is_walked = |place| matches!(place, Use::Argument(user) if accesses.contains(&user));

    moving
        .filter(|&it| induction.affine(it).is_some_and(|affine| affine.counter == test.counter))
        .flat_map(|value| uses.of(value))
        .all(|place| match place {
            Use::Input { phi, .. } => phi == test.counter,
            Use::Argument(user) => {
                user == test.condition
                    || induction.affine(user).is_some()
                    || matches!(editor.op(user), Op::Element { .. }) && uses.of(user).all(is_walked)
            }
        })
}

/// Whether a walk's pointer tells how many turns have passed, and their number can be worked out.
fn can_count(editor: &Editor, induction: &Induction, test: &ExitTest, walk: &Walk) -> bool {
    let is_inclusive = matches!(
        (test.stays_while, test.step),
        (Comparison::LessOrEqual, 1) | (Comparison::GreaterOrEqual, -1)
    );
    // A counter that indexes an array is far from where it would wrap.
    let stays_in_array = walk.index.is_near_counter() && test.offset.unsigned_abs() < SMALL;
    let is_exact = test.cannot_wrap() || is_inclusive && stays_in_array;

    walk.index.counter == test.counter
        && (1..SMALL).contains(&walk.index.scale.wrapping_mul(test.step).unsigned_abs())
        && (is_exact || induction.trips(editor).is_some())
}

fn move_test(
    rewrite: &mut Rewrite,
    induction: &Induction,
    test: &ExitTest,
    walk: &Walk,
    pointer: &Pointer,
) {
    let origin = rewrite.origin(test.condition);
    let mut before = SetUp { rewrite, induction, origin };

    // In the latch the pointer has moved on already. Elsewhere it is one turn behind.
    let is_in_latch = test.stay.from == induction.back.from;
    let tested = if is_in_latch { pointer.next } else { pointer.current };

    let turns = before.turns(test, is_in_latch.into());
    let distance = before.times(turns, walk.index.scale.wrapping_mul(test.step));
    let end = before.element(pointer.start, distance, walk.stride);

    let comparison = if test.stay.index == 0 { Comparison::NotEqual } else { Comparison::Equal };
    let branch = rewrite.terminator(test.stay.from);
    let op = Op::Compare(comparison);
    let condition =
        rewrite.insert(At::Before(branch), op, &[tested, end], Some(Type::Bool), origin);

    rewrite.set_argument(branch, 0, condition);
}

/// A multiply of an affine value by one that the loop does not change.
struct Product {
    value: Value,
    affine: Affine,
    factor: Value,
}

fn find_products(editor: &Editor, induction: &Induction) -> Vec<Product> {
    let multiplies = induction.instructions(editor).filter(|&it| {
        editor.op(it) == Op::Binary(BinaryOp::Multiply) && induction.runs_on_every_turn(editor, it)
    });

    // One that feeds only an address goes away with that address, and its new counter with it.
    let products = multiplies.filter_map(|value| {
        let (left, right) = (editor.argument(value, 0), editor.argument(value, 1));

        [(left, right), (right, left)].into_iter().find_map(|(moving, factor)| {
            let affine = induction.affine(moving)?.clone();
            induction.is_invariant(editor, factor).then_some(Product { value, affine, factor })
        })
    });
    products.take(MOST_PHIS).collect()
}

fn reduce_product(editor: &mut Editor, induction: &Induction, product: Product) {
    let Product { value, affine, factor } = product;
    let origin = editor.origin(value);
    let rewrite = &mut editor.rewrite(value, |editor| {
        message!("strength-reduction-multiply", code = editor.instruction_text(value))
    });

    let mut before = SetUp { rewrite, induction, origin };
    let (start, step) = before.start_and_step(&affine);
    let [start, step] = [start, step].map(|it| before.binary(BinaryOp::Multiply, it, factor));

    let (phi, _) = add_phi(rewrite, induction, start, Op::Binary(BinaryOp::Add), step, origin);
    rewrite.replace(value, phi);
}
