//! The abstract syntax tree: what was written, with no name resolved and no type known.
//!
//! Each top-level [`Item`] stands alone. It owns its nodes, numbers them from 0 and counts token
//! ranges from its own first token, so it is the same value wherever in a file it stands.
//!
//! Whatever can be long is a list: statements, arms, `else if` branches and chains of operators.
//! What does nest is at most [`MAX_NESTING`] deep, so a walk over the tree may recurse.
//!
//! An `Error` node stands for text that has already been reported. Later layers accept it
//! anywhere and say nothing more about it.

use std::ops::Index;

use cranelift_entity::PrimaryMap;
use strata_base::{Name, NodeId, TokenRange, id, keywords};

/// The most expressions, patterns and types that may lie one inside another.
pub const MAX_NESTING: u32 = 100;

id!(pub struct ExprId = "expr");
id!(pub struct PatternId = "pattern");
id!(pub struct TypeId = "type");

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// Unique in the file and unchanged by edits to other items: `fib`, `Point::norm`, `init`,
    /// `let limit`, `type Point`. A repeat gets a suffix, as in `init#2`.
    pub key: Name,
    pub id: NodeId,
    pub range: TokenRange,
    pub kind: ItemKind,
    pub tree: Tree,
    /// Whether a syntax error was reported in this item.
    pub has_errors: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ItemKind {
    /// `let name: annotation = value`
    Global {
        name: Ident,
        annotation: Option<TypeId>,
        value: ExprId,
    },
    /// `fn main { … }`
    Main {
        body: ExprId,
    },
    /// `fn init { … }`
    Init {
        body: ExprId,
    },
    /// `fn[T] name(…) { … }`, or the method `fn Owner::name(…) { … }`.
    Function {
        owner: Option<Ident>,
        type_parameters: Vec<Ident>,
        function: Function,
    },
    /// `extern "C" fn name(…) = "symbol"`. The symbol's `name` is the text between the quotes.
    Extern {
        name: Ident,
        signature: Signature,
        symbol: Ident,
    },
    Struct {
        name: Ident,
        type_parameters: Vec<Ident>,
        fields: Vec<Field>,
    },
    Enum {
        name: Ident,
        type_parameters: Vec<Ident>,
        variants: Vec<Variant>,
    },
    /// An item of which only names could be read. Any use of them is to be accepted in silence.
    Broken(Declared),
}

/// What a broken item seems to declare.
#[derive(Clone, Debug, PartialEq)]
pub enum Declared {
    Nothing,
    Global { name: Ident },
    Function { owner: Option<Ident>, name: Ident },
    Type { name: Ident, constructors: Vec<Ident> },
}

/// The nodes of one item. Index it with an [`ExprId`], a [`PatternId`] or a [`TypeId`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tree {
    pub exprs: PrimaryMap<ExprId, Node<Expr>>,
    pub patterns: PrimaryMap<PatternId, Node<Pattern>>,
    pub types: PrimaryMap<TypeId, Node<Type>>,
    /// Every `id` in the item, of whatever sort of node, is distinct and below this.
    pub node_count: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node<Kind> {
    pub id: NodeId,
    pub range: TokenRange,
    pub kind: Kind,
}

/// One occurrence of a name.
#[derive(Clone, Debug, PartialEq)]
pub struct Ident {
    pub id: NodeId,
    pub range: TokenRange,
    pub name: Name,
}

/// A named function, at the top level or inside a block.
#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub name: Ident,
    pub signature: Signature,
    /// A block, or an error.
    pub body: ExprId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    pub parameters: Vec<Parameter>,
    pub result: Option<TypeId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    /// The wildcard has the name `_`, which no expression can mention.
    pub name: Ident,
    pub annotation: Option<TypeId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub mutable: bool,
    pub name: Ident,
    pub annotation: TypeId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    pub name: Ident,
    pub payload: Vec<TypeId>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// `Int`, `Array[T]`
    Named {
        name: Ident,
        arguments: Vec<TypeId>,
    },
    /// `()`, which is `Unit`, or two or more parts. `(T)` is parsed as `T`.
    Tuple(Vec<TypeId>),
    Function {
        parameters: Vec<TypeId>,
        result: TypeId,
    },
}

pub type Statement = Node<StatementKind>;

#[derive(Clone, Debug, PartialEq)]
pub enum StatementKind {
    /// A bare upper-case name in the pattern is a [`Pattern::Binding`]. It may be refutable.
    Let {
        pattern: PatternId,
        annotation: Option<TypeId>,
        value: ExprId,
    },
    LetMut {
        name: Ident,
        annotation: Option<TypeId>,
        value: ExprId,
    },
    Function(Box<Function>),
    While {
        condition: ExprId,
        body: ExprId,
    },
    /// `for start; condition; steps { body }`
    For {
        start: Vec<Step>,
        condition: Option<ExprId>,
        steps: Vec<Step>,
        body: ExprId,
    },
    Expr(ExprId),
}

