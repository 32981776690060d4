//! Sparse conditional constant propagation.
//!
//! ```text
//! v1 = mul 6, 7
//! v2 = gt v1, 0          ->     jump b1
//! branch v2, b1, b2
//! ```
//!
//! It starts from the hope that no block runs and that every value is constant, and gives up only
//! what the code disproves. So it finds constants that folding alone would miss, such as a phi
//! whose other input comes along an edge that is never taken.
//!
//! It does not see through slots or memory. A check that always fails stays where it is.
//! See Wegman and Zadeck, "Constant Propagation with Conditional Branches" (1991).

use cranelift_entity::{EntitySet, SecondaryMap};
use smallvec::SmallVec;
use strata_base::arithmetic::Scalar;
use strata_base::{HashSet, message, side_table};
use strata_runtime::evaluate_mathematics;
use strata_tir::analysis::{Use, Uses};
use strata_tir::{Block, Callee, Check, EdgeId, Editor, Function, Op, Symbol, Value};

use super::clean_up::drop_unreachable;
use crate::Context;

pub fn run(editor: &mut Editor, _: &Context) {
    let (knowledge, reached) = Solver::solve(editor.function());
    let mut has_cut_edges = false;

    for block in reached {
        let nodes = editor.parameters(block).iter().copied().chain(editor.instructions(block));

        for value in nodes.collect::<Vec<_>>() {
            match editor.op(value) {
                Op::Check(check) => decide_check(editor, value, check),
                Op::Branch | Op::Switch => has_cut_edges |= decide_branch(editor, block),
                _ => replace_if_constant(editor, value, knowledge[value]),
            }
        }
    }

    if has_cut_edges {
        drop_unreachable(editor);
    }
}

fn replace_if_constant(editor: &mut Editor, value: Value, knowledge: Knowledge) {
    let constant = match knowledge {
        Knowledge::Scalar(scalar) => editor.constant(scalar),
        Knowledge::Address(symbol) => editor.address(editor[symbol].clone()),
        Knowledge::Unseen | Knowledge::Varies => return,
    };

    let reason = |editor: &Editor| {
        let result = editor.operand_text(constant);

        match editor.op(value) {
            Op::Parameter => message!("constants-phi", phi = value, result = result),
            _ => {
                message!("constants-folded", code = editor.instruction_text(value), result = result)
            }
        }
    };
    editor.rewrite(value, reason).replace(value, constant);
}

fn decide_check(editor: &mut Editor, value: Value, check: Check) {
    let operand = |index| editor.as_constant(editor.argument(value, index)).map(Scalar::signed);
    let passes = match check {
        Check::Bounds => operand(0).zip(operand(1)).map(|(index, end)| (0..end).contains(&index)),
        Check::NonZero => operand(0).map(|divisor| divisor != 0),
        Check::Length => operand(0).map(|length| length >= 0),
    };

    let code = |editor: &Editor| editor.instruction_text(value);
    match passes {
        Some(true) => editor
            .rewrite(value, |editor| message!("constants-check-passes", code = code(editor)))
            .remove(value),
        Some(false) => {
            editor.refuse(value, |editor| message!("constants-check-fails", code = code(editor)));
        }
        None => {}
    }
}

/// Returns whether the branch or switch became a jump.
fn decide_branch(editor: &mut Editor, from: Block) -> bool {
    let branch = editor.terminator(from);
    let Some(tested) = editor.as_constant(editor.argument(branch, 0)) else { return false };

    let edge = edge_taken(editor, from, tested);

    let target = editor.target(edge);
    editor
        .rewrite(branch, |_| message!("constants-branch", tested = tested, block = target))
        .keep_only(edge);
    true
}

/// The edge that a block's branch or switch takes when it tests a given value.
pub fn edge_taken(editor: &Editor, from: Block, tested: Scalar) -> EdgeId {
    let branch = editor.terminator(from);
    let arguments = editor.arguments(branch);
    let cases = arguments[1..].iter().map(|&case| editor.as_constant(case));

    EdgeId { from, index: index_taken(editor.op(branch), tested, cases) }
}

fn index_taken(op: Op, tested: Scalar, cases: impl Iterator<Item = Option<Scalar>>) -> u32 {
    match op {
        Op::Branch => u32::from(!tested.is_true()),
        _ => cases.take_while(|&case| case != Some(tested)).count() as u32,
    }
}

/// What is known of a value. It changes at most twice, from the first case towards the last.
#[derive(Clone, Copy, Default, PartialEq)]
enum Knowledge {
    #[default]
    Unseen,
    Scalar(Scalar),
    Address(Symbol),
    Varies,
}

