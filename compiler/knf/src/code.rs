//! K-normal form: code as flat lists of bindings, in which every operand is a name or a constant.
//!
//! Closure conversion keeps this form. It only trades a few operations and atoms for others, which
//! are marked below as coming before it or after it.

use cranelift_entity::PrimaryMap;
use serde::{Deserialize, Serialize};
use strata_base::arithmetic::{Conversion, Scalar, UnaryOp};
use strata_base::{Name, NodeId, Origin};
use strata_hir::{Builtin, Label, Operator, Test, Type, VariableId};

/// One instance of a top-level function. Node and variable ids are unique across all of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Code {
    /// The item that origins are counted in.
    pub item: Name,
    /// The instance itself. After closure conversion, its local functions and adapters follow.
    pub functions: Vec<Function>,
    pub variables: Variables,
    pub(crate) nodes: NodeCounter,
}

pub type Variables = PrimaryMap<VariableId, Variable>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Node {
    pub id: NodeId,
    pub origin: Origin,
}

impl Node {
    /// The origin of what the next layer makes from this node.
    pub fn lowered(self) -> Origin {
        self.origin.lowered_from(self.id)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct NodeCounter(NodeId);

impl NodeCounter {
    pub fn next(&mut self, origin: Origin) -> Node {
        self.0 += 1;

        Node { id: self.0 - 1, origin }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Function {
    pub name: Name,
    pub node: Node,
    pub parameters: Vec<VariableId>,
    /// If there are any, the first parameter is the closure that holds them.
    pub captures: Vec<VariableId>,
    pub result: Type,
    pub body: Block,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variable {
    pub name: Name,
    pub ty: Type,
    pub node: Node,
    pub kind: VariableKind,
    pub is_mutable: bool,
    /// How many local functions its declaration lies in.
    pub depth: u32,
    /// If it holds a pointer to a box in place of its value, a name that only its boxes have.
    pub box_name: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum VariableKind {
    /// It goes out of scope before the token `scope_end`.
    Source { scope_end: u32 },
    /// Made by desugaring.
    Hidden,
    /// Names an intermediate result, and is used once.
    Temporary,
}

impl Variable {
    pub(crate) fn temporary(name: Name, ty: Type, node: Node) -> Variable {
        let kind = VariableKind::Temporary;

        Variable { name, ty, node, kind, is_mutable: false, depth: 0, box_name: None }
    }
}

/// Bindings that run in order. The last one binds no variable, and gives the block its value.
pub type Block = Vec<Binding>;

/// `let variable = operation(operands)`, or the operation alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Binding {
    pub node: Node,
    pub variable: Option<VariableId>,
    /// The type of the operation's result.
    pub ty: Type,
    pub operation: Operation,
    pub operands: Vec<Operand>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Operand {
    pub node: Node,
    pub ty: Type,
    pub atom: Atom,
}

impl Operand {
    pub fn variable(&self) -> Option<VariableId> {
        match self.atom {
            Atom::Variable(variable) => Some(variable),
            _ => None,
        }
    }
}

/// A value that takes no work to get.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Atom {
    Unit,
    Scalar(Scalar),
    String(Name),
    Variable(VariableId),
    /// Before closure conversion: a top-level function as a value.
    Function(Name),
    /// After it: the closure that holds this adapter's address and nothing else.
    StaticClosure(Name),
}

/// Each case lists its operands in brackets. One with a namesake in HIR means what that does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operation {
    /// `[value]`
    Atom,
    Global(Name),
    /// `[mutable variable]`: its value at this moment.
    Read,
    /// `[mutable variable, value]`
    Write,

    /// `[operand]`
    Unary(UnaryOp),
    /// `[left, right]`
    Binary(Operator),
    /// `[operand]`
    Convert(Option<Conversion>),
    /// `[arguments]`
    Builtin(Builtin),
    /// `[arguments]`, to a function that is known by name.
    Call(Name),
    /// `[function value, arguments]`
    Apply,

    /// `[fields]`: a tuple or struct.
    Record,
    /// `[payload]`
    Variant(u32),
    /// Each element is a block that is stored as soon as it has run, so few values are ever live.
    Array(Vec<Block>),
    /// `[tuple or struct]`
    Field(u32),
    /// `[struct, value]`
    SetField(u32),
    /// `[enum value]`
    Payload {
        variant: u32,
        index: u32,
    },
    /// `[array or string, index]`
    Index,
    /// `[array, index, value]`
    SetIndex,

    /// Before closure conversion: a local function, which may mention the variable it is bound to.
    Function(Box<Function>),
    /// After it, `[captured variables]`: a fresh closure of this function.
    Closure(Name),
    /// After it, `[the function's own closure]`: the captured variable with this index.
    Capture(u32),
    /// After it, `[value]`: a fresh box for the variable that is being bound.
    NewBox,
    /// After it, `[boxed variable]`
    ReadBox,
    /// After it, `[boxed variable, value]`
    WriteBox,

    If {
        branches: Vec<Branch>,
        otherwise: Option<Block>,
    },
    /// `[subject]`
    Switch {
        cases: Vec<Case>,
        default: Option<Block>,
    },
    Joins {
        entry: Block,
        joins: Vec<Join>,
    },
    /// `[arguments]`
    Jump(Label),
    Loop {
        body: Block,
        step: Option<Block>,
    },
    Break,
    Continue,
    /// `[value]`
    Return,
}

/// The condition is a block because it runs only if those before it have failed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Branch {
    pub condition: Block,
    pub body: Block,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case {
    pub test: Test,
    pub body: Block,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Join {
    pub label: Label,
    pub parameters: Vec<VariableId>,
    pub body: Block,
}

impl Operation {
    /// Whether it picks one of several blocks to give its value.
    pub fn is_choice(&self) -> bool {
        matches!(self, Operation::If { .. } | Operation::Switch { .. } | Operation::Joins { .. })
    }

    /// The blocks directly inside it, in the order of the text, apart from a local function's body.
    pub fn blocks(&self) -> Vec<&Block> {
        match self {
            Operation::Array(elements) => elements.iter().collect(),
            Operation::If { branches, otherwise } => {
                branches.iter().flat_map(|it| [&it.condition, &it.body]).chain(otherwise).collect()
            }
            Operation::Switch { cases, default } => {
                cases.iter().map(|case| &case.body).chain(default).collect()
            }
            Operation::Joins { entry, joins } => {
                std::iter::once(entry).chain(joins.iter().map(|join| &join.body)).collect()
            }
            Operation::Loop { body, step } => std::iter::once(body).chain(step).collect(),
            _ => Vec::new(),
        }
    }

    /// The same [`blocks`](Self::blocks), to be changed.
    pub(crate) fn blocks_mut(&mut self) -> Vec<&mut Block> {
        match self {
            Operation::Array(elements) => elements.iter_mut().collect(),
            Operation::If { branches, otherwise } => branches
                .iter_mut()
                .flat_map(|branch| [&mut branch.condition, &mut branch.body])
                .chain(otherwise)
                .collect(),
            Operation::Switch { cases, default } => {
                cases.iter_mut().map(|case| &mut case.body).chain(default).collect()
            }
            Operation::Joins { entry, joins } => {
                std::iter::once(entry).chain(joins.iter_mut().map(|join| &mut join.body)).collect()
            }
            Operation::Loop { body, step } => std::iter::once(body).chain(step).collect(),
            _ => Vec::new(),
        }
    }
}