/// `name = value` in the header of a `for`. Only the last part of the header may use `op=`.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub id: NodeId,
    pub range: TokenRange,
    pub name: Ident,
    pub operator: Option<BinaryOperator>,
    pub value: ExprId,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Literal(Literal),
    /// A variable, a function or a constructor.
    Name(Name),
    /// `Shape::Circle`, `Point::new`, `Array::make`
    Qualified {
        owner: Ident,
        name: Ident,
    },
    /// `(e)`. It is kept because `(e.f)(x)` calls a field where `e.f(x)` calls a method.
    Parenthesised(ExprId),
    /// `()`, which is the unit value, or two or more parts.
    Tuple(Vec<ExprId>),
    Array(Vec<ExprId>),
    /// `Point::{ x: 1, y }`
    Struct {
        name: Ident,
        fields: Vec<FieldValue>,
    },
    Unary {
        operator: UnaryOperator,
        operand: ExprId,
    },
    /// Operators of one precedence level, applied left to right. A comparison has one link.
    Chain {
        first: ExprId,
        links: Vec<Link>,
    },
    Call {
        callee: ExprId,
        arguments: Vec<ExprId>,
    },
    MethodCall {
        receiver: ExprId,
        method: Ident,
        arguments: Vec<ExprId>,
    },
    Index {
        array: ExprId,
        index: ExprId,
    },
    Field {
        record: ExprId,
        field: Ident,
    },
    /// If the last statement is an expression, with or without `;`, that is the block's value.
    Block(Vec<Statement>),
    /// `if a { … } else if b { … } else { … }`
    If {
        branches: Vec<Branch>,
        otherwise: Option<ExprId>,
    },
    Match {
        scrutinee: ExprId,
        arms: Vec<Arm>,
    },
    /// `target = value` or `target op= value`. The target is a `Name`, `Index`, `Field` or `Error`.
    /// This and the three jumps below stand only as a statement or as the body of an arm.
    Assign {
        target: ExprId,
        operator: Option<BinaryOperator>,
        value: ExprId,
    },
    Return(Option<ExprId>),
    Break,
    Continue,
    /// As a statement it may have been a `let`: in an item that `has_errors`, an unknown name is
    /// no news.
    Error,
}

/// One operator of a chain and its right operand. As a node it stands for the result so far, so
/// its range starts where the chain does.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub id: NodeId,
    pub range: TokenRange,
    pub operator: BinaryOperator,
    pub operator_range: TokenRange,
    pub operand: ExprId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FieldValue {
    pub name: Ident,
    /// For the short form `{ x }`, the expression `x`.
    pub value: ExprId,
}

/// `if condition { body }`
#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    pub id: NodeId,
    pub range: TokenRange,
    pub condition: ExprId,
    pub body: ExprId,
}

/// `pattern if guard => body`
#[derive(Clone, Debug, PartialEq)]
pub struct Arm {
    pub id: NodeId,
    pub range: TokenRange,
    pub pattern: PatternId,
    pub guard: Option<ExprId>,
    pub body: ExprId,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Pattern {
    Wildcard,
    Binding(Name),
    /// An integer with its sign applied, a Bool, a Char or a String.
    Literal(Literal),
    /// `()` or two or more parts. `(p)` is parsed as `p`.
    Tuple(Vec<PatternId>),
    /// `Leaf`, `Tree::Node(left, right)`
    Constructor {
        owner: Option<Ident>,
        name: Ident,
        arguments: Vec<PatternId>,
    },
}

/// In an expression a sign is an operator, except in the most negative `Int` and `Int64`.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Bool(bool),
    Int(i32),
    Int64(i64),
    UInt(u32),
    UInt64(u64),
    Float(f32),
    Double(f64),
    Char(char),
    String(Name),
}

keywords! {
    pub enum UnaryOperator {
        Negate = "-",
        Not = "!",
    }
}

keywords! {
    pub enum BinaryOperator {
        Or = "||",
        And = "&&",
        Equal = "==",
        NotEqual = "!=",
        Less = "<",
        LessEqual = "<=",
        Greater = ">",
        GreaterEqual = ">=",
        BitOr = "|",
        BitXor = "^",
        BitAnd = "&",
        ShiftLeft = "<<",
        ShiftRight = ">>",
        Add = "+",
        Subtract = "-",
        Multiply = "*",
        Divide = "/",
        Remainder = "%",
    }
}

macro_rules! index_tree {
    ($($arena:ident: $id:ty => $kind:ty),*) => {$(
        impl Index<$id> for Tree {
            type Output = Node<$kind>;

            fn index(&self, id: $id) -> &Node<$kind> {
                &self.$arena[id]
            }
        }
    )*};
}

index_tree!(exprs: ExprId => Expr, patterns: PatternId => Pattern, types: TypeId => Type);
