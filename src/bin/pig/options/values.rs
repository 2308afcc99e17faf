//! How the value of each option is read, and what the help and the completions offer for it.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::play::numbers::{Limit, NumberError};
use crate::play::settings_table::Thrower;
use crate::play::{Pace, RuleSet, VariantName};

pub const POINTS: Limit = Limit::new("A score or turn total", 0, 1_000_000);
pub const SEAT: Limit = Limit::new("The seat", 1, 2);
pub const GAMES: Limit = Limit::new("The number of games", 1, 100_000_000);

pub fn number(limit: Limit) -> impl Fn(&str) -> Result<u32, NumberError> + Clone {
    move |typed| limit.parse(typed)
}

pub fn rule_set() -> impl TypedValueParser<Value = RuleSet> {
    one_of(&RuleSet::ALL, RuleSet::name, RuleSet::about)
}

pub fn variant() -> impl TypedValueParser<Value = VariantName> {
    one_of(&VariantName::ALL, VariantName::name, VariantName::about)
}

pub fn dice() -> impl TypedValueParser<Value = Thrower> {
    one_of(&Thrower::ALL, Thrower::name, Thrower::about)
}

pub fn pace() -> impl TypedValueParser<Value = Pace> {
    one_of(&Pace::ALL, Pace::name, Pace::about)
}

/// Reads one of `choices` by its name. This keeps clap's derive macros out of the settings.
fn one_of<T: Copy + Default + Send + Sync>(
    choices: &'static [T],
    name: fn(T) -> &'static str,
    help: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let mut values = Vec::new();
    for &choice in choices {
        values.push(PossibleValue::new(name(choice)).help(help(choice)));
    }
    PossibleValuesParser::new(values).map(move |typed| {
        let is_typed = |choice: &T| name(*choice).eq_ignore_ascii_case(&typed);
        choices.iter().copied().find(is_typed).unwrap_or_default()
    })
}

/// Reads a bot with this function. The completions offer the usual ones, but it may take more.
#[derive(Clone)]
pub struct BotParser<P>(pub P);

impl<P: TypedValueParser> TypedValueParser for BotParser<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<P::Value, clap::Error> {
        self.0.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let names = ["easy", "medium", "hard", "perfect", "hold-at-25"];
        Some(Box::new(names.into_iter().map(PossibleValue::new)))
    }
}
