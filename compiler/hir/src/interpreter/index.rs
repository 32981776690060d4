//! What the interpreter looks up in a function, found once before the run.

use strata_base::{HashMap, IndexSet};

use crate::{ExprId, ExprKind, Function, Join, Label, VariableId};

/// A top-level function, by its place in the program, or a local function inside it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Code {
    pub owner: usize,
    pub local: Option<ExprId>,
}

#[derive(Default)]
pub struct Index {
    pub joins: HashMap<Label, Join>,
    /// For each local function, the variables that its body mentions. Those that are in scope
    /// where it is defined are what it captures.
    pub mentions: HashMap<ExprId, Vec<VariableId>>,
}

impl Index {
    pub fn of(function: &Function) -> Index {
        let mut index = Index::default();

        for (id, expression) in &function.expressions {
            match &expression.kind {
                ExprKind::Joins { joins, .. } => {
                    index.joins.extend(joins.iter().map(|join| (join.label, join.clone())));
                }
                ExprKind::LocalFunction { body, .. } => {
                    index.mentions.insert(id, variables_in(function, *body));
                }
                _ => {}
            }
        }
        index
    }
}

fn variables_in(function: &Function, root: ExprId) -> Vec<VariableId> {
    let mut variables = IndexSet::default();
    let mut pending = vec![root];

    while let Some(id) = pending.pop() {
        let kind = &function[id].kind;

        if let ExprKind::Variable(variable) | ExprKind::Assign { variable, .. } = kind {
            variables.insert(*variable);
        }
        pending.extend(operands(kind));
        pending.extend(bodies(kind));
    }
    variables.into_iter().collect()
}

/// The children that are always evaluated, in order, before the node itself acts.
pub fn operands(kind: &ExprKind) -> impl DoubleEndedIterator<Item = ExprId> + '_ {
    use ExprKind::*;

    let (first, rest): ([Option<&ExprId>; 3], &[ExprId]) = match kind {
        Unary { operand, .. } | Convert { operand, .. } => ([Some(operand), None, None], &[]),
        Field { object, .. } | Payload { object, .. } => ([Some(object), None, None], &[]),
        Let { value, .. } | Assign { value, .. } | Return(value) => {
            ([Some(value), None, None], &[])
        }
        Switch { subject, .. } => ([Some(subject), None, None], &[]),
        Binary { left, right, .. } => ([Some(left), Some(right), None], &[]),
        Index { object, index } => ([Some(object), Some(index), None], &[]),
        SetField { object, value, .. } => ([Some(object), Some(value), None], &[]),
        SetIndex { object, index, value } => ([Some(object), Some(index), Some(value)], &[]),
        Call { callee, arguments } => ([Some(callee), None, None], arguments),
        Builtin { arguments, .. } | Jump { arguments, .. } => ([None; 3], arguments),
        Tuple(parts) | Array(parts) | Struct(parts) | Variant { payload: parts, .. } => {
            ([None; 3], parts)
        }
        _ => ([None; 3], &[]),
    };

    first.into_iter().flatten().chain(rest).copied()
}

/// The other children, which the node runs as it sees fit.
fn bodies(kind: &ExprKind) -> Vec<ExprId> {
    use ExprKind::*;

    match kind {
        LocalFunction { body, .. } => vec![*body],
        Block { statements, result } => statements.iter().chain(result).copied().collect(),
        If { branches, otherwise } => {
            branches.iter().flat_map(|it| [it.condition, it.body]).chain(*otherwise).collect()
        }
        Loop { body, step } => step.iter().chain([body]).copied().collect(),
        Switch { cases, default, .. } => {
            cases.iter().map(|case| case.body).chain(*default).collect()
        }
        Joins { entry, joins } => joins.iter().map(|join| join.body).chain([*entry]).collect(),
        _ => Vec::new(),
    }
}