struct Solver<'a> {
    function: &'a Function,
    knowledge: SecondaryMap<Value, Knowledge>,
    taken: HashSet<EdgeId>,
    is_reached: EntitySet<Block>,
    /// Each comes after its dominators.
    reached: Vec<Block>,
    /// Values whose uses have yet to hear of a change.
    changed: Vec<Value>,
}

impl Solver<'_> {
    fn solve(function: &Function) -> (SecondaryMap<Value, Knowledge>, Vec<Block>) {
        let uses = Uses::new(function);
        let mut solver = Solver {
            function,
            knowledge: side_table(function.value_limit()),
            taken: HashSet::default(),
            is_reached: EntitySet::new(),
            reached: vec![function.entry()],
            changed: Vec::new(),
        };

        for &parameter in function.parameters(function.entry()) {
            solver.knowledge[parameter] = Knowledge::Varies;
        }

        let mut visited = EntitySet::new();
        let mut next = 0;
        while let Some(&block) = solver.reached.get(next) {
            next += 1;
            visited.insert(block);
            function.instructions(block).for_each(|value| solver.visit(value));

            while let Some(value) = solver.changed.pop() {
                uses.of(value).for_each(|place| solver.revisit(value, place, &visited));
            }
        }

        (solver.knowledge, solver.reached)
    }

    fn revisit(&mut self, value: Value, place: Use, visited: &EntitySet<Block>) {
        match place {
            Use::Argument(user) => {
                if self.function[user].block.is_some_and(|block| visited.contains(block)) {
                    self.visit(user);
                }
            }
            Use::Input { edge, phi } => {
                if self.taken.contains(&edge) {
                    self.learn(phi, self.known(value));
                }
            }
        }
    }

    fn visit(&mut self, value: Value) {
        let function = self.function;
        let node = &function[value];

        if node.ty.is_some() {
            if self.knowledge[value] != Knowledge::Varies {
                self.learn(
                    value,
                    self.evaluate(value).map_or(Knowledge::Varies, Knowledge::Scalar),
                );
            }
        } else if let (Op::Jump | Op::Branch | Op::Switch, Some(from)) = (node.op, node.block) {
            match node.arguments.first().map(|&tested| self.known(tested)) {
                Some(Knowledge::Scalar(tested)) => {
                    let cases = node.arguments[1..].iter().map(|&case| function.as_constant(case));
                    self.take(EdgeId { from, index: index_taken(node.op, tested, cases) });
                }
                _ => function.outgoing(from).for_each(|edge| self.take(edge)),
            }
        }
    }

    /// No argument is unseen, because a block is visited after those that dominate it.
    fn evaluate(&self, value: Value) -> Option<Scalar> {
        let node = &self.function[value];
        let scalar = |&argument: &Value| match self.known(argument) {
            Knowledge::Scalar(scalar) => Some(scalar),
            _ => None,
        };
        let operands: SmallVec<[Scalar; 2]> =
            node.arguments.iter().map(scalar).collect::<Option<_>>()?;

        match node.op {
            Op::Unary(op) => Some(op.evaluate(operands[0])),
            Op::Binary(op) => Some(op.evaluate(operands[0], operands[1])),
            Op::Compare(test) => Some(test.evaluate(operands[0], operands[1]).into()),
            Op::Convert(conversion) => Some(conversion.evaluate(operands[0], node.ty?)),
            Op::Call(Callee::Builtin(builtin)) => evaluate_mathematics(builtin, &operands),
            _ => None,
        }
    }

    fn take(&mut self, edge: EdgeId) {
        if !self.taken.insert(edge) {
            return;
        }

        let edge = &self.function[edge];
        for (&phi, &input) in self.function.parameters(edge.to).iter().zip(&edge.arguments) {
            self.learn(phi, self.known(input));
        }

        if self.is_reached.insert(edge.to) {
            self.reached.push(edge.to);
        }
    }

    fn known(&self, value: Value) -> Knowledge {
        match self.function[value].op {
            Op::Constant(scalar) => Knowledge::Scalar(scalar),
            Op::Address(symbol) => Knowledge::Address(symbol),
            _ => self.knowledge[value],
        }
    }

    /// Takes in one more thing that a value can be.
    fn learn(&mut self, value: Value, possibility: Knowledge) {
        let old = self.knowledge[value];
        let agrees = old == Knowledge::Unseen || old == possibility;
        let new = if agrees { possibility } else { Knowledge::Varies };

        if new != old {
            self.knowledge[value] = new;
            self.changed.push(value);
        }
    }
}
