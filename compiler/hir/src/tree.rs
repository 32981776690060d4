//! The HIR: a tree with every name resolved, a type on every node and no sugar.
//!
//! Operands are evaluated from left to right, in the order in which a node lists them. Scopes are
//! lexical, each variable is bound in one place, and each node has one parent.
//!
//! A walk may recurse into any child but one: the left operand of a [`Binary`](ExprKind::Binary),
//! where a long sum keeps its terms. [`Function::chain`] lists those.
//!
//! `return`, `break`, `continue` and a jump give no value, so each has whatever type its place
//! calls for. One can stand anywhere, even as an operand, and code may follow it.

use std::ops::Index;
use std::sync::Arc;

use cranelift_entity::PrimaryMap;
use serde::{Deserialize, Serialize};
use strata_base::arithmetic::{BinaryOp, Comparison, Conversion, Scalar, UnaryOp};
use strata_base::{IndexMap, Name, NodeId, Origin, id, keywords};

use crate::{Type, TypeDefinitions};

/// A program with no errors.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    pub types: TypeDefinitions,
    /// In source order. An `extern` has no entry: each use of one became the operation it names.
    pub functions: IndexMap<Name, Arc<Function>>,
    /// What runs, in order: initialisers and `init` blocks, and then `main` if there is one.
    pub start_up: Vec<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FunctionKind {
    /// A function or method.
    Ordinary,
    /// Returns the value of the top-level `let` that has its name. Only start-up calls it.
    Global,
    Init,
    Main,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Function {
    /// Unique in the program. It is also the key of the item that origins are counted in.
    pub name: Name,
    pub kind: FunctionKind,
    pub origin: Origin,
    pub type_parameters: Vec<Name>,
    pub parameters: Vec<VariableId>,
    pub result: Type,
    pub body: ExprId,
    /// These two hold what local functions use as well.
    pub variables: PrimaryMap<VariableId, Variable>,
    pub expressions: PrimaryMap<ExprId, Expr>,
}

id!(
    /// Its number is the expression's [`NodeId`].
    pub struct ExprId = "e"
);
id!(pub struct VariableId = "x");
id!(
    /// Names a [`Join`], uniquely in its function.
    pub struct Label = "case"
);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variable {
    /// As the source spells it, so several variables may have the same.
    pub name: Name,
    pub ty: Type,
    /// A mutable variable is shared with the local functions that capture it.
    pub is_mutable: bool,
    /// Made by desugaring, so a debugger does not show it.
    pub is_temporary: bool,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExprKind {
    Unit,
    /// A Bool, Char or number.
    Scalar(Scalar),
    String(Name),
    Variable(VariableId),
    /// Reads a top-level `let`, which never changes once it is initialised.
    Global(Name),
    /// A top-level function as a value. As the callee of a `Call`, it makes that a direct call.
    Function {
        name: Name,
        type_arguments: Vec<Type>,
    },

    Unary {
        operator: UnaryOp,
        operand: ExprId,
    },
    /// Never recurse into `left`: see [`Function::chain`].
    Binary {
        operator: Operator,
        left: ExprId,
        right: ExprId,
    },
    /// To the node's type. With no conversion the bits stay as they are, as from Int to UInt.
    Convert {
        conversion: Option<Conversion>,
        operand: ExprId,
    },
    Call {
        callee: ExprId,
        arguments: Vec<ExprId>,
    },
    /// A built-in is always called: one that is used as a value is wrapped in a local function.
    Builtin {
        builtin: Builtin,
        arguments: Vec<ExprId>,
    },

    Tuple(Vec<ExprId>),
    Array(Vec<ExprId>),
    /// The fields are in the order of the definition, which the node's type names.
    Struct(Vec<ExprId>),
    /// Like a built-in, a constructor with a payload is always called.
    Variant {
        variant: u32,
        payload: Vec<ExprId>,
    },
    /// Of a tuple or struct.
    Field {
        object: ExprId,
        index: u32,
    },
    /// One field of an enum value that is known to be this variant.
    Payload {
        object: ExprId,
        variant: u32,
        index: u32,
    },
    /// Of an array or string. It traps if the index is out of range.
    Index {
        object: ExprId,
        index: ExprId,
    },

    /// Only as a statement of a block, for the rest of which the variable is in scope.
    Let {
        variable: VariableId,
        value: ExprId,
    },
    /// Like `Let`, but the variable is also in scope in the body. `return` there leaves the body.
    LocalFunction {
        variable: VariableId,
        parameters: Vec<VariableId>,
        body: ExprId,
    },
    Assign {
        variable: VariableId,
        value: ExprId,
    },
    /// Of a struct.
    SetField {
        object: ExprId,
        index: u32,
        value: ExprId,
    },
    /// Of an array. The index is checked after `value` has been evaluated.
    SetIndex {
        object: ExprId,
        index: ExprId,
        value: ExprId,
    },

    /// Statements are Unit, and so is a block with no result.
    Block {
        statements: Vec<ExprId>,
        result: Option<ExprId>,
    },
    /// Takes the first branch whose condition holds. With no `otherwise` it is Unit.
    If {
        branches: Vec<Branch>,
        otherwise: Option<ExprId>,
    },
    /// Runs `body` and then `step` until a `break`. `continue` goes to `step`, which has neither.
    Loop {
        body: ExprId,
        step: Option<ExprId>,
    },
    Break,
    Continue,
    Return(ExprId),

    /// One test of a decision tree, on an enum, integer or Char. The cases differ from each other,
    /// and there is a default unless they cover every variant.
    Switch {
        subject: ExprId,
        cases: Vec<Case>,
        default: Option<ExprId>,
    },
    /// A decision tree with the parts that it shares, or that would nest too deeply in place.
    /// Its value is that of `entry`, or of the join that is jumped to last.
    Joins {
        entry: ExprId,
        joins: Vec<Join>,
    },
    /// To a later join of the nearest `Joins`. It is the last thing that its entry or join does.
    Jump {
        label: Label,
        arguments: Vec<ExprId>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operator {
    /// Integer division and remainder trap if the divisor is zero.
    Arithmetic(BinaryOp),
    /// Of two Bools, Chars or numbers.
    Compare(Comparison),
    /// Of two strings.
    Concatenate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Branch {
    pub condition: ExprId,
    pub body: ExprId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case {
    pub test: Test,
    pub body: ExprId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Test {
    Variant(u32),
    Scalar(Scalar),
}

/// Code that is reached by jumps. It sees its parameters and what is in scope at its `Joins`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Join {
    pub label: Label,
    pub parameters: Vec<VariableId>,
    pub body: ExprId,
}

keywords! {
    /// The built-in operations that are more than machine arithmetic.
    pub enum Builtin {
        ReadInt = "read_int",
        ReadChar = "read_char",
        /// Of a number, Bool, Char or String, as its argument's type says. A Float prints as the
        /// Double of the same value.
        Print = "print",
        /// `Print` and then `PrintEndline`.
        PrintLine = "println",
        PrintEndline = "print_endline",
        /// One raw byte, from an Int.
        PrintChar = "print_char",
        /// Of a number, Bool or Char, as its argument's type says.
        ToString = "to_string",
        /// Gives 0 for a NaN or a value out of range.
        IntOfFloat = "int_of_float",
        Floor = "floor",
        Sin = "sin",
        Cos = "cos",
        Tan = "tan",
        Atan = "atan",
        Pow = "pow",
        StringLength = "String::length",
        StringEqual = "String::equal",
        /// From a length and a value. It traps if the length is negative.
        ArrayMake = "Array::make",
        ArrayLength = "Array::length",
        ArrayPush = "Array::push",
    }
}

/// One `Binary` node of a chain. Its left operand is all that comes before it.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub node: ExprId,
    pub operator: Operator,
    pub right: ExprId,
}

impl Function {
    /// The node that stands for the function as a whole. No expression has its number.
    pub fn node(&self) -> NodeId {
        self.expressions.len() as NodeId
    }

    /// Reads `a + b - c` as `a`, which is not `Binary`, and then `+ b` and `- c`.
    pub fn chain(&self, mut node: ExprId) -> (ExprId, Vec<Link>) {
        let mut links = Vec::new();

        while let ExprKind::Binary { operator, left, right } = self[node].kind {
            links.push(Link { node, operator, right });
            node = left;
        }

        links.reverse();
        (node, links)
    }
}

/// The name of a function or global as a reader knows it: the global `let limit` is `limit`.
pub fn source_name(name: &str) -> &str {
    name.strip_prefix("let ").unwrap_or(name)
}

impl Index<ExprId> for Function {
    type Output = Expr;

    fn index(&self, id: ExprId) -> &Expr {
        &self.expressions[id]
    }
}

impl Index<VariableId> for Function {
    type Output = Variable;

    fn index(&self, id: VariableId) -> &Variable {
        &self.variables[id]
    }
}
