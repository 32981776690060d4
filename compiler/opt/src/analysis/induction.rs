//! Induction variables: the integers that move by the same amount on every turn of a loop.
//!
//! A counter is a phi of the header that each turn adds a fixed step to. An affine value is a
//! multiple of one counter, plus values that the loop does not change. Those equations hold in
//! wrapping arithmetic; only [`Induction::trips`] and [`ExitTest::cannot_wrap`] promise more.

use smallvec::SmallVec;
use strata_base::arithmetic::{BinaryOp, Comparison, Scalar};
use strata_base::{HashMap, HashSet};
use strata_tir::analysis::{Dominators, Flow, LoopData, Loops};
use strata_tir::{Block, Check, EdgeId, Editor, Op, Value};

/// A longer sum is not followed, so that each instruction takes constant time.
const MOST_TERMS: usize = 4;

/// What is known of one loop that has one way in and one way back.
pub struct Induction {
    /// In reverse postorder, so the header is first.
    pub blocks: Vec<Block>,
    pub entry: EdgeId,
    pub back: EdgeId,
    /// The edges that leave the loop.
    pub exits: Vec<EdgeId>,
    pub test: Option<ExitTest>,
    inside: HashSet<Block>,
    on_every_turn: HashSet<Block>,
    counters: HashMap<Value, Counter>,
    affine: HashMap<Value, Affine>,
}

#[derive(Clone, Copy)]
pub struct Counter {
    pub start: Value,
    pub step: Step,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Constant(i64),
    /// A value from outside the loop.
    Invariant(Value),
}

/// `counter * scale + terms + constant`
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Affine {
    pub counter: Value,
    pub scale: i64,
    /// Values from outside the loop, each with its multiplier.
    pub terms: SmallVec<[(Value, i64); 2]>,
    pub constant: i64,
}

/// On every turn, the loop goes on only while `counter + offset` passes a test against `bound`.
#[derive(Clone, Copy)]
pub struct ExitTest {
    pub condition: Value,
    pub stay: EdgeId,
    pub leave: EdgeId,
    pub counter: Value,
    pub start: Value,
    pub step: i64,
    pub offset: i64,
    pub stays_while: Comparison,
    pub bound: Value,
}

impl Induction {
    /// The loops that hold no other. An edit inside one leaves the facts of the rest true, except
    /// that values which were replaced need resolving.
    pub fn of_innermost_loops(editor: &mut Editor) -> Vec<Induction> {
        let function = editor.function();
        if !function.may_loop() {
            return Vec::new();
        }

        let flow = Flow::new(function);
        let dominators = Dominators::new(&flow);
        let loops = Loops::new(&flow, &dominators);

        let outer: HashSet<_> = loops.inner_first().filter_map(|id| loops[id].parent).collect();
        let innermost = loops.inner_first().rev().filter(|id| !outer.contains(id));

        innermost.filter_map(|id| Induction::new(editor, &loops[id], &dominators)).collect()
    }

    /// `None` if the header has more than two edges into it.
    pub fn new(editor: &Editor, data: &LoopData, dominators: &Dominators) -> Option<Induction> {
        let inside: HashSet<Block> = data.blocks.iter().copied().collect();
        let &[first, second] = editor.incoming(data.header) else { return None };
        let (entry, back) =
            if inside.contains(&first.from) { (second, first) } else { (first, second) };

        let edges = data.blocks.iter().flat_map(|&block| editor.outgoing(block));
        let above_latch = std::iter::successors(Some(back.from), |&it| dominators.parent(it));

        let mut induction = Induction {
            blocks: data.blocks.clone(),
            entry,
            back,
            exits: edges.filter(|&edge| !inside.contains(&editor.target(edge))).collect(),
            test: None,
            on_every_turn: above_latch.take_while(|block| inside.contains(block)).collect(),
            inside,
            counters: HashMap::default(),
            affine: HashMap::default(),
        };

        induction.find_affine_values(editor);
        induction.find_counters(editor);
        induction.test =
            induction.exits.iter().rev().find_map(|&exit| induction.exit_test(editor, exit));
        Some(induction)
    }

