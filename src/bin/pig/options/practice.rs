//! The options of `practice`, on this machine and for a server's visitors.

use clap::Args;

use super::RuleOptions;
use super::values::number;
use crate::play::{RuleChoices, SettingsError, numbers};
use crate::practice::{QUESTIONS, RoundOptions};

/// Those that a visitor has too.
#[derive(Debug, Args)]
#[command(allow_negative_numbers = true)]
// These two are still taken, so that a game's options can be given as they are.
#[command(mut_arg("even_turns", |option| option.hide(true)))]
#[command(mut_arg("fair_start", |option| option.hide(true)))]
pub struct PracticeOptions {
    /// How many questions, from 1 to 100
    #[arg(long, value_name = "N", default_value = "10", value_parser = number(QUESTIONS))]
    count: u32,

    /// The same seed and saved files give the same questions [default: any]
    #[arg(long, value_name = "N", value_parser = numbers::parse_seed)]
    seed: Option<i64>,

    #[command(flatten)]
    rules: RuleOptions,
}

impl PracticeOptions {
    pub fn round(&self, name: Option<String>) -> Result<RoundOptions, SettingsError> {
        let choices = self.rules.over(RuleChoices::default());
        choices.check(2)?;
        Ok(RoundOptions {
            name,
            rules: choices.rules(),
            count: self.count as usize,
            seed: self.seed,
        })
    }
}
