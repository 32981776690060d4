//! Sentences as data. The `wording` crate turns them into text, and only for display.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// A key of the message catalogue and the values for its placeholders.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub key: Cow<'static, str>,
    pub arguments: Vec<(Cow<'static, str>, Argument)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Argument {
    /// Code or a name, which reads the same in every language.
    Text(String),
    /// A number that can choose between singular and plural.
    Count(u64),
    /// A phrase from the catalogue.
    Phrase(Message),
}

/// Builds a [`Message`]. A value is anything that prints, unless it is marked as a count or a phrase:
///
/// `message!("wrong-arity", name = callee, wanted: Count = 2, kind: Phrase = message!("method"))`
#[macro_export]
macro_rules! message {
    (@argument [] $value:expr) => { $crate::Argument::Text($value.to_string()) };
    (@argument [Count] $value:expr) => { $crate::Argument::Count($value as u64) };
    (@argument [Phrase] $value:expr) => { $crate::Argument::Phrase($value) };
    ($key:literal $(, $name:ident $(: $kind:ident)? = $value:expr)* $(,)?) => {
        $crate::Message {
            key: $key.into(),
            arguments: vec![
                $((stringify!($name).into(), $crate::message!(@argument [$($kind)?] $value))),*
            ],
        }
    };
}
