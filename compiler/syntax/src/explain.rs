//! Puts the parser's refusal of a token into words.
//!
//! The parser knows every terminal that could have come next, which is too much to tell. A set
//! that starts an expression, a pattern or a type is called by that name, and what would merely
//! continue the expression so far is left out.

use strata_base::{Diagnostic, Message, message};

use crate::items::ItemTokens;
use crate::parser::Rejection;
use crate::token::TokenKind::*;
use crate::token::{Terminal, Token, TokenKind};

/// The terminals that are worth naming, in the order in which to name them.
const PUNCTUATION: [&str; 13] =
    ["=", "=>", ",", ":", "->", "(", ")", "]", "{", "}", "::", "fn", "if"];

pub fn rejection(
    source: &str,
    item: &ItemTokens,
    terminals: &[Terminal],
    rejection: &Rejection,
) -> Diagnostic {
    let expected = Expected(&rejection.expected);
    let refused = terminals[rejection.position];
    let next = item.typed(refused);

    if rejection.position == 0 {
        return not_an_item(source, item.tokens[0]);
    }

    let previous = item.tokens[refused.range.start as usize - 1];
    let after = previous.text(source);

    if let Some(error) = next.and_then(|found| common_mistake(source, previous, found, expected)) {
        return error;
    }

    // What is missing at the end of a line is reported there, and not on the line after.
    let is_left_unfinished = |found: &Token| {
        found.starts_line && (found.kind.closes() || found.kind.is_keyword()) && !expected.has(";")
    };

    let Some(found) = next.filter(|found| !is_left_unfinished(found)) else {
        let headline =
            message!("syntax-missing", wanted: Phrase = expected.phrase(), after = after);
        return Diagnostic::error(previous.span, headline);
    };

    let text = found.text(source);
    let headline = message!("syntax-unexpected", wanted: Phrase = expected.phrase(), found = text);

    Diagnostic { hint: hint(found.kind, text, expected), ..Diagnostic::error(found.span, headline) }
}

fn not_an_item(source: &str, found: Token) -> Diagnostic {
    Diagnostic::error(found.span, message!("syntax-not-an-item", found = found.text(source)))
        .with_hint(message!("syntax-not-an-item-hint"))
}

/// Mistakes that deserve a sentence of their own.
fn common_mistake(
    source: &str,
    previous: Token,
    found: Token,
    expected: Expected,
) -> Option<Diagnostic> {
    let error = |headline| Diagnostic::error(found.span, headline);
    let text = found.text(source);

    Some(match found.kind {
        Comparison(_) if expected.follows_expression() => {
            error(message!("syntax-chained-comparison"))
                .with_hint(message!("syntax-chained-comparison-hint"))
        }
        Assign if expected.follows_expression() && expected.has("{") => {
            error(message!("syntax-assignment-as-condition")).with_fix(found.span, "==")
        }
        Mut if previous.kind == Let => error(message!("syntax-mutable-global"))
            .with_hint(message!("syntax-mutable-global-hint")),
        Struct | Enum | Extern if expected.has("let") => {
            error(message!("syntax-only-at-top-level", keyword = text))
        }
        Else if expected.has("let") => error(message!("syntax-else-without-if")),
        _ => return None,
    })
}

fn hint(found: TokenKind, text: &str, expected: Expected) -> Option<Message> {
    let wants_name = expected.has("lower") && !expected.has("if");

    match found {
        LowerName if expected.has("upper") => Some(message!("syntax-upper-case-hint")),
        FatArrow => Some(message!("syntax-arm-hint")),
        UpperName if wants_name => Some(message!("syntax-lower-case-hint")),
        _ if found.is_keyword() && wants_name => Some(message!("syntax-keyword-hint", word = text)),
        _ => None,
    }
}

/// Terminals, by their names in the grammar.
#[derive(Clone, Copy)]
struct Expected<'a>(&'a [std::string::String]);

impl Expected<'_> {
    fn has(self, terminal: &str) -> bool {
        self.0.iter().any(|name| name.trim_matches('"') == terminal)
    }

    fn follows_expression(self) -> bool {
        self.has("||")
    }

    fn phrase(self) -> Message {
        if self.has("let") {
            message!("syntax-a-statement")
        } else if self.has("match") {
            message!("syntax-an-expression")
        } else if self.has("integer") {
            message!("syntax-a-pattern")
        } else if self.has("upper") && self.has("(") {
            message!("syntax-a-type")
        } else if self.has("lower") {
            message!("syntax-a-name")
        } else if self.has("upper") {
            message!("syntax-an-upper-name")
        } else if self.has("string") {
            message!("syntax-a-string")
        } else {
            self.punctuation()
        }
    }

    fn punctuation(self) -> Message {
        let merely_continues = |terminal| match terminal {
            "(" => self.follows_expression() || self.has("::") && !self.has("["),
            "=" => self.follows_expression(),
            "}" => self.has(";"),
            "::" => self.0.len() > 1,
            "if" => self.has("=>"),
            _ => false,
        };

        let mut choices: Vec<Message> = PUNCTUATION
            .into_iter()
            .filter(|&terminal| self.has(terminal) && !merely_continues(terminal))
            .map(|terminal| message!("syntax-token", text = terminal))
            .chain(self.has(";").then(|| message!("syntax-a-separator")))
            .collect();

        let last = choices.pop().unwrap_or_else(|| message!("syntax-a-separator"));
        let list =
            |first, rest| message!("syntax-list", first: Phrase = first, rest: Phrase = rest);

        match choices.into_iter().reduce(list) {
            Some(others) => message!("syntax-either", others: Phrase = others, last: Phrase = last),
            None => last,
        }
    }
}