    pub fn header(&self) -> Block {
        self.blocks[0]
    }

    pub fn instructions<'a>(&'a self, editor: &'a Editor) -> impl Iterator<Item = Value> + 'a {
        self.blocks.iter().flat_map(|&block| editor.instructions(block))
    }

    /// Whether a value is computed outside the loop.
    pub fn is_invariant(&self, editor: &Editor, value: Value) -> bool {
        editor.block_of(value).is_none_or(|block| !self.inside.contains(&block))
    }

    /// Whether no turn can reach the next without running an instruction.
    pub fn runs_on_every_turn(&self, editor: &Editor, instruction: Value) -> bool {
        editor.block_of(instruction).is_some_and(|block| self.on_every_turn.contains(&block))
    }

    pub fn affine(&self, value: Value) -> Option<&Affine> {
        self.affine.get(&value).filter(|affine| self.counters.contains_key(&affine.counter))
    }

    pub fn counter(&self, affine: &Affine) -> Counter {
        self.counters[&affine.counter]
    }

    /// A bounds check of an affine index. It marks the slow copy of a loop that has two versions.
    pub fn remaining_check(&self, editor: &Editor) -> Option<Value> {
        self.instructions(editor).find(|&it| {
            editor.op(it) == Op::Check(Check::Bounds)
                && self.affine(editor.argument(it, 0)).is_some()
        })
    }

    /// How many times the header runs if no other exit is taken, when that is a constant.
    pub fn trips(&self, editor: &Editor) -> Option<i64> {
        use Comparison::*;

        let test = self.test?;
        let (start, bound) = (editor.as_constant(test.start)?, editor.as_constant(test.bound)?);
        let tested = |turn: i128| {
            i128::from(start.signed()) + i128::from(test.offset) + turn * i128::from(test.step)
        };

        let distance = (i128::from(bound.signed()) - tested(0)) * i128::from(test.step.signum());
        let stride = i128::from(test.step).abs();
        let passes = match (test.stays_while, test.step > 0) {
            (Less, true) | (Greater, false) => (distance + stride - 1).div_euclid(stride).max(0),
            (LessOrEqual, true) | (GreaterOrEqual, false) => {
                (distance.div_euclid(stride) + 1).max(0)
            }
            (NotEqual, _) if distance >= 0 && distance % stride == 0 => distance / stride,
            _ => return None,
        };

        let fits =
            |value: i128| i128::from(Scalar::new(start.ty(), value as i64).signed()) == value;
        i64::try_from(passes + 1).ok().filter(|_| fits(tested(0)) && fits(tested(passes)))
    }

    /// Takes every integer phi for a counter. `affine` hides what rests on a wrong guess.
    fn find_affine_values(&mut self, editor: &Editor) {
        for &counter in editor.parameters(self.header()) {
            if editor.type_of(counter).is_integer() {
                let itself = Affine { counter, scale: 1, terms: SmallVec::new(), constant: 0 };
                self.affine.insert(counter, itself);
            }
        }

        for value in self.blocks.iter().flat_map(|&block| editor.instructions(block)) {
            if let Some(affine) = self.combine(editor, value) {
                self.affine.insert(value, affine);
            }
        }
    }

    fn combine(&self, editor: &Editor, value: Value) -> Option<Affine> {
        let Op::Binary(op) = editor.op(value) else { return None };
        let (left, right) = (editor.argument(value, 0), editor.argument(value, 1));

        let is_swapped = !self.affine.contains_key(&left);
        let (moving, fixed) = if is_swapped { (right, left) } else { (left, right) };
        let moving = self.affine.get(&moving).filter(|_| self.is_invariant(editor, fixed))?.clone();
        let constant = editor.as_constant(fixed).map(Scalar::signed);

        let affine = match (op, is_swapped) {
            (BinaryOp::Add, _) => moving.plus(editor, fixed, 1),
            (BinaryOp::Subtract, false) => moving.plus(editor, fixed, -1),
            (BinaryOp::Subtract, true) => moving.times(-1).plus(editor, fixed, 1),
            (BinaryOp::Multiply, _) => moving.times(constant?),
            (BinaryOp::ShiftLeft, false) => {
                moving.times(1 << constant.filter(|count| (0..31).contains(count))?)
            }
            _ => return None,
        };

        (affine.terms.len() <= MOST_TERMS).then_some(affine)
    }

