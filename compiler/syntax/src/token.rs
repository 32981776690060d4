//! The kinds of token, with the patterns from which logos generates the lexer's automaton.

use logos::Logos;
use strata_base::{Span, TokenRange};

use crate::ast::BinaryOperator::{self, *};

/// A token that was typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
    /// Rises at each line break.
    pub(crate) line: u32,
    pub(crate) starts_line: bool,
    /// The indentation of the token's line. It only guides error recovery.
    pub(crate) indent: u16,
    /// Whether the token is the subject of an error.
    pub(crate) reported: bool,
}

impl Token {
    pub fn text(self, source: &str) -> &str {
        &source[self.span.range()]
    }
}

/// What the parser reads: a typed token, an inserted `;`, or a stretch that recovery cut out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Terminal {
    pub kind: TokenKind,
    /// The typed tokens that it stands for.
    pub range: TokenRange,
}

impl Terminal {
    /// A terminal that nobody typed, just before the token at `index`.
    pub fn inserted(kind: TokenKind, index: u32) -> Terminal {
        Terminal { kind, range: TokenRange::new(index, index) }
    }

    pub fn is_inserted(self) -> bool {
        self.range.is_empty()
    }
}

/// Operators of one precedence share a kind, which keeps the parser's tables narrow.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t]+")]
#[logos(skip(r"//[^\r\n]*", allow_greedy = true))]
pub enum TokenKind {
    #[regex("[a-z][A-Za-z0-9_$]*|_[A-Za-z0-9_$]+")]
    LowerName,
    #[regex("[A-Z][A-Za-z0-9_$]*")]
    UpperName,
    #[token("_")]
    Wildcard,

    /// Any letters are taken in, so that `12px` is one bad number and not a number and a name.
    #[regex("[0-9][A-Za-z0-9_]*")]
    Integer,
    #[regex(r"[0-9][0-9_]*\.([0-9][0-9_]*)?([eE][+-]?[0-9]+)?F?")]
    Float,
    #[token("true")]
    #[token("false")]
    Bool,
    /// The automaton finds the opening quote, and the lexer looks for the closing one.
    #[token("'")]
    Char,
    #[token("\"")]
    String,

    #[token("break")]
    Break,
    #[token("continue")]
    Continue,
    #[token("else")]
    Else,
    #[token("enum")]
    Enum,
    #[token("extern")]
    Extern,
    #[token("fn")]
    Fn,
    #[token("for")]
    For,
    #[token("if")]
    If,
    #[token("let")]
    Let,
    #[token("match")]
    Match,
    #[token("mut")]
    Mut,
    #[token("return")]
    Return,
    #[token("struct")]
    Struct,
    #[token("while")]
    While,

    #[token("(")]
    OpenParen,
    #[token(")")]
    CloseParen,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token(",")]
    Comma,
    #[token(";")]
    Semicolon,
    #[token(":")]
    Colon,
    #[token("::")]
    DoubleColon,
    #[token(".")]
    Dot,
    #[token("->")]
    Arrow,
    #[token("=>")]
    FatArrow,

    #[token("=")]
    Assign,
    #[token("+=", |_| Add)]
    #[token("-=", |_| Subtract)]
    #[token("*=", |_| Multiply)]
    #[token("/=", |_| Divide)]
    #[token("%=", |_| Remainder)]
    CompoundAssign(BinaryOperator),

    #[token("||", |_| Or)]
    DoubleBar(BinaryOperator),
    #[token("&&", |_| And)]
    DoubleAmpersand(BinaryOperator),
    #[token("==", |_| Equal)]
    #[token("!=", |_| NotEqual)]
    #[token("<", |_| Less)]
    #[token("<=", |_| LessEqual)]
    #[token(">", |_| Greater)]
    #[token(">=", |_| GreaterEqual)]
    Comparison(BinaryOperator),
    #[token("|", |_| BitOr)]
    Bar(BinaryOperator),
    #[token("^", |_| BitXor)]
    Caret(BinaryOperator),
    #[token("&", |_| BitAnd)]
    Ampersand(BinaryOperator),
    #[token("<<", |_| ShiftLeft)]
    #[token(">>", |_| ShiftRight)]
    Shift(BinaryOperator),
    #[token("*", |_| Multiply)]
    #[token("/", |_| Divide)]
    #[token("%", |_| Remainder)]
    Multiplicative(BinaryOperator),
    #[token("+")]
    Plus,
    #[token("-")]
    Minus,
    #[token("!")]
    Bang,

    /// Never leaves the lexer, which notes it in the token that follows.
    #[regex(r"\r\n|\r|\n")]
    LineBreak,
    /// Text that makes no sense, and has been reported. No rule of the grammar takes it.
    Invalid,
    /// What recovery leaves in place of a statement that does not parse.
    Gap,
}

impl TokenKind {
    pub fn is_name(self) -> bool {
        matches!(self, Self::LowerName | Self::UpperName)
    }

    pub fn is_literal(self) -> bool {
        matches!(self, Self::Integer | Self::Float | Self::Bool | Self::Char | Self::String)
    }

    pub fn is_keyword(self) -> bool {
        use TokenKind::*;

        self.starts_item()
            || matches!(self, Break | Continue | Else | For | If | Match | Mut | Return | While)
    }

    pub(crate) fn starts_item(self) -> bool {
        matches!(self, Self::Fn | Self::Let | Self::Struct | Self::Enum | Self::Extern)
    }

    /// For an opening bracket, the bracket that closes it.
    pub(crate) fn closer(self) -> Option<TokenKind> {
        match self {
            Self::OpenParen => Some(Self::CloseParen),
            Self::OpenBracket => Some(Self::CloseBracket),
            Self::OpenBrace => Some(Self::CloseBrace),
            _ => None,
        }
    }

    pub(crate) fn opens(self) -> bool {
        self.closer().is_some()
    }

    pub(crate) fn closes(self) -> bool {
        matches!(self, Self::CloseParen | Self::CloseBracket | Self::CloseBrace)
    }

    /// How many more brackets are open after this token than before it.
    pub(crate) fn depth_change(self) -> i32 {
        i32::from(self.opens()) - i32::from(self.closes())
    }
}
