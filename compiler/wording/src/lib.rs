//! The message catalogue, which turns reasons and diagnostics into sentences.
//!
//! The sentences are in `messages/`, in [Fluent](https://projectfluent.org) syntax. Code stands
//! between backticks in them.

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};
use strata_base::{Argument, Message};

const ENGLISH: &str = include_str!(concat!(env!("OUT_DIR"), "/en.ftl"));

thread_local! {
    static CATALOGUE: FluentBundle<FluentResource> = load(ENGLISH);
}

/// The sentence for a message.
///
/// # Panics
///
/// If the catalogue lacks the key or the message lacks an argument. A test rules both out.
pub fn word(message: &Message) -> String {
    let mut arguments = FluentArgs::new();

    for (name, argument) in &message.arguments {
        match argument {
            Argument::Text(text) => arguments.set(name.as_ref(), text.as_str()),
            Argument::Count(count) => arguments.set(name.as_ref(), *count),
            Argument::Phrase(phrase) => arguments.set(name.as_ref(), word(phrase)),
        }
    }

    CATALOGUE.with(|catalogue| {
        let key = &message.key;
        let pattern = catalogue.get_message(key).and_then(|entry| entry.value());
        let pattern = pattern.unwrap_or_else(|| panic!("the catalogue has no message `{key}`"));

        let mut errors = Vec::new();
        let sentence = catalogue.format_pattern(pattern, Some(&arguments), &mut errors);
        assert!(errors.is_empty(), "cannot word `{key}`: {errors:?}");

        sentence.into_owned()
    })
}

fn load(text: &str) -> FluentBundle<FluentResource> {
    let resource = FluentResource::try_new(text.to_owned())
        .unwrap_or_else(|(_, errors)| panic!("the catalogue does not parse: {errors:?}"));

    let mut bundle = FluentBundle::new(vec!["en".parse().expect("a language tag")]);
    // Direction marks around arguments would end up in terminals and in copied code.
    bundle.set_use_isolating(false);
    bundle.add_resource(resource).expect("message keys are unique");

    bundle
}