    fn find_counters(&mut self, editor: &Editor) {
        for (position, &phi) in editor.parameters(self.header()).iter().enumerate() {
            let next = self.affine.get(&editor.edge_argument(self.back, position));
            let Some(next) = next.filter(|it| it.counter == phi && it.scale == 1) else { continue };

            let constant = Scalar::new(editor.type_of(phi), next.constant).signed();
            let step = match next.terms[..] {
                [] if constant != 0 => Step::Constant(constant),
                [(step, 1)] if constant == 0 => Step::Invariant(step),
                _ => continue,
            };

            let start = editor.edge_argument(self.entry, position);
            self.counters.insert(phi, Counter { start, step });
        }
    }

    fn exit_test(&self, editor: &Editor, leave: EdgeId) -> Option<ExitTest> {
        let branch = editor.terminator(leave.from);
        if editor.op(branch) != Op::Branch || !self.runs_on_every_turn(editor, branch) {
            return None;
        }

        let stay = EdgeId { index: 1 - leave.index, ..leave };
        let condition = editor.argument(branch, 0);

        facts_on(editor, stay).find_map(|(tested, stays_while, bound)| {
            let affine = self.affine(tested).filter(|it| it.is_near_counter())?;
            let Counter { start, step: Step::Constant(step) } = self.counter(affine) else {
                return None;
            };
            let (counter, offset) = (affine.counter, affine.constant);

            let test = ExitTest {
                condition,
                stay,
                leave,
                counter,
                start,
                step,
                offset,
                stays_while,
                bound,
            };
            self.is_invariant(editor, bound).then_some(test)
        })
    }
}

/// The comparison that holds along an edge of a branch, written both ways round.
pub fn facts_on(editor: &Editor, edge: EdgeId) -> impl Iterator<Item = (Value, Comparison, Value)> {
    let branch = editor.terminator(edge.from);
    let condition = (editor.op(branch) == Op::Branch).then(|| editor.argument(branch, 0));

    let facts = condition.and_then(|condition| {
        let Op::Compare(test) = editor.op(condition) else { return None };
        let (left, right) = (editor.argument(condition, 0), editor.argument(condition, 1));
        let is_integer = editor.type_of(left).is_integer();
        let test = if edge.index == 0 { test } else { test.negated() };

        is_integer.then_some([(left, test, right), (right, test.swapped(), left)])
    });
    facts.into_iter().flatten()
}

impl ExitTest {
    /// Whether the tested value must meet the bound before it could wrap, whatever the bound is.
    pub fn cannot_wrap(&self) -> bool {
        matches!((self.stays_while, self.step), (Comparison::Less, 1) | (Comparison::Greater, -1))
    }
}

impl Affine {
    /// Whether it is the counter plus a constant.
    pub fn is_near_counter(&self) -> bool {
        self.scale == 1 && self.terms.is_empty()
    }

    fn plus(mut self, editor: &Editor, value: Value, sign: i64) -> Affine {
        match editor.as_constant(value) {
            Some(it) => self.constant = self.constant.wrapping_add(it.signed().wrapping_mul(sign)),
            None => self.terms.push((value, sign)),
        }
        self
    }

    fn times(mut self, factor: i64) -> Affine {
        let multipliers = self.terms.iter_mut().map(|(_, multiplier)| multiplier);

        for number in multipliers.chain([&mut self.scale, &mut self.constant]) {
            *number = number.wrapping_mul(factor);
        }
        self
    }
}
