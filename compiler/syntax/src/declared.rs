//! Reads what an item declares from its first few tokens, whether or not the item parses.

use strata_base::{Name, TokenRange, format_name};

use crate::ast::Declared;
use crate::builder::Builder;
use crate::token::Token;
use crate::token::TokenKind::*;

/// The tokens that name an item.
enum Heading {
    Nothing,
    Global(usize),
    Function { owner: Option<usize>, name: usize },
    Type(usize),
}

/// The item's key, before repeats are told apart.
pub fn key(source: &str, tokens: &[Token]) -> Name {
    let text = |index: usize| tokens[index].text(source);

    match heading(tokens) {
        Heading::Nothing => Name::new_static("?"),
        Heading::Global(name) => format_name!("let {}", text(name)),
        Heading::Type(name) => format_name!("type {}", text(name)),
        Heading::Function { owner: None, name } => text(name).into(),
        Heading::Function { owner: Some(owner), name } => {
            format_name!("{}::{}", text(owner), text(name))
        }
    }
}

pub fn names(tokens: &[Token], builder: &mut Builder) -> Declared {
    let mut ident = |index: usize| builder.ident(TokenRange::new(index as u32, index as u32 + 1));

    match heading(tokens) {
        Heading::Nothing => Declared::Nothing,
        Heading::Global(name) => Declared::Global { name: ident(name) },
        Heading::Function { owner, name } => {
            Declared::Function { owner: owner.map(&mut ident), name: ident(name) }
        }
        Heading::Type(name) => Declared::Type {
            name: ident(name),
            constructors: constructors(tokens, name + 1).map(ident).collect(),
        },
    }
}

fn heading(tokens: &[Token]) -> Heading {
    let kind = |index: usize| tokens.get(index).map(|token| token.kind);
    let first_line = || tokens.iter().take_while(|token| token.line == tokens[0].line);

    let keyword = first_line().find(|token| token.kind.starts_item()).map(|token| token.kind);
    let Some(name) = first_name(tokens) else { return Heading::Nothing };

    let function = || match (kind(name + 1), kind(name + 2)) {
        (Some(DoubleColon), Some(LowerName)) => {
            Heading::Function { owner: Some(name), name: name + 2 }
        }
        _ => Heading::Function { owner: None, name },
    };

    // With no keyword, the token after the name tells which was left out.
    match (keyword, kind(name + 1)) {
        (Some(Let), _) | (None, Some(Assign | Colon)) => Heading::Global(name),
        (Some(Struct | Enum), _) => Heading::Type(name),
        (Some(_), _) => function(),
        (None, _) if !first_line().any(|token| token.kind == OpenBrace) => Heading::Nothing,
        (None, Some(OpenBrace | OpenBracket)) if kind(name) == Some(UpperName) => {
            Heading::Type(name)
        }
        (None, _) => function(),
    }
}

/// The first name that is neither a type parameter nor a word in front of the real one.
fn first_name(tokens: &[Token]) -> Option<usize> {
    let mut in_type_parameters = false;

    for (index, token) in tokens.iter().enumerate() {
        let is_prefix = || {
            let next = tokens.get(index + 1).map(|next| next.kind);
            index == 0 && next.is_some_and(|next| next.is_name() || next.starts_item())
        };

        match token.kind {
            OpenBracket => in_type_parameters = true,
            CloseBracket => in_type_parameters = false,
            UpperName if in_type_parameters => {}
            LowerName | UpperName if !is_prefix() => return Some(index),
            OpenParen | OpenBrace | Assign | Colon => return None,
            _ => {}
        }
    }

    None
}

/// The upper-case names that stand where a variant would start.
fn constructors(tokens: &[Token], from: usize) -> impl Iterator<Item = usize> {
    let mut in_payload = false;

    (from..tokens.len()).filter(move |&index| {
        let (previous, token) = (tokens[index - 1].kind, tokens[index]);

        in_payload = match previous {
            _ if token.starts_line => false,
            OpenParen | OpenBracket | Colon => true,
            CloseParen | Semicolon | OpenBrace => false,
            _ => in_payload,
        };

        token.kind == UpperName && !in_payload && previous != Arrow
    })
}
